"""The window's front on the driver: its events as signals, and its searches as jobs."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QElapsedTimer, QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from controller.window.background.jobs import Job
from controller.window.background.searcher import Searcher
from model.analysis import Limits
from model.driver import Driver, Event, OnAnswer, OnFailure
from model.people.results import counts_for_a_rating
from model.player import GREEDY, Player
from model.record import AnyNode, AnyRecord
from model.session import Turn
from view.play.banner import HURRY_SECONDS

_LOADING_MS = 8000  # how long a rated game waits for the kernels, since a stand-in would cost its rating


class Turns(Driver, QObject):
    changed = Signal(bool)  # true if by one move played just now
    placed = Signal()
    noted = Signal()
    status_changed = Signal()
    thought = Signal(str, object)  # a seat, and its Analysis so far
    failed = Signal(str, object)  # a seat, and the error that kept it from moving

    def __init__(self, searcher: Searcher, record: AnyRecord) -> None:
        QObject.__init__(self, searcher)
        Driver.__init__(self, record, OnFailure.PAUSE, self._search)
        self.listeners.append(self._signal)
        self.on_trouble = self.failed.emit
        self.watched = True
        self._searcher = searcher
        self._job = Job()
        self._loading = QTimer(self, singleShot=True, interval=_LOADING_MS)
        for signal in (self._loading.timeout, searcher.became_ready):
            signal.connect(self._stop_waiting)

    @property
    def would_resign(self) -> str | None:
        """The person to move, or else the only one at this screen who is still playing."""
        playing = self.present.intersection(self.record.live.still_playing())
        return self.mover if self.mover in playing else playing.pop() if len(playing) == 1 else None

    def sit(self, record: AnyRecord, paused: bool = False) -> None:
        stand_ins = (self._searcher.stand_in(record.game, seat.player) for seat in record.seats.values())
        if any(stand_ins) and counts_for_a_rating(record):
            self._loading.start()
            self.rest(self._loading, True)
        super().sit(record, paused)

    def play(self, move: Any, by: Player | None = None) -> None:
        """The move of the person at the screen."""
        if self.persons_turn:
            self.play_person(self.record.game.format_move(self.record.state, move), by)

    def move_now(self) -> None:
        self._job.stop()

    def set_watched(self, watched: bool) -> None:
        """Computers rest while another page is shown."""
        self.watched = watched
        self.rest("unwatched", not watched)

    def _stop_waiting(self) -> None:
        self.rest(self._loading, False)

    def _search(self, turn: Turn, done: OnAnswer, fail: Callable[[Exception], None]) -> Callable[[], object]:
        game, history = self.record.game, self.record.history
        answer = partial(done, by=self._searcher.stand_in(game, turn.player))
        progress = partial(self.thought.emit, turn.seat)
        self._job = self._searcher.search(
            game, turn.view, turn.player, Limits(), answer, progress, fail, history
        )
        return self._job.cancel

    def _signal(self, event: Event) -> None:
        if event in (Event.MOVED, Event.CHANGED):
            self.changed.emit(event is Event.MOVED)
            return
        if event is Event.ANSWERED and self.answer:
            self.thought.emit(self.mover, self.answer[0])
        {Event.PLACED: self.placed, Event.NOTED: self.noted}.get(event, self.status_changed).emit()


_TICK_MS = 100


class TurnTimer(QObject):
    """It rests before the first move, in a pause, behind a dialog or a page, and when looking back."""

    ticked = Signal(object)  # the seconds left and those allowed, or None
    nearly_out = Signal()
    ran_out = Signal(str)  # a seat, after its move was made

    def __init__(self, turns: Turns) -> None:
        super().__init__(turns)
        self.seconds = self.left = 0.0  # 0 for no limit
        self._turns = turns
        self._node: AnyNode | None = None
        self._clock, self._timer = QElapsedTimer(), QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self._tick)
        turns.status_changed.connect(self._follow)

    def allow(self, seconds: float) -> None:
        self.seconds = self.left = seconds
        self._turns.status_changed.emit()

    def _follow(self) -> None:
        turns, node = self._turns, self._turns.record.current
        if node is not self._node:
            self._node, self.left = node, self.seconds
        applies = (
            self.seconds
            and turns.persons_turn
            and turns.record.has_moves
            and not turns.record.is_looking_back
        )
        if applies and turns.watched and not turns.paused:
            self._clock.start()
            self._timer.start()
        else:
            self._timer.stop()
        self.ticked.emit((self.left, self.seconds) if applies else None)

    def _tick(self) -> None:
        passed = min(self._clock.restart() / 1000, 1.0)  # more than that, and the computer was asleep
        if QApplication.activeModalWidget() or QApplication.activePopupWidget():
            return
        before, self.left = self.left, max(0.0, self.left - passed)
        self.ticked.emit((self.left, self.seconds))
        if self.left <= HURRY_SECONDS < before:
            self.nearly_out.emit()
        if not self.left and (turn := self._turns.session.turn):
            game = self._turns.record.game
            self._turns.play(max(game.moves(turn.view), key=lambda move: game.gain(turn.view, move)), GREEDY)
            self.ran_out.emit(turn.seat)
