"""Searches in plain Python over the game protocol. docs/algorithms.md compares them."""

from collections.abc import Callable, Hashable
from random import Random

from ai.readable.deepening import play_tree, search_tree
from ai.readable.mcts import play_mcts
from ai.readable.simple import play_greedy, play_random
from ai.runtime.control import Control
from model.analysis import Analysis, Limits
from model.errors import InputError
from model.game import AnyGame
from model.games import possible_moves
from model.language import _
from model.player import Player, spelt_out
from model.search import USUAL_SWITCHES

__all__ = ["run_algorithm", "search_tree"]

_ALGORITHMS: dict[str, Callable[[AnyGame, Hashable, Player, Limits, Control], Analysis]] = {
    "random": play_random,
    "greedy": play_greedy,
    "mcts": play_mcts,
    **dict.fromkeys(USUAL_SWITCHES, play_tree),
}


def run_algorithm(
    game: AnyGame, state: Hashable, player: Player, limits: Limits, control: Control
) -> Analysis:
    """Search an unfinished game on the calling thread, which holds the GIL meanwhile."""
    _check_own_moves_known(game, state)
    return _ALGORITHMS[player.name](game, state, spelt_out(game, player, limits), limits, control)


def _check_own_moves_known(game: AnyGame, state: Hashable) -> None:
    """A move found on a guess at the mover's own cards could not be played."""
    guess = game.guess(state, Random(0))
    if guess != state and not set(possible_moves(game, guess)) <= set(possible_moves(game, state)):
        raise InputError(_("An algorithm needs to know the mover's own cards. Name them, or use a level."))
