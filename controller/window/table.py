"""The flow of turns: who moves next, and when a computer may."""

from random import Random
from typing import Any

from PySide6.QtCore import QObject, Signal

from ai.bots import ForfeitError
from controller.window.jobs import Job
from controller.window.searcher import Searcher
from model.analysis import Analysis
from model.errors import InputError
from model.record import AnyNode, AnyRecord
from model.seats import Seat


class Table(QObject):
    """Owns every change to the record. It knows no widget."""

    changed = Signal(bool)  # the record changed; true if by one move played just now
    status_changed = Signal()  # only pausing or thinking did
    thought = Signal(str, object)  # a seat, and its Analysis so far
    failed = Signal(str, str)  # a seat, and why it could not move
    forfeited = Signal(str, str)  # a bot's seat, and why

    def __init__(self, searcher: Searcher, record: AnyRecord) -> None:
        super().__init__(searcher)
        self.record = record
        self.paused = False
        self._searcher = searcher
        self._rng = Random()
        self._job: Job | None = None
        self._answer: Analysis | None = None
        self._holds: set[str] = set()
        self._stepping = False
        self._watched = True

    @property
    def mover(self) -> str | None:
        game, state = self.record.game, self.record.state
        return None if game.is_over(state) else game.to_move(state)

    @property
    def persons_turn(self) -> bool:
        return self.mover is not None and self.record.seats[self.mover].is_human

    @property
    def computers_turn(self) -> bool:
        return self.mover is not None and not self.persons_turn

    @property
    def eyes(self) -> str | None:
        """Whose view is on screen: the person to move, or else the last who did. None shows everything."""
        record = self.record
        recent = (self.mover, *(node.mover for node in reversed(record.current.path())), *record.seats)
        return (
            next((seat for seat in recent if seat and record.seats[seat].is_human), None)
            if self.mover
            else None
        )

    @property
    def thinking(self) -> bool:
        return self._job is not None

    def sit(self, record: AnyRecord, paused: bool = False) -> None:
        self.record, self.paused = record, paused
        self._changed()

    def play(self, move: Any) -> None:
        """A person's move. It also ends a pause, since they expect a reply."""
        if self.persons_turn:
            self.paused = False
            self._make(self.record.game.format_move(self.record.state, move))

    def go_to(self, node: AnyNode | None) -> None:
        """Look at another place. If a computer's move is already recorded there, it waits to be asked."""
        if node:
            self.record.go_to(node)
            self.record.settle_chance(self._rng)
            if self.computers_turn and self.record.current.children:
                self.paused = True
            self._changed()

    def change_seat(self, name: str, seat: Seat) -> None:
        self.record.seats[name] = seat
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
        if watched != self._watched:
            self._watched = watched
            self._restart()

    def hold(self, reason: str) -> None:
        """Keep a computer's move back, though not its thinking, until `release`."""
        self._holds.add(reason)

    def release(self, reason: str) -> None:
        self._holds.discard(reason)
        self._play_answer()

    def _make(self, text: str) -> None:
        try:
            self.record.play_text(text)
        except InputError as error:
            self._fail(error)
        else:
            self._changed(by_move=True)

    def _changed(self, by_move: bool = False) -> None:
        self._cancel()
        self.record.settle_chance(self._rng)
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
        name, record = self.mover, self.record
        wanted = self._watched and (self._stepping or not self.paused)
        if name and self.computers_turn and wanted and not self._job and not self._answer:
            seat = record.seats[name]
            self._job = self._searcher.search(
                record.game,
                record.game.view(record.state, name),
                seat.player,
                seat.limits,
                on_done=self._answered,
                on_progress=lambda analysis: self.thought.emit(name, analysis),
                on_error=self._fail,
            )
        self.status_changed.emit()

    def _answered(self, analysis: Analysis) -> None:
        self._job, self._answer = None, analysis
        self.thought.emit(self.mover, analysis)
        self.status_changed.emit()
        self._play_answer()

    def _play_answer(self) -> None:
        if self._answer and not self._holds:
            self._make(self._answer.move)

    def _fail(self, error: Exception) -> None:
        self.set_paused(True)
        (self.forfeited if isinstance(error, ForfeitError) else self.failed).emit(
            self.mover or "", str(error)
        )
