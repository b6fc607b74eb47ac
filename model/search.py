"""A search, spelt out: the position, the algorithm, how far it looks, its score and its width.

An opponent at the table, a point on a chart, a tree in the Lab and a row in the Arena are each one of these.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import Literal, NamedTuple

from model import limits
from model.evaluation import AnyEvaluation, Tuning
from model.game import AnyGame

Width = int | Literal["all", "tuned"]


class Switches(NamedTuple):
    """Ways to save work. None of them changes the value that a search finds."""

    pruning: bool = False
    ordering: bool = False
    table: bool = False
    symmetry: bool = False


# The algorithms that walk a tree, each with the switches that it plays with.
USUAL_SWITCHES = {
    "minimax": Switches(),
    "alphabeta": Switches(pruning=True),
    "maxn": Switches(),
    "paranoid": Switches(pruning=True),
    "brs": Switches(pruning=True, ordering=True),
    "opps": Switches(pruning=True, ordering=True),
}


@dataclass(frozen=True)
class Experiment:
    game: AnyGame
    state: Hashable
    algorithm: str = "alphabeta"
    switches: Switches = USUAL_SWITCHES["alphabeta"]
    depth: int | None = None  # in plies. None: to the end of the game
    evaluation: AnyEvaluation | None = None  # None: the game's own
    width: Width = "all"
    strict: bool = False  # cut only when alpha > beta
    is_tuned: bool = False  # a number for `width` then narrows the game's tuning, and leaves the rest of it
    ties_by_seed: bool = False  # and not by what gains most at once
    slips: float = 0.0  # the share of its turns on which it plays any move that gains

    @property
    def is_tree_search(self) -> bool:
        return self.algorithm in USUAL_SWITCHES

    @cached_property
    def scoring(self) -> AnyEvaluation:
        return (self.evaluation or self.game.evaluation).for_root(self.state)

    @cached_property
    def selection(self) -> Tuning | None:
        """How a search of limited width picks its moves and weighs a line. None if it tries every move."""
        if self.width == "all":
            return None
        usual = self.game.tunings.get(self.algorithm) or self.game.tunings.get("paranoid")
        if self.width != "tuned" and not (usual and self.is_tuned):
            return Tuning("", (self.width,), (self.width,), forward_only=False)
        if not usual:
            return None
        widths = usual.widths if self.width == "tuned" else (self.width,)
        crowded = len(self.game.seats(self.state)) > 2
        replies = tuple(min(count, widths[0]) for count in usual.replies) if crowded else widths
        return usual._replace(widths=widths, replies=replies)

    @property
    def plies(self) -> float:
        return inf if self.depth is None else self.depth

    @cached_property
    def round(self) -> int:
        return plies_a_round(self.game, self.state, self.algorithm)

    @property
    def ahead(self) -> int:
        """The searcher's own moves in its longest line."""
        return own_moves(self.depth or 0, self.round)

    def depths(self, deepest: int = limits.SEARCH_DEPTH) -> list[int]:
        """Those worth a pass each. A tuned search gains nothing from a ply until its own move comes round."""
        last = min(self.depth or deepest, deepest)
        step = self.round if self.selection and self.selection.forward_only else 1
        return sorted({*range(1, last + 1, step), *[last] * bool(self.depth)})


def plies_a_round(game: AnyGame, state: Hashable, algorithm: str) -> int:
    """In `brs` the opponents share one ply, and in `lookahead` they have none."""
    return min(game.playing(state), {"brs": 2, "lookahead": 1}.get(algorithm, limits.SEARCH_DEPTH))


def plies_to(ahead: int, round: int) -> int:
    """Up to the last of so many of the searcher's own moves."""
    return (ahead - 1) * round + 1


def own_moves(plies: int, round: int) -> int:
    return -(-plies // round)
