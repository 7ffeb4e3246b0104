"""How a request is named and a result is kept, so that later releases still find and read them."""

import hashlib
import json
import zlib
from dataclasses import MISSING, fields, is_dataclass
from functools import partial
from typing import Any, TypeVar

import msgspec
import numpy as np

Result = TypeVar("Result")

_DECIMALS = 10_000
_FLOATS, _WHOLE_DECIMALS, _BY_LIKENESS = 1, 2, 3  # how an array is packed


def canonical(request: Any) -> Any:
    """As JSON. It leaves out defaults, so a new optional field changes no request that exists.

    >>> from pokermath import Table
    >>> canonical(Table((10, 12.5), big_blind=1, ante=0.1))
    {'stacks': [10.0, 12.5], 'ante': 0.1}
    """
    if is_dataclass(request):
        values = ((field, getattr(request, field.name)) for field in fields(request))
        return {
            field.name: canonical(value)
            for field, value in values
            if field.default is MISSING or value != field.default
        }
    if isinstance(request, tuple | list):
        return [canonical(item) for item in request]
    return request if isinstance(request, str | bool | None) else float(request) + 0.0


def key_of(kind: str, inputs: Any) -> str:
    """The lasting name of a request. Nothing about the code is in it."""
    return hashlib.sha256(json.dumps([kind, inputs], sort_keys=True).encode()).hexdigest()


def pack(result: Any, is_shipped: bool = False) -> bytes:
    """A dataclass of plain values and arrays of floats, exactly, as compressed MessagePack.

    What `is_shipped` is packed more slowly, and far smaller if its rounded rows resemble each other.
    """
    hook = partial(_pack_array, by_likeness=is_shipped)
    return zlib.compress(msgspec.msgpack.encode(result, enc_hook=hook), 9 if is_shipped else -1)


def unpack(packed: bytes, result_type: type[Result]) -> Result:
    return msgspec.msgpack.decode(zlib.decompress(packed), type=result_type, dec_hook=_unpack_array)


def _pack_array(array: Any, by_likeness: bool) -> tuple[int, list[int], bytes]:
    """Rounded figures pack far smaller as whole numbers, and any with like bytes side by side."""
    whole = np.rint(np.clip(array * _DECIMALS, -(2**28), 2**28))
    form, numbers = _FLOATS, array.astype("<f8")
    if np.array_equal(whole / _DECIMALS, array):
        form, numbers = _WHOLE_DECIMALS, whole.astype("<i4")
    if form == _WHOLE_DECIMALS and by_likeness and array.ndim == 2 and array.size:
        form, numbers = _BY_LIKENESS, _as_differences(numbers)
    return form, list(numbers.shape), numbers.reshape(-1, 1).view(np.uint8).T.tobytes()


def _unpack_array(_: type, packed: Any) -> Any:
    form, shape, planes = packed
    kind = np.dtype("<f8" if form == _FLOATS else "<i4")
    numbers = np.frombuffer(planes, np.uint8).reshape(kind.itemsize, -1).T.copy().view(kind)
    numbers = (
        _from_differences(numbers.reshape(shape))
        if form == _BY_LIKENESS
        else numbers.reshape(shape)
    )
    return numbers / (1 if form == _FLOATS else _DECIMALS)


def _as_differences(rows: Any) -> Any:
    """Write each row as its step, how far back the likest row is, and its steps from that row.

    Signs are moved to the lowest bit, so that a small difference fills only one byte.
    """
    steps = np.maximum(np.gcd.reduce(rows, axis=1, keepdims=True), 1)
    own, packed = rows / steps, np.zeros((len(rows), 2 + rows.shape[1]), "<i4")
    floats, sizes = rows.astype(float), (rows.astype(float) ** 2).sum(axis=1)
    for at, step in enumerate(steps[:, 0]):
        likest = (sizes[:at] - 2 * floats[:at] @ floats[at]).argmin() if at and sizes[at] else at
        differences = own[at].astype(int) - (rows[likest] + step // 2) // step * (likest < at)
        packed[at] = step, at - likest, *(differences << 1 ^ differences >> 63)
    return packed


def _from_differences(packed: Any) -> Any:
    rows = packed[:, 2:] >> 1 ^ -(packed[:, 2:] & 1)
    for at, (step, back) in enumerate(packed[:, :2].tolist()):
        rows[at] = step * (rows[at] + (rows[at - back] + step // 2) // step if back else rows[at])
    return rows
