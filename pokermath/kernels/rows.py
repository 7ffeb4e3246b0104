"""Kernel steps on a table of 16-bit integers, many columns at once. Nothing here checks bounds.

A step is written on `Word`s, which here are whole vectors. Twice as many fit as of 32-bit numbers.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from pokermath.kernels.bits import Word

COLUMNS_AT_ONCE = 16
_VECTOR = ir.VectorType(ir.IntType(16), COLUMNS_AT_ONCE)


@dataclass(frozen=True)
class Rows:
    builder: Any
    first: Any  # points into row 0
    width: int

    def __getitem__(self, row: int) -> Word:
        return Word(self.builder, self.builder.load(self._pointer(row), align=2, typ=_VECTOR))

    def __setitem__(self, row: int, word: Word) -> None:
        self.builder.store(word.value, self._pointer(row), align=2)

    def _pointer(self, row: int) -> Any:
        found = self.builder.gep(self.first, [ir.IntType(64)(row * self.width)])
        return self.builder.bitcast(found, _VECTOR.as_pointer())


Step = Callable[[Any, int, int, int], None]


def row_step(width: int) -> Callable[[Callable[[Rows, Rows], None]], Step]:
    """Kernels call the step with a table of this width, a first column, and two rows.

    It is given the table from each of those rows down.
    """

    def decorate(step: Callable[[Rows, Rows], None]) -> Step:
        def typed(_: Any, table: Any, column: Any, one: Any, other: Any) -> Any:
            def emit(context: Any, builder: Any, __: Any, given: Any) -> None:
                data = context.make_array(table)(context, builder, given[0]).data
                starts = (
                    builder.add(given[1], builder.mul(row, row.type(width))) for row in given[2:]
                )
                step(*(Rows(builder, builder.gep(data, [start]), width) for start in starts))

            return types.void(table, types.int64, types.int64, types.int64), emit

        return intrinsic(typed)  # type: ignore[no-any-return]

    return decorate
