"""The decorator of this package's kernels, which takes each one's signature from its annotations.

So every kernel is compiled (or loaded) once, at import. None may allocate: reference counting is off.
"""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar, get_args, get_origin

import numba
import numpy as np
from numba.extending import intrinsic

from ai.compiled import kernel

F = TypeVar("F", bound=Callable[..., Any])

# Numba reads a record's fields as attributes, which no Python type can say: hence `Any`, annotated
# with a NumPy type, or with a list of one for an array.
Flag = Annotated[Any, [np.uint8]]
Ints = Annotated[Any, [np.int64]]
Floats = Annotated[Any, [np.float32]]

_PLAIN = {int: numba.int64, float: numba.float64, bool: numba.boolean, None: numba.void}


def compiled(function: F, fastmath: bool = False) -> F:
    *arguments, result = map(_numba_type, function.__annotations__.values())
    options = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "fastmath": fastmath}
    return kernel(result(*arguments), **options)(function)


def machine_level(definition: Callable[..., Any]) -> Callable[..., int]:
    """Numba's `intrinsic`, for a function that kernels call and that is written in LLVM's terms."""
    function: Callable[..., int] = intrinsic(definition)
    return function


def _numba_type(annotation: Any) -> Any:
    if get_origin(annotation) is tuple:
        return numba.types.Tuple([_numba_type(part) for part in get_args(annotation)])
    if get_origin(annotation) is Annotated:
        layout = get_args(annotation)[1]
        return numba.from_dtype(layout[0])[::1] if isinstance(layout, list) else numba.from_dtype(layout)
    return _PLAIN[annotation]
