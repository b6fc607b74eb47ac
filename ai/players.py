"""The one way to ask any built-in player for a move."""

from ai.control import Control
from ai.engine import engine_of
from ai.readable import run_algorithm
from model.analysis import Analysis, Limits
from model.errors import InputError
from model.game import Game, M, S
from model.language import _
from model.seats import ALGORITHMS, BOT_PREFIX, STRONGEST, player_named


def analyse(
    game: Game[S, M],
    state: S,
    player: str = STRONGEST,
    limits: Limits | None = None,
    control: Control | None = None,
) -> Analysis:
    """Search on the calling thread. The player knows all that `state` holds: give a seat its view."""
    player = player_named(game, player)
    if player.startswith(BOT_PREFIX):
        raise InputError(_("A bot can only take a seat in a game. Choose a level or an algorithm."))
    if game.is_over(state):
        raise InputError(_("The game is over, so there is no move to find."))
    limits, control = limits or Limits(), control or Control()
    if player in ALGORITHMS:
        return run_algorithm(game, state, player, limits, control)
    return engine_of(game).analyse(state, player, limits, control)
