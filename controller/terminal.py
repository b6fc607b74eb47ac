"""Standard streams that say what is meant, whatever the terminal or the file behind them can encode."""

import codecs
import errno
import io
import sys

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


def is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL)


def _spell(error: UnicodeError) -> tuple[str, int]:
    """In ASCII: a sign as it is typed, and anything else by its code, so that nothing is lost."""
    assert isinstance(error, UnicodeEncodeError)
    char = error.object[error.start]
    return _SPELLINGS.get(char) or char.encode("ascii", "backslashreplace").decode(), error.start + 1
