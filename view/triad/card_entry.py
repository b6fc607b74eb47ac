"""A line for typing one card, with the likeliest matches listed as you type."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget

from model.language import _
from model.triad.cards import UNKNOWN, Card
from model.triad.library import Library
from model.triad.notation import card_summary
from view.controls.widgets import announce
from view.paint.theme import look

_MOST_MATCHES = 6


class CardEntry(QLineEdit):
    """With no library it is a plain line. While empty, it lists any `hands` to take whole."""

    entered = Signal()  # ask `card` or `hand` what was meant
    went_back = Signal()  # Backspace on an empty line
    cancelled = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(maxLength=120, placeholderText=_("Part of a name, or four ranks"))
        self.setAccessibleName(name)
        self.library: Library | None = None
        self.hands: Sequence[tuple[Card, ...]] = ()
        self.takes_escape = False
        self._matches: list[Card] = []
        self.choices = QListWidget(self)
        self.choices.setAccessibleName(_("Matches"))
        self.choices.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.choices.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.choices.itemClicked.connect(self.entered)
        self.choices.hide()
        self.textChanged.connect(self.refresh)

    def card(self) -> Card:
        """The highlighted match; otherwise InputError says what is wrong with the text."""
        if self._matches:
            return self._matches[max(0, self.choices.currentRow())]
        return self.library.parse(self.text()) if self.library and self.text().strip() else UNKNOWN

    def hand(self) -> tuple[Card, ...] | None:
        row = self.choices.currentRow()
        return self.hands[row] if not self.text().strip() and 0 <= row < len(self.hands) else None

    def refresh(self) -> None:
        text = self.text().strip()
        self._matches = self.library.matches(text)[:_MOST_MATCHES] if self.library and text else []
        hands = [] if text else [", ".join(card.title for card in hand) for hand in self.hands]
        self.choices.clear()
        self.choices.addItems([*map(card_summary, self._matches), *hands])
        self.choices.setCurrentRow(0 if self._matches else -1)
        self._place_choices()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, count = event.key(), self.choices.count()
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        elif key == Qt.Key.Key_Escape and self.takes_escape:
            self.cancelled.emit()
        elif key == Qt.Key.Key_Backspace and not self.text():
            self.went_back.emit()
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
        self.choices.hide()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide):
            self._place_choices()
        return super().event(event)

    def _place_choices(self) -> None:
        """Laid over the window and not popped up, so that the keys stay with the line."""
        choices, window = self.choices, self.window()
        if not (choices.count() and self.isVisible() and window.focusWidget() is self):
            choices.hide()
            return
        if choices.parent() is not window:
            choices.setParent(window)
        choices.setStyleSheet(f"QListWidget {{ border: 1px solid {look.theme.accent}; border-radius: 7px; }}")
        height = choices.sizeHintForRow(0) * choices.count() + 6
        corner = self.mapTo(window, QPoint(0, 0))
        below = corner.y() + self.height() + 2
        top = below if below + height <= window.height() else corner.y() - height - 2
        choices.setGeometry(corner.x(), top, self.width(), height)
        choices.show()
        choices.raise_()
