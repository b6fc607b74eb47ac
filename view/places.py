"""A painted board as a screen reader meets it: named places that can be read in turn, and pressed."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QAccessible, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from model.language import _
from view.controls.widgets import announce
from view.paint.drawing import round_pen, smooth_painter
from view.paint.theme import look

Key = Qt.Key

ARROWS: dict[int, tuple[int, int]] = {  # across and down
    Key.Key_Left: (-1, 0),
    Key.Key_Right: (1, 0),
    Key.Key_Up: (0, -1),
    Key.Key_Down: (0, 1),
}
CONFIRMING = (Key.Key_Return, Key.Key_Enter, Key.Key_Space)
_MODIFIERS = (Key.Key_Shift, Key.Key_Control, Key.Key_Alt, Key.Key_Meta, Key.Key_Insert, Key.Key_CapsLock)
_LAG_MS = 100  # so that an animation does not rename the places at every frame


class Place(NamedTuple):
    """A hole, a cell, a card or a cut."""

    name: str
    box: QRectF  # in the board's pixels
    press: Callable[[], object]  # does what a click on it does


class _PlaceButton(QAbstractButton):
    """A real widget, which every platform's screen readers know. Unseen, but for the cursor's ring."""

    def __init__(self, board: QWidget) -> None:
        super().__init__(board)
        self.has_cursor = False
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.has_cursor:
            with smooth_painter(self) as painter:
                painter.setPen(round_pen(look.theme.accent, 3))
                painter.drawRoundedRect(self.rect().adjusted(2, 2, -2, -2), 8, 8)


class PlaceReader(QObject):
    """Keeps a button over each place, and a cursor that reads them. It makes none until they are wanted."""

    def __init__(
        self, board: QWidget, places: Callable[[], Sequence[Place]], summary: Callable[[], str]
    ) -> None:
        """`places` come in reading order."""
        super().__init__(board)
        self._board, self._places, self._summary = board, places, summary
        self._buttons: list[_PlaceButton] = []
        self._cursor, self._is_reading = -1, False
        self._lag = QTimer(self, singleShot=True, interval=_LAG_MS)
        self._lag.timeout.connect(self._follow)
        board.installEventFilter(self)
        board.setAccessibleDescription(
            _("Shift and an arrow key reads a place, and Enter presses it. Question mark reads them all.")
        )

    def rest(self) -> None:
        """Enter is the board's own again, until another place is read."""
        self._show_cursor(False)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Paint:  # whatever changes a place also repaints the board
            if (self._buttons or QAccessible.isActive()) and not self._lag.isActive():
                self._lag.start()
        elif kind == QEvent.Type.MouseButtonPress:
            self.rest()
        elif kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return self._take_key(event)
        return False

    def _take_key(self, event: QKeyEvent) -> bool:
        key = event.key()
        if key in ARROWS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._read_next(*ARROWS[key])
        elif event.text() == "?":
            announce(self._board, self._summary())
        elif self._is_reading and key in CONFIRMING:
            for place in self._follow()[self._cursor : self._cursor + 1]:
                place.press()
        else:
            if key not in _MODIFIERS:
                self.rest()
            return False
        return True

    def _follow(self) -> Sequence[Place]:
        places = self._places()
        while len(self._buttons) < len(places):
            button = _PlaceButton(self._board)
            button.clicked.connect(partial(self._press, len(self._buttons)))
            self._buttons.append(button)
        while len(self._buttons) > len(places):
            self._buttons[-1].hide()
            self._buttons.pop().deleteLater()
        for button, place in zip(self._buttons, places, strict=True):
            button.setGeometry(place.box.toRect())
            if button.accessibleName() != place.name:
                button.setAccessibleName(place.name)
        if self._cursor >= len(places):
            self._cursor, self._is_reading = -1, False
        return places

    def _press(self, index: int, _checked: bool = False) -> None:
        """A place that has changed since it was offered is read out instead."""
        offered = [button.accessibleName() for button in self._buttons[index : index + 1]]
        for place in self._follow()[index : index + 1]:
            place.press() if [place.name] == offered else announce(self._board, place.name)

    def _read_next(self, across: int, down: int) -> None:
        if not (places := self._follow()):
            return
        if self._cursor < 0:
            self._cursor = len(places) - 1 if across + down < 0 else 0
        else:
            self._cursor = neighbour([place.box.center() for place in places], self._cursor, across, down)
        self._show_cursor(True)
        announce(self._board, places[self._cursor].name)

    def _show_cursor(self, shown: bool) -> None:
        self._is_reading = shown
        for index, button in enumerate(self._buttons):
            if button.has_cursor != (shown and index == self._cursor):
                button.has_cursor = not button.has_cursor
                button.update()


def neighbour(pixels: Sequence[QPointF], start: int, across: int, down: int) -> int:
    """Left and right go through every place in turn; up and down take the nearest that way."""
    if across:
        return (start + across) % len(pixels)
    ways = [QLineF(pixels[start], pixel) for pixel in pixels]
    beyond = [index for index, way in enumerate(ways) if way.dy() * down > 1]
    return min(beyond, key=lambda index: round(ways[index].length() + abs(ways[index].dx())), default=start)


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def phrases(*parts: str) -> str:
    return ", ".join(filter(None, parts))
