"""Ready-made tournaments, each the answer to a question that people ask."""

from typing import NamedTuple

from model.analysis import Limits
from model.arena.tournament import USUAL_MARGIN
from model.language import _
from model.player import GREEDY, LEVELS, Player, algorithm, level


class Preset(NamedTuple):
    question: str
    lineup: tuple[Player, ...]
    games: int
    limits: Limits = Limits()
    round_robin: bool = False
    margin: int | None = None


_BY_DEPTH = tuple(algorithm("alphabeta").limited(Limits(depth=depth)) for depth in (1, 2, 3))
_BY_TIME = tuple(
    algorithm(player).limited(Limits(seconds=s)) for player in ("alphabeta", "mcts") for s in (0.01, 0.05)
)
_QUICK = Limits(seconds=0.01)

PRESETS = (
    Preset(_("How do the levels compare?"), tuple(map(level, LEVELS)), 200, _QUICK, round_robin=True),
    Preset(_("Does looking deeper help?"), _BY_DEPTH, 60, round_robin=True),
    Preset(_("Minimax or Monte Carlo?"), _BY_TIME, 120, round_robin=True),
    Preset(_("Is A stronger than B?"), (level("master"), GREEDY), 2000, _QUICK, margin=USUAL_MARGIN),
)
