"""What the coach says of one move: a verdict, and a sentence with its marks on the board."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from model.language import _


class Verdict(IntEnum):
    """The later, the worse."""

    BEST = 0
    GOOD = 1
    INACCURACY = 2
    MISTAKE = 3
    BLUNDER = 4

    @property
    def word(self) -> str:
        """For programs, so never translated."""
        return self.name.lower()

    @property
    def title(self) -> str:
        return (_("Best"), _("Good"), _("Inaccuracy"), _("Mistake"), _("Blunder"))[self]

    @property
    def points(self) -> int:
        """What the move adds to its player's accuracy, which is the mean."""
        return (100, 85, 60, 30, 0)[self]

    @property
    def is_fault(self) -> bool:
        return self >= Verdict.INACCURACY


class Scale(NamedTuple):
    """The greatest loss that each verdict allows. Anything more is a blunder."""

    noise: float  # the search cannot tell such moves apart, so each of them is best
    good: float
    inaccuracy: float
    mistake: float

    def verdict(self, loss: float) -> Verdict:
        return next((Verdict(index) for index, most in enumerate(self) if loss <= most), Verdict.BLUNDER)


@dataclass(frozen=True)
class Judgement:
    """A move against the best. One that the search cannot tell from the best is itself `best`."""

    move: str
    best: str
    verdict: Verdict
    loss: float = 0.0  # in the game's own units
    swing: float = 0.0  # how much of its player's chance of winning it gave up, a draw being half


class Mark(NamedTuple):
    """Something to point at: one place on the board, or the places that a move goes through or takes."""

    seat: str  # whose piece or move it is
    places: tuple[int, ...]


class Remark(NamedTuple):
    text: str
    marks: tuple[Mark, ...] = ()
    is_of_best: bool = False  # it speaks of the better move, and so of the position before either


def count_word(count: int) -> str:
    words = _("no one two three four five six seven eight nine ten eleven twelve").split()
    return words[count] if count < len(words) else str(count)
