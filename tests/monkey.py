"""Seeded clicks and keys on whatever is on screen."""

from collections import Counter
from random import Random

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QMenu,
    QTabBar,
    QWidget,
)

from tests.driving import LEFT

KEYS = [
    "Left",
    "Right",
    "Up",
    "Down",
    "Return",
    "Return",
    "Space",
    "Escape",
    "Tab",
    "Backspace",
    "Delete",
    "Home",
    "End",
]
TYPED = "0123456789abcdevwxyz[],- <&"


class Monkey:
    def __init__(self, app, seed):
        self.app, self.rng = app, Random(seed)
        self.visited = Counter()
        [leave] = [action for action in app.window.actions() if action.iconText() == "Quit"]
        leave.setEnabled(False)

    def act(self):
        surface = self._surface()
        self.visited[self.app.page, self.app.record.game.name] += 1
        roll = self.rng.random()
        if isinstance(surface, QFileDialog):
            surface.reject()  # it could write anywhere
        elif roll < 0.04 and surface is self.app.window:
            self._use_menu()
        elif roll < 0.3:
            self._click(self._any(surface, (QAbstractButton, QComboBox, QTabBar)))
        elif roll < 0.55:
            self._click(surface.childAt(self._point(surface)) or surface, drag=roll < 0.35)
        else:
            self._press(surface.focusWidget() or surface, typed=roll < 0.68)
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def close_extras(self):
        while top := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            top.close()
            QApplication.processEvents()

    def _surface(self):
        if top := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            return top
        windows = [w for w in QApplication.topLevelWidgets() if w.isVisible() and w.windowTitle()]
        return self.rng.choice(sorted(windows, key=QWidget.windowTitle))

    def _any(self, surface, kinds):
        found = [w for w in surface.findChildren(QWidget) if isinstance(w, kinds) and w.isVisible()]
        return self.rng.choice(found) if found else surface

    def _point(self, widget):
        return QPoint(self.rng.randrange(max(1, widget.width())), self.rng.randrange(max(1, widget.height())))

    def _click(self, widget, drag=False):
        start = self._point(widget)
        end = self._point(widget) if drag else start
        QTest.mouseMove(widget, start)
        QTest.mousePress(widget, LEFT, pos=start)
        QTest.mouseMove(widget, end)
        QTest.mouseRelease(widget, LEFT, pos=end)

    def _press(self, widget, typed):
        key = self.rng.choice(TYPED) if typed else getattr(Qt.Key, f"Key_{self.rng.choice(KEYS)}")
        QTest.keyClick(widget, key)

    def _use_menu(self):
        menu = self.rng.choice(self.app.window.menuBar().findChildren(QMenu))
        menu.aboutToShow.emit()
        usable = [a for a in menu.actions() if a.isEnabled() and a.isVisible()]
        if usable:
            self.rng.choice(usable).trigger()
