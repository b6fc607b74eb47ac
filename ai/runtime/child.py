"""A child process for work that holds the GIL. It is reused, and it ends when its parent does."""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, TypeVar

from ai.runtime.control import Control
from model.errors import InputError
from model.language import _

T = TypeVar("T")
_Call = tuple[Callable[..., Any], tuple[Any, ...], bool]  # the last: whether the child keeps the result

# -P keeps the current folder off the path, where a stranger's `model` or `ai` might lie.
_COMMAND = "import sys; sys.path.insert(0, sys.argv[1]); from ai.runtime.child import serve; serve()"


class ChildError(RuntimeError):
    """The child died, or its work raised something unexpected."""


class Child:
    """Runs one call at a time. `kill` may come from any thread."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _COMMAND, str(Path(__file__).parents[2])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
        )
        self._sending = threading.Lock()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def call(self, function: Callable[..., T], *arguments: Any, control: Control) -> T:
        """Run a module's `function(*arguments, control)` there. Stops and reports are passed along."""
        result: T = self._exchange((function, arguments, False), control)
        return result

    def keep(self, make: Callable[..., object], *arguments: Any, control: Control) -> None:
        """Like `call`, but the result stays there, as the first argument of every later call."""
        self._exchange((make, arguments, True), control)

    def _exchange(self, call: _Call, control: Control) -> Any:
        self._send(call)
        with control.on_stop(lambda: self._send(None)):
            while True:
                kind, content = self._receive()
                if kind == "report":
                    control.report(content)
                elif kind == "result":
                    return content
                else:
                    raise content

    def kill(self) -> None:
        """End the process now. A call under way raises ChildError."""
        self._process.kill()

    def close(self) -> None:
        """Kill it and release its pipes, once no call is under way."""
        self.kill()
        with self._sending, suppress(OSError), self._process:
            pass

    def _send(self, message: object) -> None:
        assert self._process.stdin
        with self._sending, suppress(OSError, ValueError):  # a dead child shows on the next receive
            _write(self._process.stdin, message)

    def _receive(self) -> tuple[str, Any]:
        assert self._process.stdout
        try:
            message: tuple[str, Any] = pickle.load(self._process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            self.kill()
            self._process.wait()
            raise ChildError(_("A worker process ended unexpectedly.")) from None
        return message


def _write(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
    pipe.flush()


def serve() -> None:
    """The child's main loop."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the parent decides
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sending = threading.Lock()
    calls: queue.SimpleQueue[tuple[_Call, Control]] = queue.SimpleQueue()

    def send(kind: str, content: object) -> None:
        with sending:
            try:
                _write(replies, (kind, content))
            except BrokenPipeError:
                os._exit(0)

    def listen() -> None:
        control = Control()
        try:
            while True:
                if (message := pickle.load(sys.stdin.buffer)) is None:
                    control.stop()
                else:
                    control = Control(lambda progress: send("report", progress))
                    calls.put((message, control))
        except (EOFError, pickle.UnpicklingError):
            os._exit(0)  # the parent is gone
        except Exception:
            traceback.print_exc()
            os._exit(1)

    threading.Thread(target=listen, daemon=True).start()
    kept: tuple[object, ...] = ()
    while True:
        (function, arguments, keeps), control = calls.get()
        try:
            result = function(*kept, *arguments, control)
            if keeps:
                kept, result = (result,), None
            send("result", result)
        except InputError as error:
            send("error", error)
        except Exception:
            send("error", ChildError(traceback.format_exc()))
