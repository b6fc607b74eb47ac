"""Work on other threads, with answers delivered on the GUI thread and stale ones dropped."""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from ai.runtime.child import Child, ChildError
from ai.runtime.control import Control
from model.errors import InputError

T = TypeVar("T")
Listener = Callable[[Any], object]

_SPARE_CHILDREN = 1
_GRACE_SECONDS = 1.0  # a cancelled child that has not answered by then is killed


class Job:
    def __init__(
        self, on_done: Listener | None, on_progress: Listener | None, on_error: Listener | None
    ) -> None:
        self.listeners = {"done": on_done, "progress": on_progress, "error": on_error}
        self.control = Control()
        self.discard = Control()  # stopped once nobody wants the answer
        self.active = True  # until its answer is delivered or it is cancelled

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
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return any(thread.is_alive() for thread in self._threads.values())

    def start(
        self,
        work: Callable[[Control], T],
        on_done: Callable[[T], object] | None = None,
        on_progress: Listener | None = None,
        on_error: Callable[[Exception], object] | None = None,
    ) -> Job:
        """Run `work` on a thread of its own. It should release the GIL, or be brief."""
        job = self._new_job(on_done, on_progress, on_error)
        return self._launch(job, lambda: work(job.control))

    def start_in_child(
        self,
        function: Callable[..., T],
        arguments: tuple[Any, ...],
        on_done: Callable[[T], object] | None = None,
        on_progress: Listener | None = None,
        on_error: Callable[[Exception], object] | None = None,
    ) -> Job:
        """Run a module's `function(*arguments, control)` in a child process, where it may hold the GIL."""
        job = self._new_job(on_done, on_progress, on_error)
        return self._launch(job, lambda: self._call_child(job, function, arguments))

    def with_files(
        self,
        work: Callable[[], T],
        on_done: Callable[[T], object] | None = None,
        on_error: Callable[[Exception], object] | None = None,
    ) -> Job:
        """Read or write files. These jobs run one at a time, in order, and closing waits for them."""
        job = self._new_job(on_done, None, on_error)
        if not self._closed:
            self._files.submit(self._run, job, work)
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

    def _new_job(
        self, on_done: Listener | None, on_progress: Listener | None, on_error: Listener | None
    ) -> Job:
        job = Job(on_done, on_progress, on_error)
        if on_progress:
            job.control = Control(lambda progress: self._post(job, "progress", progress))
        return job

    def _launch(self, job: Job, work: Callable[[], object]) -> Job:
        if not self._closed:
            self._threads = {other: thread for other, thread in self._threads.items() if thread.is_alive()}
            self._threads[job] = threading.Thread(target=self._run, args=(job, work), name="job", daemon=True)
            self._threads[job].start()
        return job

    def _run(self, job: Job, work: Callable[[], object]) -> None:
        try:
            self._post(job, "done", work())
        except Exception as error:
            self._post(job, "error", error)

    def _post(self, job: Job, kind: str, content: object) -> None:
        if not self._closed:
            self._posted.emit((job, kind, content))

    def _deliver(self, message: tuple[Job, str, Any]) -> None:
        job, kind, content = message
        if not job.active or self._closed:
            return
        job.active = kind == "progress"
        listener = job.listeners[kind]
        if listener:
            listener(content)
        if kind == "error" and not isinstance(content, InputError):
            self.crashed.emit(content)
        elif kind == "error" and not listener:
            self.refused.emit(str(content))

    def _call_child(self, job: Job, function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        with self._lock:
            if self._closed:
                raise ChildError
            child = self._spare.pop() if self._spare else Child()
            self._children.add(child)
        deadline = threading.Timer(_GRACE_SECONDS, child.kill)
        first_call = threading.Lock()
        try:
            with job.discard.on_stop(lambda: deadline.start() if first_call.acquire(False) else None):
                return child.call(function, *arguments, control=job.control)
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
