"""The seats: who they are, how far they have come, and who is thinking."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from model.language import _
from view.controls.widgets import clear_layout, column, tooltip
from view.paint.drawing import round_pen, smooth_painter
from view.paint.marbles import SeatStyle, icon, paint_marble
from view.paint.theme import look
from view.text.status import SeatStatus

Side = Qt.AlignmentFlag
_LEFT, _RIGHT = Side.AlignLeft, Side.AlignRight


class SeatRow(QAbstractButton):
    """A button of two lines, or of one where the window is low."""

    def __init__(self, has_one_line: bool) -> None:
        super().__init__()
        self._has_one_line = has_one_line
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._shown: object = None

    def sizeHint(self) -> QSize:
        return QSize(200, round(self.fontMetrics().height() * (1.85 if self._has_one_line else 3.05)))

    def minimumSizeHint(self) -> QSize:
        return QSize(160, self.fontMetrics().height() + 12)

    def show_status(self, status: SeatStatus, style: SeatStyle, partners: Sequence[SeatStyle]) -> None:
        if (status, style, partners) == self._shown:
            return
        self.status, self.seat_style, self.partners = self._shown = status, style, partners
        player = ", ".join(filter(None, (status.player, status.foresight)))
        self.setAccessibleName(f"{style.title}, {player}, {status.status}")
        words = _("{name}: {player}. Click to change who plays this seat.")
        self.setToolTip(tooltip(words.format(name=style.title, player=player)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        status, theme, area = self.status, look.theme, QRectF(self.rect())
        line, is_lit = self.fontMetrics().height(), self.underMouse() or self.hasFocus()
        with smooth_painter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setPen(round_pen(theme.accent if is_lit else theme.border, 1))
            painter.setBrush(QColor(theme.accent_wash if status.to_move else theme.panel))
            painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 9, 9)
            radius = min(area.height() * 0.36, line * 0.88)
            paint_marble(painter, QPointF(line * 1.35, area.center().y()), radius, self.seat_style)
            pencil = QRectF(
                area.right() - line * 1.4, area.center().y() - line * 0.45, line * 0.9, line * 0.9
            )
            icon("edit", theme.accent if is_lit else theme.muted).paint(painter, pencil.toRect())
            text = area.adjusted(line * 2.7, 0, -line * 1.8, 0 if status.progress is None else -6)
            bottom = self._paint_words(painter, text, line)
            if status.progress is not None:
                start = QPointF(text.left() + 1.5, bottom + 3)
                for share, colour in ((1.0, QColor(theme.border)), (status.progress, self.seat_style.colour)):
                    painter.setPen(round_pen(colour, 3))
                    painter.drawLine(start, start + QPointF((text.width() - 3) * share, 0))

    def _paint_words(self, painter: QPainter, area: QRectF, line: int) -> float:
        """Returns where they end."""
        status, theme = self.status, look.theme
        lines = 2 if area.height() >= 2 * line + 6 else 1
        first = QRectF(area.left(), area.center().y() - lines * line / 2, area.width(), line)
        width_of, name, kind = self.fontMetrics().horizontalAdvance, self.seat_style.title, status.kind
        spare = area.width() - width_of(name) - line * len(self.partners)
        in_full = f"{kind}, {status.foresight}" if status.foresight and not self._has_one_line else kind
        kind = in_full if lines == 2 or (width_of(in_full) < spare and not status.is_news) else kind
        rest, has_room = first, kind == status.kind and width_of(kind + status.status) < spare
        if lines == 2 or status.is_news or has_room:  # or else the bar alone shows the progress
            colour = theme.accent if status.to_move else theme.muted
            rest = self._write(painter, first, status.status, colour, _RIGHT)
        rest = self._write(painter, rest, name, theme.text, is_name=True)
        rest = self._paint_partners(painter, first.translated(0, line) if lines == 2 else rest)
        self._write(painter, rest, kind, theme.muted)
        return first.top() + lines * line

    def _paint_partners(self, painter: QPainter, area: QRectF) -> QRectF:
        """As marbles, since their names would not fit. Returns the room that is left."""
        side = area.height()
        if not self.partners or area.width() < side * len(self.partners):
            return area
        for partner in reversed(self.partners):
            paint_marble(painter, QPointF(area.right() - side / 2, area.center().y()), 0.44 * side, partner)
            area = area.adjusted(0, 0, -side, 0)
        if area.width() < 3 * side:
            return area
        return self._write(painter, area.adjusted(0, 0, -3, 0), _("with"), look.theme.muted, _RIGHT)

    def _write(
        self,
        painter: QPainter,
        area: QRectF,
        text: str,
        colour: str,
        side: Side = _LEFT,
        is_name: bool = False,
    ) -> QRectF:
        """Returns the room that is left."""
        font = QFont(self.font())
        font.setWeight(QFont.Weight.DemiBold if is_name else QFont.Weight.Normal)
        font.setPointSizeF(font.pointSizeF() * (1.08 if is_name else 0.92))
        painter.setFont(font)
        painter.setPen(QColor(colour))
        shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, max(0, int(area.width())))
        flags = side | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip
        painter.drawText(area, flags, shown)
        used = painter.fontMetrics().horizontalAdvance(shown) + 8
        return area.adjusted(used, 0, 0, 0) if side == _LEFT else area.adjusted(0, 0, -used, 0)


class SeatsPanel(QWidget):
    seat_clicked = Signal(str)

    def __init__(self, has_one_line: bool = False) -> None:
        super().__init__()
        self._list = column(spacing=4)
        self.setLayout(self._list)
        self.setAccessibleName(_("Seats"))
        self.rows: dict[str, SeatRow] = {}
        self._has_one_line = has_one_line

    def show_seats(self, seats: Mapping[str, SeatStatus], styles: Mapping[str, SeatStyle]) -> None:
        if list(seats) != list(self.rows):
            clear_layout(self._list)
            self.rows = {name: SeatRow(self._has_one_line) for name in seats}
            for name, seat_row in self.rows.items():
                seat_row.clicked.connect(lambda *_checked, name=name: self.seat_clicked.emit(name))
                self._list.addWidget(seat_row)
        for name, status in seats.items():
            self.rows[name].show_status(status, styles[name], [styles[seat] for seat in status.partners])
