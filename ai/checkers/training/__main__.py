"""Train one network by self-play, at the tables of its course."""

import argparse
import math
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ai.checkers.core.board import toggle
from ai.checkers.core.geometry import CELL, CORNERS
from ai.checkers.core.layouts import Board, record, records
from ai.checkers.core.packing import pack_board, pack_rules
from ai.checkers.evaluation.network import load_network
from ai.checkers.evaluation.stored import save_network
from ai.checkers.training.learner import Learner
from ai.checkers.training.selfplay import (
    LEAD,
    MOVES_TO_GO,
    SAMPLE,
    START,
    TRAINEE,
    TWO_SEAT_LEAD,
    Starts,
    fill_samples,
)
from model.checkers.board import opposite
from model.checkers.seating import opening_of
from model.checkers.state import LONGEST_HEAD_START, USUAL_CORNERS, Rules, Table

_ANY_SEATING = 0
_STARTS = 4096
_WITH_HEAD_STARTS = 0.35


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
    "three-moves-10": Course(MOVES_TO_GO, (3, 3, 2), 10, 40),
    "six-moves-10": Course(MOVES_TO_GO, _MOSTLY_SIX, 10, 100),
    "three-lead-10": Course(LEAD, (3,), 10, 50, "three-moves-10"),
    "six-lead-10": Course(LEAD, _MOSTLY_SIX, 10, 40, "six-moves-10"),
    "long-lead-10": Course(LEAD, (6, 6, 6, 6, 3, 4, 5), 10, 20, "six-moves-10", "long"),
    "race-15": Course(MOVES_TO_GO, (1,), 15, 20),
    "two-lead-15": Course(TWO_SEAT_LEAD, (2,), 15, 15),
    "three-moves-15": Course(MOVES_TO_GO, (3, 3, 2), 15, 25),
    "three-lead-15": Course(LEAD, (3,), 15, 25, "three-moves-15"),
}


def make_starts(course: Course, random: np.random.Generator) -> Starts:
    """Openings. Some tables have head starts, or strangers who play badly, and some races have blockers."""
    starts = records(START, _STARTS)
    for index, start in enumerate(starts):
        corners = _seating(course.seats[index % len(course.seats)], random)
        foreign = "closed" if course.aim == TWO_SEAT_LEAD and index % 3 == 0 else "open"
        table = Table(corners, Rules(course.marbles, foreign, course.hops))
        opening = opening_of(replace(table, head_starts=_head_starts(len(corners), random)))
        start["board"], start["rules"] = pack_board(opening), pack_rules(table)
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


def _head_starts(seats: int, random: np.random.Generator) -> tuple[int, ...]:
    """A network that has only seen even races takes a colour that is far ahead for one gone astray."""
    if seats == 1 or random.random() >= _WITH_HEAD_STARTS:
        return ()
    helped = random.random(seats) < random.uniform(0.15, 0.7)
    return tuple((helped * random.integers(1, LONGEST_HEAD_START + 1, seats)).tolist())


def _park_in_goal(board: Board, marbles: int, random: np.random.Generator) -> None:
    goal = [*range(120, 110, -1), *range(102, 107)][:marbles]
    for hole in random.choice(goal, random.integers(1, 6), replace=False):
        toggle(board, opposite(0), CELL[hole])


GENERATION = 50_000  # positions played by one set of weights
NUDGED_GENERATIONS = 60
FIRST_RATE, INHERITED_RATE, LAST_RATE = 2e-3, 5e-4, 3e-5


def train(course: Course, positions: int, seed: int, path: Path) -> None:
    """Alternate between playing games and fitting their positions, each position once."""
    random = np.random.default_rng(seed)
    starts = make_starts(course, random)
    learner = Learner(course.marbles, course.aim == TWO_SEAT_LEAD, random)
    if course.parent:
        learner.inherit(load_network(course.parent))
    trainee, samples = record(TRAINEE), records(SAMPLE, GENERATION)
    trainee["aim"], network = course.aim, trainee["network"]
    learner.round_into(network)
    generations = math.ceil(positions / GENERATION)
    first_rate = INHERITED_RATE if course.parent else FIRST_RATE
    for generation in range(generations):
        trainee["nudge"] = 0 if course.parent else max(0, NUDGED_GENERATIONS - generation)
        count, games = fill_samples(trainee, starts, int(random.integers(1 << 62)), samples)
        rate = LAST_RATE + (first_rate - LAST_RATE) * (1 - generation / generations) ** 2
        error = learner.fit(samples, random.permutation(count), rate)
        learner.round_into(network)
        if generation % 100 == 0:
            done = generation / generations
            print(f"{done:4.0%}  error {error:.3f}  moves a game {count / games:.1f}", flush=True)
            save_network(network, path)
    save_network(network, path)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m ai.checkers.training", description=__doc__)
    parser.add_argument("name", choices=COURSES)
    parser.add_argument("out", type=Path, help="the .npz file to write")
    parser.add_argument("--millions", type=float, help="of positions (default: as shipped)")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    course = COURSES[arguments.name]
    positions = round(1e6 * (arguments.millions or course.millions))
    train(course, positions, arguments.seed, arguments.out)


if __name__ == "__main__":
    main()
