"""Standard streams that say what is meant, whatever the terminal or the file behind them can encode."""

import codecs
import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from typing import Any, TextIO, cast

from model.plugins.watchdog import users_frames

_SPELLED = "plyground-spelled"
_SPELLINGS = {
    **dict.fromkeys("−–—―‐─", "-"),
    **dict.fromkeys("‘’‚", "'"),
    **dict.fromkeys("“”„«»", '"'),
    "α": "alpha",
    "β": "beta",
    "∞": "inf",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "≈": "~",
    "±": "+/-",
    "×": "x",
    "·": "-",
    "→": "->",
    "←": "<-",
    "▲": "^",
    "▼": "v",
    "★": "*",
    "│": "|",
    "…": "...",
    "²": "^2",
}


def prepare_streams() -> None:
    codecs.register_error(_SPELLED, _spell)
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, _SPELLED), (sys.stderr, _SPELLED)):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != errors:
            stream.reconfigure(errors=errors)


def printable(text: str) -> str:
    return "".join(char if char.isprintable() else "?" for char in text)


def say(sentence: str) -> None:
    """Beside a command's output."""
    print(sentence, file=sys.stderr, flush=True)


def warn(problem: object) -> None:
    say(f"plyground: {problem}")


@contextmanager
def own_output() -> Iterator[None]:
    """Whatever a user's code writes to standard output, by any means, goes to standard error instead."""
    with ExitStack() as stack:
        ours = sys.stdout
        if ours and sys.stderr and sys.stdout is sys.__stdout__ and not ours.isatty():
            ours.flush()
            ours = os.fdopen(os.dup(1), "w", encoding=ours.encoding, errors=ours.errors)
            stack.callback(_restore_output, ours)
            os.dup2(2, 1)
        with redirect_stdout(cast(TextIO, _Output(ours)) if ours else None):
            yield


class _Output:
    def __init__(self, ours: TextIO) -> None:
        self._ours = ours

    def __getattr__(self, name: str) -> Any:
        return getattr(sys.stderr if users_frames(sys._getframe()) else self._ours, name)


def _restore_output(ours: TextIO) -> None:
    sys.stdout.flush()
    os.dup2(ours.fileno(), 1)
    with suppress(OSError):  # a closed pipe, which the command has met already
        ours.close()


def is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL)


def _spell(error: UnicodeError) -> tuple[str, int]:
    """In ASCII: a sign as it is typed, and anything else by its code, so that nothing is lost."""
    assert isinstance(error, UnicodeEncodeError)
    char = error.object[error.start]
    return _SPELLINGS.get(char) or char.encode("ascii", "backslashreplace").decode(), error.start + 1
