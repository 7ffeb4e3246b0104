"""Names for the array types that the engine passes around."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Integers = NDArray[np.integer[Any]]
Masks = NDArray[np.int64]
Flags = NDArray[np.bool_]

_LINE = 64  # bytes
_Array = TypeVar("_Array", bound=NDArray[Any])


def frozen(array: _Array) -> _Array:
    """Make an array read-only, so that it can be shared between threads and callers."""
    array.flags.writeable = False
    return array


def aligned(size: int, kind: type) -> NDArray[Any]:
    """Zeros on a cache line, so that no vector straddles two."""
    return aligned_each([size], kind)[0]


def aligned_each(sizes: list[int], kind: type) -> list[NDArray[Any]]:
    """Make several arrays as `aligned` does, in one block of memory."""
    room: NDArray[Any] = np.zeros(sum(sizes) + _LINE * (len(sizes) + 1), kind)
    start, arrays = -room.ctypes.data % _LINE // room.itemsize, []
    for size in sizes:
        arrays.append(room[start : start + size])
        start += size + -size % _LINE
    return arrays
