"""A puzzle, the turns that solve it, and the tally of those solved."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from enum import Enum, IntEnum
from typing import Any, NamedTuple

from model.files.field import Field
from model.game import AnyGame
from model.language import _, ngettext
from model.record import Record
from model.seats import Seat


class Difficulty(IntEnum):
    EASY = 0
    MEDIUM = 1
    HARD = 2

    @property
    def title(self) -> str:
        return (_("Easy"), _("Medium"), _("Hard"))[self]


class Answer(NamedTuple):
    """What follows a right move."""

    praise: str
    reply: str = ""  # the opponent's
    then: "PuzzleTurn | None" = None  # None once the puzzle is solved


class PuzzleTurn(NamedTuple):
    """One turn of the solver's. Every move that is not among the `answers` is wrong."""

    answers: Mapping[str, Answer]
    objection: str = ""
    objections: Mapping[str, str] = {}  # for the wrong moves that have one of their own


@dataclass(frozen=True)
class Puzzle:
    game: AnyGame
    start: Hashable
    task: str
    first_turn: PuzzleTurn
    detail: str = ""
    par: int = 0  # if set, no move is wrong, and `first_turn` begins a way to the end in so many
    shows_moves: bool = True  # whether the board may point out where a piece can go
    seats: Mapping[str, Seat] = field(default_factory=dict)
    mistake: str = ""  # the move that was played here in a game


class Result(Enum):
    WRONG = "wrong"
    ALLOWED = "allowed"  # against par, where no move is judged
    RIGHT = "right"
    SOLVED = "solved"
    OVER_PAR = "over par"


class Feedback(NamedTuple):
    result: Result
    text: str


class Attempt:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.record = Record(puzzle.game, puzzle.start, puzzle.seats)
        self.seat = puzzle.game.to_move(puzzle.start)
        self._turns: list[PuzzleTurn | None] = [puzzle.first_turn]  # one more than the moves played
        self._reply = ""

    @property
    def moves_played(self) -> int:
        return len(self._turns) - 1

    @property
    def answer(self) -> str | None:
        """A right move here; none once a game against par has left the way that is known."""
        turn = self._turns[-1]
        return next(iter(turn.answers)) if turn else None

    def play(self, move: Hashable) -> Feedback:
        """Make a legal move. A wrong one stays on the board until it is taken back."""
        turn, text = self._turns[-1], self.record.play(move).text
        answer = turn.answers.get(text) if turn else None
        self._turns.append(answer.then if answer else None)
        if self.puzzle.par:
            return self._against_par()
        assert turn
        if not answer:
            return Feedback(Result.WRONG, turn.objections.get(text, turn.objection))
        self._reply = answer.reply
        return Feedback(Result.RIGHT if answer.then else Result.SOLVED, answer.praise)

    def play_reply(self) -> bool:
        """Let the opponent answer a right move. False if it has nothing to play."""
        reply, self._reply = self._reply, ""
        if reply:
            self.record.play_text(reply)
        return bool(reply)

    def take_back(self) -> None:
        """The solver's last move, and any reply to it."""
        own = [node for node in self.record.current.path() if node.mover == self.seat]
        self.record.go_to(own[-1].parent or self.record.root)
        self._turns.pop()
        self._reply = ""

    def score(self) -> str:
        words = ngettext(
            "{count} move so far. Par is {par}.", "{count} moves so far. Par is {par}.", self.moves_played
        )
        return words.format(count=self.moves_played, par=self.puzzle.par)

    def _against_par(self) -> Feedback:
        game, state, over = self.puzzle.game, self.record.state, self.moves_played - self.puzzle.par
        if not game.is_over(state):
            return Feedback(Result.ALLOWED, self.score())
        if reason := game.outcome(state).reason:
            return Feedback(Result.OVER_PAR, reason)
        if over > 0:
            words = _("Home in {count}: {difference} over par.")
        else:
            words = (
                _("Home in {count}: {difference} under par!") if over else _("Home in {count}: that is par!")
            )
        text = words.format(count=self.moves_played, difference=abs(over))
        return Feedback(Result.OVER_PAR if over > 0 else Result.SOLVED, text)


_MOST = 10**9


@dataclass(frozen=True)
class Tally:
    solved: Mapping[str, int] = field(default_factory=dict)  # by kind
    last_daily: date | None = None
    days_running: int = 0  # up to `last_daily`

    def with_solved(self, kind: str) -> "Tally":
        return replace(self, solved={**self.solved, kind: self.solved.get(kind, 0) + 1})

    def with_daily(self, day: date) -> "Tally":
        if self.last_daily == day:
            return self
        return replace(self, last_daily=day, days_running=self.streak(day) + 1)

    def streak(self, today: date) -> int:
        """It stands until a whole day has been missed."""
        return self.days_running if self.last_daily in (today, today - timedelta(1)) else 0

    def describe(self, kind: str) -> str:
        return _("{count} solved").format(count=self.solved[kind]) if self.solved.get(kind) else ""

    def describe_daily(self, today: date) -> str:
        if (days := self.streak(today)) > 1:
            return _("{days} days running").format(days=days)
        return _("Solved") if self.last_daily == today else ""


def read_tally(document: Field) -> Tally:
    solved = {kind.text(): count.integer(0, _MOST) for kind, count in document.peek("solved").entries()}
    day, running = document.peek("last_daily"), document.peek("days_running")
    try:
        last_daily = date.fromisoformat(day.text()) if day else None
    except ValueError:
        raise day.error(_("Give a date such as 2026-12-31.")) from None
    return Tally(solved, last_daily, running.integer(0, _MOST) if running else 0)


def write_tally(tally: Tally) -> dict[str, Any]:
    daily = (
        {"last_daily": str(tally.last_daily), "days_running": tally.days_running} if tally.last_daily else {}
    )
    return {"solved": dict(tally.solved), **daily}
