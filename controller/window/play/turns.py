"""The window's front on the session: where a click, or a computer's answer, becomes a move."""

from collections.abc import Hashable
from datetime import datetime
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from ai.runtime.bots import ForfeitError
from controller.window.background.jobs import Job
from controller.window.background.searcher import Searcher
from model.analysis import Analysis, Limits
from model.errors import InputError
from model.people.results import person_key
from model.record import AnyNode, AnyRecord, Apart
from model.seats import Seat
from model.session import Session, Turn

_SEARCHES_KEPT = 60


class PlayedSearch(NamedTuple):
    turn: Turn
    analysis: Analysis


class Turns(QObject):
    """Owns every change to the record. It knows no widget."""

    changed = Signal(bool)  # the record changed; true if by one move played just now
    placed = Signal()  # a place was won just now, a seat resigned, or play was ended
    status_changed = Signal()  # only pausing or thinking did
    thought = Signal(str, object)  # a seat, and its Analysis so far
    failed = Signal(str, str)  # a seat, and why it could not move
    forfeited = Signal(str, str)  # a bot's seat, and why

    def __init__(self, searcher: Searcher, record: AnyRecord) -> None:
        super().__init__(searcher)
        self.session = Session(record)
        self.elsewhere: set[str] = set()  # the seats of people who do not sit at this screen
        self.paused = False
        self._searcher = searcher
        self._job: Job | None = None
        self._answer: Analysis | None = None
        self._holds: set[Hashable] = set()
        self._searches: dict[AnyNode, PlayedSearch] = {}  # by the move that each chose, the latest last
        self._stepping = False
        self.watched = True

    @property
    def record(self) -> AnyRecord:
        return self.session.record

    @property
    def mover(self) -> str | None:
        return self.session.mover

    @property
    def present(self) -> set[str]:
        """The seats of the people at this screen."""
        return set(self.session.people) - self.elsewhere

    @property
    def persons_turn(self) -> bool:
        """Whether someone at this screen is to move."""
        return self.mover in self.present

    @property
    def computers_turn(self) -> bool:
        return self.mover not in (None, *self.session.people)

    @property
    def viewers(self) -> tuple[str, ...]:
        return self.session.viewers(self.present, self.elsewhere)

    @property
    def thinking(self) -> bool:
        return self._job is not None

    @property
    def would_resign(self) -> str | None:
        """The person to move, or else the only one at this screen who is still playing."""
        playing = self.present.intersection(self.record.still_playing())
        return self.mover if self.mover in playing else playing.pop() if len(playing) == 1 else None

    def last_search(self) -> PlayedSearch | None:
        """The search behind the latest computer's move on the way here, within the last round."""
        moves = [node for node in self.record.current.path() if node.mover][-len(self.record.seats) :]
        return next((self._searches[node] for node in reversed(moves) if node in self._searches), None)

    def sit(self, record: AnyRecord, paused: bool = False) -> None:
        self.session, self.paused = Session(record), paused
        self._searches = {}
        self._changed()

    def refresh(self) -> None:
        """The seats were changed in the record itself."""
        self._changed()

    def play(self, move: Any) -> None:
        """A person's move. It also ends a pause, since they expect a reply."""
        if self.persons_turn:
            self.paused = False
            self._make(self.record.game.format_move(self.record.state, move))

    def play_elsewhere(self, text: str) -> None:
        """The move of a person who does not sit at this screen."""
        self.paused = False
        self._make(text)

    def go_to(self, node: AnyNode | None) -> None:
        """Look at another place. If a computer's move is already recorded there, it waits to be asked."""
        if node:
            self.session.go_to(node)
            if self.computers_turn and self.record.current.children:
                self.paused = True
            self._changed()

    def undo(self) -> None:
        if self.record.can_resume:
            self.record.resume()
            self._changed()
        else:
            self.go_to(self.session.undo_target())

    def resign(self, seat: str) -> None:
        self.record.resign(seat)
        self._ended()

    def end_here(self) -> None:
        self.record.end_here()
        self._ended()

    def note_help(self) -> None:
        self.record.apart.add(Apart.HINT)

    def change_seat(self, name: str, seat: Seat) -> None:
        record = self.record
        if self.mover and any(mover == name for mover, _move in record.history):
            old = record.seats[name]
            if old.player != seat.player or (old.name and person_key(old.name) != person_key(seat.name)):
                record.apart.add(Apart.SEATS)
        self.session.change_seat(name, seat)
        self._changed()

    def set_paused(self, paused: bool) -> None:
        self.paused = paused
        self._restart()

    def step(self) -> None:
        """Let one computer move, then pause."""
        self.paused = self._stepping = True
        self._advance()

    def move_now(self) -> None:
        if self._job:
            self._job.stop()

    def set_watched(self, watched: bool) -> None:
        """Computers rest while another page is shown."""
        if watched != self.watched:
            self.watched = watched
            self._restart()

    def hold(self, reason: Hashable) -> None:
        """Keep a computer's move back, though not its thinking, until `release`."""
        self._holds.add(reason)

    def release(self, reason: Hashable) -> None:
        self._holds.discard(reason)
        self._play_answer()

    def _make(self, text: str, search: PlayedSearch | None = None) -> None:
        record = self.record
        is_second_try, places = bool(record.current.children), record.outcome.places
        try:
            node = self.session.play(text)
        except InputError as error:
            self._fail(error)
            return
        record.date = datetime.now().astimezone()
        if is_second_try:
            record.apart.add(Apart.UNDO)
        self._searches.pop(node, None)
        if search:
            self._searches = dict([*self._searches.items(), (node, search)][-_SEARCHES_KEPT:])
        if record.outcome.places != places or record.is_over:
            self.placed.emit()
        self._changed(by_move=True)

    def _ended(self) -> None:
        self.record.date, self.paused = datetime.now().astimezone(), False
        self.placed.emit()
        self._changed()

    def _changed(self, by_move: bool = False) -> None:
        self._cancel()
        self.changed.emit(by_move)
        self._advance()

    def _restart(self) -> None:
        self._cancel()
        self._advance()

    def _cancel(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = self._answer = None
        self._stepping = False

    def _advance(self) -> None:
        turn = self.session.turn
        wanted = self.watched and (self._stepping or not self.paused)
        if turn and self.computers_turn and wanted and not self._job and not self._answer:
            self._job = self._searcher.search(
                self.record.game,
                turn.view,
                turn.player,
                Limits(),
                on_done=self._answered,
                on_progress=lambda analysis: self.thought.emit(turn.seat, analysis),
                on_error=self._fail,
                history=self.record.history,
            )
        self.status_changed.emit()

    def _answered(self, analysis: Analysis) -> None:
        self._job, self._answer = None, analysis
        self.thought.emit(self.mover, analysis)
        self.status_changed.emit()
        self._play_answer()

    def _play_answer(self) -> None:
        if self._answer and not self._holds and (turn := self.session.turn):
            self._make(self._answer.move, PlayedSearch(turn, self._answer))

    def _fail(self, error: Exception) -> None:
        self.set_paused(True)
        (self.forfeited if isinstance(error, ForfeitError) else self.failed).emit(
            self.mover or "", str(error)
        )
