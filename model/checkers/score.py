"""A score for Checkers as data: named terms with weights, and costs by hole.

A colour's *cost* is that of the holes under its marbles, above that of a full goal. Its score is its rivals'
mean cost less its own, plus the terms about what could be played next.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from heapq import nlargest
from math import ceil
from typing import Any, NamedTuple

from model.checkers.board import (
    CORNER_HOLES,
    HOLES,
    LINE_TO_GO,
    NAMES,
    POINTS,
    STEPS_TO_GO,
    holes_in,
    mask_of,
    turned,
)
from model.checkers.movement import legal_moves
from model.checkers.notation import parse_hole
from model.checkers.state import Move, State
from model.checkers.turns import placed_sides
from model.evaluation import Evaluation
from model.files.field import Field
from model.language import _

PLACE_BONUS = 1000  # more than any difference in cost
COST_UNIT = 1 / 256  # costs and weights are multiples of it, so that their sums are exact in any order
GREATEST_WEIGHT = 100
_moves = lru_cache(maxsize=512)(legal_moves)  # each step of a slider scores the same positions again
KEYS = ("terms", "holes")

_USUAL_SPREAD = 21  # of costs between holes, up to which PLACE_BONUS outweighs them
_MOST_REMEMBERED = 50_000

Costs = tuple[float, ...]  # by hole


class Term(NamedTuple):
    title: str
    sentence: str
    usual_limit: float  # a slider's far end
    cost: Callable[[int, int], float] | None = None  # of one of north's marbles, by its hole and their number


TERMS = {
    "distance": Term(
        _("Distance"),
        _("Each marble costs its straight-line distance to the tip of the goal."),
        2,
        lambda hole, _marbles: LINE_TO_GO[0][hole],
    ),
    "stragglers": Term(
        _("Stragglers"),
        _("A marble far behind costs extra, so that none is left alone."),
        0.15,
        lambda hole, _marbles: LINE_TO_GO[0][hole] ** 2,
    ),
    "outside-goal": Term(
        _("Outside the goal"),
        _("Each marble that is not yet in the goal costs one more."),
        3,
        lambda hole, marbles: not CORNER_HOLES[marbles][3] >> hole & 1,
    ),
    "own-ladder": Term(_("Own ladder"), _("It likes to have a long hop ready for its next turn."), 1.5),
    "rivals-ladders": Term(_("Rivals' ladders"), _("It dislikes leaving the others a long hop."), 1),
    "spare-ladder": Term(
        _("Spare ladder"),
        _("It likes a second marble to have a long hop too, in case the first is blocked."),
        1,
    ),
    "off-centre": Term(
        _("Off centre"),
        _("A marble costs more the farther it strays to either side."),
        1,
        lambda hole, _marbles: abs(POINTS[hole][0]) / 2,
    ),
    "steps": Term(
        _("Steps to go"),
        _("Each marble costs the single steps that it would need to reach the tip of the goal."),
        2,
        lambda hole, _marbles: STEPS_TO_GO[0][hole],
    ),
}


@dataclass(frozen=True, eq=False)
class Score(Evaluation[State]):
    name: str = field()  # with no default, though the base class has one
    terms: Mapping[str, float]  # a term that is left out weighs 0
    holes: Mapping[int, float] = field(
        default_factory=dict
    )  # added to a marble's cost, as north sees the board
    title: str = ""
    is_users: bool = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "title", self.title or self.name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Score) and (self.name, self.weights()) == (other.name, other.weights())

    def __hash__(self) -> int:
        return hash(self.name)

    def __reduce__(self) -> tuple[Any, ...]:
        """Without what it has remembered."""
        return Score, (self.name, self.terms, self.holes, self.title, self.is_users)

    def weights(self) -> dict[str, Any]:
        terms = {term: self.terms[term] for term in TERMS if self.terms.get(term)}
        holes = {NAMES[hole]: cost for hole, cost in sorted(self.holes.items()) if cost}
        return {"terms": terms} | ({"holes": holes} if holes else {})

    def costs(self, corner: int, marbles: int) -> Costs:
        """For a colour that starts in this corner with so many marbles."""
        if (corner, marbles) not in self._costs:
            north = self._north_costs(marbles) if corner == 0 else self.costs(0, marbles)
            self._costs[corner, marbles] = tuple(north[hole] for hole in _VIEWS[corner])
        return self._costs[corner, marbles]

    @cached_property
    def ladder_weights(self) -> tuple[float, float, float]:
        own, spare, rivals = (
            self.terms.get(term, 0) for term in ("own-ladder", "spare-ladder", "rivals-ladders")
        )
        return _rounded(own), _rounded(spare), _rounded(rivals)

    @cached_property
    def place_bonus(self) -> int:
        """No weights, however large, make a place worth giving up."""
        costs, (own, spare, rivals) = self.costs(0, 10), map(abs, self.ladder_weights)
        spread = (max(costs) - min(costs)) * (1 + (own + spare + 5 * rivals) / 10)
        return PLACE_BONUS * max(1, ceil(spread / _USUAL_SPREAD))

    def score(self, state: State, seat: str) -> float:
        side = state.table.side_of[state.table.seats.index(seat)]
        return self.lead(state, seat) + places_score(state, side, self.place_bonus)

    def lead(self, state: State, seat: str) -> float:
        """The score without the places."""
        colour = state.table.seats.index(seat)
        own, theirs = self._side_costs(state, colour)
        return (
            theirs
            - own
            + (sum(self._ladder_parts(state, colour).values()) if any(self.ladder_weights) else 0)
        )

    def parts(self, state: State, seat: str) -> Mapping[str, float]:
        colour = state.table.seats.index(seat)
        alone = {
            TERMS[term].title: _alone(term, weight)
            for term, weight in self.terms.items()
            if TERMS[term].cost and weight
        }
        if self.holes:
            alone[_("Painted holes")] = self._painted
        return {
            **{title: -score._side_costs(state, colour)[0] for title, score in alone.items()},
            _("The opponents' cost, on average"): self._side_costs(state, colour)[1],
            **self._ladder_parts(state, colour),
            _("Places won and lost"): places_score(state, state.table.side_of[colour], self.place_bonus),
        }

    def gain(self, state: State, move: Move) -> float:
        """The cost saved, and the ladders that the mover is left with."""
        colour, (own, spare, _rivals) = state.turn, self.ladder_weights
        costs = self.costs(state.table.corners[colour], state.table.rules.marbles)
        saved = costs[move[0]] - costs[move[1]]
        if not (own or spare):
            return saved
        marbles = (
            *state.marbles[:colour],
            state.marbles[colour] ^ mask_of(move),
            *state.marbles[colour + 1 :],
        )
        best, second = self.ladders(state._replace(marbles=marbles), colour)
        return saved + own * best + spare * second

    def ladders(self, state: State, colour: int) -> tuple[float, float]:
        """The most cost that one move of the colour's could now save, and the most by another marble."""
        costs = self.costs(state.table.corners[colour], state.table.rules.marbles)
        saved: dict[int, float] = {}
        for start, end in () if colour in state.finished else _moves(state._replace(turn=colour, over=False)):
            saved[start] = max(saved.get(start, 0.0), costs[start] - costs[end])
        best, second = nlargest(2, (*saved.values(), 0.0, 0.0))
        return best, second

    def _ladder_parts(self, state: State, colour: int) -> dict[str, float]:
        own, spare, rivals = self.ladder_weights
        best, second = self.ladders(state, colour) if own or spare else (0.0, 0.0)
        others = (other for other in range(len(state.marbles)) if other not in state.table.side_of[colour])
        theirs = sum(self.ladders(state, other)[0] for other in others) if rivals else 0.0
        parts = {"own-ladder": own * best, "spare-ladder": spare * second, "rivals-ladders": -rivals * theirs}
        return {TERMS[term].title: part for term, part in parts.items() if self.terms.get(term)}

    def _side_costs(self, state: State, colour: int) -> tuple[float, float]:
        """The colour's side's, and the mean of the other sides'."""
        table, own, theirs = state.table, 0.0, 0.0
        for side in table.sides:
            cost = sum(self._cost(state, member) for member in side) / len(side)
            own, theirs = (cost, theirs) if colour in side else (own, theirs + cost)
        return own, theirs / max(1, len(table.sides) - 1)

    def _cost(self, state: State, colour: int) -> float:
        if colour in state.finished:
            return 0.0
        table, known = state.table, self._known_costs
        key = own, goal = state.marbles[colour], table.goals[colour]
        if (cost := known.get(key)) is None:
            if len(known) > _MOST_REMEMBERED:
                known.clear()
            costs = self.costs(table.corners[colour], table.rules.marbles)
            cost = known[key] = sum(costs[h] for h in holes_in(own)) - sum(costs[h] for h in holes_in(goal))
        return cost

    @cached_property
    def _known_costs(self) -> dict[tuple[int, int], float]:
        """A move changes one colour's marbles, so a search meets the others' again and again."""
        return {}

    @cached_property
    def _costs(self) -> dict[tuple[int, int], Costs]:
        return {}

    def _north_costs(self, marbles: int) -> Costs:
        by_hole = [(cost, weight) for term, weight in self.terms.items() if (cost := TERMS[term].cost)]
        return tuple(
            sum(_rounded(weight * cost(hole, marbles)) for cost, weight in by_hole)
            + _rounded(self.holes.get(hole, 0))
            for hole in HOLES
        )

    @cached_property
    def _painted(self) -> "Score":
        return Score("", {}, self.holes)


_VIEWS = [[turned(hole, -corner) for hole in HOLES] for corner in range(6)]

DISTANCE = Score("distance", {"steps": 1}, title=_("Distance"), is_users=False)
# Steps are alike along a row. This keeps marbles near the middle and each other, where the ladders are.
SHAPED = Score(
    "shaped", {"distance": 1, "stragglers": 0.03, "outside-goal": 1}, title=_("Shaped"), is_users=False
)
LADDERS = Score(
    "ladders", {**SHAPED.terms, "own-ladder": 0.5, "rivals-ladders": 0.25}, title=_("Ladders"), is_users=False
)


def read_score(name: str, fields: Mapping[str, Field]) -> Score:
    def weight(given: Field) -> float:
        return given.number(-GREATEST_WEIGHT, GREATEST_WEIGHT)

    holes: dict[int, float] = {}
    for key, cost in fields["holes"].entries():
        if (hole := key.parse(parse_hole)) in holes:
            raise key.error(_("{hole} is given twice. Keep one.").format(hole=NAMES[hole]))
        holes[hole] = weight(cost)
    if not (fields["terms"].is_mapping or holes):
        raise fields["terms"].error(_("Give the terms and their weights, such as terms: {distance: 1}."))
    return Score(name, {term: weight(given) for term, given in fields["terms"].chosen(TERMS).items()}, holes)


def places_score(state: State, side: tuple[int, ...], bonus: int = PLACE_BONUS) -> float:
    """A share of the bonus for each rival that a side has beaten, less one for each ahead of it."""
    if not state.finished:
        return 0.0
    placed, rivals = placed_sides(state), max(1, len(state.table.sides) - 1)
    ahead = placed.index(side) if side in placed else len(placed)
    behind = rivals - ahead if side in placed else 0
    return bonus * (behind - ahead) / rivals


@lru_cache(maxsize=64)
def _alone(term: str, weight: float) -> Score:
    return Score("", {term: weight})


def _rounded(cost: float) -> float:
    return round(cost / COST_UNIT) * COST_UNIT
