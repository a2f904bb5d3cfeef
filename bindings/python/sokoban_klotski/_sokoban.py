"""A Sokoban level."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from . import _arrays, _calls
from ._native import Level, run_sokoban
from ._options import Legend, SearchOptions, SokobanAlgorithm, SokobanMetric, legend_text, text
from ._puzzle import Puzzle
from ._results import SokobanResult

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack


class Sokoban(Puzzle[Level]):
    """A valid Sokoban level. Its `str` is XSB, and a square is a row and a column, from 0.

    >>> level = Sokoban("7#|#@-$-.#|7#")
    >>> level.after("rR")
    Sokoban('#######|#--@$.#|#######')

    Args:
        board: Any text that holds one level: XSB, run-length code, or another program's characters.
        legend: What its symbols mean: "gym-sokoban", "jumanji", "ragen", "textarena", "reasoning-gym",
            "puzzlescript", or a mapping such as {"wall": "W", "box": "B"}. Without one, it is recognised.

    Raises:
        ValueError: If the text is not one level. The message has the place and the cause.
    """

    def __init__(self, board: str, *, legend: Legend | None = None) -> None:
        if not isinstance(board, str):
            raise TypeError(f"board has to be a str, not {type(board).__name__}: see from_array and read_sokoban")
        first, *others = Level.read(board, None if legend is None else legend_text(legend))
        if others:
            raise ValueError(f"the text holds {1 + len(others)} levels, not one: use read_sokoban")
        if isinstance(first, str):
            raise ValueError(first)  # noqa: TRY004 - a str is the cause, and not a wrong type
        self._hold(first)

    @staticmethod
    def from_array(state: ArrayLike, legend: Legend, *, fixed: ArrayLike | None = None) -> Sokoban:
        """The level in an array of numbers or characters.

        Args:
            state: H x W, or H x W x 2 as Jumanji observes it.
            legend: What the values mean.
            fixed: A second layer, with the walls and goals: gym-sokoban's `room_fixed`, or Jumanji's `fixed_grid`.
        """
        array = _arrays.as_array("state", state)
        if array.dtype.kind == "U" and array.ndim == 2 and fixed is None:
            return Sokoban(_arrays.board_text(array), legend=legend)
        batch, first, second = _arrays.layers(array, fixed)
        if batch:
            raise ValueError(f"one board is H x W or H x W x 2, but the shape is {array.shape}")
        return Sokoban._of(Level.from_layers((first, second), legend_text(legend)))

    def to_array(self, legend: Legend) -> NDArray[Any]:
        """The board as H x W numbers or characters, with walls on all that is outside."""
        import numpy as np

        legend = legend_text(legend)
        return np.array(self._native.characters(legend) or self._native.numbers(legend)).reshape(self.shape)

    def to_layers(self, legend: Legend) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The state and the fixed layer: gym-sokoban's `room_state` and `room_fixed`, or Jumanji's two grids."""
        import numpy as np

        state, fixed = np.array(self._native.layers(legend_text(legend)), np.int64).reshape(2, *self.shape)
        return state, fixed

    def to_sok(self, solutions: Iterable[str] = ()) -> str:
        """Its entry in a SOK file, with these further solutions. Join entries with a blank line."""
        return self._native.with_solutions([solutions] if isinstance(solutions, str) else list(solutions))

    @property
    def notes(self) -> str:
        """The rest of its text in a file: its author, comments and solutions."""
        return self._native.notes()

    @property
    def player(self) -> tuple[int, int]:
        """Where the player stands."""
        return self._native.player()

    @property
    def boxes(self) -> list[tuple[int, int]]:
        """Where the boxes stand, in reading order."""
        return self._native.boxes()

    @property
    def goals(self) -> list[tuple[int, int]]:
        """Where the boxes have to go, in reading order."""
        return self._native.goals()

    def dead_squares(self) -> list[tuple[int, int]]:
        """The floor from which a lone box can reach no goal."""
        return self._native.dead_squares()

    def fingerprint(self) -> int:
        """A hash that levels share if they are one puzzle, even turned or mirrored. It may change between versions."""
        return self._native.fingerprint()

    def legal_moves(self) -> list[str]:
        """Those of "l", "u", "r" and "d" in which the player can walk or push."""
        return self._native.legal_moves()

    def after(self, moves: str) -> Sokoban:
        """The position that `moves` lead to. They are LURD in either case, or words such as "up, left"."""
        return Sokoban._of(self._native.after(text("moves", moves)))

    def solve(
        self,
        *,
        optimal: SokobanMetric | None = None,
        algorithm: SokobanAlgorithm = "auto",
        after: str | None = None,
        certificate: bool = False,
        **limits: Unpack[SearchOptions],
    ) -> SokobanResult:
        """Finds a good solution as soon as it can, or proves that there is none.

        Args:
            optimal: Proves that no solution has fewer "pushes", or fewer "moves".
            algorithm: The search to run. All but "auto" and "fess" prove the optimum.
            after: Starts from the position that these moves reach.
            certificate: With optimal="pushes", also makes a proof that `verify` can check.
            **limits: `time_limit`, `work_limit`, `memory_limit` and `threads` (see `Limits`), `seed` and `lang`.
        """
        options = dict(limits, optimal=optimal, algorithm=algorithm, after=after, certificate=certificate)
        return _calls.valid(self._run("solve", options)[0])

    def hint(
        self,
        after: str | None = None,
        *,
        optimal: SokobanMetric | None = None,
        algorithm: SokobanAlgorithm = "auto",
        **limits: Unpack[SearchOptions],
    ) -> SokobanResult:
        """Says what to do `after` some moves, in `hint` and `hint_moves`, or when and why the level was lost."""
        return _calls.valid(self._run("hint", dict(limits, optimal=optimal, algorithm=algorithm, after=after))[0])

    def verify(
        self, solution: str | None = None, *, certificate: str | None = None, **limits: Unpack[SearchOptions]
    ) -> SokobanResult:
        """Replays `solution`, or checks the text of a `certificate`. `verify_all` checks stored solutions.

        It raises nothing for wrong moves: the status is "rejected", or "invalid" if they cannot be read.
        """
        if certificate is None:
            text("solution", solution)
        return self._run("verify", dict(limits, solution=solution, certificate=certificate))[0]

    def optimize(
        self,
        solution: str | None = None,
        *,
        metric: SokobanMetric = "pushes",
        combine: bool = False,
        **limits: Unpack[SearchOptions],
    ) -> SokobanResult:
        """Shortens `solution`, or else its stored solutions, or else one that it finds, and gives the best.

        Args:
            metric: What to shorten first.
            combine: Joins the best stretches of all its solutions, and gives `best_by_pushes` and `best_by_moves`.
        """
        return _calls.best(
            self._run("optimize", dict(limits, solution=solution, metric=metric, combine=combine)), metric
        )

    def analyze(
        self,
        *,
        metric: SokobanMetric | None = None,
        optimal: SokobanMetric | None = None,
        max_positions: int | str | None = None,
        no_solve: bool = False,
        **limits: Unpack[SearchOptions],
    ) -> SokobanResult:
        """Counts its squares and positions, finds idle boxes and unused floor, and rates its `difficulty`.

        Args:
            metric: What positions and shortest solutions are counted in: "pushes" by default.
            optimal: As `metric`, and proves the optimum even where the space is too large to count.
            max_positions: Gives up counting beyond this many.
            no_solve: Counts only the boxes, the floor and the dead squares.
        """
        options = dict(limits, metric=metric, optimal=optimal, max_positions=max_positions, no_solve=no_solve)
        return self._run("analyze", options)[0]

    def _run(self, command: str, options: Mapping[str, object]) -> list[SokobanResult]:
        return _calls.run(run_sokoban, SokobanResult, command, [self], options)

    def __str__(self) -> str:
        return self._native.text()

    def __repr__(self) -> str:
        line = str(self).replace(" ", "-").replace("\n", "|")
        return f"Sokoban({line!r})"
