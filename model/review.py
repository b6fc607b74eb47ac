"""The review of a game: what each move cost its player, and how each seat stood."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from model.language import _
from model.record import AnyNode, AnyRecord
from model.session import view_for

_NEGLIGIBLE = 0.005  # a loss that would be shown as nothing
_MOST_MOVES_PLOTTED = 40  # past this, a point a round: each turn would only add a saw-tooth


class PlayedMove(NamedTuple):
    """A move to judge, with the position as its player saw it."""

    number: int
    seen: Hashable
    played: str


@dataclass(frozen=True)
class Judgement:
    """Values are for the player of the move."""

    number: int
    best: str
    best_value: float
    played_value: float
    proven: bool = False
    foresees_end: bool = False  # the values are the game's result, proven or averaged over chance

    @property
    def loss(self) -> float:
        difference = self.best_value - self.played_value
        return difference if difference >= _NEGLIGIBLE else 0.0


class Curves(NamedTuple):
    """By seat, its standing after so many moves."""

    measure: str
    points: dict[str, list[tuple[float, float]]]


class Review:
    """Of a record's main line, whose moves are numbered from 1. It keeps what still holds of `earlier`."""

    def __init__(self, record: AnyRecord, earlier: "Review | None" = None) -> None:
        self.record, self._game = record, record.game
        self.turns: dict[int, AnyNode] = dict(enumerate((n for n in record.main_line() if n.mover), 1))
        self.people = [name for name, seat in record.seats.items() if seat.player.is_person]
        self._end = [*record.root.onward()][-1].state
        # Until the game is over, its review must not show a person what the rules hide.
        self.viewers = () if self._game.is_over(self._end) else tuple(self.people[:1])
        self.judgements: dict[int, Judgement] = {}
        if earlier:
            kept = earlier.judgements.items()
            self.judgements = {n: one for n, one in kept if self.turns.get(n) is earlier.turns[n]}

    def mover(self, number: int) -> str:
        return self.turns[number].mover or ""

    def before(self, number: int) -> AnyNode:
        return self.turns[number].parent or self.record.root

    def is_secret(self, number: int) -> bool:
        state = self.before(number).state
        return self.mover(number) not in self.viewers and view_for(self._game, state, self.viewers) != state

    def played_moves(self) -> list[PlayedMove]:
        """The moves still to judge, people's first."""
        numbers = [n for n in self.turns if n not in self.judgements and not self.is_secret(n)]
        numbers.sort(key=lambda number: self.mover(number) not in self.people)
        return [
            PlayedMove(n, self._game.view(self.before(n).state, self.mover(n)), self.turns[n].text)
            for n in numbers
        ]

    def worst(self, seats: Collection[str]) -> list[Judgement]:
        """The seats' mistakes: first those proven to change the result, then by their cost."""
        mistakes = [one for one in self.judgements.values() if one.loss and self.mover(one.number) in seats]
        return sorted(mistakes, key=lambda one: (-self._results_lost(one), -one.loss, one.number))

    def swing(self, judgement: Judgement) -> str:
        """In words, the change of result that a move is proven to have made, if any."""
        if not self._results_lost(judgement):
            return ""
        if judgement.best_value == 0:
            return _("turned a draw into a loss")
        return _("turned a win into a draw") if judgement.played_value == 0 else _("turned a win into a loss")

    def curves(self) -> Curves:
        seats = list(self.record.seats)
        has_progress = self._game.progress(self._end, seats[0]) is not None
        if len(seats) == 2 and (not has_progress or all(j.foresees_end for j in self.judgements.values())):
            return self._searched_values(seats)
        return self._plain_curves

    @cached_property
    def _plain_curves(self) -> Curves:
        """Those that need no search."""
        seats = list(self.record.seats)
        has_progress = self._game.progress(self._end, seats[0]) is not None
        stride = len(seats) if len(self.turns) > _MOST_MOVES_PLOTTED else 1
        points: dict[str, list[tuple[float, float]]] = {seat: [] for seat in seats}
        for number in (*range(0, len(self.turns), stride), len(self.turns)):
            state = self.turns.get(number, self.record.root).state
            row = (
                self._leads(state, seats)
                if has_progress
                else [self._game.evaluation.score(state, s) for s in seats]
            )
            for seat, standing in zip(seats, row, strict=True):
                points[seat].append((number, standing))
        if not has_progress:
            return Curves(_("Score"), points)
        return Curves(_("Lead, in % of the way") if len(seats) > 1 else _("% of the way"), points)

    def _leads(self, state: Hashable, seats: list[str]) -> list[float]:
        shares = [100 * (self._game.progress(state, seat) or (0.0, ""))[0] for seat in seats]
        return [share - (fmean(shares) if len(seats) > 1 else 0) for share in shares]

    def _searched_values(self, seats: list[str]) -> Curves:
        firsts: dict[float, float] = {}  # the first seat's value
        for number, one in sorted(self.judgements.items()):
            sign = 1 if self.mover(number) == seats[0] else -1
            firsts.setdefault(number - 1, sign * one.best_value)
            firsts[number] = sign * one.played_value
        points = {seats[0]: list(firsts.items()), seats[1]: [(n, -value) for n, value in firsts.items()]}
        return Curves(_("Value with best play"), points)

    def _results_lost(self, judgement: Judgement) -> int:
        if not judgement.proven or len(self.record.seats) != 2:
            return 0
        best, played = ((value > 0) - (value < 0) for value in (judgement.best_value, judgement.played_value))
        return max(0, best - played)
