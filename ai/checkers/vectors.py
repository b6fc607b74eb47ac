"""The network's two inner loops, spelt as vectors because the compiler leaves half of each register idle.

The vectors are LLVM's portable ones, so these build for any processor.
"""

from typing import Any

from llvmlite import ir
from numba import types

from ai.checkers.records import HIDDEN
from ai.checkers.typed import machine_level

CEILING = 2047  # a hidden unit is clipped to this before it is squared
_LANES = 16
_SHORTS = ir.VectorType(ir.IntType(16), _LANES)
_INTS = ir.VectorType(ir.IntType(32), _LANES)


def _chunks(context: Any, builder: Any, signature: Any, rows: Any) -> Any:
    """For each register's worth of a hidden layer, a pointer into each of the rows."""
    starts = [
        builder.bitcast(context.make_array(kind)(context, builder, row).data, _SHORTS.as_pointer())
        for kind, row in zip(signature.args, rows, strict=True)
    ]
    for chunk in range(HIDDEN // _LANES):
        yield [builder.gep(start, [ir.IntType(32)(chunk)]) for start in starts]


@machine_level
def add_rows(_context: Any, sums: Any, first: Any, second: Any) -> Any:
    """sums = first + second."""

    def build(context: Any, builder: Any, signature: Any, rows: Any) -> None:
        for target, *sources in _chunks(context, builder, signature, rows):
            total = builder.add(*(builder.load(source, align=2) for source in sources))
            builder.store(total, target, align=2)

    return types.void(sums, first, second), build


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
