"""What a readable search is asked to do: the position, the algorithm and its switches."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

from model.analysis import Limits
from model.evaluation import AnyEvaluation, Tuning
from model.game import AnyGame
from model.games import evaluations_of
from model.language import _
from model.player import Player, Width, algorithm, options_of
from model.wording import player_title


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
    width: Width = "all"
    strict: bool = False  # cut only when alpha > beta

    @cached_property
    def scoring(self) -> AnyEvaluation:
        return (self.evaluation or self.game.evaluation).for_root(self.state)

    @cached_property
    def selection(self) -> Tuning | None:
        """How a search of limited width picks its moves and weighs a line. None if it tries every move."""
        if self.width == "all":
            return None
        tunings = self.game.tunings
        usual = tunings.get(self.algorithm) or tunings.get("paranoid") or Tuning("", ())
        widths = usual.widths if self.width == "tuned" else (self.width,)
        crowded = usual.replies and len(self.game.seats(self.state)) > 2
        replies = tuple(min(count, widths[0]) for count in usual.replies) if crowded else widths
        return usual._replace(widths=widths, replies=replies) if widths else None

    @cached_property
    def plies_a_depth(self) -> int:
        """With a limited width in a tuned game, depth counts the searcher's own moves; otherwise plies."""
        if not (self.selection and self.game.tunings):
            return 1
        game, state = self.game, self.state
        playing = sum(game.with_turn(state, seat) is not None for seat in game.seats(state))
        return min(2, playing) if self.algorithm == "brs" else playing

    def plies(self, depth: int | None) -> float:
        """How far a search of this depth goes: to the searcher's last move, where it counts its own."""
        return inf if depth is None else (depth - 1) * self.plies_a_depth + 1


def with_defaults(game: AnyGame, player: Player, limits: Limits) -> Player:
    """An algorithm with its options spelt out: the textbook's if it has only a depth, else tuned ones."""
    limits, takes = player.limits_within(limits), options_of(player)
    depth_alone = limits.depth and not (limits.seconds or limits.nodes or player.evaluation or player.width)
    tuning = None if depth_alone else game.tunings.get(player.name)
    defaults: dict[str, Any] = {
        "evaluation": player.evaluation
        or (evaluations_of(game)[tuning.evaluation] if tuning else game.evaluation),
        "width": player.width or ("tuned" if tuning else "all"),
    }
    return replace(player, **{key: value for key, value in defaults.items() if key in takes})


def experiment_of(game: AnyGame, state: Hashable, player: Player, limits: Limits) -> Experiment:
    """The search that one of TREE_SEARCHES makes."""
    player, usual = with_defaults(game, player, limits), USUAL_SWITCHES[player.name]
    switches = usual if player.width == "all" else usual._replace(ordering=True)
    depth = player.limits_within(limits).depth
    return Experiment(
        game, state, player.name, switches, depth, player.evaluation, player.width or "all", player.strict
    )


def method_title(experiment: Experiment) -> str:
    """The search with its options, in words."""
    parts = [
        player_title(algorithm(experiment.algorithm)),
        _("{name} score").format(name=experiment.scoring.title.lower()),
    ]
    if selection := experiment.selection:
        words = _("its best {widths} moves and the others' best {replies}")
        parts.append(
            words.format(
                widths="/".join(map(str, selection.widths)), replies="/".join(map(str, selection.replies))
            )
        )
    return ", ".join(parts)
