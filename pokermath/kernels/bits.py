"""Bit operations for kernels, and 32-bit arithmetic that stays 32 bits wide.

numba widens every integer operation to 64 bits, which halves the lanes in a vector. A function
written on `Word`s is traced once into LLVM instructions instead, and keeps its width.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

_INT32 = ir.IntType(32)
_FLOAT_EXPONENT = 0x7F800000


@dataclass(frozen=True)
class Word:
    """A 32-bit integer in a kernel that is being compiled. Each operator emits one instruction."""

    builder: Any
    value: Any

    def __and__(self, other: Word | int) -> Word:
        return self._emit(self.builder.and_, other)

    def __or__(self, other: Word | int) -> Word:
        return self._emit(self.builder.or_, other)

    def __xor__(self, other: Word | int) -> Word:
        return self._emit(self.builder.xor, other)

    def __sub__(self, other: Word | int) -> Word:
        return self._emit(self.builder.sub, other)

    def __lshift__(self, other: int) -> Word:
        return self._emit(self.builder.shl, other)

    def __rshift__(self, other: int) -> Word:
        return self._emit(self.builder.lshr, other)

    def __gt__(self, other: Word | int) -> Word:
        return Word(self.builder, self.builder.icmp_signed(">", self.value, _operand(other)))

    def bit_count(self) -> Word:
        return Word(self.builder, self.builder.ctpop(self.value))

    def without_lowest(self) -> Word:
        return self & (self - 1)

    def highest(self) -> Word:
        """Only the highest set bit. A float with its mantissa cleared is just that, and unlike
        counting leading zeros it is quick on every vector instruction set."""
        build = self.builder
        as_float = Word(build, build.bitcast(build.sitofp(self.value, ir.FloatType()), _INT32))
        power = build.bitcast((as_float & _FLOAT_EXPONENT).value, ir.FloatType())
        return Word(build, build.fptosi(power, _INT32))

    def _emit(self, instruction: Any, other: Word | int) -> Word:
        return Word(self.builder, instruction(self.value, _operand(other)))


def _operand(word: Word | int) -> Any:
    return word.value if isinstance(word, Word) else ir.Constant(_INT32, int(word))


def choose(condition: Word, then: Word | int, otherwise: Word | int) -> Word:
    """`then if condition else otherwise`, with no branch."""
    build = condition.builder
    return Word(build, build.select(condition.value, _operand(then), _operand(otherwise)))


def traced(function: Callable[[Word, Word, Word], Word]) -> Callable[[Any, Any, Any], int]:
    """Make a function of three Words callable from kernels, on integers."""

    def typed(_context: Any, _first: Any, _second: Any, _third: Any) -> Any:
        def emit(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return function(*(Word(builder, argument) for argument in arguments)).value

        return types.int32(types.int32, types.int32, types.int32), emit

    return intrinsic(typed)  # type: ignore[no-any-return]


def _mask_instruction(emit: Callable[[Any, Any], Any]) -> Callable[[Any], int]:
    def typed(_context: Any, _mask: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, masks: emit(builder, masks[0])

    return intrinsic(typed)  # type: ignore[no-any-return]


_ZERO_IS_DEFINED = ir.Constant(ir.IntType(1), 0)
bit_count = _mask_instruction(lambda builder, mask: builder.ctpop(mask))
lowest_position = _mask_instruction(lambda builder, mask: builder.cttz(mask, _ZERO_IS_DEFINED))
