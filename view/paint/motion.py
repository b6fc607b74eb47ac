"""The clock behind an animation."""

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from view.paint.theme import look

_FRAME_MS = 10  # under a display's 16 ms, so that a late tick still makes its frame


class Motion(QObject):
    """Runs `progress` from 0 to 1. With reduced motion it never runs, and `progress` stays 1."""

    advanced = Signal()
    finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.progress = 1.0
        self._milliseconds = 0.0
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer, interval=_FRAME_MS)
        self._timer.timeout.connect(self._tick)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    @property
    def seconds(self) -> float:
        """How long the last animation takes in all."""
        return self._milliseconds / 1000

    def start(self, seconds: float) -> None:
        self.stop()
        self._milliseconds = 0.0 if look.reduced_motion else 1000 * seconds * look.tempo
        if self._milliseconds > 0:
            self.progress = 0.0
            self._clock.start()
            self._timer.start()

    def stop(self) -> None:
        """Jump to the end, without a signal."""
        self._timer.stop()
        self.progress = 1.0

    def _tick(self) -> None:
        self.progress = min(1.0, self._clock.elapsed() / self._milliseconds)
        if self.progress == 1.0:
            self._timer.stop()
        self.advanced.emit()
        if not self.running:
            self.finished.emit()
