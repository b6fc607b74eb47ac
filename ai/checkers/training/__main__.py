"""Train one network from nothing by self-play."""

import argparse
import math
from pathlib import Path

import numpy as np

from ai.checkers.core.layouts import record, records
from ai.checkers.evaluation.network import load_network
from ai.checkers.evaluation.stored import save_network
from ai.checkers.training.courses import COURSES, FORMER_NAMES, Course, make_starts
from ai.checkers.training.learner import Learner
from ai.checkers.training.selfplay import SAMPLE, TRAINEE, TWO_SEAT_LEAD, fill_samples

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
    parser.add_argument("name", choices=COURSES, type=lambda name: FORMER_NAMES.get(name, name))
    parser.add_argument("out", type=Path, help="the .npz file to write")
    parser.add_argument("--millions", type=float, help="of positions (default: as shipped)")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    course = COURSES[arguments.name]
    positions = round(1e6 * (arguments.millions or course.millions))
    train(course, positions, arguments.seed, arguments.out)


if __name__ == "__main__":
    main()
