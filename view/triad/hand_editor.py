"""Five cards in a row, to look at or to fill in."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QWidget

from model.errors import InputError
from model.language import _
from model.triad.cards import UNKNOWN, Card
from model.triad.library import Library
from model.triad.state import HAND, NO_HAND, SEATS
from view.controls.panels import show_text
from view.controls.widgets import Button, Line, column, row
from view.paint.drawing import smooth_painter
from view.paint.marbles import SeatStyle
from view.paint.theme import look
from view.text.triad import describe_card
from view.triad.cards import paint_card, paint_outline
from view.triad.entry import CardEntry
from view.triad.geometry import CARD, grown

_PITCH = 68


class HandStrip(QWidget):
    pressed = Signal(int)

    def __init__(self, name: str, side: int) -> None:
        super().__init__()
        self.cards: tuple[Card, ...] = NO_HAND
        self.current: int | None = None
        self._style = SeatStyle("", SEATS[side])
        self.setAccessibleName(name)
        self.setFixedSize(HAND * _PITCH + 4, 82)

    def show_cards(self, cards: Sequence[Card], current: int | None = None) -> None:
        self.cards, self.current = tuple(cards), current
        self.setAccessibleDescription("; ".join(map(describe_card, cards)))
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pressed.emit(max(0, min(HAND - 1, int(event.position().x() // _PITCH))))

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            for place, card in enumerate(self.cards):
                box = QRectF(4 + place * _PITCH, 4, 64, 64 * CARD.height() / CARD.width())
                paint_card(painter, box, card, self._style)
                if place == self.current:
                    paint_outline(painter, grown(box, 2), look.theme.accent, 2.5, 7)


class HandEditor(QWidget):
    """Each card typed fills the marked place, and the mark moves on."""

    def __init__(self, name: str, side: int, explanation: str) -> None:
        super().__init__()
        self._explanation = explanation
        self.strip = HandStrip(name, side)
        self.entry = CardEntry(name)
        self.note = Line(explanation, "muted")
        self.clear = Button(_("Clear"), lambda: self.show_hand(NO_HAND))
        self.setLayout(column(self.strip, row(self.entry, self.clear), self.note, spacing=4))
        self.strip.pressed.connect(self._point_at)
        self.entry.entered.connect(self._take)
        self.entry.went_back.connect(lambda: self._point_at((self._place - 1) % HAND))
        self.show_hand(NO_HAND)

    @property
    def hand(self) -> tuple[Card, ...]:
        return self.strip.cards

    @property
    def _place(self) -> int:
        return self.strip.current or 0

    def use(self, library: Library, recent: Sequence[tuple[Card, ...]] = ()) -> None:
        if self.entry.library and self.entry.library.edition != library.edition:
            self.show_hand(NO_HAND)
        self.entry.library, self.entry.hands = library, recent
        self.entry.refresh()

    def show_hand(self, hand: Sequence[Card]) -> None:
        self.strip.show_cards(hand, hand.index(UNKNOWN) if UNKNOWN in hand else 0)
        show_text(self.note, self._explanation, "muted")

    def _point_at(self, place: int) -> None:
        self.strip.show_cards(self.hand, place)
        self.entry.setFocus()

    def _take(self) -> None:
        try:
            cards = self.entry.cards()
        except InputError as error:
            show_text(self.note, str(error), "bad")
            return
        place = 0 if len(cards) == HAND else self._place
        if place + len(cards) > HAND:
            show_text(self.note, _("That is more cards than there is room for."), "bad")
            return
        hand = (*self.hand[:place], *cards, *self.hand[place + len(cards) :])
        self.strip.show_cards(hand, (place + max(1, len(cards))) % HAND)
        self.entry.begin()
        show_text(self.note, self._explanation, "muted")
