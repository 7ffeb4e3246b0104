"""Counts that kernels on several threads share.

A thread that sees a new count also sees all that was written before the count was changed.
"""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.extending import intrinsic

from pokermath.kernels.arrays import Integers


def _address(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    counts = context.make_array(signature.args[0])(context, builder, given[0])
    return builder.gep(counts.data, [given[1]])


def _read(_: Any, counts: Any, place: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        return builder.load_atomic(_address(context, builder, signature, given), "acquire", 8)

    return types.int64(counts, types.int64), emit


def _changing(operation: str) -> Any:
    def change(_: Any, counts: Any, place: Any, amount: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, given: Any) -> Any:
            address = _address(context, builder, signature, given)
            return builder.atomic_rmw(operation, address, given[2], "acq_rel")

        return types.int64(counts, types.int64, types.int64), emit

    return intrinsic(change)


read: Callable[[Integers, int], int] = intrinsic(_read)
# These change `counts[place]`, and return what it was before.
add: Callable[[Integers, int, int], int] = _changing("add")
raise_to: Callable[[Integers, int, int], int] = _changing("max")
