"""Small sets as bits, at one processor instruction each."""

from collections.abc import Callable
from typing import Any

import numba
from numba.extending import intrinsic


def _size(_context: Any, _members: Any) -> tuple[Any, Any]:
    return numba.int64(numba.int64), lambda _target, builder, _signature, given: builder.ctpop(given[0])


def _lowest(_context: Any, _members: Any) -> tuple[Any, Any]:
    def generate(target: Any, builder: Any, _signature: Any, given: Any) -> Any:
        found = builder.cttz(given[0], target.get_constant(numba.boolean, True))
        return builder.and_(found, found.type(15))  # tells the optimiser that it is a small index

    return numba.int64(numba.int64), generate


size: Callable[[int], int] = intrinsic(_size)
lowest: Callable[[int], int] = intrinsic(_lowest)  # of a set that is not empty, within 0 to 15
