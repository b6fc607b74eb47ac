"""Running a user's Python file, and saying where in it something went wrong."""

import reprlib
import sys
import traceback
import uuid
from functools import partial
from math import isnan
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from model.errors import InputError
from model.files.field import PlacedError
from model.files.text import naming, read_text
from model.language import _

FAILURES = (Exception, SystemExit)  # all that the user's code may raise, but for Ctrl-C
_LONGEST_CAUSE = 300
_MANY_FRAMES = 100


class CodeError(PlacedError):
    """A fault in the user's own code. The message names the file and, if there is one, the line."""


def read_source(path: Path) -> str:
    try:
        with naming(path):
            return read_text(path)
    except InputError as error:
        raise CodeError(str(error)) from None


def compile_source(path: Path, source: str) -> CodeType:
    try:
        return compile(source, str(path), "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise failure(path, error) from None


def run_source(path: Path, source: str) -> dict[str, Any]:
    """The names that it defines. What it prints goes to standard error, where it spoils no reply."""
    code, module = compile_source(path, source), ModuleType(f"plugin_{uuid.uuid4().hex}")
    vars(module).update(__file__=str(path), print=partial(print, file=sys.stderr))
    sys.modules[module.__name__] = module  # `dataclass` looks for it there
    try:
        exec(code, vars(module))
    except FAILURES as error:
        raise failure(path, error) from None
    finally:
        del sys.modules[module.__name__]
    return vars(module)


def failure(path: Path, error: BaseException, function: object = None) -> CodeError:
    """At the last line of the file that `error` passed through; failing that, at the `function` called."""
    frames = list(traceback.walk_tb(error.__traceback__))
    if function and isinstance(error, RecursionError) and len(frames) < _MANY_FRAMES:
        raise error  # it was the search that filled the stack
    lines = [line for frame, line in frames if frame.f_code.co_filename == str(path)]
    cause = str(error)
    if isinstance(error, SyntaxError) and error.filename == str(path):
        lines, cause = [error.lineno or 1], error.msg
    cause = ": ".join(filter(None, (type(error).__name__, " ".join(cause.split())[:_LONGEST_CAUSE])))
    return _at(path, lines[-1], cause) if lines else fault(path, function, cause)


def fault(path: Path, function: object, message: str) -> CodeError:
    """At the line where `function` is defined, if that is in the file."""
    code = getattr(function, "__code__", None)
    return _at(path, code.co_firstlineno if code and code.co_filename == str(path) else 0, message)


def checked_number(path: Path, function: object, value: Any, most: float) -> float:
    """What an `evaluate` returned, held within ±`most`, since searches add and average such numbers."""
    try:
        if not isinstance(value, str | bytes) and not isnan(number := float(value)):
            return max(-most, min(most, number))
    except FAILURES:
        pass
    raise fault(path, function, _("evaluate must return a number, not {value}.").format(value=shown(value)))


def shown(value: object) -> str:
    return " ".join(reprlib.repr(value).split())


def _at(path: Path, line: int, message: str) -> CodeError:
    place = _("{path}, line {line}").format(path=path, line=line) if line else path
    message = "".join(char if char.isprintable() else "?" for char in message)
    return CodeError(f"{place}: {message}{'' if message.endswith(('.', '?', '!')) else '.'}")
