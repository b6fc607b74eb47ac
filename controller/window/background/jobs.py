"""Work on other threads, with answers delivered on the GUI thread and stale ones dropped."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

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
            self._release(child)

    def _release(self, child: Child) -> None:
        with self._lock:
            if child.alive and not self._closed and len(self._spare) < _SPARE_CHILDREN:
                self._spare.append(child)
                return
            self._children.discard(child)
        child.close()
