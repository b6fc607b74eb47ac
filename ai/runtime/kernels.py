"""The decorator behind every kernel, which takes its signature from the annotations.

So every kernel is compiled, or loaded, at import. None may allocate: reference counting is off.
"""

import os
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin

import numba
import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ai.runtime.kernel_cache import KernelCache

F = TypeVar("F", bound=Callable[..., Any])

# Numba reads a record's fields as attributes, which no Python type can say: hence `Any`, annotated
# with a NumPy type, or with a list of one for an array.
Flag = Annotated[Any, [np.uint8]]
Ints = Annotated[Any, [np.int64]]
Floats = Annotated[Any, [np.float32]]

_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_PLAIN = {int: numba.int64, float: numba.float64, bool: numba.boolean, None: numba.void}
_from_dtype = cache(numba.from_dtype)


def kernel(function: F, **options: bool) -> F:
    """Compile through the cache, to run without the GIL. `options` are Numba's."""
    *arguments, result = map(_numba_type, function.__annotations__.values())
    dispatcher = numba.njit(**_OPTIONS, **options)(function)
    stored = dispatcher._cache = KernelCache(dispatcher, result(*arguments))
    # An inner kernel's callers hold copies of it, so it is loaded only if one of them has to be compiled.
    if not (options.get("no_cpython_wrapper") and os.path.lexists(stored.path)):
        stored.load()
    return cast(F, dispatcher)


def inner_kernel(function: F) -> F:
    """A kernel that only kernels call, which compiles sooner."""
    return kernel(function, no_cpython_wrapper=True)


def inlined_kernel(function: F) -> F:
    return kernel(function, no_cpython_wrapper=True, forceinline=True)


def machine_level(definition: Callable[..., Any]) -> Callable[..., int]:
    """Numba's `intrinsic`, for a function that kernels call and that is written in LLVM's terms."""
    function: Callable[..., int] = intrinsic(definition)
    return function


@machine_level
def is_raised(_context: Any, flag: Any) -> Any:
    """Read a stop flag atomically, so that the read is never hoisted out of a loop."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        return cgutils.is_not_null(builder, builder.load_atomic(data, "monotonic", 1))

    return numba.boolean(flag), build


def _numba_type(annotation: Any) -> Any:
    if get_origin(annotation) is tuple:
        return numba.types.Tuple([_numba_type(part) for part in get_args(annotation)])
    if get_origin(annotation) is Annotated:
        layout = get_args(annotation)[1]
        if isinstance(layout, numba.types.Type):
            return layout
        return _from_dtype(layout[0])[::1] if isinstance(layout, list) else _from_dtype(layout)
    return _PLAIN[annotation]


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
