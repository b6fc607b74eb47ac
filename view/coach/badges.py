"""A verdict as a coloured disc with its symbol, so that colour never stands alone."""

from functools import cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPixmap

from model.coach.verdicts import Verdict
from view.paint.drawing import draw_text, round_pen, saved
from view.paint.marbles import symbol_path

_COLOURS = (
    "#0e8f8b",
    "#3f8f3a",
    "#b58200",
    "#d9620f",
    "#c4262e",
)  # by verdict; each carries white in any theme
_PIXELS = 128


def verdict_colour(verdict: Verdict) -> QColor:
    return QColor(_COLOURS[verdict])


def paint_badge(painter: QPainter, centre: QPointF, radius: float, verdict: Verdict) -> None:
    with saved(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(centre)
        painter.scale(radius / 190, radius / 190)
        painter.setPen(round_pen("white", 22))
        painter.setBrush(verdict_colour(verdict))
        painter.drawEllipse(QPointF(), 178, 178)
        if verdict is Verdict.BEST:
            painter.fillPath(symbol_path("star"), QColor("white"))
        elif verdict is Verdict.GOOD:
            tick = QPainterPath(QPointF(-78, 6))
            tick.lineTo(-24, 60)
            tick.lineTo(78, -54)
            painter.strokePath(tick, round_pen("white", 42))
        else:
            draw_text(painter, QPointF(0, -6), ("?!", "?", "??")[verdict - Verdict.INACCURACY], 235, "white")


@cache
def verdict_icon(verdict: Verdict) -> QIcon:
    pixmap = QPixmap(_PIXELS, _PIXELS)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        paint_badge(painter, QPointF(_PIXELS / 2, _PIXELS / 2), _PIXELS / 2, verdict)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon
