"""A history heuristic over plans. A plan is one colour's own moves since the root.

Five replies part a move from the next, so the same plan comes up in thousands of branches. Sharing what was
learnt of it lets a colour find a ladder without trying it out in each.
"""

from typing import Annotated, Any

import numpy as np

from ai.runtime.kernels import kernel

_BITS = 14
_DOUBT = 8  # a plan starts with this many visits whose residual was 0
_PLAN = np.dtype([("residual", np.float32), ("visits", np.float32)])
PlanHistory = Annotated[Any, [_PLAN]]


def new_history() -> PlanHistory:
    """Threads share one without locks: a lost update, like two plans in one slot, only blurs a guess."""
    return np.zeros(1 << _BITS, _PLAN)


@kernel
def extended(plan: int, move: int) -> int:
    return (plan ^ (plan >> 29) ^ move) * 0x2545F4914F6CDD1D


@kernel
def slot_of(plan: int) -> int:
    return (plan >> (64 - _BITS)) & ((1 << _BITS) - 1)


@kernel
def expected_residual(history: PlanHistory, slot: int) -> float:
    mean: float = history[slot].residual
    return mean


@kernel
def note_residual(history: PlanHistory, slot: int, residual: float) -> None:
    plan = history[slot]
    plan.visits += 1
    plan.residual += (residual - plan.residual) / (plan.visits + _DOUBT)
