"""What each colour's plans have been worth anywhere in the tree. A plan is its own moves since the root.

Five replies part a move from the next, so the same plan comes up in thousands of branches. Sharing what was
learnt of it lets a colour find a ladder without trying it out in each.
"""

from typing import Annotated, Any

import numpy as np

from ai.checkers.typed import compiled

_BITS = 14
_DOUBT = 8  # a plan starts with this many visits that surprised nobody
_PLAN = np.dtype([("surprise", np.float32), ("visits", np.float32)])
History = Annotated[Any, [_PLAN]]


def new_history() -> History:
    """Threads share one without locks: a lost update, like two plans in one slot, only blurs a guess."""
    return np.zeros(1 << _BITS, _PLAN)


@compiled
def extended(plan: int, move: int) -> int:
    return (plan ^ plan >> 29 ^ move) * 0x2545F4914F6CDD1D


@compiled
def slot_of(plan: int) -> int:
    return plan >> 64 - _BITS & (1 << _BITS) - 1


@compiled
def expected_surprise(history: History, slot: int) -> float:
    mean: float = history[slot].surprise
    return mean


@compiled
def note_surprise(history: History, slot: int, surprise: float) -> None:
    plan = history[slot]
    plan.visits += 1
    plan.surprise += (surprise - plan.surprise) / (plan.visits + _DOUBT)
