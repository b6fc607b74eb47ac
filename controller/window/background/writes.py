"""Writes that must not be lost: one that fails is tried again, in a while and at the end."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from PySide6.QtCore import QObject, QTimer, Signal

from controller.window.background.jobs import Jobs

_FIRST_RETRY_MS, _LONGEST_RETRY_MS = 2000, 60_000


@dataclass(eq=False)
class _Write:
    work: Callable[[], object]
    complaint: str
    on_tried: Callable[[bool], object]


class Writes(QObject):
    failed = Signal(str)  # once for each key, until it has been written again

    def __init__(self, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._jobs = jobs
        self._latest: dict[Hashable, _Write] = {}  # until it succeeds
        self._failing: set[Hashable] = set()
        self._timer = QTimer(self, singleShot=True, interval=_FIRST_RETRY_MS)
        self._timer.timeout.connect(self._retry_less_often)

    def write(
        self,
        key: Hashable,
        work: Callable[[], object],
        complaint: str = "{cause}",
        on_tried: Callable[[bool], object] = lambda _written: None,
    ) -> None:
        """Do `work` on the file thread. It takes the place of any earlier write under the same key."""
        self._latest[key] = _Write(work, complaint, on_tried)
        self._submit(key)

    def forget(self, key: Hashable) -> None:
        self._latest.pop(key, None)
        self._failing.discard(key)

    def retry(self) -> None:
        for key in self._failing:
            self._submit(key)

    def close(self) -> None:
        """The last try, which `Jobs.close` waits for. A write whose failure is not yet known gets one too."""
        self._timer.stop()
        for key in self._latest:
            self._submit(key)

    def _retry_less_often(self) -> None:
        self._timer.setInterval(min(2 * self._timer.interval(), _LONGEST_RETRY_MS))
        self.retry()

    def _submit(self, key: Hashable) -> None:
        write = self._latest[key]
        self._jobs.with_files(
            write.work, lambda _nothing: self._tried(key, write), lambda error: self._tried(key, write, error)
        )

    def _tried(self, key: Hashable, write: _Write, error: Exception | None = None) -> None:
        if self._latest.get(key) is write and not error:
            self.forget(key)
        elif self._latest.get(key) is write:
            if not self._timer.isActive():
                self._timer.start(self._timer.interval() if self._failing else _FIRST_RETRY_MS)
            if key not in self._failing:
                self._failing.add(key)
                self.failed.emit(write.complaint.format(cause=error))
        write.on_tried(error is None)
