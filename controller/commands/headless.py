"""Qt for commands that draw pictures without a display."""

import sys

from controller.qt_check import require_qt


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
