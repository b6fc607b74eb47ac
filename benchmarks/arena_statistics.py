"""The Arena's statistics against simulated players whose strength is known.

python benchmarks/arena_statistics.py [class]
"""

import math
import sys
from collections import Counter
from random import Random
from statistics import correlation, fmean

from ai.arena.scoreboard import Scoreboard
from model.arena.standings import Result
from model.arena.tournament import Tournament, games_for_rounds
from model.checkers import GAME
from model.player import bot, level

A, B, C = map(level, ("hard", "medium", "easy"))
UNIT = 400 / math.log(10)

# The lineup, each player's Elo, how often an opening alone decides its games, and other terms.
SCENARIOS = {
    "two players": ((A, B), {A: 100, B: 0}, 0.0, {}),
    "a wide gap": ((A, B), {A: 400, B: 0}, 0.0, {}),
    "openings that favour a seat": ((A, B), {A: 100, B: 0}, 0.6, {}),
    "openings that favour a player": ((A, B), {A: 100, B: 0}, -0.8, {}),
    "one against five": ((A, B, B, B, B, B), {A: 250, B: 0}, 0.0, {}),
    "first place only": ((A, B, B, B, B, B), {A: 250, B: 0}, 0.0, {"first_place_only": True}),
    "round robin": ((A, B, C), {A: 150, B: 50, C: 0}, 0.0, {"round_robin": True}),
}


def simulate(tournament, elos, luck, rng):
    """Places are drawn by Plackett and Luce's model, under which any two seats meet at Elo's odds.

    With probability `luck` an opening gives all its games to the first seat; if `luck` is
    negative, its games all go as its first did, for the same players.
    """
    scoreboard = Scoreboard(tournament)
    for number in range(tournament.games):
        seating = tournament.seating(number)
        form = {seat: elos[one] / UNIT - math.log(rng.expovariate(1)) for seat, one in seating.items()}
        if number % tournament.games_per_opening == 0:
            lucky, first_form = rng.random() < abs(luck), {seating[seat]: form[seat] for seat in form}
        if lucky and luck < 0:
            form = {seat: first_form[seating[seat]] for seat in form}
        order = tournament.seats if lucky and luck > 0 else sorted(form, key=form.get, reverse=True)
        scoreboard.add(
            Result(number, tuple((seat,) for seat in order[: 1 if tournament.first_place_only else 6]))
        )
        if scoreboard.finished:
            break
    return scoreboard.standings()


def truth(lineup, elos, luck, terms):
    """A's win share, mean place and Elo from the mean, worked out from the model."""
    beats = {other: 1 / (1 + 10 ** ((elos[other] - elos[A]) / 400)) for other in elos if other != A}
    if terms.get("round_robin"):
        share = sum(beats.values()) / len(beats)
        return share, 2 - share, elos[A] - sum(elos.values()) / len(elos)
    ahead, others = max(luck, 0) / 2 + (1 - max(luck, 0)) * beats[B], len(lineup) - 1
    share = ahead / (ahead + others * (1 - ahead))
    place = share + 4 * (1 - share) if terms.get("first_place_only") else 1 + others * (1 - ahead)
    return share, place, UNIT * math.log(ahead / (1 - ahead)) / 2


def coverage(name, games, runs):
    lineup, elos, luck, terms = SCENARIOS[name]
    tournament, rng, covered = Tournament(GAME, lineup, games, **terms), Random(name), [0, 0, 0]
    for _run in range(runs):
        row = next(row for row in simulate(tournament, elos, luck, rng).rows if row.entrant == A)
        for index, estimate in enumerate((row.win_share, row.mean_place, row.elo)):
            covered[index] += estimate.low <= truth(lineup, elos, luck, terms)[index] <= estimate.high
    return [count / runs for count in covered]


def verdicts(gap, runs, luck=0.0, margin=100):
    tournament, rng = Tournament(GAME, (A, B), 100_000, margin=margin), Random(gap)
    return Counter(simulate(tournament, {A: gap, B: 0}, luck, rng).test.verdict for _run in range(runs))


def class_coverage(players, rounds, runs):
    """How often an Elo interval covers the truth in sampled pairs, and the ranking's correlation with it."""
    rng, covered, agreement = Random(players), 0, 0
    for seed in range(runs):
        elos = {bot(str(n)): rng.gauss(0, 200) for n in range(players)}
        terms = Tournament(GAME, tuple(elos), games_for_rounds(players, rounds), seed=seed, sampled=True)
        rows, mean = simulate(terms, elos, 0.0, rng).rows, fmean(elos.values())
        covered += sum(row.elo.low <= elos[row.entrant] - mean <= row.elo.high for row in rows)
        agreement += correlation([row.elo.value for row in rows], [elos[row.entrant] for row in rows])
    return covered / players / runs, agreement / runs


if __name__ == "__main__":
    if sys.argv[1:] == ["class"]:
        covered, agreement = class_coverage(60, rounds=10, runs=100)
        print(f"60 players, 20 games each: {covered:.1%} of intervals cover, correlation {agreement:.3f}")
    else:
        for scenario in SCENARIOS:
            print(scenario, *(coverage(scenario, games, 2000) for games in (24, 120)), flush=True)
        for elo in (0, 100):
            print(f"{elo} Elo apart, margin 100:", dict(verdicts(elo, 2000)))
