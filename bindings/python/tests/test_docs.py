"""The examples in the docstrings, the manual and the README."""

import doctest
import importlib
import pkgutil
import re
from pathlib import Path

import pytest
import sokoban_klotski as sk

ROOT = Path(__file__).parents[3]


def test_the_docstrings_show_what_is_returned() -> None:
    names = [it.name for it in pkgutil.iter_modules(sk.__path__, "sokoban_klotski.")]
    results = [doctest.testmod(module) for module in [sk, *map(importlib.import_module, names)]]
    assert sum(it.attempted for it in results) >= 5 and not any(it.failed for it in results)


@pytest.mark.parametrize("page", ["docs/python.md", "README.md"])
def test_the_manual_shows_what_is_returned(page: str, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(ROOT)
    blocks = re.findall(r"```pycon\n(.*?)```", Path(page).read_text(encoding="utf-8"), re.DOTALL)
    test = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert result.attempted and not result.failed
