"""New puzzles."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from ._batches import of_one_kind
from ._klotski import Klotski
from ._native import Series
from ._options import Counts, Figures, Legend, Limits, Size, written
from ._results import KlotskiResult, Result, SokobanResult
from ._sokoban import Sokoban

if TYPE_CHECKING:
    from typing_extensions import Unpack

R = TypeVar("R", bound=Result)


class GenerationError(RuntimeError):
    """A puzzle could not be made within the limits. Those before it have been given."""


class _Generated(Generic[R]):
    result: R
    """The command's whole record."""
    solution: str
    """It is proved shortest."""
    moves: int
    difficulty: float


class GeneratedSokoban(Sokoban, _Generated[SokobanResult]):
    """A new level, with a `solution` of the fewest `pushes`, its `moves`, its `difficulty` and the whole `result`."""

    pushes: int


class GeneratedKlotski(Klotski, _Generated[KlotskiResult]):
    """A new layout, with a shortest `solution`, its `moves`, its `difficulty` and the whole `result`."""


def generate_sokoban(
    *,
    size: Size | None = None,
    boxes: Counts | None = None,
    pushes: Counts | None = None,
    difficulty: Figures | None = None,
    count: int = 1,
    seed: int | None = None,
    rising: bool = False,
    hardest: bool = False,
    room: str | Sokoban | None = None,
    legend: Legend | None = None,
    exclude: Iterable[Sokoban] = (),
    **limits: Unpack[Limits],
) -> Generator[GeneratedSokoban, None, None]:
    """Makes new levels. One seed gives the same ones on any machine and any number of threads.

    A range is a number, or a pair such as (20, 40) or (50, None) that includes both its ends.

    Args:
        size: The width and the height, with the outer wall: (10, 10) by default.
        boxes: A range. The default suits the size.
        pushes: A range for the fewest pushes that solve it.
        difficulty: A range for the figure that `analyze` gives.
        count: How many to make.
        rising: Goes from easy to hard, with nothing idle on a board.
        hardest: Spends the whole limit on each level, and keeps the hardest.
        room: Keeps the walls of this board, and its goals if it has any.
        legend: Makes only levels that this legend can write, and writes `result.board` in it.
        exclude: Repeats none of these.
        **limits: See `Limits`. With none, it gives up on a level after some seconds with no progress.

    Raises:
        GenerationError: While iterating, if a level cannot be made.
    """
    shape = {"size": size, "boxes": boxes, "pushes": pushes, "room": str(room) if isinstance(room, Sokoban) else room}
    series = {
        "difficulty": difficulty,
        "count": count,
        "seed": seed,
        "rising": rising,
        "hardest": hardest,
        "legend": legend,
    }
    levels, others = of_one_kind(exclude)
    if others:
        raise TypeError("exclude has to hold Sokoban levels")
    native = Series.sokoban(written({**limits, **shape, **series}), [it._native for it in levels])
    return _made(native, GeneratedSokoban, SokobanResult, ("solution", "moves", "pushes", "difficulty"))


def generate_klotski(
    *,
    kind: Literal["huarong", "rush-hour", "tiles"] = "huarong",
    size: Size | None = None,
    moves: Counts | None = None,
    difficulty: Figures | None = None,
    count: int = 1,
    seed: int | None = None,
    rising: bool = False,
    hardest: bool = False,
    exclude: Iterable[Klotski] = (),
    **limits: Unpack[Limits],
) -> Generator[GeneratedKlotski, None, None]:
    """Makes new sliding-block puzzles, as `generate_sokoban` does levels.

    Args:
        size: The width and the height of numbered tiles: (4, 4) by default.
        moves: A range for the length of a shortest solution.
    """
    series = {"difficulty": difficulty, "count": count, "seed": seed, "rising": rising, "hardest": hardest}
    others, layouts = of_one_kind(exclude)
    if others:
        raise TypeError("exclude has to hold Klotski puzzles")
    options = written(dict(limits, kind=kind, size=size, moves=moves, **series))
    native = Series.klotski(options, [it._native for it in layouts])
    return _made(native, GeneratedKlotski, KlotskiResult, ("solution", "moves", "difficulty"))


def _made(
    series: Series, kind: type[GeneratedSokoban | GeneratedKlotski], result: type[Result], keys: tuple[str, ...]
) -> Generator[Any, None, None]:
    owner = os.getpid()
    try:
        while (item := series.next()) is not None:
            if isinstance(item, str):
                raise GenerationError(item)
            native: Any = item[0]
            record = item[1]
            puzzle = kind._of(native, None, record["level"])
            # The result has a plain copy, as a cycle could not be unpickled into a set.
            plain = (Sokoban if kind is GeneratedSokoban else Klotski)._of(native, None, puzzle.level)
            vars(puzzle).update({key: record[key] for key in keys}, result=result(record, plain, item[2]))
            yield puzzle
            if os.getpid() != owner:
                raise RuntimeError("a series cannot go on in a forked process, which lacks its threads")
    finally:
        if os.getpid() == owner:
            series.close()
