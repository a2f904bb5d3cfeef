"""Reads collections of puzzles."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Sequence
from typing import IO, Literal, TypeAlias, TypeVar, overload

from ._klotski import Klotski
from ._native import Layout, Level, text_of
from ._options import Blank, Errors, Legend, Side, legend_text, skips, written
from ._sokoban import Sokoban

Source: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]
Native = TypeVar("Native", Level, Layout)

_MAX_FILE_MIB = 64


def read_sokoban(
    source: Source, *, legend: Legend | None = None, encoding: str | None = None, errors: Errors = "raise"
) -> list[Sokoban]:
    """The levels of an XSB, SOK, SLC, Boxoban or BoxMan file, with their titles and stored solutions.

    Args:
        source: A path or an open file. For text, pass `io.StringIO(text)`.
        legend: What the symbols mean, as for `Sokoban`.
        encoding: A label such as "latin1" or "gbk". The default is UTF-8, or what the file declares.
        errors: With "skip", an invalid level gives a warning and no error. Each of the others keeps its `level`.
    """
    symbols = None if legend is None else legend_text(legend)
    return [Sokoban._of(*it) for it in _read(source, encoding, errors, lambda text: Level.read(text, symbols))]


def read_klotski(
    source: Source,
    *,
    goal: str | None = None,
    blank: Blank | None = None,
    exit: Side | None = None,
    red: str | None = None,
    encoding: str | None = None,
    errors: Errors = "raise",
) -> list[Klotski]:
    """The sliding-block puzzles of a file. The arguments are those of `read_sokoban` and of `Klotski`."""
    options = written({"goal": goal, "blank": blank, "exit": exit, "red": red})
    return [Klotski._of(*it) for it in _read(source, encoding, errors, lambda text: Layout.read(text, options))]


@overload
def built_in(name: Literal["first-steps", "rooms", "dense", "hard"]) -> list[Sokoban]: ...
@overload
def built_in(name: Literal["traditional", "sliding"]) -> list[Klotski]: ...
def built_in(name: str) -> list[Sokoban] | list[Klotski]:
    """A collection: "first-steps", "rooms", "dense" or "hard" of Sokoban, or "traditional" or "sliding" blocks."""
    levels, layouts = dict(Level.built_in()), dict(Layout.built_in())
    if name in levels:
        return [Sokoban._of(*it) for it in _placed(Level.read(levels[name], None), None, skip=False)]
    if name in layouts:
        return [Klotski._of(*it) for it in _placed(Layout.read(layouts[name], []), None, skip=False)]
    raise ValueError(f"there is no collection {name!r}: write one of {', '.join([*levels, *layouts])}")


def _read(
    source: Source, encoding: str | None, errors: Errors, parse: Callable[[str], Sequence[Native | str]]
) -> list[tuple[Native, str | None, int]]:
    skip, most = skips(errors), _MAX_FILE_MIB << 20
    name: str | None
    data: str | bytes
    if isinstance(source, str | os.PathLike):
        # A name that is not Unicode has no place in JSON.
        name = os.fsencode(source).decode(errors="replace")
        with open(source, "rb") as file:
            data = file.read(most + 1)
    else:
        name, data = None, source.read(most + 1)
    try:
        if len(data) > most:
            raise ValueError(f"too large: a file may hold {_MAX_FILE_MIB} MiB, so split it")
        puzzles = parse(text_of(data.encode(), "utf-8") if isinstance(data, str) else text_of(data, encoding))
    except ValueError as error:
        raise ValueError(f"{name}: {error}" if name else str(error)) from None
    return _placed(puzzles, name, skip)


def _placed(puzzles: Sequence[Native | str], file: str | None, skip: bool) -> list[tuple[Native, str | None, int]]:
    placed = []
    for level, puzzle in enumerate(puzzles, 1):
        if not isinstance(puzzle, str):
            placed.append((puzzle, file, level))
            continue
        cause = f"{file}, level {level}: {puzzle}" if file else f"level {level}: {puzzle}"
        if not skip:
            raise ValueError(f'{cause} (errors="skip" reads the others)')
        warnings.warn(cause, stacklevel=4)
    return placed
