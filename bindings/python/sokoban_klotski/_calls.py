"""Runs a subcommand of the library, and makes its results."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from ._native import Verdict
from ._options import written
from ._results import Result

R = TypeVar("R", bound=Result)
_Run = Callable[..., tuple[list[tuple[int, dict[str, Any], Verdict, str | None]], BaseException | None]]


def run(native: _Run, kind: type[R], command: str, puzzles: Sequence[Any], options: Mapping[str, Any]) -> list[R]:
    """An exception from a signal handler is raised with the `results` that had been found by then."""
    done, raised = native(command, written(options), [(it._native, it.file, it.level) for it in puzzles])
    results, after = [], options.get("after") or ""
    for index, record, verdict, certificate in done:
        # A pickled puzzle keeps these only as text.
        record["assumed"] = list(puzzles[index].assumed)
        result = kind(record, puzzles[index], verdict, after)
        if command == "hint":
            vars(result).setdefault("hint", None)
            vars(result).setdefault("hint_moves", None)
        if certificate is not None:
            vars(result)["certificate"] = certificate
        results.append(result)
    if raised is not None:
        vars(raised)["results"] = results
        raise raised
    return results


def valid(result: R) -> R:
    """Raises the cause, if the moves that came with the call cannot be played."""
    if result.status in ("invalid", "rejected"):
        raise ValueError((result.message or result.verdict).removeprefix("--"))
    return result


def best(results: Sequence[R], metric: str) -> R:
    """The shortest of the results for a puzzle's stored solutions."""
    return valid(min(results, key=lambda it: (it.solution is None, getattr(it, metric) or 0)))
