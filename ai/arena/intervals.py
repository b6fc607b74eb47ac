"""95% intervals for games that come in runs from one opening, and so are not independent.

The spread is measured between openings. While they are few, that measure is itself unsure, so it
is blended with the spread between single games, and Student's t stands in for the normal.
"""

from math import sqrt
from typing import Any

from model.arena.standings import Estimate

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
