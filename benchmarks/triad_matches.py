"""Closed-hand Triple Triad matches: the estimate (PIMC) beside the search over what the player knows.

    python benchmarks/triad_matches.py [--matches 1000] [--pool] [--jobs 2]

Blue follows the advice, with a random hand of like strength, against each of FFXIV's opponents who plays
neither Order, Chaos nor Swap. Both methods play the same deals, and move first in half. Red sees everything
and takes any best move ("perfect"); or does so after a random first card ("slips once"); or takes most cards,
with 30% of its moves at random ("careless"). The odds checked are those said after red's first card.
With --pool, red is unnamed and holds any of FF8's levels 1 to 5, so that there is only the estimate.
"""

import argparse
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache, partial
from math import sqrt
from random import Random
from statistics import fmean, stdev

from ai.runtime.control import Control
from ai.triad import chances
from ai.triad.root import Root
from ai.triad.solver import Solver
from model.triad import GAME
from model.triad.dealing import deal
from model.triad.library import built_in
from model.triad.opponents import built_in_opponents
from model.triad.state import BLUE, HAND, RED, State, Table
from model.triad.turns import plays

SOLVER = Solver(Control())
MATCHES_A_HAND = 20
POOL_SAMPLES = 24


def start(number: int, pool: bool) -> State:
    rng = Random(number // MATCHES_A_HAND)
    if pool:
        table = Table(pool=built_in("ff8").of_levels(1, 5))
        hand = rng.sample(table.pool, HAND)
    else:
        opponents = [
            one for one in built_in_opponents().values() if not one.rules & {"order", "chaos", "swap"}
        ]
        opponent = Random(0).sample(opponents, len(opponents))[number // MATCHES_A_HAND % len(opponents)]
        rules = opponent.rules - {"all-open", "three-open", "sudden-death"}
        table, strength = (
            Table("ffxiv", rules, opponent=opponent),
            fmean(sum(c.ranks) for c in opponent.cards),
        )
        hand = rng.sample(
            sorted(built_in("ffxiv").cards, key=lambda c: abs(sum(c.ranks) - strength))[:100], HAND
        )
    return deal(table, (hand, ()), Random(number), number % 2)


@lru_cache(2000)
def advice(view: State) -> dict:
    """By method. The search begins with the estimate, so one pass gives both."""
    root = Root(view, 9, Random(0))
    if not root.has_unknown or not view.table.opponent:
        return dict.fromkeys(("estimate", "search"), [*chances.estimate(root, SOLVER, POOL_SAMPLES)][-1])
    estimate, *searched = chances.secure(root, SOLVER, all_moves=False)
    return {"estimate": estimate, "search": searched[-1]}


@lru_cache(2000)
def best_replies(state: State) -> list:
    SOLVER.load(state)
    margins = SOLVER.margins(plays(state))
    return [play for play, margin in zip(plays(state), margins, strict=True) if margin == max(margins)]


def reply(state: State, red: str, rng: Random):
    if red == "slips once" and len(state.held(RED)) == HAND:
        return rng.choice(plays(state))
    if red != "careless":
        return rng.choice(best_replies(state))
    moves = rng.sample(plays(state), len(plays(state)))
    return moves[0] if rng.random() < 0.3 else max(moves, key=lambda play: GAME.gain(state, play))


def play_match(state: State, method: str, red: str, rng: Random):
    """Blue's points, and the odds that it was given after red's first card."""
    said = None
    while not all(state.board):
        if state.turn == BLUE:
            found = advice(GAME.view(state, "blue"))[method]
            if len(state.held(RED)) == HAND - 1:
                said = found.odds[found.move]
            state = GAME.apply(state, GAME.parse_move(state, found.move))
        else:
            state = GAME.apply(state, reply(state, red, rng))
    margin = state.margin(BLUE)
    return (margin > 0) + (margin == 0) / 2, said


def interval(values: list) -> str:
    """Matches with one hand of blue's are not independent, so each hand counts once."""
    means = [fmean(values[at : at + MATCHES_A_HAND]) for at in range(0, len(values), MATCHES_A_HAND)]
    return f"{100 * fmean(means):.1f}% ± {196 * stdev(means) / sqrt(len(means)):.1f}"


def report(results: dict) -> None:
    for (red, method), matches in results.items():
        points = [point for point, _said in matches]
        counts = ", ".join(str(points.count(point)) for point in (1, 0.5, 0))
        print(f"{red}, {method}: {len(points)} matches; won, drawn, lost {counts}; points {interval(points)}")
        print(f"  said: points {100 * fmean(said.win + said.draw / 2 for _point, said in matches):.1f}%")
        for low, high in ((0, 0.2), (0.2, 0.4), (0.4, 0.6), (0.6, 0.8), (0.8, 1.01)):
            if band := [(said.win, point == 1) for point, said in matches if low <= said.win < high]:
                said, won = map(fmean, zip(*band, strict=True))
                print(f"  said win {said:.0%}: won {won:.0%} of {len(band)}")
        if method == "search":
            pairs = zip(matches, results[red, "estimate"], strict=True)
            print(f"  search less estimate: {interval([one[0] - other[0] for one, other in pairs])}")


def play_hand(first: int, pool: bool) -> dict:
    results = defaultdict(list)
    for number in range(first, first + MATCHES_A_HAND):
        for red in ("perfect", "slips once", "careless"):
            for method in ("estimate",) if pool else ("estimate", "search"):
                results[red, method].append(play_match(start(number, pool), method, red, Random(number)))
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--pool", action="store_true")
    parser.add_argument("--jobs", type=int, default=2)
    options, results = parser.parse_args(), defaultdict(list)
    with ProcessPoolExecutor(options.jobs) as workers:
        firsts = range(0, options.matches, MATCHES_A_HAND)
        for played in workers.map(partial(play_hand, pool=options.pool), firsts):
            for key, matches in played.items():
                results[key] += matches
            print(len(results["perfect", "estimate"]), end=" ", file=sys.stderr, flush=True)
    report(results)


if __name__ == "__main__":
    main()
