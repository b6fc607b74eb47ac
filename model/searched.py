"""What a search that played has to show for itself: the top of its tree, and the moves that it weighed."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple

MOST_WEIGHED = 6


class Bound(IntEnum):
    """How a node's true value stands to the one found. Negating a value negates its bound."""

    AT_MOST = -1
    EXACT = 0
    AT_LEAST = 1

    @staticmethod
    def of(value: float, alpha: float, beta: float) -> "Bound":
        """What a search inside the window from `alpha` to `beta` has shown by returning `value`."""
        return Bound.AT_MOST if value <= alpha else Bound.AT_LEAST if value >= beta else Bound.EXACT


@dataclass(frozen=True)
class SearchedMove:
    """A node of the tree. Only the first plies are kept, and the rest are counted."""

    seat: str  # who makes the move: out of turn, in Best-Reply Search
    move: Hashable
    value: float  # for the seat that searched
    bound: Bound = Bound.EXACT
    nodes: int = 1  # the positions visited from here down, this one included
    visits: int = 0  # in a Monte Carlo tree
    scores: Mapping[str, float] = field(default_factory=dict)  # by seat, where each seat has its own value
    children: tuple["SearchedMove", ...] = ()  # in the order searched
    cut: int = 0  # further moves from here that pruning left unsearched


class Weighed(NamedTuple):
    """A move that a search is considering."""

    move: Hashable
    weight: float  # from 0 to 1, the favourite's


class Reply(NamedTuple):
    seat: str
    move: Hashable


def weigh(values: Mapping[Any, float], best: Hashable) -> tuple[Weighed, ...]:
    """The best few moves by their values, whatever the unit: the gaps are scaled by the middle one."""
    others = sorted((move for move in values if move != best), key=lambda move: -values[move])[
        : MOST_WEIGHED - 1
    ]
    gaps = [max(0.0, values[best] - values[move]) for move in others]
    usual = (gaps[len(gaps) // 2] if gaps else 0) or 1
    return (
        Weighed(best, 1.0),
        *(Weighed(move, 0.8 / (1 + gap / usual)) for move, gap in zip(others, gaps, strict=True)),
    )
