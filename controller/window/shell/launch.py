"""From the command line to a window, and back out."""

import logging
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from controller.qt_check import require_qt
from controller.settings import Settings
from model.language import speak

_SIGNAL_POLL_MS = 50


def run(path: Path | None, tool: str = "", games: Sequence[str] = (), evaluations: Sequence[str] = ()) -> int:
    """With the name of a tool that has a window of its own, only that opens."""
    require_qt(needs_display=True)
    from controller.window.shell.language import translate_qt, window_language

    settings = Settings()
    speak(window_language(settings))  # before the modules that make sentences as they load
    from controller.plugins import Plugins
    from model.files.saved_game import load_game

    plugins = Plugins(settings, games, evaluations)
    record = load_game(path, plugins.games) if path else None
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from controller.window.shell.app import App, catch_errors, start_log

    start_log()
    favour_the_window()
    qt = QApplication(["plyground"])
    translate_qt(qt)
    qt.setApplicationName("Plyground")
    qt.setDesktopFileName("plyground")
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_arguments: QTimer.singleShot(0, lambda: qt.exit()))
    poll = QTimer(interval=_SIGNAL_POLL_MS)  # Python sees a signal only while it runs
    poll.timeout.connect(lambda: None)
    poll.start()
    app = App(record, path, plugins)
    catch_errors(app.jobs.crashed.emit)
    if tool:
        app.turns.set_watched(False)
        app.show_tool(tool)
    else:
        app.window.show()
    status = qt.exec()
    app.shut_down()
    if app.jobs.busy:  # still loading kernels: nothing is lost, and Python would wait or crash
        logging.shutdown()
        os._exit(status)
    return status


def favour_the_window() -> None:
    """A worker that runs Python then hands the GIL back within a millisecond, not five."""
    sys.setswitchinterval(0.001)
