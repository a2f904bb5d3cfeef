"""Distances, and the worth of every move, for many positions."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from . import _arrays
from ._batches import of_one_kind
from ._klotski import Klotski
from ._native import KlotskiOracle, SokobanOracle
from ._options import Errors, Legend, Limits, legend_text, skips, written
from ._sokoban import Sokoban

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack

    from ._native import _Table

LOST = -1
"""In arrays, the distance of a position that is proved to have no solution."""
UNKNOWN = -2
"""In arrays, a distance that a limit left open, or that was not asked for."""
# The native table has this for an unknown distance that is proved finite.
_SOLVABLE = -3


@dataclass
class Evaluation:
    """The command's answer about one position.

    Attributes:
        distance: The length of a shortest solution, or None.
        next: Every legal move with the distance after it, or None where the position is then lost.
        solvable: It is proved either way, or else None.
        safe: Every legal move, with whether a solution exists after it.
        message: Which limit was reached. The moves that it left open are absent from `next` and `safe`.
    """

    status: Literal["solved", "unsolvable", "limit"]
    distance: int | None
    next: dict[str, int | None]
    solvable: bool | None
    safe: dict[str, bool]
    message: str | None
    assumed: list[str]


@dataclass(eq=False)
class Evaluations:
    """The answers about B positions, as arrays. Where neither `solvable` nor `lost` holds, it is not known.

    Attributes:
        distance: B lengths of shortest solutions, or LOST (-1) or UNKNOWN (-2).
        next: B x 4, the same after a step left, up, right and down. A blocked step changes nothing, and so has
            the position's own distance. For sliding blocks it is B x 0: `Oracle.query` names their moves.
        solvable: B, whether a solution is proved to exist.
        lost: B, whether it is proved that none does.
        safe: B x 4, whether a solution is proved to exist after each step.
        limit: B, whether a limit left any of that open.
        invalid: With errors="skip", the cause for each invalid position, by its index in the flattened batch.
    """

    distance: NDArray[np.int32]
    next: NDArray[np.int32]
    solvable: NDArray[np.bool_]
    lost: NDArray[np.bool_]
    safe: NDArray[np.bool_]
    limit: NDArray[np.bool_]
    invalid: dict[int, str]


class Oracle:
    """Says how far positions are from solved, and what each move would do. Every figure is proved.

    Positions with the same walls and goals share a table, so keep one oracle and ask it again. When memory is
    short it drops the tables that have gone unused for longest. Threads that share it take turns. A pickle
    has its options, and none of its tables.

    >>> Oracle().evaluate(["7#|#-$@-.#|#5-#|7#"]).next
    array([[-1,  7,  8,  6]], dtype=int32)

    Args:
        metric: What distances count: "moves"; "pushes" for Sokoban; "slides" or "steps" for sliding blocks.
        solvable_only: Settles only what can still be solved, which is far cheaper.
        **limits: See `Limits`. Time and work are for each position, and memory for all the tables.
    """

    _levels: SokobanOracle | None
    _layouts: KlotskiOracle | None

    def __init__(
        self,
        *,
        metric: Literal["moves", "pushes", "slides", "steps"] = "moves",
        solvable_only: bool = False,
        **limits: Unpack[Limits],
    ) -> None:
        if metric not in ("moves", "pushes", "slides", "steps"):
            raise ValueError(f"invalid value {metric!r} for metric: write one of moves, pushes, slides, steps")
        self._options = dict(limits, metric=metric, solvable_only=solvable_only)
        self._reset()
        # This checks the options now.
        self._klotski() if metric in ("slides", "steps") else self._sokoban()

    def evaluate(
        self,
        states: ArrayLike | Iterable[Sokoban] | Iterable[Klotski] | Iterable[str] | Sokoban | Klotski,
        legend: Legend | None = None,
        *,
        fixed: ArrayLike | None = None,
        errors: Errors = "raise",
    ) -> Evaluations:
        """Evaluates a batch, on all its threads.

        Args:
            states: An array of Sokoban boards, B x H x W, or B x H x W x 2 as Jumanji observes them. B may be
                any number of axes, or none. Or else a list of puzzles, or of Sokoban boards as text.
            legend: What the values of an array or the symbols of a text mean.
            fixed: A second layer, with the walls and goals: gym-sokoban's `room_fixed`, or Jumanji's
                `fixed_grid`. It has the shape of `states`, or is one board for all.
            errors: With "skip", an invalid position is UNKNOWN, and its cause is in `invalid`.

        Raises:
            ValueError: If a position is invalid. Its line is a row, and both that and the column count from 1.
        """
        import numpy as np

        skip, symbols = skips(errors), None if legend is None else legend_text(legend)
        with self._turn():
            shape, columns, (table, faults) = self._table(states, symbols, fixed)
        if faults and not skip:
            index, cause = faults[0]
            place = ", ".join(str(it) for it in np.unravel_index(index, shape))
            raise ValueError(f"states[{place}]: {cause}" if shape else cause)
        table = table.reshape(*shape, 6)
        here, after = table[..., 0].copy(), table[..., 1 : 1 + columns].copy()
        solvable, safe = np.asarray((here >= 0) | (here == _SOLVABLE)), (after >= 0) | (after == _SOLVABLE)
        distance, following = np.maximum(here, UNKNOWN, out=here), np.maximum(after, UNKNOWN, out=after)
        lost, limit = np.asarray(distance == LOST), table[..., 5].astype(np.bool_)
        return Evaluations(distance, following, solvable, lost, safe, limit, dict(faults))

    def query(self, puzzle: Sokoban | Klotski) -> Evaluation:
        """Evaluates one position, and names its moves as `solve evaluate` does."""
        puzzles: list[Any] = [puzzle]
        return self.query_all(puzzles)[0]

    def query_all(self, puzzles: Iterable[Sokoban] | Iterable[Klotski]) -> list[Evaluation]:
        """The same for a batch, on all its threads."""
        levels, layouts = of_one_kind(puzzles)
        with self._turn():
            if layouts:
                records = self._klotski().records([it._native for it in layouts])
            else:
                records = self._sokoban().records([it._native for it in levels]) if levels else []
        answers = []
        given: list[Sokoban | Klotski] = [*levels, *layouts]
        for record, puzzle in zip(records, given, strict=True):
            del record["schema"]
            record["assumed"] = list(puzzle.assumed)
            answers.append(Evaluation(**record))
        return answers

    def _table(
        self, states: object, legend: str | None, fixed: ArrayLike | None
    ) -> tuple[tuple[int, ...], int, _Table]:
        """The shape of the batch, the columns of `next`, and the native answers."""
        is_single = isinstance(states, str | Sokoban | Klotski)
        given: Any = [states] if is_single else states
        if not hasattr(given, "__array__") and isinstance(given, Iterable):
            given = list(given)
            if not given or isinstance(given[0], str | Sokoban | Klotski):
                if fixed is not None:
                    raise ValueError("fixed is only for arrays of numbers")
                return (() if is_single else (len(given),)), *self._of_list(given, legend)
        array = _arrays.as_array("states", given)
        if array.dtype.kind == "U" and fixed is None:
            if array.ndim < 2:
                return array.shape, *self._of_list(array.reshape(-1).tolist(), legend)
            texts = [_arrays.board_text(board) for board in array.reshape(-1, *array.shape[-2:])]
            return array.shape[:-2], *self._of_list(texts, legend)
        if legend is None:
            raise ValueError('programs differ on what the numbers mean: give a legend, such as "gym-sokoban"')
        shape, state, second = _arrays.layers(array, fixed)
        return shape, 4, self._sokoban().of_layers((state, second), legend)

    def _of_list(self, states: Sequence[Any], legend: str | None) -> tuple[int, _Table]:
        if not states or isinstance(states[0], str):
            return 4, self._sokoban().of_texts(states, legend)
        levels, layouts = of_one_kind(states)
        if layouts:
            return 0, self._klotski().of_puzzles([it._native for it in layouts])
        return 4, self._sokoban().of_puzzles([it._native for it in levels])

    def _sokoban(self) -> SokobanOracle:
        self._levels = self._levels or SokobanOracle(written(self._options))
        return self._levels

    def _klotski(self) -> KlotskiOracle:
        self._layouts = self._layouts or KlotskiOracle(written(self._options))
        return self._layouts

    def _reset(self) -> None:
        self._levels = self._layouts = None
        self._lock, self._process = threading.Lock(), os.getpid()

    def _turn(self) -> threading.Lock:
        if self._process != os.getpid():
            # After a fork the tables stay, unless a thread that this process lacks was changing them.
            if self._lock.locked():
                self._reset()
            self._process = os.getpid()
        return self._lock

    def __getstate__(self) -> dict[str, Any]:
        return self._options

    def __setstate__(self, options: dict[str, Any]) -> None:
        self._options = options
        self._reset()

    def __repr__(self) -> str:
        return f"Oracle({', '.join(f'{name}={value!r}' for name, value in self._options.items())})"
