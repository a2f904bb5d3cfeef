"""Checks arrays of Sokoban boards, and lays them out as the native module takes them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

ACTIONS: Mapping[str, tuple[int, int, int, int]] = {"gym-sokoban": (3, 1, 4, 2), "jumanji": (3, 0, 1, 2)}
"""Each environment's actions for left, up, right and down, which is the order of `Evaluations.next`."""

# NumPy is imported where it is used, as that takes longer than most puzzles do.


def as_array(name: str, value: ArrayLike) -> NDArray[Any]:
    """An array of characters or of whole numbers."""
    import numpy as np

    try:
        array = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} is not a rectangular array: {error}") from None
    if array.dtype.kind in "iU" or (array.dtype.kind == "u" and array.itemsize < 8):
        return array
    if array.dtype.kind in "fu":
        with np.errstate(invalid="ignore"):
            whole = array.astype(np.int64)
        if (whole == array).all():
            return whole
    raise ValueError(f"{name} has to hold whole numbers or characters, and this array of {array.dtype} does not")


def layers(state: NDArray[Any], fixed: ArrayLike | None) -> tuple[tuple[int, ...], NDArray[Any], NDArray[Any] | None]:
    """The shape of the batch, and each layer as contiguous boards by rows by columns, of one type."""
    import numpy as np

    # No board is 2 wide, so that axis holds Jumanji's two layers.
    if fixed is None and state.ndim > 2 and state.shape[-1] == 2:
        state, fixed = state[..., 0], state[..., 1]
    if state.ndim < 2 or min(state.shape[-2:]) < 3:
        raise ValueError(f"a board has rows and columns, at least 3 of each, but the shape is {state.shape}")
    both = [state] if fixed is None else [state, as_array("fixed", fixed)]
    if any(layer.dtype.kind == "U" for layer in both):
        raise ValueError("two layers have to hold numbers, not characters")
    if both[-1].shape not in (state.shape, state.shape[-2:]):
        raise ValueError(f"fixed has the shape {both[-1].shape}, but needs that of the state, {state.shape}")
    dtype = np.result_type(*both)
    if dtype not in (np.uint8, np.int8, np.int64):
        dtype = np.dtype(np.int32 if np.can_cast(dtype, np.int32) else np.int64)
    flat = [np.require(layer, dtype, ["C", "A"]).reshape(-1, *state.shape[-2:]) for layer in both]
    return state.shape[:-2], flat[0], None if fixed is None else flat[1]


def board_text(board: NDArray[Any], separator: str = "") -> str:
    """A line for each row."""
    return "\n".join(separator.join(map(str, row)) for row in board.tolist())
