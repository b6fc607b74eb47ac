"""The seats: who they are, how far they have come, and who is thinking."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from model.language import _
from model.status import SeatStatus
from view.controls.widgets import Card, clear_layout, column, tooltip
from view.paint.drawing import round_pen
from view.paint.marbles import SeatStyle, paint_marble
from view.paint.theme import look


class SeatRow(QAbstractButton):
    def __init__(self, status: SeatStatus, style: SeatStyle) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(tooltip(_("Change who plays this seat")))
        self.show_status(status, style)

    def sizeHint(self) -> QSize:
        return QSize(200, self.fontMetrics().height() + 22)

    def minimumSizeHint(self) -> QSize:
        return QSize(160, self.fontMetrics().height() + 12)

    def show_status(self, status: SeatStatus, style: SeatStyle) -> None:
        self.status, self.seat_style = status, style
        self.setAccessibleName(f"{self.seat_style.title}, {status.player}, {status.status}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        status, theme, area = self.status, look.theme, QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if status.to_move or self.underMouse() or self.hasFocus():
                painter.setPen(round_pen(theme.accent, 1) if self.hasFocus() else Qt.PenStyle.NoPen)
                painter.setBrush(QColor(theme.accent_wash if status.to_move else theme.sunken))
                painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
            paint_marble(painter, QPointF(18, area.center().y()), 11.5, self.seat_style)
            text = area.adjusted(38, 0, -8, 0 if status.progress is None else -7)
            self._paint_words(painter, text)
            if status.progress is not None:
                start = QPointF(text.left() + 1.5, text.center().y() + self.fontMetrics().height() / 2 + 3)
                for share, colour in ((1.0, QColor(theme.border)), (status.progress, self.seat_style.colour)):
                    painter.setPen(round_pen(colour, 3))
                    painter.drawLine(start, start + QPointF((text.width() - 3) * share, 0))

    def _paint_words(self, painter: QPainter, area: QRectF) -> None:
        status, theme = self.status, look.theme
        bold, small = QFont(self.font()), QFont(self.font())
        bold.setWeight(QFont.Weight.DemiBold)
        small.setPointSizeF(small.pointSizeF() * 0.9)
        for text, font, colour, side in (
            (
                status.status,
                small,
                theme.accent if status.to_move else theme.muted,
                Qt.AlignmentFlag.AlignRight,
            ),
            (self.seat_style.title, bold, theme.text, Qt.AlignmentFlag.AlignLeft),
            (status.player, small, theme.muted, Qt.AlignmentFlag.AlignLeft),
        ):
            metrics = QFontMetrics(font)
            shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, max(0, int(area.width())))
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(area, side | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)
            used = metrics.horizontalAdvance(shown) + 8
            area = area.adjusted(
                *((used, 0, 0, 0) if side == Qt.AlignmentFlag.AlignLeft else (0, 0, -used, 0))
            )


class SeatsPanel(Card):
    seat_clicked = Signal(str)

    def __init__(self) -> None:
        self._list = column(spacing=1)
        super().__init__("", self._list)
        self.setAccessibleName(_("Seats"))
        self.body.setContentsMargins(6, 6, 6, 6)
        self.rows: dict[str, SeatRow] = {}

    def show_seats(self, seats: Mapping[str, SeatStatus], styles: Mapping[str, SeatStyle]) -> None:
        if list(seats) != list(self.rows):
            clear_layout(self._list)
            self.rows = {name: self._add_row(name, status, styles[name]) for name, status in seats.items()}
        for name, status in seats.items():
            if (self.rows[name].status, self.rows[name].seat_style) != (status, styles[name]):
                self.rows[name].show_status(status, styles[name])

    def _add_row(self, name: str, status: SeatStatus, style: SeatStyle) -> SeatRow:
        seat_row = SeatRow(status, style)
        seat_row.clicked.connect(lambda: self.seat_clicked.emit(name))
        self._list.addWidget(seat_row)
        return seat_row
