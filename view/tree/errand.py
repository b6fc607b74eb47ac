"""Keeps the editor live while it reads or writes a large tree."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from model.errors import InputError

T = TypeVar("T")

_POLL_MS = 30


class Errand(QObject):
    """One piece of work at a time; a new one displaces the last. The worker never touches Qt."""

    running_changed = Signal(bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting: Callable[[], Any] | None = None
        self._under_way: Future[Any] | None = None
        self._then: Callable[[Any], None] | None = None
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._advance)

    @property
    def running(self) -> bool:
        return self._then is not None

    def run(self, work: Callable[[], T], then: Callable[[T | InputError], None], at_once: bool) -> None:
        self._waiting = None if at_once else work
        self._await(None if at_once else then)
        if at_once:
            then(_attempt(work))

    def _await(self, then: Callable[[Any], None] | None) -> None:
        self._then = then
        self._poll.start() if then else self._poll.stop()
        self.running_changed.emit(self.running)

    def _advance(self) -> None:
        if self._under_way and not self._under_way.done():
            return
        if self._waiting:
            worker = ThreadPoolExecutor(1, "tree")
            self._under_way, self._waiting = worker.submit(_attempt, self._waiting), None
            worker.shutdown(wait=False)
        elif self._under_way and (then := self._then):
            self._await(None)
            then(self._under_way.result())


def _attempt(work: Callable[[], T]) -> T | InputError:
    try:
        return work()
    except InputError as error:
        return error
