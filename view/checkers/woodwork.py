"""The empty board: a wooden disc, an inlaid star, and its holes. Drawn in board units."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import sin, sqrt
from random import Random

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QRadialGradient, QTransform

from model.checkers.board import (
    CORNER_HOLES,
    CORNERS,
    HOLES,
    NEIGHBOURS,
    TIPS,
    centre_of,
    holes_in,
    opposite,
    turned,
)
from model.checkers.state import Table
from view.paint.drawing import faded, fill_disc, round_pen
from view.paint.marbles import SeatStyle, paint_symbol
from view.paint.theme import look

DISC_RADIUS = 7.85
EXTENT = 8.1  # the disc and its shadow
MARBLE_RADIUS = 0.41

_POINTS = tuple(tuple(QPointF(*centre_of(turned(hole, sixths))) for hole in HOLES) for sixths in range(6))


def facing(seat: str | None) -> int:
    """The sixths of a turn that bring a seat's corner to the bottom."""
    return (3 - CORNERS.index(seat)) % 6 if seat else 0


@dataclass(frozen=True)
class Star:
    area: QRectF
    sixths: int = 0

    @property
    def unit(self) -> float:
        """Pixels between neighbouring holes."""
        return max(1.0, min(self.area.width(), self.area.height())) / (2 * EXTENT)

    @property
    def transform(self) -> QTransform:
        centre = self.area.center()
        return QTransform(self.unit, 0, 0, self.unit, centre.x(), centre.y())

    def point(self, hole: int) -> QPointF:
        """In board units."""
        return _POINTS[self.sixths % 6][hole]

    def pixel(self, hole: int) -> QPointF:
        return self.transform.map(self.point(hole))

    def to_board(self, pixel: QPointF) -> QPointF:
        return (pixel - self.area.center()) / self.unit

    def hole_at(self, pixel: QPointF) -> int | None:
        spot = self.to_board(pixel)
        nearest = min(HOLES, key=lambda hole: distance(self.point(hole), spot))
        return nearest if distance(self.point(nearest), spot) < 0.6 else None


def distance(first: QPointF, second: QPointF) -> float:
    return QLineF(first, second).length()


HOLE_RADIUS = 0.23


@dataclass(frozen=True)
class Wood:
    light: str
    shade: str
    rim: str
    inlay: str
    groove: str
    hole: str
    ink: str  # marks that must stand out on the inlay


_MAPLE = Wood("#dcb07a", "#bd8650", "#8f5f35", "#f3dfba", "#b99260", "#7d5a36", "#3c2a17")
_WALNUT = Wood("#5d412c", "#3b281b", "#261910", "#7a5b3f", "#4a3422", "#26190f", "#fff3df")


def wood() -> Wood:
    return _WALNUT if look.theme.dark else _MAPLE


def corner_outline(star: Star, corner: int, marbles: int) -> QPainterPath:
    """A triangle with round points around a corner's holes, along the edge of the inlay."""
    left, right = (14, 18) if marbles == 15 else (6, 9)
    points = [star.point(turned(hole, corner)) for hole in (0, left, right)]
    middle, reach = (points[0] + points[1] + points[2]) / 3, QPointF(0.55, 0.55)
    outline = QPainterPath()
    for index, point in enumerate(points):
        box, first_angle = QRectF(point - reach, point + reach), QLineF(middle, point).angle() - 60
        if index == 0:
            outline.arcMoveTo(box, first_angle)
        outline.arcTo(box, first_angle, 120)
    outline.closeSubpath()
    return outline


def paint_woodwork(painter: QPainter, star: Star, table: Table, styles: Mapping[str, SeatStyle]) -> None:
    _paint_disc(painter)
    _paint_inlay(painter, star)
    for corner, seat in zip(table.corners, table.seats, strict=True):
        _paint_goal_band(painter, star, opposite(corner), styles[seat])
    painter.setPen(round_pen(faded(wood().groove, 0.5), 0.028))
    for hole in HOLES:
        for other in NEIGHBOURS[hole]:
            if other > hole:
                painter.drawLine(star.point(hole), star.point(other))
    for hole in HOLES:
        _paint_hole(painter, star.point(hole))
    for corner, seat in zip(table.corners, table.seats, strict=True):
        for hole in holes_in(CORNER_HOLES[table.rules.marbles][opposite(corner)]):
            paint_symbol(painter, star.point(hole), 0.13, styles[seat], styles[seat].colour.lighter(125))


def _paint_disc(painter: QPainter) -> None:
    colours, origin = wood(), QPointF()
    shadow = QRadialGradient(QPointF(0, 0.08), EXTENT - 0.08)
    shadow.setStops([(0.95, faded("black", 0.4)), (1.0, faded("black", 0.0))])
    face = QRadialGradient(QPointF(-2, -3), DISC_RADIUS * 1.5)
    face.setStops([(0.0, QColor(colours.light)), (1.0, QColor(colours.shade))])
    rim = QLinearGradient(-3, -DISC_RADIUS, 3, DISC_RADIUS)
    rim.setStops([(0.0, QColor(colours.light).lighter(108)), (1.0, QColor(colours.rim))])
    fill_disc(painter, shadow.center(), shadow.radius(), shadow)
    fill_disc(painter, origin, DISC_RADIUS, rim)
    fill_disc(painter, origin, DISC_RADIUS - 0.14, face)
    radius = DISC_RADIUS - 0.24
    paint_grain(painter, radius, lambda y: sqrt(radius**2 - y**2))


def paint_grain(painter: QPainter, half_height: float, half_width_at: Callable[[float], float]) -> None:
    """Of a piece of wood whose middle is the origin."""
    rng, unit = Random(3), half_height / DISC_RADIUS
    for _line in range(90):
        y, phase = rng.uniform(-half_height, half_height), rng.uniform(0, 1.2)
        xs = (half_width_at(y) * step / 8 for step in range(-8, 9))
        painter.setPen(round_pen(faded(wood().rim, rng.uniform(0.04, 0.13)), unit * rng.uniform(0.015, 0.06)))
        painter.drawPolyline([QPointF(x, y + unit * 0.07 * sin((x + y) / unit / 2 + phase)) for x in xs])


def _paint_inlay(painter: QPainter, star: Star) -> None:
    """Two triangles with wide round outlines make the star with soft points."""
    colours = wood()
    for colour, width in ((colours.rim, 1.2), (colours.inlay, 1.13)):
        painter.setPen(round_pen(colour, width))
        painter.setBrush(QColor(colour))
        for first in (0, 1):
            painter.drawPolygon([star.point(tip) for tip in TIPS[first::2]])


def _paint_goal_band(painter: QPainter, star: Star, corner: int, style: SeatStyle) -> None:
    """An arc on the rim behind a goal, in the colour that is heading there."""
    tip, radius = star.point(TIPS[corner]), DISC_RADIUS - 0.2
    outward = tip / distance(tip, QPointF())
    along = QPointF(-outward.y(), outward.x())
    offsets = (step / 5 for step in range(-7, 8))
    painter.setPen(round_pen(style.colour, 0.11))
    painter.drawPolyline([outward * sqrt(radius**2 - offset**2) + along * offset for offset in offsets])


def _paint_hole(painter: QPainter, centre: QPointF) -> None:
    colours = wood()
    hollow = QLinearGradient(centre - QPointF(0.08, HOLE_RADIUS), centre + QPointF(0.08, HOLE_RADIUS))
    hollow.setStops([(0.0, QColor(colours.hole).darker(135)), (1.0, QColor(colours.hole).lighter(135))])
    fill_disc(painter, centre + QPointF(0.01, 0.03), HOLE_RADIUS + 0.01, QColor(colours.inlay).lighter(116))
    fill_disc(painter, centre, HOLE_RADIUS, hollow)
