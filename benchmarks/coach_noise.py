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
from model.analysis import Limits
from model.checkers import GAME as CHECKERS
from model.checkers.coach import SCALE, moves_lost
from model.coach.coach import coach_of
from model.game import AnyGame
from model.triad import GAME as TRIAD
from model.triad.coach import chance_of, noise_of

_HINT_NODES = 10_000_000  # about a second of one core


def positions(game: AnyGame, state: Any, seed: int) -> Iterator[Any]:
    """Those of a game between `medium` players until first place is won, as each mover saw them."""
    rng = Random(seed)
    while not game.outcome(state).places:
        seen = game.view(state, game.to_move(state))
        yield seen
        move = analyse(game, seen, "medium", Limits(seed=rng.getrandbits(30))).move
        state = game.apply(state, game.parse_move(state, move))


def checkers(seats: int, games: int) -> Iterator[tuple[float, float]]:
    """The loss of each hint, with the noise allowed."""
    for seed in range(games):
        played = list(positions(CHECKERS, CHECKERS.opening_for(seats, Random()), seed))
        for state in Random(seed).sample(played, 10):
            hint = analyse(
                CHECKERS, state, "master", Limits(nodes=_HINT_NODES, threads=1, seed=seed + 1)
            ).move
            found = analyse(CHECKERS, state, "master", coach_of(CHECKERS).limits(False))
            yield moves_lost(found.values[found.move], found.values[hint]), SCALE.noise


def triad(games: int) -> Iterator[tuple[float, float]]:
    for seed in range(games):
        start = TRIAD.opening(Random(seed))
        hidden = start._replace(table=replace(start.table, rules=frozenset()))
        for state in list(positions(TRIAD, hidden, seed))[1:7]:
            hint = analyse(TRIAD, state, "master", Limits(threads=1, seed=seed + 1)).move
            found = analyse(TRIAD, state, "master", coach_of(TRIAD).limits(False))
            yield chance_of(found.odds[found.move]) - chance_of(found.odds[hint]), noise_of(found)


def report(title: str, found: list[tuple[float, float]]) -> None:
    losses = [loss for loss, _noise in found]
    cuts = quantiles(losses, n=20, method="inclusive")
    past = sum(loss > noise for loss, noise in found)
    print(
        f"{title}: {len(found)} hints lose {cuts[9]:.2f} (median), {cuts[18]:.2f} (95%), "
        f"{max(losses):.2f} (most); {past} are past the noise allowed",
        flush=True,
    )


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 6
    report("Checkers, two seats", list(checkers(2, count)))
    report("Checkers, six seats", list(checkers(6, count)))
    report("Triad, hidden hands", list(triad(2 * count)))
