"""Which pixels a move changes. On a large, dense screen the whole board takes longer than a frame."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QRegion

from model.checkers.movement import route
from model.checkers.state import State
from view.checkers.geometry import Star
from view.checkers.painting import CheckersScene, curve_through, goal_box

_MARGIN = 1.0  # board units: room for a lifted marble's shadow, a ring or an arrowhead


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
    return region.united(around_goal(star, before.state)).united(around_goal(star, after.state))


def around_goal(star: Star, state: State) -> QRect:
    """The goal of the colour to move, with its label."""
    return _pixels(star, goal_box(star, state.table, state.turn))


def _pixels(star: Star, box: QRectF) -> QRect:
    return star.transform.mapRect(box.adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)).toAlignedRect()
