"""A burst of confetti over the board, where a seat has just won its place."""

from math import cos, pi, sin
from random import Random

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from view.paint.drawing import round_pen
from view.paint.marbles import PALETTE, SeatStyle, symbol_path
from view.paint.motion import Motion

_SECONDS = 2.2
_PIECES = 70
_GOLD = "#f5b81c"
_STRIP = QRectF(-110, -45, 220, 90)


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
        colours = (self._style.colour, QColor(_GOLD), self._style.colour.lighter(140), QColor("white"))
        symbol, spread = symbol_path(PALETTE[self._style.colour_name][2]), 1 - (1 - time) ** 4
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(max(0.0, 1 - 2.5 * time))
            painter.setPen(round_pen(_GOLD, reach * 0.03))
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
