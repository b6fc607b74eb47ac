"""Small painting helpers that work at any scale, on screen and in SVG."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QGradient,
    QGuiApplication,
    QPaintDevice,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QTransform,
)

from view.paint.theme import look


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


def brightness(colour: QColor) -> float:
    return 0.3 * colour.redF() + 0.59 * colour.greenF() + 0.11 * colour.blueF()


def round_pen(colour: QColor | str, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def smooth_painter(device: QPaintDevice) -> QPainter:
    painter = QPainter(device)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter


def stroke(painter: QPainter, path: QPainterPath, pen: QPen) -> None:
    """In pixels: in a board's large units, Qt cuts a curve so finely that it takes six times as long."""
    transform, pen = painter.transform(), QPen(pen)
    pen.setWidthF(pen.widthF() * abs(transform.determinant()) ** 0.5)
    painter.setWorldTransform(QTransform())
    painter.strokePath(transform.map(path), pen)
    painter.setWorldTransform(transform)


def fill_disc(
    painter: QPainter, centre: QPointF, radius: float, fill: QColor | QGradient, edge: QPen | None = None
) -> None:
    painter.setPen(edge or Qt.PenStyle.NoPen)
    painter.setBrush(fill)
    painter.drawEllipse(centre, radius, radius)


def fill_pill(painter: QPainter, box: QRectF, colour: QColor | str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)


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


_WIDGETS_KEPT = 4  # the pixels kept, in areas of the widget that is drawn on


class PixmapCache:
    """Pixmaps land on whole device pixels: that is quick, and the same under any clip."""

    def __init__(self) -> None:
        self._pixmaps: dict[Hashable, QPixmap] = {}  # the least recently used first
        self._setting: object = None

    def draw(
        self,
        painter: QPainter,
        box: QRectF,
        key: Hashable,
        paint: Callable[[QPainter], None],
        offset: QPointF | None = None,
    ) -> None:
        """Do as `paint` would within `box`, moved by `offset`. `key` stands for what it draws there."""
        transform, device = painter.transform(), painter.device()
        ratio = device.devicePixelRatioF()
        if (transform, ratio, look.theme) != self._setting:
            self._setting, self._pixmaps = (transform, ratio, look.theme), {}
        to_pixels = transform * QTransform.fromScale(ratio, ratio)
        pixels, key = to_pixels.mapRect(box).toAlignedRect(), (key, box.x(), box.y())
        pixmap = self._pixmaps.pop(key, None)
        if pixmap is None:
            self._trim(_WIDGETS_KEPT * device.width() * device.height() * ratio**2)
            pixmap = _rendered(pixels, to_pixels, paint)
        self._pixmaps[key] = pixmap
        if offset is not None:
            pixels.translate((to_pixels.map(offset) - to_pixels.map(QPointF())).toPoint())
        painter.setTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
        painter.drawPixmap(pixels.topLeft(), pixmap)
        painter.setTransform(transform)

    def _trim(self, most_pixels: float) -> None:
        while sum(pixmap.width() * pixmap.height() for pixmap in self._pixmaps.values()) > most_pixels:
            del self._pixmaps[next(iter(self._pixmaps))]


def _rendered(pixels: QRect, to_pixels: QTransform, paint: Callable[[QPainter], None]) -> QPixmap:
    pixmap = QPixmap(pixels.size())
    pixmap.fill(Qt.GlobalColor.transparent)
    with smooth_painter(pixmap) as painter:
        painter.setTransform(to_pixels * QTransform.fromTranslate(-pixels.x(), -pixels.y()))
        paint(painter)
    return pixmap
