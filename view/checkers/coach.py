"""The coach's marks on the star."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from model.checkers.movement import route
from view.checkers.board import CheckersBoard
from view.checkers.painting import CheckersScene, paint_arrow, paint_ring
from view.coach.annotations import Annotations
from view.coach.badges import paint_badge, verdict_colour

_BESIDE = QPointF(0.42, -0.42)


def paint_annotations(
    painter: QPainter, board: CheckersBoard, scene: CheckersScene, shown: Annotations
) -> None:
    star = board.star
    painter.setTransform(star.transform)
    for seat, holes in shown.marks:
        colour = scene.styles[seat].colour
        paint_ring(painter, star.point(holes[0]), 0.54, "white", 0.18)
        paint_ring(painter, star.point(holes[0]), 0.54, colour, 0.1)
        if len(holes) > 1:
            paint_arrow(painter, star, holes, colour, 0.11)
    if shown.verdict is None:
        return
    if shown.unplayed:
        paint_arrow(
            painter,
            star,
            route(scene.state, shown.unplayed),
            verdict_colour(shown.verdict),
            0.08,
            dashed=True,
        )
    _start, end = shown.unplayed or scene.recent[-1].move
    paint_badge(painter, star.point(end) + _BESIDE, 0.36, shown.verdict)
