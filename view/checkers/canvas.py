"""Makes a frame cheap: pixmaps of what rarely changes, and the pixels that a move does change.

On a large, dense screen the whole board takes longer than a frame.
"""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QPainter, QRegion

from model.checkers.movement import route
from view.checkers.painting import (
    CheckersScene,
    curve_through,
    goal_box,
    lit_colour,
    paint_goal,
    paint_resting_marble,
    style_of,
)
from view.checkers.woodwork import EXTENT, Star, paint_woodwork
from view.paint.drawing import PixmapCache
from view.paint.marbles import SeatStyle

_MARGIN = 1.0  # board units: room for a lifted marble's shadow, a ring or an arrowhead
_DISC = QRectF(-EXTENT, -EXTENT, 2 * EXTENT, 2 * EXTENT)
_MARBLE = QRectF(-0.65, -0.65, 1.3, 1.3)  # with its shadow


class Canvas(PixmapCache):
    """Draws in board units."""

    def draw_woodwork(self, painter: QPainter, star: Star, scene: CheckersScene) -> None:
        table, colours = scene.state.table, tuple(style.colour_name for style in scene.styles.values())
        key = star.sixths, table, colours
        self.draw(painter, _DISC, key, lambda onto: paint_woodwork(onto, star, table, scene.styles))

    def draw_goal(self, painter: QPainter, star: Star, scene: CheckersScene) -> None:
        if (colour := lit_colour(scene)) is None:
            return
        table = scene.state.table
        box = goal_box(star, table, colour).adjusted(-0.1, -0.1, 0.1, 0.1)
        key = table, colour, star.sixths, style_of(scene, colour).colour_name
        self.draw(painter, box, key, lambda onto: paint_goal(onto, star, scene, colour))

    def draw_marble(self, painter: QPainter, star: Star, hole: int, style: SeatStyle) -> None:
        def paint(onto: QPainter) -> None:
            paint_resting_marble(onto, QPointF(), style)

        self.draw(painter, _MARBLE, style.colour_name, paint, star.point(hole))


def around(star: Star, spot: QPointF) -> QRect:
    """All that a marble at this spot can cover."""
    return _pixels(star, QRectF(spot, spot))


def along(star: Star, routes: Iterable[Sequence[int]]) -> QRegion:
    """All that trails or arrows on these routes can cover."""
    region = QRegion()
    for holes in routes:
        points = [star.point(hole) for hole in holes]
        region += around(star, points[0])
        if len(points) > 1:
            region += _pixels(star, curve_through(points).controlPointRect())
    return region


def changed_at_take_off(star: Star, before: CheckersScene, after: CheckersScene) -> QRegion:
    """The marble leaves its hole, the goal passes to the next colour, and the oldest trail goes."""
    gone = (route(step.before, step.move) for step in before.recent if step not in after.recent)
    region = along(star, [after.recent[-1].move[:1], *gone])
    for scene in (before, after):
        if (colour := lit_colour(scene)) is not None:
            region += _pixels(star, goal_box(star, scene.state.table, colour))
    return region


def _pixels(star: Star, box: QRectF) -> QRect:
    return star.transform.mapRect(box.adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)).toAlignedRect()
