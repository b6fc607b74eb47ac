"""What goes into a search and what comes out of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from model import limits as most
from model.files.field import Field
from model.searched import Reply, SearchedMove, Weighed

LIMIT_KEYS = ("seconds", "depth", "nodes")


@dataclass(frozen=True)
class Limits:
    """A search ends at the first limit reached. With none, the player takes its own default."""

    seconds: float | None = None
    depth: int | None = None
    nodes: int | None = None
    threads: int | None = None  # None: one if the result must be repeatable, else the player's choice
    seed: int | None = None
    all_moves: bool = False  # value every legal move, not just the best

    @property
    def bounded(self) -> bool:
        return not (self.seconds is None and self.depth is None and self.nodes is None)


class Odds(NamedTuple):
    win: float
    draw: float
    loss: float


@dataclass(frozen=True)
class Analysis:
    """A search's result so far. Moves are text, and values are for the seat to move."""

    move: str
    value: float
    proven: bool = False
    line: tuple[str, ...] = ()
    depth: int = 0
    nodes: int = 0  # positions visited, the root included
    seconds: float = 0.0
    values: Mapping[str, float] = field(default_factory=dict)  # by move, when all were asked for
    odds: Mapping[str, Odds] = field(default_factory=dict)  # by move, under chance or hidden cards
    note: str = ""  # a sentence for the user
    weighed: tuple[Weighed, ...] = ()  # the likeliest moves, the favourite first
    feared: Reply | None = None  # the reply to `move` that it expects to hurt most
    method: str = ""  # the search that ran, with its options, in words
    tree: tuple[SearchedMove, ...] = ()  # the root's moves in a compiled search; a readable one is run again

    @property
    def speed(self) -> float:
        """Positions a second."""
        return self.nodes / self.seconds if self.seconds > 0 else 0.0


def read_limits(fields: dict[str, Field]) -> Limits:
    """The limits under LIMIT_KEYS."""
    seconds, depth, nodes = (fields[key] for key in LIMIT_KEYS)
    return Limits(
        seconds=seconds.number(0.001, most.SEARCH_SECONDS) if seconds else None,
        depth=depth.integer(1, most.SEARCH_DEPTH) if depth else None,
        nodes=nodes.integer(1, most.SEARCH_NODES) if nodes else None,
    )


def write_limits(limits: Limits) -> dict[str, Any]:
    return {key: value for key in LIMIT_KEYS if (value := getattr(limits, key)) is not None}
