"""Many puzzles of one kind, on many threads."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, overload

from . import _calls
from ._klotski import Klotski
from ._native import run_klotski, run_sokoban
from ._results import KlotskiResult, SokobanResult
from ._sokoban import Sokoban


def of_one_kind(puzzles: Iterable[object]) -> tuple[list[Sokoban], list[Klotski]]:
    """The levels and the layouts, of which at least one list is empty."""
    given = list(puzzles)
    levels = [it for it in given if isinstance(it, Sokoban)]
    layouts = [it for it in given if isinstance(it, Klotski)]
    if len(given) not in (len(levels), len(layouts)):
        kinds = " and ".join(sorted({type(it).__name__ for it in given}))
        raise TypeError(f"the puzzles have to be all Sokoban or all Klotski, not {kinds}")
    return levels, layouts


def _run(command: str, puzzles: Iterable[object], options: Mapping[str, object]) -> list[Any]:
    levels, layouts = of_one_kind(puzzles)
    if layouts:
        return _calls.run(run_klotski, KlotskiResult, command, layouts, options)
    return _calls.run(run_sokoban, SokobanResult, command, levels, options) if levels else []


@overload
def solve_all(puzzles: Iterable[Sokoban], **options: object) -> list[SokobanResult]: ...
@overload
def solve_all(puzzles: Iterable[Klotski], **options: object) -> list[KlotskiResult]: ...
def solve_all(puzzles: Iterable[object], **options: object) -> list[Any]:
    """Solves each puzzle, and gives the results in the same order.

    The options are those of `Sokoban.solve` or `Klotski.solve`. Limits on time and work are for each
    puzzle. At Ctrl-C, the `KeyboardInterrupt` has the `results` so far.
    """
    return _run("solve", puzzles, options)


@overload
def verify_all(puzzles: Iterable[Sokoban], **options: object) -> list[SokobanResult]: ...
@overload
def verify_all(puzzles: Iterable[Klotski], **options: object) -> list[KlotskiResult]: ...
def verify_all(puzzles: Iterable[object], **options: object) -> list[Any]:
    """Checks each stored solution, and gives a result for each. A puzzle with none is "missing"."""
    return _run("verify", puzzles, options)


@overload
def optimize_all(puzzles: Iterable[Sokoban], **options: object) -> list[SokobanResult]: ...
@overload
def optimize_all(puzzles: Iterable[Klotski], **options: object) -> list[KlotskiResult]: ...
def optimize_all(puzzles: Iterable[object], **options: object) -> list[Any]:
    """Shortens each stored solution, or one that it finds, with the options of `optimize`."""
    return _run("optimize", puzzles, options)


@overload
def analyze_all(puzzles: Iterable[Sokoban], **options: object) -> list[SokobanResult]: ...
@overload
def analyze_all(puzzles: Iterable[Klotski], **options: object) -> list[KlotskiResult]: ...
def analyze_all(puzzles: Iterable[object], **options: object) -> list[Any]:
    """Analyses each puzzle, with the options of `analyze`. `duplicate_of` names an earlier level that one repeats."""
    return _run("analyze", puzzles, options)
