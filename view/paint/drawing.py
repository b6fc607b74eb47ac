"""Small painting helpers that work at any scale, on screen and in SVG."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPainter, QPen


def faded(colour: QColor | str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def mixed(base: QColor | str, other: QColor | str, share: float) -> QColor:
    """`base`, moved `share` of the way to `other`."""
    first, second = QColor(base), QColor(other)
    return QColor.fromRgbF(
        first.redF() + (second.redF() - first.redF()) * share,
        first.greenF() + (second.greenF() - first.greenF()) * share,
        first.blueF() + (second.blueF() - first.blueF()) * share,
    )


def round_pen(colour: QColor | str, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


@contextmanager
def saved(painter: QPainter) -> Iterator[None]:
    painter.save()
    try:
        yield
    finally:
        painter.restore()


def draw_text(
    painter: QPainter, centre: QPointF, text: str, height: float, colour: QColor | str, bold: bool = True
) -> None:
    """Centred text whose size is given in the painter's own units, however small those are."""
    font = QFont()
    font.setPixelSize(40)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    with saved(painter):
        painter.translate(centre)
        painter.scale(height / 40, height / 40)
        painter.setFont(font)
        painter.setPen(QColor(colour))
        painter.drawText(QRectF(-2000, -100, 4000, 200), Qt.AlignmentFlag.AlignCenter, text)


def text_points(scale: float) -> float:
    """The size of usual text."""
    return max(QGuiApplication.font().pointSizeF(), 10.0) * scale
