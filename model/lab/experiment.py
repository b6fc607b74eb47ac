"""What a readable search is asked to do: the position, the algorithm and its switches."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

from model.evaluation import AnyEvaluation
from model.game import AnyGame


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
    depth: int | None = None  # None: to the end of the game
    evaluation: AnyEvaluation | None = None  # None: the game's own

    @property
    def scoring(self) -> AnyEvaluation:
        return self.evaluation or self.game.evaluation
