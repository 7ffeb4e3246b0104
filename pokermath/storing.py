"""How a request is named and a result is kept, so that later releases still find and read them."""

import hashlib
import json
import zlib
from dataclasses import MISSING, fields, is_dataclass
from typing import Any, TypeVar

import msgspec
import numpy as np

Result = TypeVar("Result")

_DECIMALS = 10_000
_FLOATS, _WHOLE_DECIMALS = 1, 2  # how an array is packed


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


def pack(result: Any) -> bytes:
    """A dataclass of plain values and arrays of floats, exactly, as compressed MessagePack."""
    return zlib.compress(msgspec.msgpack.encode(result, enc_hook=_pack_array))


def unpack(packed: bytes, result_type: type[Result]) -> Result:
    return msgspec.msgpack.decode(zlib.decompress(packed), type=result_type, dec_hook=_unpack_array)


def _pack_array(array: Any) -> tuple[int, list[int], bytes]:
    """Rounded figures pack far smaller as whole numbers, and any with like bytes side by side."""
    whole = np.rint(np.clip(array * _DECIMALS, -(2**30), 2**30))
    is_rounded = np.array_equal(whole / _DECIMALS, array)
    numbers = whole.astype("<i4") if is_rounded else array.astype("<f8")
    planes = numbers.reshape(-1, 1).view(np.uint8).T
    return _WHOLE_DECIMALS if is_rounded else _FLOATS, list(array.shape), planes.tobytes()


def _unpack_array(_: type, packed: Any) -> Any:
    form, shape, planes = packed
    kind = np.dtype("<i4" if form == _WHOLE_DECIMALS else "<f8")
    numbers = np.frombuffer(planes, np.uint8).reshape(kind.itemsize, -1).T.copy().view(kind)
    return numbers.reshape(shape) / (_DECIMALS if form == _WHOLE_DECIMALS else 1)
