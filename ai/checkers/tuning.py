"""Searching a score's weights with CMA-ES. A candidate is worth the six-seat games that it wins."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import count
from random import Random

import numpy as np
from cmaes import CMA

from ai.checkers.effectiveness import match_of
from ai.runtime.control import Control
from model.checkers.effectiveness import SEATS, minimax
from model.checkers.score import TERMS, Score
from model.player import Player

_POPULATION = 16
_FIRST_STEP = 0.2  # of a slider's length
_MOST_ROUNDS = 16  # of games for a candidate, each from all six seats
_DIGITS = 3


def tune(
    start: Score,
    ahead: int,
    opponent: Player,
    seed: int,
    threads: int,
    control: Control,
    generations: int | None = None,
) -> Score:
    """Search until stopped, and report the weights after each generation. Painted holes stay as they are.

    The weights are the middle of the search, and never its luckiest candidate. No game is one that
    `measure` plays with the same seed.
    """
    space, luck, tuned = _Space(start), Random(f"tuning {seed}"), start
    optimiser = CMA(space.origin, _FIRST_STEP, seed=luck.getrandbits(32), population_size=_POPULATION)

    def wins(openings: int, games: int, place: Sequence[float]) -> int:
        match = match_of(minimax(space.score_at(place), ahead), opponent)
        return sum(game.won for game in match.play(openings, range(games), control))

    with ThreadPoolExecutor(threads, "tuning") as pool:
        for generation in range(generations) if generations else count():
            games = SEATS * min(2 + generation // 3, _MOST_ROUNDS)  # close candidates need more to tell apart
            places = [optimiser.ask() for _candidate in range(_POPULATION)]
            won = list(pool.map(partial(wins, luck.getrandbits(62), games), places))
            if control.stopped:
                break
            losses = (space.overshoot(place) - n / games for place, n in zip(places, won, strict=True))
            optimiser.tell(list(zip(places, losses, strict=True)))
            control.report(tuned := space.score_at(optimiser.mean))
    return tuned


class _Space:
    """A weight for each term, from 0 to 1 along its slider.

    Scaling every cost alike changes no move, so the first cost that the start has is held still.
    """

    def __init__(self, start: Score) -> None:
        held = next((name for name, term in TERMS.items() if term.cost and start.terms.get(name)), None)
        self._start, self._terms = start, [name for name in TERMS if name != held]
        weights = np.array([start.terms.get(name, 0.0) for name in self._terms])
        self._least = np.minimum(weights, 0)
        self._reach = np.maximum(weights, [TERMS[name].usual_limit for name in self._terms]) - self._least
        self.origin = (weights - self._least) / self._reach

    def score_at(self, place: Sequence[float]) -> Score:
        weights = (self._least + self._reach * np.clip(place, 0, 1)).round(_DIGITS).tolist()
        return replace(
            self._start, terms={**self._start.terms, **dict(zip(self._terms, weights, strict=True))}
        )

    def overshoot(self, place: Sequence[float]) -> float:
        """Past a slider's end nothing changes, so without this charge the search could drift away."""
        return float(np.square(place - np.clip(place, 0, 1)).sum())
