"""The log, and the hooks that bring an unexpected error to the user."""

import logging
import re
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from ai.runtime.folders import data_folder


def log_path() -> Path:
    return data_folder() / "plyground.log"


def start_log() -> None:
    handlers: list[logging.Handler] = [logging.StreamHandler()]
    with suppress(OSError):  # a read-only folder must not keep the window from opening
        log_path().parent.mkdir(parents=True, exist_ok=True)
        handlers.append(RotatingFileHandler(log_path(), maxBytes=500_000, backupCount=1, encoding="utf-8"))
    logging.basicConfig(handlers=handlers, format="%(asctime)s %(levelname)s %(name)s: %(message)s")


def summary_of(error: BaseException) -> str:
    """The error's kind and last line, without the colour codes that Numba adds."""
    lines = re.sub(r"\x1b\[[\d;]*m", "", str(error)).strip().splitlines()
    return ": ".join([type(error).__name__, *(line[:200] for line in lines[-1:])])


def catch_errors(report: Callable[[BaseException], object]) -> None:
    """Qt only prints an exception in a slot. `report` must be safe to call from any thread."""
    sys.excepthook = lambda _kind, error, _traceback: report(error)
    threading.excepthook = lambda arguments: arguments.exc_value and report(arguments.exc_value)
