"""Drawing a block: whole, marked, parted by a cut, or losing its piece."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, sqrt
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPolygonF, QTransform

from model.blocks.state import AXES, Cut, Size
from model.wording import full_count
from view.paint.drawing import draw_text, faded, fill_pill, round_pen, saved
from view.paint.marbles import SeatStyle, paint_symbol
from view.paint.theme import look

_ACROSS = sqrt(3) / 2
DIRECTIONS = (QPointF(_ACROSS, 0.5), QPointF(-_ACROSS, 0.5), QPointF(0, -1))
_THINNEST = 1 / 14  # of the longest side; a thinner block is drawn out of scale, to stay cuttable
_LARGEST_CUBE = 0.17  # of the area
_LABELS_WIDTH = 110  # pixels beside a small block, whose sides' names shrink no further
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
        width = min(0.76 * area.width(), max(area.width() / 2, area.width() - _LABELS_WIDTH))
        zoom = min(width / (_ACROSS * (x + y)), 0.76 * area.height() / ((x + y) / 2 + z))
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


_LIGHT = (72, 100, 128)  # by face, as a percentage of the seat's colour
_GAP = 0.022  # of the picture, between the pieces of a cut not yet made


def paint_block(
    painter: QPainter, view: Projection, size: Size, style: SeatStyle, aimed: Slice | None = None
) -> None:
    _paint_shadow(painter, view, size)
    if aimed:
        _paint_parted(painter, view, size, style, aimed)
    else:
        _paint_box(painter, view, Box.of(size), style.colour)
        _paint_symbol(painter, view, size, style)
    _paint_sides(painter, view, size)


def _paint_parted(painter: QPainter, view: Projection, size: Size, style: SeatStyle, chosen: Slice) -> None:
    """The cutting plane, and the piece that would fall, pale and a little way off."""
    axis, at = chosen.cut.axis, chosen.plane(size)
    back, front = Box.of(size).split(axis, at)
    away = view.shifted(DIRECTIONS[axis] * view.scale * (-_GAP if chosen.from_back else _GAP))
    for box, falls in ((back, chosen.from_back), (front, not chosen.from_back)):
        if box is front:
            _paint_plane(painter, view, size, axis, at)
        with saved(painter):
            painter.setOpacity(0.8 if falls else 1.0)
            _paint_box(painter, away if falls else view, box, style.colour.lighter(160 if falls else 100))
    _paint_tag(painter, view, size, chosen, look.theme.accent)


def paint_falling(
    painter: QPainter, view: Projection, size: Size, style: SeatStyle, chosen: Slice, progress: float
) -> None:
    axis = chosen.cut.axis
    back, front = Box.of(size).split(axis, chosen.plane(size))
    push = (DIRECTIONS[0] if axis == 2 else DIRECTIONS[axis]) * (-0.3 if chosen.from_back else 0.3)
    toss = -0.3 if axis == 2 and not chosen.from_back else 0.0
    away = view.shifted((push * progress + QPointF(0, toss * progress + 0.55 * progress**2)) * view.scale)
    for box, falls in ((back, chosen.from_back), (front, not chosen.from_back)):
        with saved(painter):
            painter.setOpacity(1 - progress**2 if falls else 1.0)
            _paint_box(painter, away if falls else view, box, style.colour)


def paint_mark(painter: QPainter, view: Projection, size: Size, cut: Cut, colour: str) -> None:
    """A line around the block where a cut would go, with its name."""
    corners = view.face(Box((0, 0, 0), replaced(size, cut.axis, cut.length)), cut.axis)
    line = QPolygonF([corners.at(index) for index in (1, 2, 3)])
    for pen in (round_pen(colour, view.scale * 0.014), round_pen("white", view.scale * 0.005)):
        painter.setPen(pen)
        painter.drawPolyline(line)
    _paint_tag(painter, view, size, Slice(cut), colour)


def _paint_sides(painter: QPainter, view: Projection, size: Size) -> None:
    x, y, z = size
    height = _text_height(view)
    for axis, place, outward in ((0, (x / 2, y, 0), -1), (1, (x, y / 2, 0), 1), (2, (x, 0, z / 2), 1)):
        text = f"{AXES[axis]} = {full_count(size[axis])}"
        offset = QPointF(outward * height * (0.3 * len(text) + 0.9), 0 if axis == 2 else 1.9 * height)
        draw_text(painter, view.point(place) + offset, text, height, look.theme.muted)


def _text_height(view: Projection) -> float:
    return max(10.0, view.scale * 0.028)


def _paint_box(painter: QPainter, view: Projection, box: Box, colour: QColor) -> None:
    for axis, light in enumerate(_LIGHT):
        face = view.face(box, axis)
        shade = QLinearGradient(face.boundingRect().topLeft(), face.boundingRect().bottomRight())
        shade.setStops([(0.0, colour.lighter(light + 7)), (1.0, colour.lighter(light - 7))])
        painter.setBrush(shade)
        painter.setPen(round_pen(colour.darker(190), view.scale * 0.003))
        painter.drawPolygon(face)
    painter.setPen(round_pen(faded(colour.darker(230), 0.55), view.scale * 0.002))
    for axis in range(3):
        step = view.grid_step(axis)
        for at in range(step * (int(box.low[axis]) // step + 1), ceil(box.high[axis]), step):
            corners = view.face(Box(box.low, replaced(box.high, axis, at)), axis)
            painter.drawPolyline([corners.at(index) for index in (1, 2, 3)])
    painter.setPen(round_pen(faded("white", 0.45), view.scale * 0.003))
    for axis in range(3):
        painter.drawLine(QLineF(view.point(box.high), view.point(replaced(box.high, axis, box.low[axis]))))


def _paint_shadow(painter: QPainter, view: Projection, size: Size) -> None:
    floor = view.shifted(QPointF(0, view.scale * 0.012)).face(Box.of((*size[:2], 0)), 2)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for ring in range(1, 9):
        painter.setPen(
            round_pen(faded("black", 0.05 if look.theme.dark else 0.022), view.scale * 0.008 * ring)
        )
        painter.drawPolygon(floor)


def _paint_symbol(painter: QPainter, view: Projection, size: Size, style: SeatStyle) -> None:
    """The mover's symbol, lying on the nearest cube of the top."""
    spans = [min(size[axis], view.grid_step(axis)) for axis in (0, 1)]
    centre = view.point((size[0] - spans[0] / 2, size[1] - spans[1] / 2, size[2]))
    radius = 0.36 * min(spans[0] * view.units[0], spans[1] * view.units[1])
    with saved(painter):
        painter.setTransform(QTransform(1, 0, 0, 0.58, centre.x(), centre.y()), True)
        paint_symbol(painter, QPointF(), radius, style, faded(style.ink, 0.9))


def _paint_plane(painter: QPainter, view: Projection, size: Size, axis: int, at: float) -> None:
    rim = [view.scale * 0.035 / unit for unit in view.units]
    low, high = [-width for width in rim], [side + width for side, width in zip(size, rim, strict=True)]
    painter.setBrush(faded(look.theme.accent, 0.3))
    painter.setPen(round_pen(look.theme.accent, view.scale * 0.004))
    painter.drawPolygon(view.face(Box(tuple(low), replaced(high, axis, at)), axis))


def _paint_tag(painter: QPainter, view: Projection, size: Size, chosen: Slice, colour: str) -> None:
    axis, text, height = chosen.cut.axis, str(chosen.cut), _text_height(view)
    corner = replaced(replaced(size, (1, 0, 0)[axis], 0), axis, chosen.plane(size))
    tag = QRectF(0, 0, height * (0.64 * len(text) + 1.2), height * 1.75)
    outward = QPointF(-tag.width() / 2 - height / 2, 0) if axis == 2 else QPointF(0, -1.3 * height)
    tag.moveCenter(view.point(corner) + outward)
    fill_pill(painter, tag, colour)
    draw_text(painter, tag.center(), text, height, look.theme.on_accent)
