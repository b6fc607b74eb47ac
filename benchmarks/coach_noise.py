"""How far the review's search differs from a hint's, which sets the loss below which a move is best.

In positions from seeded games, it takes the move that Hint would give, and the loss that a review finds.

    python benchmarks/coach_noise.py [GAMES]
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from statistics import quantiles
from typing import Any

from ai.players import analyse
from ai.review import analyse_move
from ai.runtime.control import Control
from model.analysis import Analysis, Limits
from model.checkers import GAME as CHECKERS
from model.coach.checkers import moves_lost
from model.coach.coach import Verdict, coach_of
from model.coach.review import PlayedMove
from model.coach.triad import chance_of
from model.game import AnyGame
from model.triad import GAME as TRIAD

_HINT_NODES = 10_000_000  # about a second of one core
_FIRST_SEED = 200  # the thresholds were chosen on the games before it


def positions(game: AnyGame, state: Any, seed: int) -> Iterator[Any]:
    """Those of a game between `medium` players until first place is won, as each mover saw them."""
    rng = Random(seed)
    while not game.outcome(state).places:
        seen = game.view(state, game.to_move(state))
        yield seen
        move = analyse(game, seen, "medium", Limits(seed=rng.getrandbits(30))).move
        state = game.apply(state, game.parse_move(state, move))


def judged(game: AnyGame, state: Any, hint_limits: Limits) -> tuple[Analysis, str, Verdict]:
    hint = analyse(game, state, "master", hint_limits).move
    found = analyse_move(game, PlayedMove(state, hint), False, Control())
    return found, hint, coach_of(game).judge(state, found, hint).verdict


def checkers(seats: int, seeds: range) -> Iterator[tuple[float, Verdict]]:
    for seed in seeds:
        played = list(positions(CHECKERS, CHECKERS.opening_for(seats, Random()), seed))
        for state in Random(seed).sample(played, 10):
            found, hint, verdict = judged(
                CHECKERS, state, Limits(nodes=_HINT_NODES, threads=1, seed=seed + 1)
            )
            yield moves_lost(found.values[found.move], found.values[hint]), verdict


def triad(seeds: range) -> Iterator[tuple[float, Verdict]]:
    for seed in seeds:
        start = TRIAD.opening(Random(seed))
        hidden = start._replace(table=replace(start.table, rules=frozenset()))
        for state in list(positions(TRIAD, hidden, seed))[1:7]:
            found, hint, verdict = judged(TRIAD, state, Limits(threads=1, seed=seed + 1))
            yield chance_of(found.odds[found.move]) - chance_of(found.odds[hint]), verdict


def report(title: str, found: list[tuple[float, Verdict]]) -> None:
    losses = [loss for loss, _verdict in found]
    cuts = quantiles(losses, n=20, method="inclusive")
    best, good = (sum(verdict is each for _loss, verdict in found) for each in (Verdict.BEST, Verdict.GOOD))
    print(
        f"{title}: {len(found)} hints lose {cuts[9]:.2f} (median), {cuts[18]:.2f} (95%), "
        f"{max(losses):.2f} (most); {best} are called best, {good} good",
        flush=True,
    )


if __name__ == "__main__":
    games = range(_FIRST_SEED, _FIRST_SEED + (int(sys.argv[1]) if sys.argv[1:] else 10))
    report("Checkers, two seats", list(checkers(2, games)))
    report("Checkers, six seats", list(checkers(6, games)))
    report("Triad, hidden hands", list(triad(games)))
