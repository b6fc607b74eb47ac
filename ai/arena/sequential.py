"""Is one player stronger than another? A sequential probability ratio test, an opening at a time.

It weighs "equal" against "stronger by the margin", and errs at most one time in twenty either way.
The ratio is the normal approximation over openings, so games that share one count as one trial.
"""

from math import log

from model.arena.standings import Meeting, SequentialTest, Verdict

_ERROR = 0.05
_BOUND = log((1 - _ERROR) / _ERROR)


class Sprt:
    def __init__(self, margin: int) -> None:
        self._margin = margin
        self._openings = 0
        self._points = self._comparisons = 0.0
        self._products = (0.0, 0.0, 0.0)  # points², points·comparisons, comparisons²

    def add(self, opening: Meeting) -> None:
        points, comparisons = opening.ahead + opening.level / 2, sum(opening)
        self._openings += 1
        self._points += points
        self._comparisons += comparisons
        squares, mixed, counts = self._products
        self._products = squares + points**2, mixed + points * comparisons, counts + comparisons**2

    def state(self) -> SequentialTest:
        evidence = self._evidence() if self._comparisons else 0.0
        verdict = Verdict.STRONGER if evidence > 0 else Verdict.NOT_STRONGER
        return SequentialTest(
            self._margin, evidence, _BOUND, verdict if abs(evidence) >= _BOUND else Verdict.OPEN
        )

    def _evidence(self) -> float:
        equal, stronger = 0.5, 1 / (1 + 10 ** (-self._margin / 400))
        score = self._points / self._comparisons
        squares, mixed, counts = self._products
        # As if one opening had been swept by each side, so that a lucky start cannot look certain.
        spread = squares - 2 * score * mixed + score**2 * counts + counts / self._openings / 2
        return (stronger - equal) * (2 * score - equal - stronger) * self._comparisons**2 / (2 * spread)
