"""Bit tricks for the kernels. Words are signed, which keeps Numba from mixing in floats."""

from typing import Any

from numba import types

from ai.runtime.kernels import kernel, machine_level


@machine_level
def lowest_bit(_context: Any, _word: Any) -> Any:
    """The index of the lowest bit set in a word, or 64 if there is none."""

    def build(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), build


@machine_level
def count_bits(_context: Any, _word: Any) -> Any:
    """How many bits of a word are set."""

    def build(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), build


@kernel
def holds(word: int, cell: int) -> bool:
    """Whether a cell is in a set, given the set's word for that cell's class."""
    return ((word >> (cell & 63)) & 1) == 1


@kernel
def scramble(number: int) -> int:
    """A well-mixed hash of a number: all the kernels' randomness, so that a seed repeats."""
    number = (number ^ ((number >> 31) & 0x1FFFFFFFF)) * 0x2545F4914F6CDD1D + 0x1234567
    number = (number ^ ((number >> 29) & 0x7FFFFFFFF)) * 0x5851F42D4C957F2D
    return (number ^ ((number >> 32) & 0xFFFFFFFF)) & 0x7FFFFFFFFFFFFFFF


@kernel
def scatter(seed: int, move: int) -> int:
    """A quick 16-bit random number for a move, from a seed that is already well mixed."""
    return (((((seed ^ move) * 0x2545F4914F6CDD1D) ^ seed) * 0x5851F42D4C957F2D) >> 48) & 0xFFFF
