"""The one way to ask any player for a move: a level, an algorithm or a bot."""

from functools import lru_cache

from ai.players import analyse
from ai.runtime.bots import Bots
from ai.runtime.control import Control
from ai.runtime.loading import load_player
from model.analysis import Analysis, Limits
from model.game import AnyGame
from model.record import History
from model.session import Turn

_load_once = lru_cache(64)(load_player)  # a quick move takes little longer than asking what to load


def ask(
    game: AnyGame, turn: Turn, limits: Limits, history: History, bots: Bots | None, control: Control
) -> Analysis:
    """On the calling thread. Any kernels are loaded before the clock starts."""
    if bots and turn.player.is_bot:
        return bots.analyse(game, turn.view, turn.player, turn.player.limits_within(limits), control)
    _load_once(game, turn.player)
    return analyse(game, turn.view, turn.player, limits, control, history)
