"""Ready-made tournaments, each the answer to a question that people ask."""

from typing import NamedTuple

from model.analysis import Limits
from model.arena.entrant import Entrant
from model.arena.tournament import USUAL_MARGIN
from model.language import _
from model.seats import LEVELS


class Idea(NamedTuple):
    question: str
    lineup: tuple[Entrant, ...]
    games: int
    limits: Limits = Limits()
    round_robin: bool = False
    margin: int | None = None


_BY_DEPTH = tuple(Entrant("alphabeta", Limits(depth=depth)) for depth in (1, 2, 3))
_BY_TIME = tuple(Entrant(player, Limits(seconds=s)) for player in ("alphabeta", "mcts") for s in (0.01, 0.05))
_QUICK = Limits(seconds=0.01)

IDEAS = (
    Idea(_("How do the levels compare?"), tuple(map(Entrant, LEVELS)), 200, _QUICK, round_robin=True),
    Idea(_("Does looking deeper help?"), _BY_DEPTH, 60, round_robin=True),
    Idea(_("Minimax or Monte Carlo?"), _BY_TIME, 120, round_robin=True),
    Idea(
        _("Is A stronger than B?"), (Entrant("master"), Entrant("greedy")), 2000, _QUICK, margin=USUAL_MARGIN
    ),
)
