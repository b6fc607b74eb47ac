"""The decorator behind every kernel, which takes its signature from the annotations.

So every kernel is compiled (or loaded) once, at import. None may allocate: reference counting is off.
"""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic

from ai.runtime.kernel_cache import KernelCache

F = TypeVar("F", bound=Callable[..., Any])

# Numba reads a record's fields as attributes, which no Python type can say: hence `Any`, annotated
# with a NumPy type, or with a list of one for an array.
Flag = Annotated[Any, [np.uint8]]
Ints = Annotated[Any, [np.int64]]
Floats = Annotated[Any, [np.float32]]

_PLAIN = {int: numba.int64, float: numba.float64, bool: numba.boolean, None: numba.void}


def kernel(function: F, **options: bool) -> F:
    """Compile through the cache, to run without the GIL. `options` are Numba's."""
    *arguments, result = map(_numba_type, function.__annotations__.values())
    dispatcher = numba.njit(nogil=True, _nrt=False, error_model="numpy", no_cfunc_wrapper=True, **options)(
        function
    )
    dispatcher._cache = KernelCache(function)
    # A recursive kernel must find itself by name while it is compiled.
    with numba.core.typeinfer.register_dispatcher(dispatcher):
        dispatcher.compile(result(*arguments))
    dispatcher.disable_compile()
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
        return numba.from_dtype(layout[0])[::1] if isinstance(layout, list) else numba.from_dtype(layout)
    return _PLAIN[annotation]
