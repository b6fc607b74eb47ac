"""The network's two inner loops, spelt as vectors because the compiler leaves half of each register idle.

The vectors are LLVM's portable ones, so these build for any processor.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from ai.checkers.core.layouts import HIDDEN
from ai.checkers.evaluation.stored import CEILING
from ai.runtime.kernels import machine_level

_LANES = 16
_SHORTS = ir.VectorType(ir.IntType(16), _LANES)
_INTS = ir.VectorType(ir.IntType(32), _LANES)
_HALF_ROW = ir.VectorType(ir.IntType(16), HIDDEN // 2)  # a whole one would not fit in the registers
_NUMBER = ir.IntType(32)


def _starts(context: Any, builder: Any, kinds: Any, arrays: Any) -> list[Any]:
    return [
        context.make_array(kind)(context, builder, array).data
        for kind, array in zip(kinds, arrays, strict=True)
    ]


def _chunks(context: Any, builder: Any, signature: Any, rows: Any) -> Any:
    """For each register's worth of a hidden layer, a pointer into each of the rows."""
    starts = [
        builder.bitcast(start, _SHORTS.as_pointer())
        for start in _starts(context, builder, signature.args, rows)
    ]
    for chunk in range(HIDDEN // _LANES):
        yield [builder.gep(start, [ir.IntType(32)(chunk)]) for start in starts]


@machine_level
def sum_rows(_context: Any, sums: Any, first: Any, rows: Any, chosen: Any, count: Any) -> Any:
    """sums = first + the rows whose numbers are in chosen[:count], added up in registers."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        target, start, table, numbers = _starts(context, builder, signature.args[:4], arguments[:4])
        total = cgutils.alloca_once(builder, _HALF_ROW)

        def half_of(array: Any, row: Any, half: int) -> Any:
            rows = builder.bitcast(array, ir.ArrayType(_HALF_ROW, 2).as_pointer())
            return builder.gep(rows, [row, _NUMBER(half)])

        for half in range(2):
            builder.store(builder.load(half_of(start, _NUMBER(0), half), align=2), total)
            with cgutils.for_range(builder, arguments[4]) as loop:
                row = builder.load(builder.gep(numbers, [loop.index]))
                addend = builder.load(half_of(table, row, half), align=2)
                builder.store(builder.add(builder.load(total), addend), total)
            builder.store(builder.load(total), half_of(target, _NUMBER(0), half), align=2)

    return types.void(sums, first, rows, chosen, count), build


@machine_level
def read_out(_context: Any, sums: Any, lifted: Any, placed: Any, outputs: Any) -> Any:
    """The sum of outputs * (clip(sums - lifted + placed, 0, CEILING) ** 2 // 256)."""

    def build(context: Any, builder: Any, signature: Any, rows: Any) -> Any:
        totals = ir.VectorType(ir.IntType(32), _LANES // 2)(0)
        for pointers in _chunks(context, builder, signature, rows):
            level, less, more, weight = (builder.load(pointer, align=2) for pointer in pointers)
            square = _clipped_square(builder, builder.add(builder.sub(level, less), more))
            products = builder.mul(builder.sext(square, _INTS), builder.sext(weight, _INTS))
            totals = builder.add(totals, _add_pairs(builder, products))
        while totals.type.count > 1:
            totals = _add_pairs(builder, totals)
        return builder.extract_element(totals, ir.IntType(32)(0))

    return types.int32(sums, lifted, placed, outputs), build


def _clipped_square(builder: Any, level: Any) -> Any:
    for comparison, limit in ((">", _SHORTS(0)), ("<", _SHORTS(CEILING))):
        level = builder.select(builder.icmp_signed(comparison, level, limit), level, limit)
    wide = builder.sext(builder.shl(level, _SHORTS(4)), _INTS)
    return builder.trunc(builder.lshr(builder.mul(wide, wide), _INTS(16)), _SHORTS)


def _add_pairs(builder: Any, vector: Any) -> Any:
    lanes = range(vector.type.count)
    mask = ir.VectorType(ir.IntType(32), len(lanes) // 2)
    even, odd = (builder.shuffle_vector(vector, vector, mask(list(lanes[i::2]))) for i in (0, 1))
    return builder.add(even, odd)
