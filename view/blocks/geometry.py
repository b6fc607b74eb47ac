"""Where a block's points fall on the screen, in isometric view: x to the right, y to the left, z up."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from math import sqrt
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPolygonF

from model.blocks.state import Cut, Size

_ACROSS = sqrt(3) / 2
DIRECTIONS = (QPointF(_ACROSS, 0.5), QPointF(-_ACROSS, 0.5), QPointF(0, -1))
_THINNEST = 1 / 14  # of the longest side; a thinner block is drawn out of scale, to stay cuttable
_LARGEST_CUBE = 0.17  # of the area
_MOST_LINES = 40  # along the longest side


class Slice(NamedTuple):
    """A cut, and the end of the block that falls."""

    cut: Cut
    from_back: bool = False

    def plane(self, size: Size) -> int:
        return size[self.cut.axis] - self.cut.length if self.from_back else self.cut.length


class Box(NamedTuple):
    low: tuple[float, ...]
    high: tuple[float, ...]

    @staticmethod
    def of(size: Size) -> "Box":
        return Box((0, 0, 0), size)

    def split(self, axis: int, at: float) -> "tuple[Box, Box]":
        """The piece behind or below, and the one in front or above."""
        return Box(self.low, replaced(self.high, axis, at)), Box(replaced(self.low, axis, at), self.high)


@dataclass(frozen=True)
class Projection:
    origin: QPointF
    units: tuple[float, ...]  # by axis, the length of a cube's edge on screen
    scale: float  # of the picture, for lines and text

    @staticmethod
    def fitting(size: Size, area: QRectF) -> "Projection":
        longest = max(size)
        x, y, z = drawn = [max(side, longest * _THINNEST) if longest > 20 else side for side in size]
        scale = min(area.width(), area.height())
        zoom = min(0.76 * area.width() / (_ACROSS * (x + y)), 0.76 * area.height() / ((x + y) / 2 + z))
        zoom = min(zoom, _LARGEST_CUBE * scale)
        middle = QPointF(_ACROSS * (x - y) / 2, (x + y) / 4 - z / 2) * zoom
        units = tuple(zoom * length / side for length, side in zip(drawn, size, strict=True))
        return Projection(area.center() - middle, units, scale)

    def towards(self, other: "Projection", share: float) -> "Projection":
        units = tuple(a + (b - a) * share for a, b in zip(self.units, other.units, strict=True))
        return Projection(self.origin + (other.origin - self.origin) * share, units, self.scale)

    def shifted(self, by: QPointF) -> "Projection":
        return Projection(self.origin + by, self.units, self.scale)

    def point(self, place: Sequence[float]) -> QPointF:
        x, y, z = (value * unit for value, unit in zip(place, self.units, strict=True))
        return self.origin + QPointF(_ACROSS * (x - y), (x + y) / 2 - z)

    def face(self, box: Box, axis: int) -> QPolygonF:
        """The visible face across `axis`. Its second, third and fourth corners bound what is in view."""
        first, second = (other for other in range(3) if other != axis)
        one, other = (replaced(box.high, along, box.low[along]) for along in (first, second))
        corners = (replaced(one, second, box.low[second]), one, box.high, other)
        return QPolygonF([self.point(corner) for corner in corners])

    def grid_step(self, axis: int) -> int:
        """Every cube has its lines, or else every 2nd, 5th, 10th and so on."""
        steps = (digit * int(10**power) for power in count() for digit in (1, 2, 5))
        return next(step for step in steps if step * self.units[axis] * _MOST_LINES >= 0.5 * self.scale)

    def slice_at(self, size: Size, point: QPointF, marked: Iterable[Cut] = ()) -> Slice | None:
        """The slice along the nearest line under `point`. `marked` cuts count as lines too."""
        if not (hit := self._surface_at(size, point)):
            return None
        face, place = hit
        planes = [(cut.axis, cut.length) for cut in marked]
        for axis, side in enumerate(size):
            step = self.grid_step(axis)
            if side > step:
                planes.append((axis, step * min(max(1, round(place[axis] / step)), (side - 1) // step)))
        planes = [plane for plane in planes if plane[0] != face] or planes
        if not planes:
            return None
        axis, at = min(planes, key=lambda plane: abs(place[plane[0]] - plane[1]) * self.units[plane[0]])
        return Slice(Cut(axis, max(at, size[axis] - at)), from_back=2 * at < size[axis])

    def _surface_at(self, size: Size, point: QPointF) -> tuple[int, list[float]] | None:
        """Follow the line of sight, which runs along (1, 1, 1), to where it enters the block."""
        offset = point - self.origin
        on_floor = (offset.y() + offset.x() / (2 * _ACROSS), offset.y() - offset.x() / (2 * _ACROSS), 0.0)
        to_faces = [side * unit - start for side, unit, start in zip(size, self.units, on_floor, strict=True)]
        place = [(start + min(to_faces)) / unit for start, unit in zip(on_floor, self.units, strict=True)]
        return (to_faces.index(min(to_faces)), place) if min(place) >= 0 else None


def replaced(place: Sequence[float], axis: int, value: float) -> tuple[float, ...]:
    return (*place[:axis], value, *place[axis + 1 :])
