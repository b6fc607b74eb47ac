"""The tables that each network is trained at."""

from typing import NamedTuple

import numpy as np

from ai.checkers.core.board import toggle
from ai.checkers.core.geometry import CELL, CORNERS
from ai.checkers.core.layouts import Board, records
from ai.checkers.core.packing import pack_board, pack_rules
from ai.checkers.training.selfplay import LEAD, MOVES_TO_GO, START, TWO_SEAT_LEAD, Starts
from model.checkers.board import opposite
from model.checkers.state import USUAL_CORNERS, Rules, Table
from model.checkers.turns import set_up

_ANY_SEATING = 0
_STARTS = 2048


class Course(NamedTuple):
    aim: int
    seats: tuple[int, ...]  # table sizes, taken in turn
    marbles: int
    millions: int  # of positions
    parent: str = ""  # the shipped network that it starts from
    hops: str = "short"


_MOSTLY_SIX = (6, 6, 6, 6, 6, 6, 6, 6, 4, 5, _ANY_SEATING)
COURSES = {
    "race-10": Course(MOVES_TO_GO, (1,), 10, 40),
    "two-lead-10": Course(TWO_SEAT_LEAD, (2,), 10, 240),
    "three-moves-10": Course(MOVES_TO_GO, (3,), 10, 40),
    "six-moves-10": Course(MOVES_TO_GO, _MOSTLY_SIX, 10, 100),
    "three-lead-10": Course(LEAD, (3,), 10, 50, "three-moves-10"),
    "six-lead-10": Course(LEAD, _MOSTLY_SIX, 10, 40, "six-moves-10"),
    "long-lead-10": Course(LEAD, (6, 6, 6, 6, 3, 4, 5), 10, 20, "six-moves-10", "long"),
    "race-15": Course(MOVES_TO_GO, (1,), 15, 20),
    "two-lead-15": Course(TWO_SEAT_LEAD, (2,), 15, 15),
    "three-moves-15": Course(MOVES_TO_GO, (3,), 15, 25),
    "three-lead-15": Course(LEAD, (3,), 15, 25, "three-moves-15"),
}
FORMER_NAMES = {  # which the command still takes
    f"{former}-{marbles}": f"{name}-{marbles}"
    for former, name in (
        ("duel", "two-lead"),
        ("three", "three-moves"),
        ("crowd", "six-moves"),
        ("three-contest", "three-lead"),
        ("crowd-contest", "six-lead"),
        ("long-contest", "long-lead"),
    )
    for marbles in (10, 15)
}


def make_starts(course: Course, random: np.random.Generator) -> Starts:
    """Openings. At some tables there are strangers, who play badly, and some races have blockers."""
    starts = records(START, _STARTS)
    for index, start in enumerate(starts):
        corners = _seating(course.seats[index % len(course.seats)], random)
        foreign = "closed" if course.aim == TWO_SEAT_LEAD and index % 3 == 0 else "open"
        table = Table(corners, Rules(course.marbles, foreign, course.hops))
        start["board"], start["rules"] = pack_board(set_up(table)), pack_rules(table)
        if len(corners) == 1 and random.random() < 0.3:
            _park_in_goal(start["board"], course.marbles, random)
        strangers = 0 if course.aim == TWO_SEAT_LEAD else random.choice([0, 0, 0.3, 0.7])
        start["learners"] = sum(1 << corner for corner in corners if random.random() >= strangers)
        start["learners"] |= 1 << random.choice(corners)
    return starts


def _seating(seats: int, random: np.random.Generator) -> tuple[int, ...]:
    if seats == _ANY_SEATING:
        return tuple(sorted(random.choice(CORNERS, random.integers(2, CORNERS), replace=False).tolist()))
    return USUAL_CORNERS[seats]


def _park_in_goal(board: Board, marbles: int, random: np.random.Generator) -> None:
    goal = [*range(120, 110, -1), *range(102, 107)][:marbles]
    for hole in random.choice(goal, random.integers(1, 6), replace=False):
        toggle(board, opposite(0), CELL[hole])
