"""A line to type in, with the likeliest meanings listed as you type."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget

from model.language import _
from model.triad.cards import Card
from model.triad.library import Library
from view.controls.widgets import announce
from view.paint.theme import look
from view.text.triad import Suggestion, suggest_cards

_MOST_ROWS = 6


class SuggestingEntry(QLineEdit):
    """Given `rows`, the caller lays out `choices`, at that height. Otherwise they lie over the window."""

    entered = Signal()  # ask `value` what was meant
    went_back = Signal()  # Backspace on an empty line
    cancelled = Signal()
    dropped = Signal()  # Shift+Delete, on the highlighted suggestion

    def __init__(self, name: str, rows: int = 0) -> None:
        super().__init__(maxLength=200)
        self.setAccessibleName(name)
        self.suggest: Callable[[str], Sequence[Suggestion[Any]]] = lambda _text: ()
        self.takes_escape = False
        self._rows = rows
        self._suggestions: Sequence[Suggestion[Any]] = ()
        self.choices = QListWidget(self)
        self.choices.setAccessibleName(_("Suggestions"))
        self.choices.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.choices.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.choices.itemClicked.connect(self.entered)
        self.textChanged.connect(self.refresh)
        if rows:
            self.choices.setStyleSheet(
                "QListView { background: transparent; } QListView::item { padding: 1px 6px; }"
            )
        self._place_choices()

    def value(self) -> Any:
        """That of the highlighted suggestion, or None. On an empty line, only Down highlights one."""
        row = self.choices.currentRow()
        return self._suggestions[row].value if row >= 0 else None

    def begin(self, text: str = "") -> None:
        self.setText(text)
        self.selectAll()
        self.refresh()

    def refresh(self) -> None:
        self._suggestions = self.suggest(self.text())
        self.choices.clear()
        self.choices.addItems([suggestion.label for suggestion in self._suggestions])
        for row in range(self.choices.count() if self._rows else 0):
            self.choices.item(row).setSizeHint(QSize(0, self._row_height()))
        self.choices.setCurrentRow(0 if self.text().strip() else -1)
        self._place_choices()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, count = event.key(), self.choices.count()
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        elif key == Qt.Key.Key_Escape and self.takes_escape:
            self.cancelled.emit()
        elif key == Qt.Key.Key_Backspace and not self.text():
            self.went_back.emit()
        elif key == Qt.Key.Key_Delete and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.dropped.emit()
        elif key in (Qt.Key.Key_Down, Qt.Key.Key_Up) and count:
            row = self.choices.currentRow()
            self.choices.setCurrentRow(
                (row + 1) % count if key == Qt.Key.Key_Down else (max(row, 0) - 1) % count
            )
            announce(self, self.choices.currentItem().text())
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._place_choices()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.choices.setVisible(bool(self._rows))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide):
            self._place_choices()
        return super().event(event)

    def _row_height(self) -> int:
        return self.fontMetrics().height() + 4

    def _place_choices(self) -> None:
        """Laid over the window and not popped up, so that the keys stay with the line."""
        choices, window = self.choices, self.window()
        if self._rows:
            choices.setFixedHeight(self._rows * self._row_height() + 2 * choices.frameWidth())
            return
        if not (choices.count() and self.isVisible() and window.focusWidget() is self):
            choices.hide()
            return
        if choices.parent() is not window:
            choices.setParent(window)
        choices.setStyleSheet(f"QListWidget {{ border: 1px solid {look.theme.accent}; border-radius: 7px; }}")
        height = choices.sizeHintForRow(0) * min(choices.count(), _MOST_ROWS) + 6
        corner = self.mapTo(window, QPoint(0, 0))
        below = corner.y() + self.height() + 2
        top = below if below + height <= window.height() else corner.y() - height - 2
        choices.setGeometry(corner.x(), top, self.width(), height)
        choices.show()
        choices.raise_()


class CardEntry(SuggestingEntry):
    """While empty, it lists any `hands` to take whole, and the `likely` cards."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setPlaceholderText(_("Name, or ranks clockwise from the top"))
        self.library: Library | None = None
        self.likely: Sequence[Card] = ()
        self.hands: Sequence[tuple[Card, ...]] = ()
        self.suggest = lambda text: (
            suggest_cards(self.library, text, self.likely, self.hands) if self.library else ()
        )

    def cards(self) -> tuple[Card, ...]:
        """Those highlighted; otherwise InputError says what is wrong with the text."""
        if cards := self.value():
            return tuple(cards)
        return (self.library.parse(self.text()),) if self.library and self.text().strip() else ()
