"""Whose turn it is: above the board, or for the sofa, large beside it."""

from math import ceil

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from view.controls.widgets import Line, SeatMarble, TwoLines, column, keep_room, row
from view.paint.drawing import draw_text, fill_disc, round_pen
from view.paint.marbles import SeatStyle
from view.paint.theme import look

TimeLeft = tuple[float, float]  # the seconds left, and those allowed

HURRY_SECONDS = 5
_HEADLINE_LETTERS = 20


class _TurnMarble(SeatMarble):
    """With the turn timer as a ring around it."""

    lines_high = 3.1
    time_left: TimeLeft | None = None

    def _paint(self, painter: QPainter, radius: float, style: SeatStyle) -> None:
        if not self.time_left:
            super()._paint(painter, 0.9 * radius, style)
            return
        left, allowed = self.time_left
        fill_disc(painter, QPointF(), radius * 0.72, style.colour)
        draw_text(painter, QPointF(), str(ceil(left)), radius * 0.72, style.ink)
        ring = QRectF(-0.9 * radius, -0.9 * radius, 1.8 * radius, 1.8 * radius)
        painter.setPen(
            round_pen(look.theme.bad if left <= HURRY_SECONDS else look.theme.accent, radius * 0.13)
        )
        painter.drawArc(ring, 90 * 16, round(360 * 16 * left / allowed))


class Banner(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.marble = _TurnMarble()
        keep_room(self.marble)
        self.headline, self.detail = Line(role="title"), TwoLines(role="muted")
        self.buttons, self.tool_buttons = row(spacing=2), row(spacing=2)
        self._tools = QWidget()
        self._tools.setLayout(self.tool_buttons)
        self._beside, self._below = row(self._tools, self.buttons, spacing=2), row(None)
        top = row(self.headline, self._beside)
        top.setStretch(0, 1)
        layout = row(self.marble, column(top, self.detail, self._below, spacing=0), spacing=10)
        layout.setAlignment(self.marble, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self.fit_tools()
        return super().event(event)

    def fit_tools(self) -> None:
        """Their buttons go to a row of their own where they would cut the headline short."""
        taken = sum(part.sizeHint().width() for part in (self.marble, self.buttons, self._tools))
        needed = _HEADLINE_LETTERS * self.headline.fontMetrics().averageCharWidth()
        place = self._beside if self.width() - taken >= needed else self._below
        if place.indexOf(self._tools) < 0:
            for old in (self._beside, self._below):
                old.removeWidget(self._tools)
            place.insertWidget(place.count() - (place is self._beside), self._tools)


class SofaBanner(QWidget):
    """Its sizes are shares of the window's, so that a television of any resolution shows the same."""

    def __init__(self) -> None:
        super().__init__()
        self.marble = _TurnMarble()
        self.marble.setParent(self)
        self.headline = self.detail = ""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def show_words(self, headline: str, detail: str = "") -> None:
        if (headline, detail) != (self.headline, self.detail):
            self.headline, self.detail = headline, detail
            self.setAccessibleName(headline)
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        side = min(self.width() // 2, round(self.height() * 0.3))
        self.marble.setGeometry((self.width() - side) // 2, 0, side, side)

    def paintEvent(self, event: QPaintEvent) -> None:
        name_size = self.window().height() / 13
        with QPainter(self) as painter:
            painter.setPen(QColor(look.theme.muted))
            self._write(painter, self.detail, 0.75, 1, name_size * 0.42)
            painter.setPen(QColor(look.theme.text))
            painter.setFont(QFont(self.font().families(), weight=QFont.Weight.DemiBold))
            self._write(painter, self._broken_headline(), 0.3, 0.74, name_size)

    def _broken_headline(self) -> str:
        """The name gets a line of its own."""
        name = self.marble.seat_style.title if self.marble.seat_style else ""
        return (
            "\n".join(filter(None, map(str.strip, self.headline.partition(name)))) if name else self.headline
        )

    def _write(self, painter: QPainter, text: str, top: float, bottom: float, size: float) -> None:
        """A long name shrinks until it fits."""
        area = QRectF(0, self.height() * top, self.width(), self.height() * (bottom - top))
        flags, font = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap, QFont(painter.font())
        for shrunk in range(12):
            font.setPixelSize(max(1, round(size * 0.9**shrunk)))
            painter.setFont(font)
            if area.contains(painter.boundingRect(area, flags, text)):
                break
        painter.drawText(area, flags, text)
