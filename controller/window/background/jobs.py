"""Work on other threads, with answers delivered on the GUI thread and stale ones dropped."""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from ai.runtime.child import Child, ChildError
from ai.runtime.control import Control
from model.errors import InputError

T = TypeVar("T")
Listener = Callable[[Any], object]

_SPARE_CHILDREN = 1
_GRACE_SECONDS = 1.0  # a cancelled child that has not answered by then is killed


@dataclass(eq=False)
class Job:
    """One that no `Jobs` has started stands for no work, and may be stopped or cancelled all the same."""

    active: bool = False  # until its answer is delivered or it is cancelled
    control: Control = field(default_factory=Control)
    discard: Control = field(default_factory=Control)  # stopped once nobody wants the answer

    def stop(self) -> None:
        """Finish early: the answer so far is still delivered."""
        self.control.stop()

    def cancel(self) -> None:
        """Stop, and deliver nothing more."""
        self.active = False
        self.discard.stop()
        self.control.stop()


class Jobs(QObject):
    """Every error goes to the job's `on_error`. An InputError with no listener goes to `refused`,
    and an unexpected one always goes to `crashed` as well.
    """

    refused = Signal(str)
    crashed = Signal(object)
    _posted = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._threads: dict[Job, threading.Thread] = {}
        self._files = ThreadPoolExecutor(1, "files")
        self._children: set[Child] = set()
        self._spare: list[Child] = []
        self._lock = threading.Lock()
        self._closed = False
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return any(thread.is_alive() for thread in self._threads.values())

    def call_soon(self, call: Callable[[], object]) -> None:
        """From any thread: make the call on the GUI thread, unless the window has closed by then."""
        if not self._closed:
            self._posted.emit(call)

    def start(
        self,
        work: Callable[[Control], T],
        on_done: Callable[[T], object] | None = None,
        on_progress: Listener | None = None,
        on_error: Callable[[Exception], object] | None = None,
    ) -> Job:
        """Run `work` on a thread of its own. It should release the GIL, or be brief."""
        job = Job(active=True)
        if on_progress:
            job.control = Control(lambda news: self.call_soon(lambda: job.active and on_progress(news)))
        if not self._closed:
            run = partial(self._run, job, partial(work, job.control), on_done, on_error)
            self._threads = {other: thread for other, thread in self._threads.items() if thread.is_alive()}
            self._threads[job] = threading.Thread(target=run, name="job", daemon=True)
            self._threads[job].start()
        return job

    def start_in_child(
        self,
        function: Callable[..., T],
        arguments: tuple[Any, ...],
        on_done: Callable[[T], object] | None = None,
        on_progress: Listener | None = None,
        on_error: Callable[[Exception], object] | None = None,
    ) -> Job:
        """Run a module's `function(*arguments, control)` in a child process, where it may hold the GIL."""
        discard = Control()
        job = self.start(
            partial(self._call_child, function, arguments, discard), on_done, on_progress, on_error
        )
        job.discard = discard
        return job

    def with_files(
        self,
        work: Callable[[], T],
        on_done: Callable[[T], object] | None = None,
        on_error: Callable[[Exception], object] | None = None,
    ) -> Job:
        """Read or write files. These jobs run one at a time, in order, and closing waits for them."""
        job = Job(active=True)
        if not self._closed:
            self._files.submit(self._run, job, work, on_done, on_error)
        return job

    def close(self, patience: float) -> None:
        """Cancel everything, finish the writing, and wait up to `patience` seconds for the threads."""
        for job in self._threads:
            job.cancel()
        with self._lock:
            self._closed = True
            for child in self._children:
                child.kill()
        self._files.shutdown()
        deadline = time.monotonic() + patience
        for thread in self._threads.values():
            thread.join(max(0.0, deadline - time.monotonic()))
        while self._spare:
            self._spare.pop().close()

    def _call(self, call: Callable[[], object]) -> None:
        if not self._closed:
            call()

    def _run(
        self, job: Job, work: Callable[[], T], on_done: Listener | None, on_error: Listener | None
    ) -> None:
        try:
            self.call_soon(partial(self._deliver, job, on_done, work()))
        except Exception as error:
            self.call_soon(partial(self._deliver, job, partial(self._fail, on_error), error))

    def _deliver(self, job: Job, listener: Listener | None, answer: object) -> None:
        is_wanted, job.active = job.active, False
        if is_wanted and listener:
            listener(answer)

    def _fail(self, on_error: Listener | None, error: Exception) -> None:
        if on_error:
            on_error(error)
        if not isinstance(error, InputError):
            self.crashed.emit(error)
        elif not on_error:
            self.refused.emit(str(error))

    def _call_child(
        self, function: Callable[..., T], arguments: Any, discard: Control, control: Control
    ) -> T:
        with self._lock:
            if self._closed:
                raise ChildError
            child = self._spare.pop() if self._spare else Child()
            self._children.add(child)
        deadline = threading.Timer(_GRACE_SECONDS, child.kill)
        first_call = threading.Lock()
        try:
            with discard.on_stop(lambda: deadline.start() if first_call.acquire(False) else None):
                return child.call(function, *arguments, control=control)
        finally:
            deadline.cancel()
            if deadline.is_alive():  # it may be killing the child at this very moment
                deadline.join()
            self._release(child)

    def _release(self, child: Child) -> None:
        with self._lock:
            if child.alive and not self._closed and len(self._spare) < _SPARE_CHILDREN:
                self._spare.append(child)
                return
            self._children.discard(child)
        child.close()


_FIRST_RETRY_MS, _LONGEST_RETRY_MS = 2000, 60_000


@dataclass(eq=False)
class _Write:
    work: Callable[[], object]
    complaint: str
    on_tried: Callable[[bool], object]


class Writes(QObject):
    """A failure goes to `Jobs.refused` once for each key, until that has been written again."""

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
                self._jobs.refused.emit(write.complaint.format(cause=error))
        write.on_tried(error is None)
