"""Results, whose attributes are the keys of the command's JSON."""

from __future__ import annotations

import copy
import os
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from ._arrays import ACTIONS
from ._options import Lang

if TYPE_CHECKING:
    from ._klotski import Klotski
    from ._sokoban import Sokoban

# A notebook shows only the start of a longer solution's puzzle, as the animation would be large.
_MOST_ANIMATED = 2000


@dataclass(slots=True)
class Stats:
    """What the searches did and used, in the order of the JSON."""

    algorithm: str | None
    expanded: int
    generated: int
    seconds: float
    peak_memory_bytes: int
    table_entries: int
    table_seconds: float
    work: int


class Original(TypedDict):
    file: str | None
    level: int


class Result:
    """What was found out about a puzzle. It has the keys that the command gives for the same call.

    Attributes:
        status: "solved"; "unsolvable", which is proved; "limit"; or, for given moves, "rejected",
            "invalid" or "missing". A level that was only read is "valid".
        solution: The moves. At a limit, the best that were found.
        optimal: The metric in which `solution` is proved shortest, if it is.
        lower_bound: No solution is shorter, in the metric that was asked for.
        message: The cause of any status but "solved", or a note.
        puzzle: The puzzle that was given.
    """

    schema: int
    id: str
    file: str | None
    level: int
    title: str | None
    status: Literal["solved", "unsolvable", "limit", "invalid", "rejected", "missing", "valid"]
    solution: str | None
    moves: int | None
    optimal: str | None
    lower_bound: int | None
    message: str | None
    stats: Stats
    interrupted: bool
    version: str
    seed: int
    assumed: list[str]
    solution_number: int | None
    solution_title: str | None
    # From `hint`.
    hint: str | None
    hint_moves: str | None
    # From `optimize`.
    start_moves: int | None
    # From `analyze`, and the last from generating too.
    metric: str | None
    reachable: int | None
    solved_positions: int | None
    shortest: int | None
    shortest_solutions: int | None
    difficulty: float | None

    puzzle: Sokoban | Klotski

    def __init__(self, record: dict[str, Any], puzzle: Sokoban | Klotski, verdict: object, after: str = "") -> None:
        """`record` becomes its attributes, and they are its first."""
        self.__dict__, self._key_count = record, len(record)
        self.stats = Stats(*record["stats"].values())
        self.puzzle, self._verdict, self._after = puzzle, verdict, after

    @property
    def verdict(self) -> str:
        """The result in one line, which is also its `str`."""
        return str(self._verdict)

    @property
    def solved(self) -> bool:
        """Whether the status is "solved"."""
        return self.status == "solved"

    def to_dict(self) -> dict[str, Any]:
        """The command's JSON object."""
        record = list(vars(self).items())[: self._key_count]
        return {key: asdict(value) if key == "stats" else copy.copy(value) for key, value in record}

    def render(self, path: str | os.PathLike[str], *, lang: Lang = "en") -> None:
        """Writes the solution, or the hint, as an animation (X.gif) or a web page (X.html)."""
        self._start().render(path, self._shown_moves(), lang=lang)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_verdict": self.verdict}

    def __eq__(self, other: object) -> bool:
        return self.to_dict() == other.to_dict() if isinstance(other, Result) else NotImplemented

    def __str__(self) -> str:
        return self.verdict

    def __repr__(self) -> str:
        keys = ("status", "pushes", "moves", "optimal", "hint_moves", "solution", "difficulty", "message")
        values = ((key, getattr(self, key, None)) for key in keys)
        shown = (f"{key}={_shortened(value)!r}" for key, value in values if value is not None)
        return f"{type(self).__name__}({', '.join(shown)})"

    def _repr_html_(self) -> str:
        moves = self._shown_moves()
        caption = f"{self.title}: {self.verdict}" if self.title else self.verdict
        return self._start()._figure(moves if len(moves) <= _MOST_ANIMATED else "", caption)

    def _start(self) -> Sokoban | Klotski:
        return self.puzzle.after(self._after) if self._after and self.status != "invalid" else self.puzzle

    def _shown_moves(self) -> str:
        return getattr(self, "hint_moves", None) or self.solution or ""


class SokobanResult(Result):
    """A `Result` of Sokoban. `solution` is LURD, with pushes in upper case.

    Attributes:
        certificate: The text of a proof of the fewest pushes, if one was asked for and could be made.
    """

    puzzle: Sokoban
    pushes: int | None
    box_changes: int | None
    box_lines: int | None
    pushing_sessions: int | None
    player_lines: int | None
    certificate: str | None = None
    certified_bound: int | None
    # From `optimize`.
    start_pushes: int | None
    best_by_pushes: str | None
    best_by_moves: str | None
    # From `analyze`. A square is its row and column, from 1.
    boxes: int | None
    floor: int | None
    dead_squares: int | None
    duplicate_of: Original | None
    idle_boxes: list[list[int]] | None
    unused_floor: list[list[int]] | None
    lost_positions: int | None
    lost_share: float | None
    # From generating.
    board: list[str] | list[list[int]]

    def actions(self, environment: str | None = None) -> list[int]:
        """The solution as the actions of "gym-sokoban" or "jumanji", or else as 0 to 3 for left, up, right, down."""
        if environment is not None and environment not in ACTIONS:
            raise ValueError(f"the actions of {environment!r} are not known: write one of {', '.join(ACTIONS)}")
        if self.solution is None:
            raise ValueError(f"there is no solution: {self.verdict}")
        actions = dict(zip("lurd", ACTIONS[environment] if environment else range(4), strict=True))
        return [actions[letter] for letter in self.solution.lower()]


class KlotskiResult(Result):
    """A `Result` of sliding blocks. `solution` has a PIECE:PATH for each move, unless `moves_as` says otherwise."""

    puzzle: Klotski
    slides: int | None
    steps: int | None
    board: list[str] | None
    goal: list[str] | None
    # From `optimize`.
    start_slides: int | None
    start_steps: int | None
    # From `analyze`.
    hardest: list[str] | None
    hardest_length: int | None


def _shortened(value: object) -> object:
    return value[:117] + "..." if isinstance(value, str) and len(value) > 120 else value
