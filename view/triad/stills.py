"""Keeps the pixels of what is not moving, so that an animation holds its frame rate."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap, QTransform

from view.paint.drawing import saved
from view.paint.theme import look

_MOST_KEPT = 64


class Stills:
    def __init__(self) -> None:
        self._pixmaps: dict[Hashable, QPixmap] = {}
        self._setting: object = None

    def draw(self, painter: QPainter, box: QRectF, what: Hashable, paint: Callable[[QPainter], None]) -> None:
        """Do as `paint` would within `box`. `what` must tell apart all that it may draw there."""
        transform, ratio = painter.transform(), painter.device().devicePixelRatioF()
        setting = transform, ratio, look.theme
        if setting != self._setting or len(self._pixmaps) > _MOST_KEPT:
            self._setting, self._pixmaps = setting, {}
        to_pixels = transform * QTransform.fromScale(ratio, ratio)
        pixels, key = to_pixels.mapRect(box).toAlignedRect(), (what, box.x(), box.y())
        if key not in self._pixmaps:
            pixmap = self._pixmaps[key] = QPixmap(pixels.size())
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as own:
                own.setRenderHint(QPainter.RenderHint.Antialiasing)
                own.setTransform(to_pixels * QTransform.fromTranslate(-pixels.x(), -pixels.y()))
                paint(own)
        with saved(painter):
            painter.setTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
            painter.drawPixmap(pixels.topLeft(), self._pixmaps[key])
