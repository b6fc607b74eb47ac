"""What goes into a search and what comes out of it."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from heapq import nlargest
from typing import Any, NamedTuple

from model import limits as most
from model.errors import InputError
from model.files.field import Field
from model.language import _
from model.search import Experiment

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
    others = nlargest(MOST_WEIGHED - 1, (move for move in values if move != best), key=values.__getitem__)
    gaps = [max(0.0, values[best] - values[move]) for move in others]
    usual = (gaps[len(gaps) // 2] if gaps else 0) or 1
    return (
        Weighed(best, 1.0),
        *(Weighed(move, 0.8 / (1 + gap / usual)) for move, gap in zip(others, gaps, strict=True)),
    )


LIMIT_KEYS = ("seconds", "depth", "ahead", "nodes")
FARTHEST_AGAINST = 4


@dataclass(frozen=True)
class Limits:
    """A search ends at the first limit reached. With none, the player takes its own default."""

    seconds: float | None = None
    depth: int | None = None  # in plies
    nodes: int | None = None
    threads: int | None = None  # None: one if the result must be repeatable, else the player's choice
    seed: int | None = None
    all_moves: bool = False  # value every legal move, not just the best
    ahead: int | None = None  # in place of `depth`: the searcher's own moves
    against: str | int | None = None  # the other side: `perfect`, `random`, or minimax to so many plies

    def __post_init__(self) -> None:
        if self.depth and self.ahead:
            raise InputError(_("Give 'depth' (plies) or 'ahead' (its own moves), not both."))

    @property
    def bounded(self) -> bool:
        return bool(write_limits(self))

    def overridden(self, by: "Limits") -> "Limits":
        """A `depth` and an `ahead` each take the place of the other, too."""
        reach: dict[str, Any] = {"depth": None, "ahead": None} if by.depth or by.ahead else {}
        return replace(self, **changes) if (changes := reach | write_limits(by)) else self


class Odds(NamedTuple):
    win: float
    draw: float
    loss: float


@dataclass(frozen=True, repr=False)
class Analysis:
    """A search's result so far. Moves are text, and values are for the seat to move."""

    move: str
    value: float
    proven: bool = False
    line: tuple[str, ...] = ()
    depth: int = 0  # in plies
    nodes: int = 0  # positions visited, the root included
    seconds: float = 0.0
    values: Mapping[str, float] = field(default_factory=dict)  # by move, when all were asked for
    odds: Mapping[str, Odds] = field(default_factory=dict)  # by move, under chance or hidden cards
    note: str = ""  # a sentence for the user
    weighed: tuple[Weighed, ...] = ()  # the likeliest moves, the favourite first
    feared: Reply | None = None  # the reply to `move` that it expects to hurt most
    search: Experiment | None = None  # what really ran, to the depth that it reached
    chances: Odds | None = None  # of `move`, against the opponent that the limits name
    tree: Sequence[SearchedMove] = ()  # the root's moves in a compiled search; a readable one is run again

    def __repr__(self) -> str:
        shown = ("move", "value", "proven", "line", "depth", "nodes")
        return f"Analysis({', '.join(f'{key}={getattr(self, key)!r}' for key in shown)})"

    @property
    def speed(self) -> float:
        """Positions a second."""
        return self.nodes / self.seconds if self.seconds > 0 else 0.0


def read_limits(fields: dict[str, Field]) -> Limits:
    """The limits under LIMIT_KEYS."""
    seconds, depth, ahead, nodes = (fields[key] for key in LIMIT_KEYS)
    if depth and ahead:
        raise ahead.error(_("Give 'depth' (plies) or 'ahead' (its own moves), not both."))
    return Limits(
        seconds=seconds.number(0.001, most.SEARCH_SECONDS) if seconds else None,
        depth=depth.integer(1, most.SEARCH_DEPTH) if depth else None,
        ahead=ahead.integer(1, most.SEARCH_DEPTH) if ahead else None,
        nodes=nodes.integer(1, most.SEARCH_NODES) if nodes else None,
    )


def read_against(field: Field) -> str | int:
    return field.word(("perfect", "random")) if field.text().isalpha() else field.integer(1, FARTHEST_AGAINST)


def write_limits(limits: Limits) -> dict[str, Any]:
    return {key: value for key in LIMIT_KEYS if (value := getattr(limits, key)) is not None}
