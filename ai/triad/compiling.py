"""The three kinds of Triad kernel. Each is compiled once, for the types that it is annotated with."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba

from ai.compiled import kernel
from ai.triad.layout import DEAL, MEMO, Deal, Memo

F = TypeVar("F", bound=Callable[..., Any])

_TYPES = {
    int: numba.int64,
    bool: numba.boolean,
    None: numba.void,
    tuple[int, int]: numba.types.UniTuple(numba.int64, 2),
    tuple[int, int, int]: numba.types.UniTuple(numba.int64, 3),
    Deal: numba.from_dtype(DEAL),
    Memo: numba.from_dtype(MEMO),
}


def _compiler(**options: bool) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        *arguments, result = (_TYPES[hint] for hint in function.__annotations__.values())
        return kernel(result(*arguments), _nrt=False, no_cfunc_wrapper=True, **options)(function)

    return decorate


entry = _compiler(forceinline=False)  # Python may call it
inner = _compiler(forceinline=False, no_cpython_wrapper=True)
inlined = _compiler(forceinline=True, no_cpython_wrapper=True)
