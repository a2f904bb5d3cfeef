"""The package gives the command's JSON. SOLVE names the command."""

import json
import os
import subprocess
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import pytest
import sokoban_klotski as sk

pytestmark = pytest.mark.skipif("SOLVE" not in os.environ, reason="SOLVE does not name the command")

LEVEL, LAYOUT = "7#|#-$@-.#|#5-#|7#", "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM"
ROOM, RUSH = sk.Sokoban(LEVEL), sk.Klotski(LAYOUT)
CALLS: dict[str, Callable[[], sk.Result]] = {
    "sokoban --optimal moves --seed 5": lambda: ROOM.solve(optimal="moves", seed=5, threads=1),
    "sokoban --after L": lambda: ROOM.solve(after="L", threads=1),
    "sokoban --after r --hint": lambda: ROOM.hint("r", threads=1),
    "verify sokoban --solution dl": lambda: ROOM.verify("dl"),
    "optimize sokoban --solution rldlluRRR": lambda: ROOM.optimize("rldlluRRR", threads=1),
    "analyze sokoban": lambda: ROOM.analyze(threads=1),
    "klotski --moves-as rush-hour": lambda: RUSH.solve(moves_as="rush-hour", threads=1),
    "klotski --hint": lambda: RUSH.hint(threads=1),
    "analyze klotski": lambda: RUSH.analyze(threads=1),
    "generate sokoban --size 7x6 --pushes 5-": lambda: next(sk.generate_sokoban(size=(7, 6), pushes=(5, None))).result,
    "generate klotski --kind tiles --size 3": lambda: next(sk.generate_klotski(kind="tiles", size=3)).result,
}


def command(line: str) -> dict[str, Any]:
    text = LEVEL if "sokoban" in line else LAYOUT
    arguments = [os.environ["SOLVE"], *line.split(), "--threads", "1"]
    record: dict[str, Any] = json.loads(
        subprocess.run(arguments, input=text.encode(), capture_output=True, check=False).stdout
    )
    return record


@pytest.mark.parametrize("line", CALLS)
def test_a_result_is_the_commands(line: str) -> None:
    result, due = CALLS[line](), command(f"{line} --format json")
    own = result.to_dict()
    assert list(own) == list(due) and list(own["stats"]) == list(due["stats"])
    assert {**own, "file": None, "stats": None} == {**due, "file": None, "stats": None}
    assert set(own) <= {key for kind in type(result).__mro__[:-1] for key in kind.__annotations__}


def test_an_evaluation_is_the_commands() -> None:
    assert {"schema": 1, **asdict(sk.Oracle().query(ROOM))} == command("evaluate sokoban")
    assert {"schema": 1, **asdict(sk.Oracle().query(RUSH))} == command("evaluate klotski")
