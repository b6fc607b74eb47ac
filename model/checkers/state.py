"""The table (who plays, by which rules) and the state of play."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from model.checkers.board import (
    CORNER_HOLES,
    CORNERS,
    HOLES,
    STEPS_TO_GO,
    holes_in,
    mask_of,
    opposite,
    steps_between,
)
from model.errors import InputError
from model.language import _

Move = tuple[int, int]  # from, to

USUAL_CORNERS = {1: (0,), 2: (0, 3), 3: (0, 2, 4), 4: (0, 1, 3, 4), 5: (0, 1, 2, 3, 4), 6: (0, 1, 2, 3, 4, 5)}
CORNER_RULES = ("open", "no-rest", "closed")
HOP_RULES = ("short", "long")
FINISH_RULES = ("near-goal", "full-goal", "all-marbles")
NEAR_STEPS = 2  # from a hole of the goal, for a marble that `near-goal` lets stay outside
TEAM_LAYOUTS = ("none", "pairs", "alternate")
QUIET_ROUNDS = 30
LONGEST_HEAD_START = 24


class Rules(NamedTuple):
    marbles: int = 10
    corners: str = "open"
    hops: str = "short"
    finish: str = "near-goal"
    goal_lock: bool = False
    play_on: bool = True


@dataclass(frozen=True)
class Table:
    """What stays the same throughout a game. A colour is an index into `corners`."""

    corners: tuple[int, ...]  # the seated corners, clockwise from north
    rules: Rules = Rules()  # noqa: RUF009 - immutable
    teams: tuple[tuple[int, ...], ...] = ()  # groups of colours; a colour in none plays alone
    head_starts: tuple[int, ...] = ()  # by colour, the free moves made before play began; empty for none

    def __post_init__(self) -> None:
        if not self.corners:
            raise InputError(_("Seat at least one colour."))
        if sum(self.starts).bit_count() < self.rules.marbles * len(self.corners):
            raise InputError(_("With 15 marbles neighbouring corners overlap. Leave a gap, or play with 10."))
        if len(self.corners) > 1 and len(self.sides) == 1:
            raise InputError(_("Everyone is in one team. Leave it an opponent."))

    @cached_property
    def seats(self) -> tuple[str, ...]:
        return tuple(CORNERS[corner] for corner in self.corners)

    @cached_property
    def starts(self) -> tuple[int, ...]:
        return tuple(CORNER_HOLES[self.rules.marbles][corner] for corner in self.corners)

    @cached_property
    def goals(self) -> tuple[int, ...]:
        return tuple(CORNER_HOLES[self.rules.marbles][opposite(corner)] for corner in self.corners)

    @cached_property
    def finishing_holes(self) -> tuple[int, ...]:
        """By colour, where all its marbles must stand before it can finish."""
        if self.rules.finish == "near-goal":
            return tuple(map(_near, self.goals))
        return self.goals if self.rules.finish == "all-marbles" else (mask_of(HOLES),) * len(self.goals)

    @cached_property
    def foreign(self) -> tuple[int, ...]:
        """By colour, the corner holes that are neither its start nor its goal."""
        every = mask_of(h for h in HOLES if any((c >> h) & 1 for c in CORNER_HOLES[self.rules.marbles]))
        return tuple(every & ~(start | goal) for start, goal in zip(self.starts, self.goals, strict=True))

    @cached_property
    def side_of(self) -> tuple[tuple[int, ...], ...]:
        """By colour, its team, or itself alone."""
        colours = range(len(self.corners))
        return tuple(next((team for team in self.teams if c in team), (c,)) for c in colours)

    @cached_property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return tuple(dict.fromkeys(self.side_of))

    @cached_property
    def least_distance(self) -> int:
        """The distance of a colour that fills its goal."""
        return self.distance(0, self.goals[0])

    def distance(self, colour: int, marbles: int) -> int:
        """The total of steps from `marbles` to the tip of the colour's goal."""
        steps = STEPS_TO_GO[self.corners[colour]]
        return sum(steps[hole] for hole in holes_in(marbles))


class State(NamedTuple):
    table: Table
    marbles: tuple[int, ...]  # by colour, a set of holes
    turn: int  # the colour to move; it has a move unless the game is over
    distances: tuple[int, ...]  # by colour, kept in step with `marbles`
    best: tuple[int, ...]  # by colour, its least distance so far
    quiet: int = 0  # turns, counting every seat whether it moved or not, since any colour's new best
    finished: tuple[int, ...] = ()  # colours, in order of arrival
    over: bool = False

    @property
    def occupied(self) -> int:
        return sum(self.marbles)

    def colour_at(self, hole: int) -> int | None:
        return next((colour for colour, own in enumerate(self.marbles) if (own >> hole) & 1), None)


@cache
def _near(goal: int) -> int:
    return mask_of(
        h for h in HOLES if any(steps_between(h, inside) <= NEAR_STEPS for inside in holes_in(goal))
    )


def teams_for(layout: str, corners: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """The teams of one of TEAM_LAYOUTS, or none if it does not fit these corners."""
    count = len(corners)
    facing = all(opposite(corner) in corners for corner in corners)
    if layout == "none" or count not in (4, 6) or (layout == "pairs" and not facing):
        return ()
    teams = count // 2 if layout == "pairs" else 2
    return tuple(tuple(range(first, count, teams)) for first in range(teams))
