"""What a command needs besides its options: Ctrl-C, a progress bar, and Qt with no display."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

from ai.runtime.control import Control
from controller.qt_check import require_qt

if TYPE_CHECKING:
    from tqdm import tqdm

T = TypeVar("T")

_POLL_SECONDS = 0.1  # on Windows, a wait without a timeout is deaf to Ctrl-C
_GRACE_SECONDS = 2.0


def interruptibly(work: Callable[[Control], T], report: Callable[[Any], None] | None = None) -> T:
    """Run `work` on a thread and wait for it. An interrupt stops it, then goes on to the caller."""
    control = Control(report)
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(work(control))
        except BaseException as error:
            result.set_exception(error)

    thread = threading.Thread(target=run, name="command", daemon=True)
    try:
        thread.start()
        while not wait([result], _POLL_SECONDS).done:
            pass
    except KeyboardInterrupt:
        control.stop()
        if not wait([result], _GRACE_SECONDS).done:  # the compiler, or a count that cannot be stopped
            sys.stdout.flush()
            os._exit(128 + signal.SIGINT)
        raise
    return result.result()


def progress_bar(total: float, unit: str) -> "tqdm[NoReturn]":
    """On standard error, if that is a terminal. It is wiped when closed."""
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # no thread of its own
    tqdm.set_lock(threading.RLock())  # its usual lock is for sharing between processes
    return tqdm(total=total, unit=f" {unit}", disable=None, leave=False, dynamic_ncols=True)


def start_qt(widgets: bool = False) -> None:
    """Call this before importing anything from `view`. Only charts need `widgets`."""
    require_qt(needs_display=False)
    from PySide6.QtGui import QGuiApplication

    if not QGuiApplication.instance():
        # Elsewhere the native platform needs no display either, and it alone finds the fonts.
        platform = ["-platform", "offscreen"] if sys.platform.startswith("linux") else []
        if widgets:
            from PySide6.QtWidgets import QApplication

            QApplication(["plyground", *platform])
        else:
            QGuiApplication(["plyground", *platform])
