"""Sixteen float32s as one value in a kernel.

numba vectorises a loop only after checking at run time that its arrays don't overlap, and never keeps
a running sum of rows in registers. The solver's loops are short, so it says what it means instead.
LLVM splits these into whatever vectors the processor has. Nothing here checks bounds.
"""

import operator
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 16
Lanes = Any  # for annotations
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_INT32 = ir.IntType(32)
_WORDS, _SHORTS = ir.VectorType(_INT32, LANES), ir.VectorType(ir.IntType(16), LANES)
WHOLE_FRACTION = 2**16 - 1
# A small float has 6 bits of exponent, from 2^-40, then 9 of mantissa, and last its sign. A half's
# range is too short for regrets, and not every processor converts it.
_DROPPED_BITS, _LEAST_BITS = 14, 127 - 40 << 23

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
    return builder.shuffle_vector(
        one, other, ir.Constant(ir.VectorType(_INT32, len(places)), places)
    )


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


def _kept(decode: Callable[[Any, Any], Any], encode: Callable[[Any, Any], Any]) -> tuple[Any, Any]:
    """A load and a store in an array of uint16s. A number is one of them if narrow, or else a float."""

    def pointers(context: Any, builder: Any, kind: Any, array: Any, at: Any) -> tuple[Any, Any]:
        narrow = builder.bitcast(_pointer(context, builder, kind, array, at), _SHORTS.as_pointer())
        return narrow, _pointer(context, builder, kind, array, builder.add(at, at))

    def load(_: Any, array: Any, at: Any, is_narrow: Any) -> Any:
        def emit(context: Any, builder: Any, __: Any, given: Any) -> Any:
            narrow, wide = pointers(context, builder, array, *given[:2])
            loaded = cgutils.alloca_once(builder, _VECTOR)
            with builder.if_else(given[2]) as (if_narrow, if_wide):
                with if_narrow:
                    shorts = builder.load(narrow, align=2, typ=_SHORTS)
                    builder.store(decode(builder, builder.zext(shorts, _WORDS)), loaded)
                with if_wide:
                    builder.store(builder.load(wide, align=4, typ=_VECTOR), loaded)
            return builder.load(loaded, typ=_VECTOR)

        return _LANES(array, types.int64, types.boolean), emit

    def store(_: Any, array: Any, at: Any, is_narrow: Any, value: Any) -> Any:
        def emit(context: Any, builder: Any, __: Any, given: Any) -> None:
            narrow, wide = pointers(context, builder, array, *given[:2])
            with builder.if_else(given[2]) as (if_narrow, if_wide):
                with if_narrow:
                    builder.store(
                        builder.trunc(encode(builder, given[3]), _SHORTS), narrow, align=2
                    )
                with if_wide:
                    builder.store(given[3], wide, align=4)

        return types.void(array, types.int64, types.boolean, _LANES), emit

    return intrinsic(load), intrinsic(store)


def _words(number: int) -> Any:
    return ir.Constant(_WORDS, [number] * LANES)


def _from_small_float(builder: Any, words: Any) -> Any:
    """One product moves the sign and the rest. It adds half a step to a negative number's size."""
    turned = builder.mul(words, _words(2**31 + 2 ** (_DROPPED_BITS - 1)))
    return builder.bitcast(builder.add(turned, _words(_LEAST_BITS)), _VECTOR)


def _to_small_float(builder: Any, value: Any) -> Any:
    bits = builder.bitcast(value, _WORDS)
    size = builder.add(
        builder.and_(bits, _words(2**31 - 1)), _words((1 << _DROPPED_BITS - 1) - _LEAST_BITS)
    )
    size = builder.select(builder.icmp_signed(">", size, _words(0)), size, _words(0))
    size = builder.lshr(size, _words(_DROPPED_BITS))
    size = builder.select(
        builder.icmp_signed("<", size, _words(2**15 - 1)), size, _words(2**15 - 1)
    )
    return builder.or_(builder.shl(size, _words(1)), builder.lshr(bits, _words(31)))


def _from_fraction(builder: Any, words: Any) -> Any:
    return builder.sitofp(words, _VECTOR)


def _to_fraction(builder: Any, value: Any) -> Any:
    words, least, most = builder.fptosi(value, _WORDS), _words(0), _words(WHOLE_FRACTION)
    words = builder.select(builder.icmp_signed(">", words, least), words, least)
    return builder.select(builder.icmp_signed("<", words, most), words, most)


def _prefetch(_: Any, array: Any, at: Any) -> Any:
    def emit(context: Any, builder: Any, __: Any, given: Any) -> None:
        pointer = _pointer(context, builder, array, *given)
        kind = ir.FunctionType(ir.VoidType(), [pointer.type, _INT32, _INT32, _INT32])
        fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(fetch, [pointer, _INT32(0), _INT32(2), _INT32(1)])  # to read, into L2, as data

    return types.void(array, types.int64), emit


def _spread(_: Any, number: Any) -> Any:
    def emit(__: Any, builder: Any, ___: Any, given: Any) -> Any:
        first = builder.insert_element(ir.Constant(_VECTOR, None), given[0], _INT32(0))
        return _shuffle(builder, first, first, [0] * LANES)

    return _LANES(types.float32), emit


def _if_greater(_: Any, one: Any, other: Any, then: Any, otherwise: Any) -> Any:
    def emit(__: Any, builder: Any, ___: Any, given: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *given[:2]), *given[2:])

    return _LANES(*[_LANES] * 4), emit


def _total(_: Any, lanes: Any) -> Any:
    def emit(__: Any, builder: Any, ___: Any, given: Any) -> Any:
        (folded,), size = given, LANES
        while size := size // 2:
            folded = builder.fadd(
                folded, _shuffle(builder, folded, folded, [at ^ size for at in range(LANES)])
            )
        return builder.extract_element(folded, _INT32(0))

    return types.float32(_LANES), emit


def pairing(pairs: Sequence[Sequence[int]], instruction: str) -> Callable[[Any, Any], None]:
    """Make a step that fills an array from one vector. Each entry joins two of its lanes.

    `pairs` has the two lanes for each entry, and `instruction` is `fadd` or `fmul`.
    """

    def fill(_: Any, lanes: Any, array: Any) -> Any:
        def emit(context: Any, builder: Any, __: Any, given: Any) -> None:
            for at in range(0, len(pairs), LANES):
                sides = zip(*pairs[at : at + LANES], strict=True)
                both = (_shuffle(builder, given[0], given[0], list(side)) for side in sides)
                target = _pointer(context, builder, array, given[1], _INT32(at))
                builder.store(getattr(builder, instruction)(*both), target, align=4)

        return types.void(_LANES, array), emit

    return intrinsic(fill)  # type: ignore[no-any-return]


def _turn_block(builder: Any, sources: list[Any], targets: list[Any]) -> None:
    """From sixteen rows to sixteen others, by pairs of 8 x 8 blocks, which AVX2 shuffles in place."""
    half = ir.VectorType(ir.FloatType(), 8)

    def at(row: Any, column: int, kind: Any) -> Any:
        floats = builder.bitcast(row, ir.FloatType().as_pointer())
        return builder.bitcast(builder.gep(floats, [_INT32(column)]), kind.as_pointer())

    def weave(one: Any, other: Any, run: int) -> list[Any]:
        """Take runs from each row in turn: from the first half of each block, and from the second."""
        block = max(2 * run, 4)
        starts = [start for start in range(0, LANES, run) if start % block < block // 2]
        places = [
            start + row + step for start in starts for row in (0, LANES) for step in range(run)
        ]
        return [
            _shuffle(builder, one, other, [place + shift for place in places])
            for shift in (0, block // 2)
        ]

    for column in (0, 8):
        parts = [builder.load(at(each, column, half), align=4, typ=half) for each in sources]
        rows = [
            _shuffle(builder, parts[row], parts[row + 8], list(range(LANES))) for row in range(8)
        ]
        for run, row in product((1, 2, 4), range(8)):
            if not row & run:
                rows[row], rows[row + run] = weave(rows[row], rows[row + run], run)
        for target, row in zip(targets[column:], (0, 2, 1, 3, 4, 6, 5, 7), strict=False):
            builder.store(rows[row], at(target, 0, _VECTOR), align=4)


def _rows(context: Any, builder: Any, kind: Any, array: Any, first: Any, step: Any) -> list[Any]:
    starts = (builder.add(first, builder.mul(step, step.type(row))) for row in range(LANES))
    return [_pointer(context, builder, kind, array, start) for start in starts]


def _transpose(
    _: Any, source: Any, start: Any, stride: Any, target: Any, to: Any, to_stride: Any
) -> Any:
    def emit(context: Any, builder: Any, __: Any, given: Any) -> None:
        sources = _rows(context, builder, source, *given[:3])
        _turn_block(builder, sources, _rows(context, builder, target, *given[3:]))

    return types.void(source, types.int64, types.int64, target, types.int64, types.int64), emit


def _gather_turned(_: Any, source: Any, column: Any, starts: Any, target: Any, to: Any) -> Any:
    def emit(context: Any, builder: Any, __: Any, given: Any) -> None:
        listed = context.make_array(starts)(context, builder, given[2]).data
        firsts = (builder.load(builder.gep(listed, [_INT32(row)])) for row in range(LANES))
        sources = [
            _pointer(context, builder, source, given[0], builder.add(each, given[1]))
            for each in firsts
        ]
        _turn_block(
            builder,
            sources,
            _rows(context, builder, target, given[3], given[4], given[4].type(LANES)),
        )

    return types.void(source, types.int64, starts, target, types.int64), emit


load: Callable[[Any, int], Any] = intrinsic(_load)
load_bytes: Callable[[Any, int], Any] = intrinsic(_load_bytes)  # unsigned, as floats
store: Callable[[Any, int, Any], None] = intrinsic(_store)
load_regrets, store_regrets = _kept(_from_small_float, _to_small_float)
# A narrow fraction is counted out of WHOLE_FRACTION, and is rounded down as it is stored.
load_fractions, store_fractions = _kept(_from_fraction, _to_fraction)
# Start loading a place into the cache. A place past the array's end does no harm.
prefetch: Callable[[Any, int], None] = intrinsic(_prefetch)
spread: Callable[[Any], Any] = intrinsic(_spread)
sum_of_lanes: Callable[[Any], Any] = intrinsic(_total)
if_greater: Callable[[Any, Any, Any, Any], Any] = intrinsic(_if_greater)
# A 16 x 16 block, from rows `stride` apart to rows `to_stride` apart.
transpose: Callable[[Any, int, int, Any, int, int], None] = intrinsic(_transpose)
# The same, from one column on of sixteen rows that start anywhere, to rows that lie together.
gather_turned: Callable[[Any, int, Any, Any, int], None] = intrinsic(_gather_turned)
