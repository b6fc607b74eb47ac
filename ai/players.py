"""The one way to ask any built-in player for a move."""

from ai.engine import engine_of
from ai.readable import run_algorithm
from ai.runtime.control import Control
from model.analysis import Analysis, Limits
from model.errors import InputError
from model.game import Game, M, S
from model.lab.experiment import with_defaults
from model.language import _
from model.player import STRONGEST, Kind, Player, parse_player
from model.record import History


def analyse(
    game: Game[S, M],
    state: S,
    player: str | Player = STRONGEST,
    limits: Limits | None = None,
    control: Control | None = None,
    history: History = (),
) -> Analysis:
    """Search on the calling thread. The player knows all that `state` holds: give a seat its view.

    From `history`, a player may judge how the others play.
    """
    player = parse_player(game, player) if isinstance(player, str) else player
    if game.is_over(state):
        raise InputError(_("The game is over, so there is no move to find."))
    if player.is_bot:
        raise InputError(_("Here a bot can only take a seat in a game. Choose a level or an algorithm."))
    limits, control = player.limits_within(limits or Limits()), control or Control()
    player = with_defaults(game, player, limits)
    if player.evaluation:
        player.evaluation.load()
    if player.kind is Kind.LEVEL or engine_of(game).plays(player):
        return engine_of(game).analyse(state, player, limits, control, history)
    return run_algorithm(game, state, player, limits, control)
