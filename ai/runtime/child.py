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
from typing import IO, Any, NoReturn, TypeVar

from ai.runtime.control import Control
from ai.runtime.processes import Guard, detached, python_command
from model.errors import InputError
from model.language import _, speak, spoken
from model.plugins.watchdog import patience

T = TypeVar("T")
_Call = tuple[Callable[..., Any], tuple[Any, ...], bool]  # the last: whether the child keeps the result


def serving_command(module: str, *arguments: object) -> list[str]:
    """The command that runs `serve()` in one of our modules. The arguments are then `sys.argv[2:]`."""
    code = f"import sys; sys.path.insert(0, sys.argv[1]); from {module} import serve; serve()"
    return python_command(code, str(Path(__file__).parents[2]), *map(str, arguments))


class ChildError(RuntimeError):
    """The child died, or its work raised something unexpected."""


class Child:
    """Runs one call at a time. `kill` may come from any thread."""

    def __init__(self, detach: bool = False, language: str = "") -> None:
        """Unless another is named, it speaks its parent's language."""
        self._process = subprocess.Popen(
            serving_command(__name__, language or spoken(), patience.to_load, patience.to_answer),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
            **(detached() if detach else {}),
        )
        self._sending, self._is_killed = threading.Lock(), False

    @property
    def alive(self) -> bool:
        """A killed process takes a moment to end, and must not be handed new work meanwhile."""
        return not self._is_killed and self._process.poll() is None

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
                    if kind == "last error":
                        self._process.wait()
                    raise content

    def kill(self) -> None:
        """End the process now. A call under way raises ChildError."""
        self._is_killed = True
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


def take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the parent's pipes off the standard streams, which then lead nowhere and to standard error.

    On Windows, loading NumPy inspects standard input, and would wait for ever behind a thread that reads it.
    """
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(sys.stderr.fileno() if sys.stderr else nowhere, 1)
    return requests, replies


def serve() -> None:
    """The child's main loop."""
    # Ctrl-C reaches the whole group, and the parent decides. Its own children would inherit SIG_IGN.
    signal.signal(signal.SIGINT, lambda _number, _frame: None)
    requests, replies = take_pipes()
    kept: list[Any] = []
    sending = threading.Lock()
    calls: queue.SimpleQueue[tuple[_Call, Control]] = queue.SimpleQueue()

    def leave() -> NoReturn:
        try:
            if kept and isinstance(kept[0], Guard):
                kept[0].close()
        finally:
            os._exit(0)

    def send(kind: str, content: object) -> None:
        with sending:
            try:
                _write(replies, (kind, content))
            except OSError:  # the parent is gone; Windows calls that EINVAL
                leave()

    def give_up(message: str) -> None:
        send("last error", InputError(message))
        leave()

    def listen() -> None:
        control = Control()
        try:
            while True:
                if (message := pickle.load(requests)) is None:
                    control.stop()
                else:
                    control = Control(lambda progress: send("report", progress))
                    calls.put((message, control))
        except (EOFError, OSError, pickle.UnpicklingError):
            leave()  # the parent is gone
        except Exception:
            traceback.print_exc()
            os._exit(1)

    speak(sys.argv[2])
    patience.to_load, patience.to_answer = map(float, sys.argv[3:])
    patience.give_up = give_up
    threading.Thread(target=listen, daemon=True).start()
    while True:
        (function, arguments, keeps), control = calls.get()
        try:
            result = function(*kept, *arguments, control)
            if keeps:
                kept[:], result = [result], None
            send("result", result)
        except InputError as error:
            send("error", error)
        except Exception:
            send("error", ChildError(traceback.format_exc()))
