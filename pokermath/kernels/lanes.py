"""Sixteen float32s as one value in a kernel.

numba vectorises a loop only after checking at run time that its arrays don't overlap, and never keeps
a running sum of rows in registers. The solver's loops are short, so it says what it means instead.
LLVM splits these into whatever vectors the processor has. Nothing here checks bounds.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 16
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_INT32 = ir.IntType(32)

_LanesType = type(
    "LanesType", (types.Type,), {"__module__": __name__, "__qualname__": "_LanesType"}
)
_LANES = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _operator(function: Any, instruction: str) -> None:
    type_callable(function)(lambda _: lambda one, other: _LANES if one == other == _LANES else None)
    lower_builtin(function, _LanesType, _LanesType)(
        lambda _, builder, __, pair: getattr(builder, instruction)(*pair, flags=["contract"])
    )


for _function, _instruction in (
    (operator.add, "fadd"),
    (operator.sub, "fsub"),
    (operator.mul, "fmul"),
    (operator.truediv, "fdiv"),
):
    _operator(_function, _instruction)


def _pointer(context: Any, builder: Any, kind: Any, array: Any, at: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [at]), _VECTOR.as_pointer())


def _shuffle(builder: Any, one: Any, other: Any, places: list[int]) -> Any:
    return builder.shuffle_vector(one, other, ir.Constant(ir.VectorType(_INT32, LANES), places))


def _load(_: Any, array: Any, at: Any) -> Any:
    def emit(context: Any, builder: Any, __: Any, given: Any) -> Any:
        return builder.load(_pointer(context, builder, array, *given), align=4, typ=_VECTOR)

    return _LANES(array, types.int64), emit


def _load_bytes(_: Any, array: Any, at: Any) -> Any:
    def emit(context: Any, builder: Any, __: Any, given: Any) -> Any:
        narrow = ir.VectorType(ir.IntType(8), LANES)
        pointer = builder.bitcast(_pointer(context, builder, array, *given), narrow.as_pointer())
        return builder.uitofp(builder.load(pointer, align=1, typ=narrow), _VECTOR)

    return _LANES(array, types.int64), emit


def _store(_: Any, array: Any, at: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, __: Any, given: Any) -> None:
        builder.store(given[2], _pointer(context, builder, array, *given[:2]), align=4)

    return types.void(array, types.int64, _LANES), emit


def _spread(_: Any, number: Any) -> Any:
    def emit(__: Any, builder: Any, ___: Any, given: Any) -> Any:
        first = builder.insert_element(ir.Constant(_VECTOR, None), given[0], _INT32(0))
        return _shuffle(builder, first, first, [0] * LANES)

    return _LANES(types.float32), emit


def _if_greater(_: Any, one: Any, other: Any, then: Any, otherwise: Any) -> Any:
    def emit(__: Any, builder: Any, ___: Any, given: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *given[:2]), *given[2:])

    return _LANES(*[_LANES] * 4), emit


def _transpose(
    _: Any, source: Any, start: Any, stride: Any, target: Any, to: Any, to_stride: Any
) -> Any:
    def emit(context: Any, builder: Any, __: Any, given: Any) -> None:
        def row(kind: Any, place: Any, index: int) -> Any:
            array, first, step = place
            return _pointer(
                context,
                builder,
                kind,
                array,
                builder.add(first, builder.mul(step, step.type(index))),
            )

        rows = [
            builder.load(row(source, given[:3], at), align=4, typ=_VECTOR) for at in range(LANES)
        ]
        half = LANES // 2
        weaves = [[base + at // 2 + at % 2 * LANES for at in range(LANES)] for base in (0, half)]
        for _round in range(4):  # each weaves the two halves together, as a riffle does
            rows = [
                _shuffle(builder, rows[at], rows[at + half], weave)
                for at in range(half)
                for weave in weaves
            ]
        for at, value in enumerate(rows):
            builder.store(value, row(target, given[3:], at), align=4)

    return types.void(source, types.int64, types.int64, target, types.int64, types.int64), emit


load: Callable[[Any, int], Any] = intrinsic(_load)
load_bytes: Callable[[Any, int], Any] = intrinsic(_load_bytes)  # unsigned, as floats
store: Callable[[Any, int, Any], None] = intrinsic(_store)
spread: Callable[[Any], Any] = intrinsic(_spread)
if_greater: Callable[[Any, Any, Any, Any], Any] = intrinsic(_if_greater)
# A 16 x 16 block, from rows `stride` apart to rows `to_stride` apart.
transpose: Callable[[Any, int, int, Any, int, int], None] = intrinsic(_transpose)
