"""Names for the array types that the engine passes around."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Integers = NDArray[np.integer[Any]]
Masks = NDArray[np.int64]
Flags = NDArray[np.bool_]

_Array = TypeVar("_Array", bound=NDArray[Any])


def frozen(array: _Array) -> _Array:
    """Make an array read-only, so that it can be shared between threads and callers."""
    array.flags.writeable = False
    return array


def aligned(size: int, kind: type) -> NDArray[Any]:
    """Zeros on a cache line, so that no vector straddles two."""
    room: NDArray[Any] = np.zeros(size + 64, kind)
    start = -room.ctypes.data % 64 // room.itemsize
    return room[start : start + size]
