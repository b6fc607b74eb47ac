"""Celebrating a place: confetti over the board, and the marbles of the results, the winner's in a wreath."""

from math import cos, pi, sin
from random import Random

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from view.board import Motion
from view.controls.widgets import SeatMarble
from view.paint.drawing import round_pen, saved, smooth_painter
from view.paint.marbles import PALETTE, SeatStyle, symbol_path

_GOLDS = ("#f5b81c", "#d4960a")
_SECONDS = 2.2
_PIECES = 70
_STRIP = QRectF(-110, -45, 220, 90)
_STEM = 0.72  # its radius, where the widget's is 1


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


class Confetti(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.motion = Motion(self)
        self._style = SeatStyle("", "blue")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.motion.advanced.connect(self.update)
        self.motion.finished.connect(self.hide)
        self.hide()

    def burst(self, centre: QPointF, reach: float, style: SeatStyle) -> None:
        self._style = style
        self.setGeometry(QRectF(centre, centre).adjusted(-reach, -reach, reach, reach).toRect())
        self.motion.start(_SECONDS)
        self.setVisible(self.motion.running)
        self.raise_()

    def stop(self) -> None:
        self.motion.stop()
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        time, reach, rng = self.motion.progress, self.width() / 2, Random(1)
        colours = (self._style.colour, QColor(_GOLDS[0]), self._style.colour.lighter(140), QColor("white"))
        symbol, spread = symbol_path(PALETTE[self._style.colour_name][2]), 1 - (1 - time) ** 4
        with smooth_painter(self) as painter:
            painter.setOpacity(max(0.0, 1 - 2.5 * time))
            painter.setPen(round_pen(_GOLDS[0], reach * 0.03))
            painter.drawEllipse(QPointF(reach, reach), 0.9 * reach * spread, 0.9 * reach * spread)
            painter.setOpacity(min(1.0, 4 * (1 - time)))
            for piece in range(_PIECES):
                angle, far, spin = rng.uniform(0, 2 * pi), rng.uniform(0.2, 0.85) * spread, rng.uniform(-9, 9)
                x, y = 1 + far * cos(angle), 1 + far * (0.8 * sin(angle) - 0.15) + 0.4 * time**2
                size = reach * rng.uniform(0.00022, 0.0004)
                place = QTransform.fromTranslate(reach * x, reach * y).rotateRadians(angle + spin * time)
                painter.setTransform(place.scale(size, size * cos(1.5 * spin * time)))
                if piece % 2:
                    painter.fillRect(_STRIP, colours[piece % 4])
                else:
                    painter.fillPath(symbol, colours[piece % 4])
