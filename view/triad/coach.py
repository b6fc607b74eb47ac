"""The coach's marks on the Triad table."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from model.triad.state import Play
from view.board import Board
from view.coach.annotations import Annotations
from view.coach.badges import paint_badge
from view.paint.drawing import round_pen
from view.triad.geometry import cell_box, fitted, grown
from view.triad.painting import TriadScene

_AT_STAKE = "#ffe27a"


def paint_annotations(painter: QPainter, board: Board, scene: TriadScene, shown: Annotations) -> None:
    """A mark is the cell that a card goes to, and the cards that it turns."""
    painter.setTransform(fitted(QRectF(board.rect())))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for seat, (cell, *turned) in shown.marks:
        if not shown.unplayed:  # otherwise the advice outlines it
            painter.setPen(round_pen(scene.styles[seat].colour.lighter(130), 4, Qt.PenStyle.DashLine))
            painter.drawRoundedRect(grown(cell_box(cell), -3), 11, 11)
        painter.setPen(round_pen(_AT_STAKE, 5))
        for each in turned:
            painter.drawRoundedRect(cell_box(each), 11, 11)
    if shown.verdict is not None and not shown.unplayed and isinstance(move := scene.recent[-1].move, Play):
        paint_badge(painter, cell_box(move.cell).topRight() + QPointF(-6, 6), 19, shown.verdict)
