"""Searches in plain Python over the game protocol. docs/algorithms.md compares them."""

from collections.abc import Callable, Hashable
from functools import partial
from random import Random

from ai.control import Control
from ai.readable.deepening import play_tree, search_tree
from ai.readable.mcts import play_mcts
from ai.readable.simple import play_greedy, play_random
from model.analysis import Analysis, Limits
from model.errors import InputError, quoted
from model.game import AnyGame
from model.lab.terms import USUAL_SWITCHES
from model.language import _
from model.position import possible_moves

__all__ = ["run_algorithm", "search_tree"]

_ALGORITHMS: dict[str, Callable[[AnyGame, Hashable, Limits, Control], Analysis]] = {
    "random": play_random,
    "greedy": play_greedy,
    "mcts": play_mcts,
    **{name: partial(play_tree, name) for name in USUAL_SWITCHES},
}


def run_algorithm(game: AnyGame, state: Hashable, player: str, limits: Limits, control: Control) -> Analysis:
    """Search an unfinished game on the calling thread, which holds the GIL meanwhile."""
    if player not in _ALGORITHMS:
        raise InputError(_("There is no algorithm called {name}.").format(name=quoted(player)))
    _check_own_moves_known(game, state)
    return _ALGORITHMS[player](game, state, limits, control)


def _check_own_moves_known(game: AnyGame, state: Hashable) -> None:
    """A move found on a guess at the mover's own cards could not be played."""
    guess = game.guess(state, Random(0))
    if guess != state and not set(possible_moves(game, guess)) <= set(possible_moves(game, state)):
        raise InputError(_("An algorithm needs to know the mover's own cards. Name them, or use a level."))
