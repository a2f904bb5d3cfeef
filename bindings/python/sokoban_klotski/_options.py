"""Writes keyword arguments as the command's options, which the library parses and checks."""

from __future__ import annotations

import math
from collections.abc import Mapping
from datetime import timedelta
from typing import Literal, TypeAlias, TypedDict

Legend: TypeAlias = str | Mapping[str, int | str]
Counts: TypeAlias = int | tuple[int | None, int | None] | range | str
Figures: TypeAlias = float | tuple[float | None, float | None] | str
Size: TypeAlias = int | tuple[int, int] | str
Errors: TypeAlias = Literal["raise", "skip"]
Lang: TypeAlias = Literal["en", "zh"]
SokobanMetric: TypeAlias = Literal["pushes", "moves"]
SokobanAlgorithm: TypeAlias = Literal["auto", "bfs", "bidirectional", "astar", "ida", "fess"]
KlotskiMetric: TypeAlias = Literal["moves", "slides", "steps"]
KlotskiAlgorithm: TypeAlias = Literal["auto", "bfs", "bidirectional", "astar", "ida"]
MovesAs: TypeAlias = Literal["pieces", "blank", "rush-hour"]
Blank: TypeAlias = Literal["first", "last"]
Side: TypeAlias = Literal["left", "right", "top", "bottom"]

_RANGES = frozenset(["boxes", "pushes", "moves", "difficulty"])
_TEXTS = frozenset(["after", "solution", "goal", "room", "red"])


class Limits(TypedDict, total=False):
    """The keyword arguments that every search takes. `None` is the default.

    Attributes:
        time_limit: For each puzzle: seconds, a timedelta, or text such as "2m". The default is 10
            minutes, and 0 or infinity is no limit.
        work_limit: For each puzzle, in counted units of about a nanosecond, or text such as "2G". On
            one thread it gives the same result on any machine.
        memory_limit: For the searches of the call: bytes, or text such as "512M". By default all
            calls share half of the available memory.
        threads: By default, one for each core.
    """

    time_limit: float | timedelta | str | None
    work_limit: int | str | None
    memory_limit: int | str | None
    threads: int | None


class SearchOptions(Limits, total=False):
    """`Limits`, the `seed` of the search, and the `lang` of a result's verdict."""

    seed: int | None
    lang: Lang | None


def written(options: Mapping[str, object]) -> list[tuple[str, str]]:
    """Each option that is set, with its value as text."""
    return [(name, _text(name, value)) for name, value in options.items() if value is not None and value is not False]


def legend_text(legend: Legend) -> str:
    if isinstance(legend, Mapping):
        return ",".join(f"{tile}={symbol}" for tile, symbol in legend.items())
    return text("legend", legend)


def text(name: str, value: object) -> str:
    """`value`, which has to be a string."""
    if not isinstance(value, str):
        raise TypeError(f"{name} has to be a str, not {type(value).__name__}")
    return value


def skips(errors: Errors) -> bool:
    if errors not in ("raise", "skip"):
        raise ValueError(f"errors has to be 'raise' or 'skip', not {errors!r}")
    return errors == "skip"


def _text(name: str, value: object) -> str:
    if isinstance(value, str) or name in _TEXTS:
        return text(name, value)
    if name in _RANGES:
        return _range(name, value)
    if name == "size" and isinstance(value, tuple | list):
        return "x".join(map(str, value))
    if name == "legend" and isinstance(value, Mapping):
        return legend_text(value)
    if isinstance(value, timedelta):
        return str(value.total_seconds())
    if name == "time_limit" and value == math.inf:
        return "0"
    # This writes True as the flag's value, whether it is Python's or NumPy's.
    return str(value).lower()


def _range(name: str, value: object) -> str:
    if isinstance(value, range) and value.step == 1:
        value = (value.start, value.stop - 1)
    ends = value if isinstance(value, tuple | list) and len(value) == 2 else [value]
    texts = ["" if end is None else str(end) for end in ends]
    # As text, a negative number would be a range that is open below.
    if any("-" in end for end in texts):
        raise ValueError(f"invalid value {value!r} for {name}: it cannot be negative")
    return "-".join(texts)
