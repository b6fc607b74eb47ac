"""Keeps the parts of the board that rarely change as pixmaps, so that a frame costs little."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPixmap

from view.checkers.geometry import Star
from view.checkers.painting import CheckersScene, paint_goal, paint_resting_marble
from view.checkers.repainting import around_goal
from view.checkers.woodwork import paint_woodwork
from view.paint.marbles import SeatStyle
from view.paint.theme import look

_SPRITE_REACH = 0.65  # board units from a marble's centre to the edge of its shadow


class Canvas:
    def __init__(self) -> None:
        self._key: Hashable = None
        self._woodwork = QPixmap()
        self._sprites: dict[str, QPixmap] = {}
        self._goals: dict[int, tuple[QPointF, QPixmap]] = {}

    def draw_woodwork(self, painter: QPainter, star: Star, scene: CheckersScene) -> None:
        """Call this first in each frame, in pixels."""
        ratio, table = painter.device().devicePixelRatioF(), scene.state.table
        colours = tuple(style.colour_name for style in scene.styles.values())
        key = (star.area.width(), star.area.height(), star.sixths, ratio, look.theme, table, colours)
        if key != self._key:
            self._key, self._sprites, self._goals = key, {}, {}

            def paint(onto: QPainter) -> None:
                onto.setTransform(star.transform)
                paint_woodwork(onto, star, table, scene.styles)

            self._woodwork = _pixmap(star.area.size(), ratio, paint)
        painter.drawPixmap(0, 0, self._woodwork)

    def draw_goal(self, painter: QPainter, star: Star, scene: CheckersScene) -> None:
        """Of the colour to move, in pixels."""
        colour, ratio = scene.state.turn, self._woodwork.devicePixelRatioF()
        if colour not in self._goals:
            box = QRectF(around_goal(star, scene.state))
            corner = QPointF((box.topLeft() * ratio).toPoint()) / ratio  # on a whole device pixel

            def paint(onto: QPainter) -> None:
                onto.translate(-corner)
                onto.setTransform(star.transform, True)
                paint_goal(onto, star, scene, colour)

            self._goals[colour] = corner, _pixmap(box.size(), ratio, paint)
        painter.drawPixmap(*self._goals[colour])

    def draw_marble(self, painter: QPainter, star: Star, hole: int, style: SeatStyle) -> None:
        """In board units."""
        if style.colour_name not in self._sprites:
            ratio, side = self._woodwork.devicePixelRatioF(), 2 * _SPRITE_REACH * star.unit

            def paint(onto: QPainter) -> None:
                onto.scale(star.unit, star.unit)
                paint_resting_marble(onto, QPointF(_SPRITE_REACH, _SPRITE_REACH), style)

            self._sprites[style.colour_name] = _pixmap(QSizeF(side, side), ratio, paint)
        sprite = self._sprites[style.colour_name]
        corner = star.point(hole) - QPointF(_SPRITE_REACH, _SPRITE_REACH)
        target = QRectF(corner, sprite.deviceIndependentSize() / star.unit)
        painter.drawPixmap(target, sprite, QRectF(sprite.rect()))


def _pixmap(size: QSizeF, ratio: float, paint: Callable[[QPainter], None]) -> QPixmap:
    pixmap = QPixmap((size * ratio).toSize())
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint(painter)
    return pixmap
