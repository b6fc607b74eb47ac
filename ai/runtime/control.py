"""How a running search is stopped, how it reports, and how many threads it takes."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from model.analysis import Limits


class Control:
    """Shared between a search and whoever started it. A stopped search returns the best it has."""

    def __init__(self, report: Callable[[Any], None] | None = None) -> None:
        self.flag = bytearray(1)  # kernels poll it through `numpy.frombuffer`
        self._report = report
        self._on_stop: list[Callable[[], None]] = []

    @property
    def stopped(self) -> bool:
        return bool(self.flag[0])

    @property
    def is_heard(self) -> bool:
        """Whether a report goes anywhere."""
        return self._report is not None

    def stop(self) -> None:
        self.flag[0] = 1
        for callback in list(self._on_stop):
            callback()

    def report(self, progress: Any) -> None:
        """Pass on an immutable value, from the search's thread: for a player, its Analysis so far."""
        if self._report:
            self._report(progress)

    @contextmanager
    def on_stop(self, callback: Callable[[], None]) -> Iterator[None]:
        """Within the block, a stop also runs `callback`, perhaps twice, on the thread that stops."""
        self._on_stop.append(callback)
        try:
            if self.stopped:
                callback()
            yield
        finally:
            self._on_stop.remove(callback)

    @contextmanager
    def within(self, seconds: float | None) -> Iterator["Control"]:
        """A control of its own for one search, stopped with this one or when the time is up."""
        inner = Control(self._report)
        timer = None if seconds is None else threading.Timer(max(0.0, seconds), inner.stop)
        with self.on_stop(inner.stop):
            if timer:
                timer.start()
            try:
                yield inner
            finally:
                if timer:
                    timer.cancel()
                    timer.join()


_MOST_DEFAULT_THREADS = 8


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def threads_for(limits: Limits, spare_cores: int = 0) -> int:
    """As many as were asked for; else one if the result must repeat; else one for each core not spared."""
    if limits.threads:
        return limits.threads
    if limits.nodes or limits.depth or limits.ahead or limits.seed is not None:
        return 1
    return max(1, min(_MOST_DEFAULT_THREADS, usable_cores() - spare_cores))
