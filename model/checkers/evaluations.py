"""The hand-made ways to score a Checkers position: a cost for each hole, added up over the marbles."""

from collections.abc import Mapping
from functools import cache

from model.checkers.board import CORNER_HOLES, HOLES, LINE_TO_GO, STEPS_TO_GO, holes_in, opposite
from model.checkers.finishing import placed_sides, steps_left
from model.checkers.state import Move, State
from model.evaluation import Evaluation
from model.language import _

PLACE_BONUS = 1000  # more than any difference in cost
COST_UNIT = 1 / 256  # costs are multiples of it, so that their sums are exact in any order

_STRAGGLING = 0.03  # times the square of a marble's distance
_OUTSIDE_GOAL = 1.0


class Distance(Evaluation[State]):
    """The textbook's score: the others' steps to go, less one's own."""

    name, title = "distance", _("Distance")
    labels = _("Own steps to go"), _("Opponents' steps to go, on average")

    def costs(self, corner: int, marbles: int) -> tuple[float, ...]:
        """By hole, for a colour that starts in this corner with so many marbles."""
        return STEPS_TO_GO[corner]

    def to_go(self, state: State, colour: int) -> float:
        """The cost of a colour's marbles, above that of a full goal."""
        return steps_left(state, colour)

    def parts(self, state: State, seat: str) -> Mapping[str, float]:
        return dict(zip((*self.labels, _("Places won and lost")), self._terms(state, seat), strict=True))

    def score(self, state: State, seat: str) -> float:
        own, theirs, places = self._terms(state, seat)
        return own + theirs + places

    def lead(self, state: State, seat: str) -> float:
        """The score without the places."""
        own, theirs, _places = self._terms(state, seat)
        return own + theirs

    def _terms(self, state: State, seat: str) -> tuple[float, float, float]:
        table = state.table
        own = table.side_of[table.seats.index(seat)]
        costs = {side: sum(self.to_go(state, colour) for colour in side) / len(side) for side in table.sides}
        ours = costs.pop(own)
        return -ours, sum(costs.values()) / len(costs) if costs else 0.0, places_score(state, own)


class Shaped(Distance):
    """Straight-line distance, its square so that stragglers catch up, and a charge outside the goal.

    Steps are the same all along a row, and whoever moves gains them alike. This keeps marbles near the
    middle and near each other, where the ladders are.
    """

    name, title = "shaped", _("Shaped")
    labels = _("Own way to go, stragglers weighing more"), _("Opponents' way to go, on average")

    def costs(self, corner: int, marbles: int) -> tuple[float, ...]:
        return _shaped_costs(corner, marbles)

    def to_go(self, state: State, colour: int) -> float:
        if colour in state.finished:
            return 0.0
        table = state.table
        costs = self.costs(table.corners[colour], table.rules.marbles)
        own, goal = state.marbles[colour], table.goals[colour]
        return sum(costs[hole] for hole in holes_in(own & ~goal)) - sum(
            costs[hole] for hole in holes_in(goal & ~own)
        )

    def gain(self, state: State, move: Move) -> float:
        costs = self.costs(state.table.corners[state.turn], state.table.rules.marbles)
        return costs[move[0]] - costs[move[1]]


def places_score(state: State, side: tuple[int, ...]) -> float:
    """A share of PLACE_BONUS for each rival that a side has beaten, less one for each ahead of it."""
    if not state.finished:
        return 0.0
    placed, rivals = placed_sides(state), max(1, len(state.table.sides) - 1)
    ahead = placed.index(side) if side in placed else len(placed)
    behind = rivals - ahead if side in placed else 0
    return PLACE_BONUS * (behind - ahead) / rivals


@cache
def _shaped_costs(corner: int, marbles: int) -> tuple[float, ...]:
    goal, line = CORNER_HOLES[marbles][opposite(corner)], LINE_TO_GO[corner]
    costs = (line[h] + _STRAGGLING * line[h] ** 2 + _OUTSIDE_GOAL * (not (goal >> h) & 1) for h in HOLES)
    return tuple(round(cost / COST_UNIT) * COST_UNIT for cost in costs)
