"""Keeps the pixels of what is not moving, so that an animation holds its frame rate."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap, QTransform

from view.paint.theme import look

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
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setTransform(to_pixels * QTransform.fromTranslate(-pixels.x(), -pixels.y()))
        paint(painter)
    return pixmap
