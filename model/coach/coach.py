"""The coach that any game gets, and what it says of a move. A game may register one of its own."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Generic, NamedTuple

from model.analysis import Analysis, Limits
from model.game import AnyGame, Game, M, S
from model.games import offered, registration_of
from model.language import _
from model.wording import signed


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


Names = Mapping[str, str]  # what each seat is called

_NEGLIGIBLE = 0.005  # a loss that would be shown as nothing
# An unknown game's scores have no unit, so a loss is taken as a share of the worst move's.
_ESTIMATED = Scale(noise=0.0, good=0.25, inaccuracy=0.45, mistake=1.0)


class Coach(Generic[S, M]):
    """It knows only the search's values. An `analysis` is of `state`, and values the moves in question."""

    sees_the_board = False  # its praise of a move rests on the position alone, whoever searched it

    def __init__(self, game: Game[S, M]) -> None:
        self.game = game

    def limits(self, thorough: bool) -> Limits:
        """For a search of every move. They name no time, so that a review comes out the same everywhere."""
        return Limits(threads=1, seed=0, all_moves=True)

    def known_to_mover(self, state: S, move: M) -> S:
        """The position as the player who made `move` knew it."""
        return self.game.view(state, self.game.to_move(state))

    def judge(self, state: S, analysis: Analysis, move: str) -> Judgement:
        best, played = value_of(analysis, analysis.move), value_of(analysis, move)
        if played >= best - _NEGLIGIBLE:
            return Judgement(move, move, Verdict.BEST)
        swing = (_sign(best) - _sign(played)) / 2 if self.knows_result(state, analysis) else 0.0
        if swing:
            verdict = Verdict.BLUNDER if played < 0 else Verdict.MISTAKE
        elif analysis.proven:
            verdict = Verdict.INACCURACY if self.knows_result(state, analysis) else Verdict.MISTAKE
        else:
            verdict = _ESTIMATED.verdict((best - played) / (best - min(analysis.values.values())))
        return Judgement(move, analysis.move, verdict, best - played, swing)

    def remark(self, state: S, analysis: Analysis, judgement: Judgement, names: Names) -> Remark:
        """One true sentence: what a sound move achieves, or where a faulty one falls short."""
        if judgement.verdict.is_fault:
            return self.fault(state, analysis, judgement, names)
        return self.merit(state, analysis, judgement.move, names)

    def merit(self, state: S, analysis: Analysis, move: str, names: Names) -> Remark:
        value = value_of(analysis, move)
        if not self.knows_result(state, analysis):
            words = (
                _("It leads to {value}, with best play.")
                if analysis.proven
                else _("It is worth about {value}.")
            )
            return Remark(words.format(value=self._shown(state, value)[0]))
        if value < 0:
            return Remark(_("Against best play every move loses from here."))
        return Remark(_("It wins, with best play.") if value else _("It holds the draw."))

    def fault(self, state: S, analysis: Analysis, judgement: Judgement, names: Names) -> Remark:
        best, played = value_of(analysis, judgement.best), value_of(analysis, judgement.move)
        if not judgement.swing or not self.knows_result(state, analysis):
            words = _("This move leads to {low}, where move {best} leads to {high}.")
        elif best == 0:
            words = _("It turned a draw into a loss; {best} would have held the draw.")
        elif played == 0:
            words = _("It turned a win into a draw; {best} would have won.")
        else:
            words = _("It turned a win into a loss; {best} would have won.")
        name, (high, low) = self.move_name(state, judgement.best), self._shown(state, best, played)
        return Remark(words.format(best=name, high=high, low=low), is_of_best=True)

    def figures(self, state: S, analysis: Analysis, judgement: Judgement) -> str:
        """The numbers behind a verdict, and how sure they are."""
        if judgement.verdict is Verdict.BEST:
            return _("No move was better.") if analysis.proven else _("No move was clearly better.")
        if analysis.proven:
            words = _("{best} was better: {high} against {low}, proven.")
        else:
            words = _("{best} looks better: {high} against {low}, by the search's estimate.")
        high, low = self._shown(state, value_of(analysis, judgement.best), value_of(analysis, judgement.move))
        return words.format(best=self.move_name(state, judgement.best), high=high, low=low)

    def move_name(self, state: S, move: str) -> str:
        """What to call a move in a sentence."""
        return move

    def knows_result(self, state: S, analysis: Analysis) -> bool:
        """Whether the sign of a value is a proven win, draw or loss. A written tree's are only numbers."""
        return analysis.proven and len(self.game.seats(state)) == 2 and not self.game.viewpoint(state)

    def _shown(self, state: S, *values: float) -> list[str]:
        shown = [self.game.as_shown(state, value) for value in values]
        return [signed(value, shown) for value in shown]


def coach_of(game: AnyGame) -> Coach[Any, Any]:
    return offered(registration_of(game).coach) or Coach(game)


def value_of(analysis: Analysis, move: str) -> float:
    return analysis.values.get(move, analysis.value) if move == analysis.move else analysis.values[move]


def _sign(value: float) -> int:
    return (value > 0) - (value < 0)
