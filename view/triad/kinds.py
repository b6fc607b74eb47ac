"""A badge for each element and type, of our own drawing."""

from functools import cache
from math import cos, pi, sin

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from view.paint.drawing import round_pen, saved


def _star(points: int, inner: float) -> str:
    radii = (inner if corner % 2 else 9.5 for corner in range(2 * points))
    corners = (f"{r * sin(pi * i / points):.2f} {-r * cos(pi * i / points):.2f}" for i, r in enumerate(radii))
    return ", ".join(corners)


# A colour, whether the shape is filled, and its strokes within a radius of 10. A stroke's first point
# starts it; after that a pair of numbers is a line, and four numbers are a curve through a control point.
_BADGES = {
    "fire": ("#e2521d", True, ["1 -9, 1 -4 5 -1, 9 8 0 8.5, -9 7 -5 -3, -4 0 -2 0, -4 -6 1 -9"]),
    "ice": (
        "#2f9fd0",
        False,
        ["0 -8, 0 8", "-7 -4, 7 4", "-7 4, 7 -4", "-2.5 -7, 0 -4.5, 2.5 -7", "-2.5 7, 0 4.5, 2.5 7"],
    ),
    "thunder": ("#c99400", True, ["3 -9.5, -6 1.5, -1 1.5, -3 9.5, 6 -2, 1 -2"]),
    "earth": ("#96632e", True, ["-8.5 6, -2.5 -7, 1.5 0, 4 -3, 8.5 6"]),
    "poison": ("#8c46c4", True, ["-3 -8, 3 -8, 2 -2, 7 6, 7 8 4 8, -4 8, -7 8 -7 6, -2 -2"]),
    "wind": ("#2a9a68", False, ["-8 -2, 3 -2, 9 -4 3 -7", "-7 2, 7 2", "-6 6, 1 6, 5 6 3 8.5"]),
    "water": ("#2468d8", True, ["0 -9, 7 1 6 4, 5 8.5 0 8.5, -5 8.5 -6 4, -7 1 0 -9"]),
    "holy": ("#b9953f", True, [_star(8, 4.2)]),
    "primal": ("#c8372d", True, [_star(4, 3.4)]),
    "scion": ("#b9953f", True, ["0 -8.5, 7 -6, 8 4 0 9, -8 4 -7 -6"]),
    "society": ("#2a9a68", False, ["-6 -6, -3 0 -6 6", "-0.5 -8, 3 0 -0.5 8", "5 -6, 8 0 5 6"]),
    "garlean": (
        "#5d6b86",
        True,
        ["0 -9, 4 0, 0 9, -4 0", "-6.5 -5, -4.5 0, -6.5 5, -9 0", "6.5 -5, 9 0, 6.5 5, 4.5 0"],
    ),
}


def kind_colour(kind: str) -> QColor:
    return QColor(_BADGES[kind][0])


def paint_kind(painter: QPainter, centre: QPointF, radius: float, kind: str) -> None:
    with saved(painter):
        painter.translate(centre)
        painter.scale(radius / 13, radius / 13)
        painter.setPen(round_pen("#fff6e0", 1.3))
        painter.setBrush(kind_colour(kind))
        painter.drawEllipse(QPointF(), 13, 13)
        filled = _BADGES[kind][1]
        painter.setPen(round_pen("white", 0.6 if filled else 1.9))
        painter.setBrush(QColor("white") if filled else Qt.BrushStyle.NoBrush)
        painter.drawPath(_shape(kind))


@cache
def _shape(kind: str) -> QPainterPath:
    path = QPainterPath()
    for stroke in _BADGES[kind][2]:
        start, *steps = ([float(number) for number in step.split()] for step in stroke.split(","))
        path.moveTo(*start)
        for step in steps:
            path.lineTo(*step) if len(step) == 2 else path.quadTo(*step)
    return path
