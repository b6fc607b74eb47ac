"""SIMD for kernels: vectors of signed bytes, in rows of 32 lanes.

They are LLVM's portable vectors, which become AVX2, SSE or NEON. Operators work byte by byte, and a
comparison gives -1 or 0. As in NumPy, an integer or a single row is repeated to fit the other operand.
"""

import operator
from collections.abc import Callable
from functools import reduce
from itertools import cycle, islice
from typing import Annotated, Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from ai.runtime.kernels import machine_level

LANES = 32
_BYTE = ir.IntType(8)
_ROW = ir.VectorType(_BYTE, LANES)


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, rows: int) -> None:
        self.rows = rows
        super().__init__(f"Vector{rows}")


@register_model(_Vector)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _Vector) -> None:
        super().__init__(manager, vector, ir.ArrayType(_ROW, vector.rows))  # one long vector compiles badly


Row = Annotated[Any, _Vector(1)]
FourRows = Annotated[Any, _Vector(4)]
EightRows = Annotated[Any, _Vector(8)]


def _shuffled(builder: Any, vector: Any, places: Any) -> Any:
    indices = [int(place) for place in places]
    return builder.shuffle_vector(vector, vector, ir.VectorType(ir.IntType(32), len(indices))(indices))


def _rows(builder: Any, value: Any) -> list[Any]:
    if isinstance(value.type, ir.ArrayType):
        return list(cgutils.unpack_tuple(builder, value))
    byte = builder.insert_element(_ROW(None), builder.trunc(value, _BYTE), ir.IntType(32)(0))
    return [_shuffled(builder, byte, [0] * LANES)]


def _define(function: Callable[..., Any], instruction: str) -> None:
    """Teach Numba an operator: an LLVM instruction, or else a sign of comparison."""

    def result_type(one: Any, other: Any) -> Any:
        return _Vector(max(one.rows, getattr(other, "rows", 1))) if isinstance(one, _Vector) else None

    def build(_context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def apply(one: Any, other: Any) -> Any:
            if hasattr(builder, instruction):
                return getattr(builder, instruction)(one, other)
            return builder.sext(builder.icmp_signed(instruction, one, other), _ROW)

        operands = (islice(cycle(_rows(builder, value)), signature.return_type.rows) for value in arguments)
        return cgutils.pack_array(builder, list(map(apply, *operands)))

    type_callable(function)(lambda _context: result_type)
    for operand in (_Vector, types.Integer):
        lower_builtin(function, _Vector, operand)(build)


for _name, _instruction in {
    "and_": "and_",
    "iand": "and_",
    "or_": "or_",
    "ior": "or_",
    "xor": "xor",
    "add": "add",
    "rshift": "lshr",
    "lt": "<",
    "eq": "==",
    "ne": "!=",
    "gt": ">",
    "ge": ">=",
}.items():
    _define(getattr(operator, _name), _instruction)


def shuffler(places: Any) -> Callable[[Any], Any]:
    """A function for kernels, whose result holds the bytes at `places`, each row from one row."""

    def shuffle(_context: Any, vector: Any) -> Any:
        def build(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            rows = _rows(builder, arguments[0])
            shuffled = [_shuffled(builder, rows[row[0] // LANES], row % LANES) for row in np.array(places)]
            return cgutils.pack_array(builder, shuffled)

        return _Vector(len(places))(vector), build

    return machine_level(shuffle)


def _from_words(_context: Any, _low: Any, _high: Any) -> Any:
    """A row that begins with the sixteen bytes of two words."""

    def build(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        words = ir.VectorType(ir.IntType(64), LANES // 8)(None)
        for place, word in enumerate(arguments):
            words = builder.insert_element(words, word, ir.IntType(32)(place))
        return cgutils.pack_array(builder, [builder.bitcast(words, _ROW)])

    return _Vector(1)(types.int64, types.int64), build


def table_of(name: str, entries: np.ndarray) -> Callable[[int], Any]:
    """A function for kernels, which gives an entry of some rows. Numba's own constants are not aligned."""
    content = bytearray(entries.astype(np.uint8).tobytes())

    def look_up(_context: Any, _index: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            table = builder.module.globals.get(name) or cgutils.global_constant(
                builder, name, cgutils.make_bytearray(content), "linkonce_odr"
            )
            table.align = 2 * LANES
            first = builder.bitcast(table, context.get_value_type(signature.return_type).as_pointer())
            return builder.load(builder.gep(first, arguments), align=LANES)

        return _Vector(entries.shape[-2])(types.int64), build

    return machine_level(look_up)


def _union_of_rows(_context: Any, vector: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return cgutils.pack_array(builder, [reduce(builder.or_, _rows(builder, arguments[0]))])

    return _Vector(1)(vector), build


def _bits_in_each(_context: Any, row: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        signature = ir.FunctionType(_ROW, [_ROW])
        ctpop = cgutils.get_or_insert_function(builder.module, signature, f"llvm.ctpop.v{LANES}i8")
        return cgutils.pack_array(builder, [builder.call(ctpop, _rows(builder, arguments[0]))])

    return row(row), build


def _true_lanes(_context: Any, row: Any) -> Any:
    """A comparison's results, one bit a lane."""

    def build(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        signs = builder.icmp_signed("<", _rows(builder, arguments[0])[0], _ROW(None))
        return builder.zext(builder.bitcast(signs, ir.IntType(LANES)), ir.IntType(64))

    return types.int64(row), build


from_words: Callable[[int, int], Row] = machine_level(_from_words)
union_of_rows: Callable[[Any], Row] = machine_level(_union_of_rows)
bits_in_each: Callable[[Row], Row] = machine_level(_bits_in_each)
true_lanes: Callable[[Row], int] = machine_level(_true_lanes)
