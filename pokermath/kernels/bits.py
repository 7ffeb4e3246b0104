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


@dataclass(frozen=True)
class Word:
    """An integer or a vector of them, in a kernel being compiled. Each operator is one instruction."""

    builder: Any
    value: Any

    def __and__(self, other: Word | int) -> Word:
        return self._emit(self.builder.and_, other)

    def __or__(self, other: Word | int) -> Word:
        return self._emit(self.builder.or_, other)

    def __xor__(self, other: Word | int) -> Word:
        return self._emit(self.builder.xor, other)

    def __add__(self, other: Word | int) -> Word:
        return self._emit(self.builder.add, other)

    def __sub__(self, other: Word | int) -> Word:
        return self._emit(self.builder.sub, other)

    def __mul__(self, other: int) -> Word:
        return self._emit(self.builder.mul, other)

    def __lshift__(self, other: Word | int) -> Word:
        return self._emit(self.builder.shl, other)

    def __rshift__(self, other: int) -> Word:
        return self._emit(self.builder.lshr, other)

    def __gt__(self, other: Word | int) -> Word:
        return Word(self.builder, self.builder.icmp_signed(">", self.value, self.like(other).value))

    def equals(self, other: Word | int) -> Word:
        return Word(
            self.builder, self.builder.icmp_signed("==", self.value, self.like(other).value)
        )

    def like(self, number: Word | int) -> Word:
        """The number, as wide as this is."""
        if isinstance(number, Word):
            return number
        kind = self.value.type
        is_vector = isinstance(kind, ir.VectorType)
        return Word(self.builder, kind([int(number)] * kind.count if is_vector else int(number)))

    def bit_count(self) -> Word:
        return Word(self.builder, self.builder.ctpop(self.value))

    def without_lowest(self) -> Word:
        return self & (self - 1)

    def _emit(self, instruction: Any, other: Word | int) -> Word:
        return Word(self.builder, instruction(self.value, self.like(other).value))


def choose(condition: Word, then: Word | int, otherwise: Word | int) -> Word:
    """`then if condition else otherwise`, with no branch. One of the two must be a Word."""
    word = then if isinstance(then, Word) else otherwise
    assert isinstance(word, Word)
    both = word.like(then).value, word.like(otherwise).value
    return Word(word.builder, word.builder.select(condition.value, *both))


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
