"""Elo ratings by the Bradley-Terry model, with a sandwich estimate of their error.

A game counts as one comparison for each two seats of different players. Those comparisons are
not independent; the sandwich takes the error from their actual spread, so it need not assume so.
"""

from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations
from math import log
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai.arena.intervals import blended, critical_value
from model.arena.standings import Estimate, Meeting

_ELO = 400 / log(10)  # for one unit of log-odds
_SAMPLED_DRAWS = 0.5  # for each player, shared out over all the others
_MOST_STEPS = 100
_FARTHEST = 20.0  # in log-odds: about 3,500 Elo

Array = NDArray[np.floating[Any]]
Products = dict[tuple[int, int], float]  # a sum of outer products


class Ratings:
    """A game is a vector of each pair's points, then each pair's comparisons. Only sums are kept.

    In a large field nearly all of that vector is zero, so its products are kept sparse.
    """

    def __init__(self, players: int, sampled: bool = False) -> None:
        pairs = list(combinations(range(players), 2))
        self._index = {pair: index for index, pair in enumerate(pairs)}
        self._signs = np.zeros((len(pairs), players))  # times the ratings: each pair's difference
        for index, pair in enumerate(pairs):
            self._signs[index, pair] = 1, -1
        # Where few pairs meet, a drawn game for each pair would outweigh the games that were played.
        self._prior = min(1.0, _SAMPLED_DRAWS / (players - 1)) if sampled else 1.0
        self._games, self._total = np.zeros(len(pairs)), np.zeros(2 * len(pairs))
        self._run: dict[int, float] = defaultdict(float)
        self._by_game: Products = defaultdict(float)
        self._by_opening: Products = defaultdict(float)
        self._opening = -1
        self._openings, self._latest = [0] * players, [-1] * players  # by player

    def add(self, opening: int, meetings: Mapping[tuple[int, int], Meeting]) -> None:
        """One game's meetings, each under its two players in rising order."""
        if opening != self._opening:
            _add_products(self._by_opening, self._run)
            self._run.clear()
            self._opening = opening
        game = {}
        for pair, meeting in meetings.items():
            index = self._index[pair]
            game[index], game[index + len(self._games)] = meeting.ahead + meeting.level / 2, sum(meeting)
            self._games[index] += 1
            for player in pair:
                self._openings[player] += self._latest[player] != opening
                self._latest[player] = opening
        for index, value in game.items():
            self._total[index] += value
            self._run[index] += value
        _add_products(self._by_game, game)

    def estimates(self) -> list[Estimate]:
        """By player, against their mean. Each pair is given a drawn game, to keep a sweep finite."""
        points, comparisons = np.split(self._total, 2)
        drawn = self._prior * np.maximum(1, comparisons / np.maximum(1, self._games))
        points, comparisons = points + drawn / 2, comparisons + drawn
        ratings, chances, inverse = self._fit(points, comparisons)
        variances = self._variances(inverse, chances, drawn)
        estimates = []
        for player, rating in enumerate(ratings):
            if not (modelled := inverse[player, player]):  # a lone player is its own mean
                return [Estimate(0.0, 0.0, 0.0)]
            allowed = critical_value(self._openings[player]) ** 2 / 2 * variances[player] / modelled
            direction = self._signs @ inverse[player] / modelled
            down, up = (
                _reach(self._signs @ ratings, way * direction, points, comparisons, allowed)
                for way in (-1, 1)
            )
            estimates.append(Estimate(*(float(_ELO * x) for x in (rating, rating - down, rating + up))))
        return estimates

    def _variances(self, inverse: Array, chances: Array, drawn: Array) -> Array:
        """Each rating's, from the squares and products of the residuals. The drawn games bring their own."""
        pull = inverse @ self._signs.T  # of each pair's residual on each rating
        from_vector = np.hstack([pull, -pull * chances])

        def spread(products: Products) -> Array:
            rows, columns = np.array(list(products), int).reshape(-1, 2).T
            summed: Array = (from_vector[:, rows] * from_vector[:, columns]) @ np.array([*products.values()])
            return summed

        by_opening = defaultdict(float, self._by_opening)
        _add_products(by_opening, self._run)
        played: Array = blended(spread(by_opening), spread(self._by_game), np.array(self._openings))
        return played + pull**2 @ (drawn**2 / self._prior * (chances**2 + (1 - chances) ** 2) / 2)

    def _fit(self, points: Array, comparisons: Array) -> tuple[Array, Array, Array]:
        """Newton's method. It gives the ratings, each pair's chance and the inverse of the information."""
        ratings = np.zeros(self._signs.shape[1])
        for _step in range(_MOST_STEPS):
            chances = 1 / (1 + np.exp(-self._signs @ ratings))
            information = self._weighted(comparisons * chances * (1 - chances))
            inverse = np.linalg.pinv(information, rtol=1e-11, hermitian=True)
            step = inverse @ self._signs.T @ (points - comparisons * chances)
            if (longest := np.abs(step).max()) < 1e-9:
                break
            ratings += step / max(1, longest)
        return ratings, chances, inverse

    def _weighted(self, weights: Array) -> Array:
        return (self._signs.T * weights) @ self._signs


def _add_products(products: Products, vector: Mapping[int, float]) -> None:
    for row, first in vector.items():
        for column, second in vector.items():
            products[row, column] += first * second


def _reach(differences: Array, direction: Array, points: Array, comparisons: Array, allowed: float) -> float:
    """How far the ratings can move before their log-likelihood has fallen by `allowed`.

    Unlike a multiple of the standard error, this is lopsided where the score is.
    """

    def fit(distance: float) -> float:
        moved = differences + distance * direction
        return float(points @ moved - comparisons @ np.logaddexp(0, moved))

    floor, near, far = fit(0) - allowed, 0.0, _FARTHEST
    while far - near > 1e-4:
        middle = (near + far) / 2
        near, far = (middle, far) if fit(middle) > floor else (near, middle)
    return near
