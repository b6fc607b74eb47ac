"""A seat's marble, sized by the text beside it; and the winner's, in a laurel wreath."""

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from view.paint.drawing import round_pen, saved
from view.paint.marbles import SeatStyle, paint_marble

_GOLDS = ("#f5b81c", "#d4960a")
_STEM = 0.72  # its radius, where the widget's is 1


class SeatMarble(QWidget):
    lines_high = 1.35

    def __init__(self, style: SeatStyle | None = None) -> None:
        super().__init__()
        self.seat_style = style
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_seat(self, style: SeatStyle | None) -> None:
        self.seat_style = style
        self.setVisible(style is not None)
        self.update()

    def sizeHint(self) -> QSize:
        side = round(self.fontMetrics().height() * self.lines_high)
        return QSize(side, side)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.seat_style:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.translate(QRectF(self.rect()).center())
                self._paint(painter, min(self.width(), self.height()) / 2, self.seat_style)

    def _paint(self, painter: QPainter, radius: float, style: SeatStyle) -> None:
        paint_marble(painter, QPointF(), 0.94 * radius, style)


class Wreath(SeatMarble):
    lines_high = 4.4

    def _paint(self, painter: QPainter, radius: float, style: SeatStyle) -> None:
        super()._paint(painter, 0.5 * radius, style)
        for side in (1, -1):
            with saved(painter):
                painter.scale(side * radius, radius)
                _paint_branch(painter)


def _paint_branch(painter: QPainter) -> None:
    """From the foot up the right side, with leaves in pairs."""
    leaf = QPainterPath()
    leaf.quadTo(QPointF(0.15, -0.13), QPointF(0.34, 0))
    leaf.quadTo(QPointF(0.15, 0.13), QPointF())
    painter.setPen(round_pen(_GOLDS[1], 0.035))
    painter.drawArc(QRectF(-_STEM, -_STEM, 2 * _STEM, 2 * _STEM), -90 * 16, 135 * 16)
    for degrees in range(14, 135, 24):
        for tilt, gold in zip((26, -42), _GOLDS, strict=True):
            with saved(painter):
                painter.rotate(-degrees)
                painter.translate(0, _STEM)
                painter.rotate(tilt)
                painter.fillPath(leaf, QColor(gold))
