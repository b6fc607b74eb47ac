"""A tournament's statistics: shares and means with their intervals, Elo, and the sequential test."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations
from math import log, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from model.arena.standings import Estimate, Meeting

# The spread is measured between openings. While they are few, that measure is itself unsure, so it
# is blended with the spread between single games, and Student's t stands in for the normal.

_Z = 1.959964
_PRIOR_OPENINGS = 2  # the weight of the spread between single games


def critical_value(openings: int) -> float:
    """The 97.5% point of Student's t, by Fisher's expansion."""
    freedom = openings - 1 + _PRIOR_OPENINGS
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))


def blended(by_opening: Any, by_game: Any, openings: Any) -> Any:
    """One sum of squared residuals (a number, or one for each player) from the two ways of taking it."""
    return (openings * by_opening + _PRIOR_OPENINGS * by_game) / (openings - 1 + _PRIOR_OPENINGS)


class Mean:
    """The mean of values between 0 and 1, kept in constant memory."""

    def __init__(self) -> None:
        self.count = 0
        self._total = self._squares = 0.0
        self._opening, self._openings = -1, 0
        self._run = (0.0, 0)  # the total and count of the latest opening
        self._products = (0.0, 0.0, 0)  # over earlier openings: total², total·count, count²

    def add(self, opening: int, value: float) -> None:
        if opening != self._opening:
            self._products, self._run = self._all_products(), (0.0, 0)
            self._opening, self._openings = opening, self._openings + 1
        self._run = (self._run[0] + value, self._run[1] + 1)
        self.count += 1
        self._total += value
        self._squares += value * value

    def estimate(self) -> Estimate:
        """Wilson's interval, for as many tosses of a coin as would give the same precision."""
        mean = self._total / self.count
        squares, mixed, counts = self._all_products()
        by_opening = max(0.0, squares - 2 * mean * mixed + mean * mean * counts)
        widest = mean * (1 - mean)
        by_game = max(0.0, self._squares - self.count * mean * mean) + widest  # never quite none
        spread = blended(by_opening, by_game, self._openings)
        tosses = widest * self.count**2 / spread if widest > 0 else self.count
        pull = critical_value(self._openings) ** 2 / tosses
        centre, reach = mean + pull / 2, sqrt(pull * widest + pull * pull / 4)
        low, high = (centre - reach) / (1 + pull), (centre + reach) / (1 + pull)
        return Estimate(mean, max(0.0, min(low, mean)), min(1.0, max(high, mean)))

    def _all_products(self) -> tuple[float, float, int]:
        (total, count), (squares, mixed, counts) = self._run, self._products
        return squares + total * total, mixed + total * count, counts + count * count


# A game counts as one comparison for each two seats of different players. Those comparisons are
# not independent; the sandwich takes the error from their actual spread, so it need not assume so.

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
            information = (self._signs.T * (comparisons * chances * (1 - chances))) @ self._signs
            inverse = np.linalg.pinv(information, rtol=1e-11, hermitian=True)
            step = inverse @ self._signs.T @ (points - comparisons * chances)
            if (longest := np.abs(step).max()) < 1e-9:
                break
            ratings += step / max(1, longest)
        return ratings, chances, inverse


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
