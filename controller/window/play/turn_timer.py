"""An optional limit on a person's turn. When it runs out, the obvious move is made for them."""

from PySide6.QtCore import QElapsedTimer, QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from controller.window.play.turns import Turns
from model.record import AnyNode
from view.play.banner import HURRY_SECONDS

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
        applies = self.seconds and turns.persons_turn and turns.record.has_moves and not node.children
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
            self._turns.play(max(game.moves(turn.view), key=lambda move: game.gain(turn.view, move)))
            self.ran_out.emit(turn.seat)
