"""The one driver of every table. The window, `host`, the terminal and the Arena only feed it and show it.

It makes every change to a record, and logs who made it. It starts no thread and knows no Qt.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from datetime import datetime
from enum import Enum, auto
from functools import partial
from random import Random
from typing import Protocol

from model.analysis import Analysis
from model.errors import InputError
from model.player import Player
from model.record import Act, AnyNode, AnyRecord
from model.seats import Seat, identified, person_key
from model.session import STAND_IN, Session, Turn


class Event(Enum):
    MOVED = auto()  # the record changed, by one move
    CHANGED = auto()  # in any other way
    PLACED = auto()  # the result changed. One of the first two follows
    NOTED = auto()  # help was logged, which no screen shows
    ANSWERED = auto()  # a computer's move is ready, and may be held back
    PACED = auto()  # only pausing or thinking changed


class OnFailure(Enum):
    """What becomes of a seat whose player gives no move."""

    PAUSE = auto()
    STAND_IN = auto()
    FORFEIT = auto()


class OnAnswer(Protocol):
    def __call__(self, analysis: Analysis, by: Player | None = None) -> None:
        """`by` is whoever searched in the place of the player that was asked."""


# Starts a search. It returns a way to cancel it, after which nothing is delivered.
Ask = Callable[[Turn, OnAnswer, Callable[[Exception], None]], Callable[[], object]]


class Driver:
    """A front that cannot wait gives it `ask`. One that can reads `session.turn`, and calls `make` or `fail`.

    Chance acts as soon as it is due, unless the table `follows` a game that is played elsewhere.
    """

    def __init__(
        self,
        record: AnyRecord,
        on_failure: OnFailure,
        ask: Ask | None = None,
        rng: Random | None = None,
        follows: bool = False,
    ) -> None:
        self.listeners: list[Callable[[Event], object]] = []
        self.on_trouble: Callable[[str, Exception], object] = lambda _seat, _error: None
        self.on_rename: Callable[[str, str], object] = lambda _person, _name: None
        self.begin: Callable[[AnyRecord], object] = self.sit  # is handed each rematch, and each copy
        self.remote: frozenset[str] = frozenset()  # the people who do not sit at the screen
        self.paused = False
        self.answer: tuple[Analysis, Player | None] | None = None
        self._on_failure, self._ask, self._rng, self._follows = on_failure, ask, rng or Random(), follows
        self._stop_asking: Callable[[], object] | None = None
        self._holds: set[Hashable] = set()
        self._rests: set[Hashable] = set()
        self._stepping = False
        self._take(record)

    # How the table stands, for the screen

    @property
    def mover(self) -> str | None:
        return self.session.mover

    @property
    def live(self) -> Session:
        """The game itself, wherever the screen is looking."""
        return Session(self.record.live)

    @property
    def elsewhere(self) -> set[str]:
        """The seats that the screen neither plays nor shows the cards of."""
        both = (*self.record.seats.items(), *self.record.waiting.items())
        return {name for name, seat in both if seat.person in self.remote}

    @property
    def present(self) -> set[str]:
        return set(self.record.people) - self.elsewhere

    @property
    def viewers(self) -> tuple[str, ...]:
        return self.session.viewers(self.present)

    @property
    def persons_turn(self) -> bool:
        """Whether someone at the screen may move."""
        return self.mover in self.present and self.can_play_here

    @property
    def computers_turn(self) -> bool:
        return self.mover not in (None, *self.record.people)

    @property
    def can_play_here(self) -> bool:
        """Playing on from a place that the game cannot go back to begins a copy, unless guests are in it."""
        if not (self.record.is_looking_back and self.elsewhere):
            return True
        return self.live.undoers(self.record.current, self.present) is not None

    @property
    def can_resume(self) -> bool:
        record = self.record
        return record.can_resume and not record.is_looking_back and not (record.is_final and self.elsewhere)

    @property
    def thinking(self) -> bool:
        return self._stop_asking is not None

    @property
    def is_resting(self) -> bool:
        """Whether the computers wait for the people."""
        return bool(self._rests) or self.record.is_looking_back or (self.paused and not self._stepping)

    # Moves

    def make(self, text: str, by: Player | None = None) -> AnyNode:
        """Make the mover's move where the screen is looking, or raise IllegalMoveError."""
        self._go_on_from_here()
        record = self.record
        node = record.play_step(text)
        node.by = str(by or STAND_IN) if by or node.mover in record.resigned else ""
        self._settle_chance()
        if record.resignations and record.is_conceded and not record.is_over:
            record.end_here()
        if self._ask or self.listeners:  # the Arena has neither, and no time to spare
            outcome = record.game.outcome
            placed = record.is_over or outcome(record.state) != outcome((node.parent or node).state)
            self._changed(Event.MOVED, placed)
        return node

    def play_person(self, text: str, by: Player | None = None) -> None:
        """It also ends a pause, since they expect a reply."""
        self.paused = False
        self._try(text, by)

    def play_elsewhere(self, text: str) -> None:
        self.record.look_at(self.record.head)
        self.play_person(text)

    def fail(self, error: Exception) -> None:
        """The mover's player gave no move."""
        turn = self.session.turn
        assert turn
        if self._on_failure is OnFailure.FORFEIT:
            self.resign(turn.seat)
        elif self._on_failure is OnFailure.STAND_IN and turn.player != STAND_IN and not turn.player.is_person:
            self.put(turn.seat, replace(self.record.seats[turn.seat], player=STAND_IN))
        else:
            self.set_paused(not turn.player.is_person)
        self.on_trouble(turn.seat, error)

    def let_chance_act(self) -> None:
        self.record.settle_chance(self._rng)

    def look_at(self, node: AnyNode | None) -> None:
        """The game stays where it is until someone plays on from there."""
        if node:
            self.record.look_at(node)
            self._settle_chance()
            self._changed()

    def undo(self) -> None:
        record = self.record
        if not self.can_resume:
            self.look_at(self.session.undo_target())
        elif record.is_final:
            self.begin(record.copy_to_here())
        else:
            record.resume()
            self._changed()

    def take_back(self, seat: str) -> bool:
        """The last move of someone who sits elsewhere, if that undoes nothing of another person's."""
        if target := self.live.take_back_target(seat):
            self.record.note(Act.UNDO, [seat])
            self.record.go_to(target)
            self._changed()
        return target is not None

    def note_help(self, seats: Iterable[str] = ()) -> None:
        """By default, against the mover if they are at the screen, or else against all who are."""
        self.record.note(Act.HINT, seats or self.present & {self.mover} or self.present)
        self._tell(Event.NOTED)

    # Seats, endings and the next game

    def sit(self, record: AnyRecord, paused: bool = False) -> None:
        self.paused = paused
        self._take(record)
        self._changed()

    def rematch(self) -> None:
        self.begin(self.record.rematch(self._rng))

    def change_seat(self, name: str, seat: Seat) -> None:
        """As typed at the screen. A new name is a new person, unless it mends a guest's or fills a blank."""
        record, old = self.record, self.record.sitting[name]
        is_new = person_key(seat.name) not in {"", *(person_key(each.name) for each in record.everyone)}
        is_blank = not old.name and name in record.live.still_playing()
        if is_new and seat.player.is_person and old.player.is_person and (is_blank or name in self.elsewhere):
            self.rename(old.person, seat.name)
        seat = identified({name: seat}, record.everyone, self.remote)[name]
        if seat.person in self.remote:
            self.live.check_hands(name, seat.person)
        self.put(name, seat)

    def put(self, name: str, seat: Seat) -> None:
        """Seat someone whose identity is known."""
        self.record.change_seat(name, seat, saw_cards=self.live.has_secrets([name]))
        self._changed()

    def rename(self, person: str, name: str) -> None:
        self.record.rename(person, name)
        self.on_rename(person, name)
        self._changed()

    def refresh(self) -> None:
        """Names, or `remote`, were changed from outside."""
        self._changed()

    def resign(self, seat: str) -> None:
        self._end(partial(self.record.resign, seat))

    def end_here(self) -> None:
        self._end(self.record.end_here)

    # The computers' pace

    def set_paused(self, paused: bool) -> None:
        if not paused and self.computers_turn:
            self._go_on_from_here()
        self.paused = paused
        self._ask_again()

    def step(self) -> None:
        """Let one computer move, then pause."""
        self._go_on_from_here()
        self.paused = self._stepping = True
        self._advance()

    def rest(self, reason: Hashable, resting: bool) -> None:
        """No computer is asked while any reason holds."""
        if resting != (reason in self._rests):
            self._rests ^= {reason}
            self._ask_again()

    def hold(self, reason: Hashable) -> None:
        """Keep a computer's move back, though not its thinking, until `release`."""
        self._holds.add(reason)

    def release(self, reason: Hashable) -> None:
        self._holds.discard(reason)
        self._play_answer()

    def _take(self, record: AnyRecord) -> None:
        self.record, self.session = record, Session(record, self._follows)
        unknown = {name: seat for name, seat in record.seats.items() if seat.is_unknown_person}
        record.seats |= identified(unknown, record.everyone)
        self._settle_chance()

    def _settle_chance(self) -> None:
        game, state = self.record.game, self.record.state
        if game.is_chance(state) and not (self._follows and game.chances(state)):
            self.let_chance_act()

    def _go_on_from_here(self) -> None:
        record = self.record
        if not record.is_looking_back:
            return
        if (undoers := self.live.undoers(record.current, self.present)) is not None:
            record.note(Act.UNDO, undoers or self.present)
            record.go_to(record.current)
        elif not self.elsewhere:
            self.begin(record.copy_to_here())
        else:
            record.look_at(record.head)
        self._changed()

    def _end(self, end: Callable[[], None]) -> None:
        self.record.look_at(self.record.head)
        end()
        self.paused = False
        self._changed(placed=True)

    def _try(self, text: str, by: Player | None) -> None:
        try:
            self.make(text, by)
        except InputError as error:  # a fault in a plug-in's rules, or a game that has grown too long
            self.fail(error)

    def _changed(self, event: Event = Event.CHANGED, placed: bool = False) -> None:
        self._cancel()
        if self.record.id and (placed or event is Event.MOVED):
            self.record.date = datetime.now().astimezone()
        if placed:
            self._tell(Event.PLACED)
        self._tell(event)
        self._advance()

    def _ask_again(self) -> None:
        self._cancel()
        self._advance()

    def _cancel(self) -> None:
        if self._stop_asking:
            self._stop_asking()
        self._stop_asking = self.answer = None
        self._stepping = False

    def _advance(self) -> None:
        is_waiting = self.is_resting or self.thinking or self.answer
        if self._ask and self.computers_turn and not is_waiting and (turn := self.session.turn):
            self._stop_asking = self._ask(turn, self._answered, self.fail)
        self._tell(Event.PACED)

    def _answered(self, analysis: Analysis, by: Player | None = None) -> None:
        self._stop_asking, self.answer = None, (analysis, by)
        self._tell(Event.ANSWERED)
        self._play_answer()

    def _play_answer(self) -> None:
        if self.answer and not self._holds:
            self._try(self.answer[0].move, self.answer[1])

    def _tell(self, event: Event) -> None:
        for listener in self.listeners:
            listener(event)
