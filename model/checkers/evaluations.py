"""The hand-made ways to score a Checkers position."""

from collections.abc import Mapping

from model.checkers.finishing import placed_sides, side_steps_left
from model.checkers.state import State
from model.evaluation import Evaluation
from model.language import _

_PLACE_BONUS = 1000  # more than any difference in distance


class Distance(Evaluation[State]):
    def parts(self, state: State, seat: str) -> Mapping[str, float]:
        labels = (_("Own steps to go"), _("Opponents' steps to go, on average"), _("Places won and lost"))
        return dict(zip(labels, _score_terms(state, seat), strict=True))

    def score(self, state: State, seat: str) -> float:
        return sum(_score_terms(state, seat))


def _score_terms(state: State, seat: str) -> tuple[float, float, float]:
    table = state.table
    own = table.side_of[table.seats.index(seat)]
    rivals = [side for side in table.sides if side != own]
    theirs = sum(side_steps_left(state, side) for side in rivals) / len(rivals) if rivals else 0.0
    places = 0.0
    if state.finished:
        placed = placed_sides(state)
        ahead = placed.index(own) if own in placed else len(placed)
        behind = max(1, len(rivals)) - ahead if own in placed else 0
        places = _PLACE_BONUS * (behind - ahead) / max(1, len(rivals))
    return -side_steps_left(state, own), theirs, places
