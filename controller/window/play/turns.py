"""The window's front on the session: where a click, or a computer's answer, becomes a move."""

from typing import Any

from PySide6.QtCore import QObject, Signal

from ai.runtime.bots import ForfeitError
from controller.window.background.jobs import Job
from controller.window.background.searcher import Searcher
from model.analysis import Analysis, Limits
from model.errors import InputError
from model.record import AnyNode, AnyRecord
from model.seats import Seat
from model.session import Session


class Turns(QObject):
    """Owns every change to the record. It knows no widget."""

    changed = Signal(bool)  # the record changed; true if by one move played just now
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
        self._holds: set[str] = set()
        self._stepping = False
        self._watched = True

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
        return self.session.viewers(self.present)

    @property
    def thinking(self) -> bool:
        return self._job is not None

    def sit(self, record: AnyRecord, paused: bool = False) -> None:
        self.session, self.paused = Session(record), paused
        self._changed()

    def play(self, move: Any) -> None:
        """A person's move. It also ends a pause, since they expect a reply."""
        if self.persons_turn:
            self.paused = False
            self._make(self.record.game.format_move(self.record.state, move))

    def go_to(self, node: AnyNode | None) -> None:
        """Look at another place. If a computer's move is already recorded there, it waits to be asked."""
        if node:
            self.session.go_to(node)
            if self.computers_turn and self.record.current.children:
                self.paused = True
            self._changed()

    def change_seat(self, name: str, seat: Seat) -> None:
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
            self.session.play(text)
        except InputError as error:
            self._fail(error)
        else:
            self._changed(by_move=True)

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
        wanted = self._watched and (self._stepping or not self.paused)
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
        if self._answer and not self._holds:
            self._make(self._answer.move)

    def _fail(self, error: Exception) -> None:
        self.set_paused(True)
        (self.forfeited if isinstance(error, ForfeitError) else self.failed).emit(
            self.mover or "", str(error)
        )
