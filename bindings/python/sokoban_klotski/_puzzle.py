"""What both puzzles have in common."""

from __future__ import annotations

import base64
import html
import os
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from ._native import Layout, Level
from ._options import Lang, text

if TYPE_CHECKING:
    from typing_extensions import Self

Native = TypeVar("Native", Level, Layout)


class Puzzle(Generic[Native]):
    """A valid position. It never changes, and equals another that has the same board.

    Attributes:
        file: The path that it was read from, if any.
        level: Its place in that file, from 1.
        assumed: What the reader assumed where the text did not say.
    """

    _native: Native
    file: str | None
    level: int
    assumed: tuple[str, ...]

    @classmethod
    def _of(cls, native: Native, file: str | None = None, level: int = 1) -> Self:
        puzzle = cls.__new__(cls)
        puzzle._hold(native, file, level)
        return puzzle

    def _hold(self, native: Native, file: str | None = None, level: int = 1) -> None:
        self._native, self.file, self.level, self.assumed = native, file, level, tuple(native.assumed())

    @property
    def title(self) -> str | None:
        """Its title, if the text gave one."""
        return self._native.title()

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        return self._native.shape()

    @property
    def solutions(self) -> list[str]:
        """The solutions that its file stores with it, unchecked."""
        return self._native.solutions()

    @property
    def is_solved(self) -> bool:
        """Whether every goal is fulfilled."""
        return self._native.is_solved()

    def render(self, path: str | os.PathLike[str], moves: str = "", *, lang: Lang = "en") -> None:
        """Writes an animation (X.gif) or a web page (X.html) of `moves`, as far as they are legal."""
        suffix, moves = Path(path).suffix.lower(), text("moves", moves)
        if suffix not in (".gif", ".html", ".htm"):
            raise ValueError(f"the name has to end in .html or .gif: {os.fspath(path)}")
        Path(path).write_bytes(self._native.gif(moves, lang) if suffix == ".gif" else self._native.page(moves))

    def __eq__(self, other: object) -> bool:
        return self._native.text() == other._native.text() if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._native.text())

    def _repr_html_(self) -> str:
        return self._figure("", self.title or "")

    def _figure(self, moves: str, caption: str) -> str:
        image = base64.b64encode(self._native.gif(moves, "en")).decode()
        return (
            f'<figure><img src="data:image/gif;base64,{image}" alt="{html.escape(str(self))}">'
            f"<figcaption>{html.escape(caption)}</figcaption></figure>"
        )
