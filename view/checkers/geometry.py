"""Where the star lies in a widget. Board units put neighbouring holes one apart, around the origin."""

from dataclasses import dataclass
from math import hypot

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from model.checkers.board import CORNERS, HOLES, centre_of, turned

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
    return hypot(first.x() - second.x(), first.y() - second.y())
