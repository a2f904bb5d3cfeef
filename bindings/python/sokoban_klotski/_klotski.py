"""A sliding-block puzzle."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from . import _arrays, _calls
from ._native import Layout, run_klotski
from ._options import Blank, KlotskiAlgorithm, KlotskiMetric, MovesAs, SearchOptions, Side, text, written
from ._puzzle import Puzzle
from ._results import KlotskiResult

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack


class Klotski(Puzzle[Layout]):
    """A valid puzzle of sliding blocks: Huarong Dao, Rush Hour, numbered tiles, or any other.

    >>> Klotski("1 2 3/4 0 6/7 5 8").solve().solution
    '5:U 8:L'

    Args:
        layout: A built-in name such as "hengdao", a one-line notation, or the text of a file with one puzzle.
        goal: Where the pieces have to end, in the same notations. With none, `assumed` says what was taken.
        blank: Where the blank of numbered tiles ends: "last" by default.
        exit: The side of the exit, for a board with no goal.
        red: The label of the piece that has to reach the exit.

    Raises:
        ValueError: If the text is not one puzzle. The message has the place and the cause.
    """

    def __init__(
        self,
        layout: str,
        *,
        goal: str | None = None,
        blank: Blank | None = None,
        exit: Side | None = None,
        red: str | None = None,
    ) -> None:
        self._hold(
            Layout.parse(text("layout", layout), written({"goal": goal, "blank": blank, "exit": exit, "red": red}))
        )

    @staticmethod
    def from_array(
        board: ArrayLike,
        *,
        goal: ArrayLike | None = None,
        blank: Blank | None = None,
        exit: Side | None = None,
        red: str | None = None,
    ) -> Klotski:
        """The puzzle in an H x W array of tile numbers, with 0 for the blank, or of labels. So is any `goal`."""
        end = None if goal is None else _grid_text("goal", goal)
        return Klotski(_grid_text("board", board), goal=end, blank=blank, exit=exit, red=red)

    def to_array(self) -> NDArray[Any]:
        """The board as H x W tile numbers with 0 for the blank, or for blocks as the characters of `board`."""
        import numpy as np

        if not self._native.is_numbered():
            return np.array([list(row) for row in self.board])
        numbers = np.zeros(self.shape, np.int64)
        for label, (cell,) in self.pieces.items():
            numbers[cell] = int(label)
        return numbers

    def to_klo(self, solutions: Iterable[str] = ()) -> str:
        """Its entry in a .klo file, with these further solutions."""
        return self._native.with_solutions([solutions] if isinstance(solutions, str) else list(solutions))

    @property
    def board(self) -> list[str]:
        """The rows of the start, with the labels that a solution uses."""
        return self._native.board()

    @property
    def goal(self) -> list[str]:
        """The same with only the pieces that have to reach a place."""
        return self._native.goal()

    @property
    def pieces(self) -> dict[str, list[tuple[int, int]]]:
        """The cells of each piece, as rows and columns from 0, by its label."""
        return dict(self._native.pieces())

    def legal_moves(self, metric: KlotskiMetric | None = None) -> list[str]:
        """The moves that count as one in `metric`, as PIECE:PATH."""
        return self._native.legal_moves(written({"metric": metric}))

    def after(self, moves: str) -> Klotski:
        """The position that `moves` lead to, such as "G:D H:RD" or "A+2 C-1"."""
        return Klotski._of(self._native.after(text("moves", moves)))

    def solve(
        self,
        *,
        metric: KlotskiMetric | None = None,
        quick: bool = False,
        optimal: bool = False,
        algorithm: KlotskiAlgorithm = "auto",
        pattern_pieces: int | None = None,
        moves_as: MovesAs = "pieces",
        after: str | None = None,
        **limits: Unpack[SearchOptions],
    ) -> KlotskiResult:
        """Finds a shortest solution, or proves that there is none.

        Numbered tiles larger than 4x4 get a short one in seconds, or the best by a limit that is given.

        Args:
            metric: What to minimise: "moves" by default, and "steps" for numbered tiles.
            quick: Accepts any solution that can be found soon.
            optimal: Insists on a proof, for numbered tiles of any size.
            algorithm: The search to run. Naming one implies `optimal`.
            pattern_pieces: How many pieces a pattern database keeps.
            moves_as: "pieces" (5:U 8:L), "blank" for numbered tiles (DR), or "rush-hour" (A+2 C-1).
            after: Starts from the position that these moves reach.
            **limits: `time_limit`, `work_limit`, `memory_limit` and `threads` (see `Limits`), `seed` and `lang`.
        """
        search = {
            "metric": metric,
            "quick": quick,
            "optimal": optimal,
            "algorithm": algorithm,
            "pattern_pieces": pattern_pieces,
        }
        return _calls.valid(self._run("solve", dict(limits, **search, moves_as=moves_as, after=after))[0])

    def hint(
        self,
        after: str | None = None,
        *,
        metric: KlotskiMetric | None = None,
        quick: bool = False,
        optimal: bool = False,
        moves_as: MovesAs = "pieces",
        **limits: Unpack[SearchOptions],
    ) -> KlotskiResult:
        """Says what to do `after` some moves, in `hint` and `hint_moves`."""
        options = dict(limits, metric=metric, quick=quick, optimal=optimal, moves_as=moves_as, after=after)
        return _calls.valid(self._run("hint", options)[0])

    def verify(self, solution: str, **limits: Unpack[SearchOptions]) -> KlotskiResult:
        """Replays `solution`. `verify_all` checks stored solutions.

        It raises nothing for wrong moves: the status is "rejected", or "invalid" if they cannot be read.
        """
        return self._run("verify", dict(limits, solution=text("solution", solution)))[0]

    def optimize(
        self,
        solution: str | None = None,
        *,
        metric: KlotskiMetric | None = None,
        moves_as: MovesAs = "pieces",
        **limits: Unpack[SearchOptions],
    ) -> KlotskiResult:
        """Shortens `solution`, or else its stored solutions, or else one that it finds, and gives the best."""
        results = self._run("optimize", dict(limits, solution=solution, metric=metric, moves_as=moves_as))
        return _calls.best(results, metric or ("steps" if self._native.is_numbered() else "moves"))

    def analyze(self, *, metric: KlotskiMetric | None = None, **limits: Unpack[SearchOptions]) -> KlotskiResult:
        """Counts its positions and shortest solutions, rates its `difficulty`, and finds its `hardest` start."""
        return self._run("analyze", dict(limits, metric=metric))[0]

    def _run(self, command: str, options: Mapping[str, object]) -> list[KlotskiResult]:
        return _calls.run(run_klotski, KlotskiResult, command, [self], options)

    def __str__(self) -> str:
        return "\n".join(self.board)

    def __repr__(self) -> str:
        board, goal = ("/".join(rows) for rows in (self.board, self.goal))
        return f"<Klotski {board!r}, goal {goal!r}>"


def _grid_text(name: str, grid: ArrayLike) -> str:
    array = _arrays.as_array(name, grid)
    if array.ndim != 2:
        raise ValueError(f"{name} has to be H x W, but the shape is {array.shape}")
    is_characters = array.dtype.kind == "U" and all(len(cell) == 1 for cell in array.flat)
    return _arrays.board_text(array, "" if is_characters else " ")
