"""One running bot: a line in, a line out, a deadline, and the last of its standard error."""

import io
import queue
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

from ai.runtime.child import Child, ChildError
from ai.runtime.control import Control
from ai.runtime.processes import Guard, detached, outside_environment
from model.errors import InputError, quoted
from model.language import _
from model.limits import REQUEST_BYTES

_POLL_SECONDS = 0.02
_PAUSE_SECONDS = 0.1  # a poll that takes this much too long shows that we were not running
_LAST_WORDS_SECONDS = 0.5  # for what an ended bot wrote to come through its pipes
_ERROR_BYTES_KEPT = 4000
_CHUNK = 65_536
_LONGEST_LINE_SHOWN = 200
_FRAME = re.compile(r'\s*File "([^<].*)", line (\d+)')
_LIBRARIES = re.compile(r"[\\/](lib[\\/]python[\d.]+|python[\d.]*[\\/]lib|site-packages)[\\/]", re.IGNORECASE)


class ForfeitError(InputError):
    """A bot has lost its game. The message is the reason, and is fit to show."""

    error_lines: tuple[str, ...] = ()  # the end of its standard error

    @property
    def place(self) -> tuple[str, int] | None:
        """If Python left a traceback, the name of the bot's own innermost file in it, and the line."""
        frames = filter(None, map(_FRAME.match, reversed(self.error_lines)))
        return next(
            ((Path(one[1]).name, int(one[2])) for one in frames if not _LIBRARIES.search(one[1])), None
        )


class BotProcess:
    """Threads wait on its pipes, since a process that it started may hold them open after it has ended."""

    def __init__(self, arguments: list[str], folder: Path | None, guard: Child) -> None:
        pipe = subprocess.PIPE
        try:
            self._process = subprocess.Popen(
                arguments,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                cwd=folder,
                env=outside_environment() | {"PYTHONIOENCODING": "utf-8"},  # on Windows too
                **detached(),
            )
        except OSError as error:
            raise ForfeitError(_("It could not be started: {why}.").format(why=error.strerror)) from None
        self._guard, self._closed, self.wants_moves = guard, False, False
        self._errors = self._stray = b""
        self._requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._error_reader = threading.Thread(target=self._read_errors, name="bot errors", daemon=True)
        self._error_reader.start()
        threading.Thread(target=self._converse, name="bot", daemon=True).start()
        self.note_descendants()

    def note_descendants(self) -> None:
        with suppress(ChildError):
            self._guard.call(Guard.watch, self._process.pid, control=Control())

    def exchange(
        self, request: bytes, reply: re.Pattern[bytes], seconds: float, control: Control
    ) -> tuple[bytes, float]:
        """Its reply and the seconds that it took, less any pause of ours; or ForfeitError."""
        self._reply, self._stray, spent, before = reply, b"", 0.0, time.perf_counter()
        self._requests.put(request)
        line: bytes | None
        while not control.stopped and spent < seconds:
            ended = self._process.poll() is not None
            try:
                line = self._replies.get(timeout=_LAST_WORDS_SECONDS if ended else _POLL_SECONDS)
            except queue.Empty:
                line = b"" if ended else None
            waited, before = (now := time.perf_counter()) - before, now
            spent += waited if waited < _POLL_SECONDS + _PAUSE_SECONDS else 0
            if line:
                return line, spent
            if line is not None:
                raise ForfeitError(self._crash_report())
        report = _("It gave no answer within {seconds:g} seconds.").format(seconds=seconds)
        raise ForfeitError(report if control.stopped else report + self._whereabouts() + self._stray_report())

    def error_lines(self) -> tuple[str, ...]:
        """Call it once the bot is closed."""
        self._error_reader.join(_LAST_WORDS_SECONDS)
        lines = self._errors.decode(errors="replace").splitlines()
        return tuple(printable(line.rstrip(), _ERROR_BYTES_KEPT) for line in lines if line.strip())

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            with suppress(ChildError):
                self._guard.call(Guard.end, self._process.pid, control=Control())
            self._process.kill()
            self._process.wait()
            self._requests.put(b"")

    def _converse(self) -> None:
        assert self._process.stdin
        assert self._process.stdout
        with suppress(OSError), self._process.stdin as requests, self._process.stdout as replies:
            while request := self._requests.get():
                with suppress(OSError):  # a bot that has already ended is still judged by what it wrote
                    requests.write(request)
                    requests.flush()
                self._replies.put(self._next_reply(replies))

    def _next_reply(self, replies: IO[bytes]) -> bytes:
        """Whatever else it prints is passed over, also at the start of the reply's own line."""
        while (line := replies.readline(REQUEST_BYTES + 1)) and not self._closed:
            if reply := self._reply.search(line):
                return reply["reply"]
            self._stray = line.strip()[:_LONGEST_LINE_SHOWN] or self._stray
        return b""

    def _whereabouts(self) -> str:
        """Interrupted, Python says where it was. Windows cannot interrupt a process that has no console."""
        if sys.platform == "win32":
            return ""
        self._process.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_LAST_WORDS_SECONDS)
        self.close()
        interrupted = ForfeitError()
        interrupted.error_lines = self.error_lines()
        if not (place := interrupted.place):
            return ""
        return " " + _("It was at {file}, line {line}.").format(file=place[0], line=place[1])

    def _stray_report(self) -> str:
        message = _("It sent {text}, which is not a JSON object with the keys that were asked for.")
        return " " + message.format(text=quoted(self._stray.decode(errors="replace"))) if self._stray else ""

    def _read_errors(self) -> None:
        assert isinstance(self._process.stderr, io.BufferedReader)
        with suppress(OSError), self._process.stderr as errors:
            while chunk := errors.read1(_CHUNK):
                self._errors = (self._errors + chunk)[-_ERROR_BYTES_KEPT:]
                time.sleep(0.001)  # a flood then slows the bot, and not the machine

    def _crash_report(self) -> str:
        try:
            report = _("It ended, with exit status {status}.").format(status=self._process.wait(1))
        except subprocess.TimeoutExpired:
            report = _("It closed its output.")
        self.close()
        for words in self.error_lines()[-1:]:
            return _("{report} Its last words: {words}").format(report=report, words=printable(words))
        return report + self._stray_report()


def printable(words: str, longest: int = _LONGEST_LINE_SHOWN) -> str:
    return "".join(char if char.isprintable() else "?" for char in words[:longest].expandtabs(4))
