"""What lies on the board: marbles, trails, the goal, and arrows. Drawn in board units."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QRadialGradient

from model.checkers.board import HOLES, NAMES, TIPS, holes_in, opposite
from model.checkers.movement import route
from model.checkers.notation import parse_hole
from model.checkers.state import Move, State, Table
from model.errors import IllegalMoveError
from model.language import _
from view.checkers.geometry import MARBLE_RADIUS, Star, distance
from view.checkers.woodwork import HOLE_RADIUS, corner_outline, paint_woodwork, wood
from view.paint.drawing import draw_text, faded, mixed, round_pen, saved
from view.paint.marbles import SeatStyle, paint_marble, paint_symbol
from view.paint.theme import look
from view.scene import Advice, Scene, Step

CheckersScene = Scene[State, Move]

_ARROWS_SHOWN = 7  # a round at six seats, and the mover's next


class Trail(NamedTuple):
    holes: tuple[int, ...]
    style: SeatStyle
    is_latest: bool


def paint_position(painter: QPainter, star: Star, scene: CheckersScene, advice: Advice | None = None) -> None:
    state = scene.state
    with saved(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setTransform(star.transform, True)
        paint_woodwork(painter, star, state.table, scene.styles)
        if not state.over:
            paint_goal(painter, star, scene, state.turn)
        for trail in trails_of(scene, scene.recent):
            paint_trail(painter, star, trail)
        for colour, own in enumerate(state.marbles):
            for hole in holes_in(own):
                paint_resting_marble(painter, star.point(hole), style_of(scene, colour))
        if advice:
            paint_advice(painter, star, scene, advice)


def style_of(scene: CheckersScene, colour: int) -> SeatStyle:
    return scene.styles[scene.state.table.seats[colour]]


def paint_resting_marble(painter: QPainter, centre: QPointF, style: SeatStyle, lift: float = 0.0) -> None:
    """A marble and its shadow. `lift` runs from 0 on the board to 1 at the top of a hop."""
    radius = MARBLE_RADIUS * (1 + 0.25 * lift)
    shadow = QRadialGradient(centre + QPointF(0.05, 0.09) * (1 + 2 * lift), radius * 1.2)
    shadow.setStops([(0.6, faded("black", 0.45 - 0.2 * lift)), (1.0, faded("black", 0.0))])
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(shadow)
    painter.drawEllipse(shadow.center(), shadow.radius(), shadow.radius())
    paint_marble(painter, centre - QPointF(0, 0.16 * lift), radius, style)


def paint_goal(painter: QPainter, star: Star, scene: CheckersScene, colour: int) -> None:
    table, style = scene.state.table, style_of(scene, colour)
    corner = opposite(table.corners[colour])
    outline = corner_outline(star, corner, table.rules.marbles)
    floor = QPainterPath(outline)
    for hole in holes_in(table.goals[colour]):
        floor.addEllipse(star.point(hole), HOLE_RADIUS, HOLE_RADIUS)  # cut out, by the odd-even rule
    # Nearly opaque, since a thin wash of blue on wood is grey.
    painter.fillPath(
        floor, faded(mixed(look.theme.panel, style.colour, 0.42 if look.theme.dark else 0.26), 0.88)
    )
    painter.strokePath(outline, round_pen(style.colour, 0.07))
    label = _goal_label(star, corner)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(style.colour)
    painter.drawRoundedRect(label, 0.26, 0.26)
    paint_symbol(painter, label.center() - QPointF(0.45, 0), 0.13, style, style.ink)
    draw_text(painter, label.center() + QPointF(0.16, 0), _("Goal"), 0.33, style.ink)


def goal_box(star: Star, table: Table, colour: int) -> QRectF:
    corner = opposite(table.corners[colour])
    return corner_outline(star, corner, table.rules.marbles).boundingRect().united(_goal_label(star, corner))


def _goal_label(star: Star, corner: int) -> QRectF:
    tip = star.point(TIPS[corner])
    beside = QPointF(1.85, 0.25 if tip.y() < 0 else -0.25)
    centre = tip + (beside if abs(tip.x()) < 1 else QPointF(-0.12 * tip.x(), 1.1 if tip.y() > 0 else -1.1))
    return QRectF(centre - QPointF(0.75, 0.26), centre + QPointF(0.75, 0.26))


def trails_of(scene: CheckersScene, steps: Sequence[Step[State, Move]]) -> list[Trail]:
    return [
        Trail(route(step.before, step.move), scene.styles[step.mover], step is steps[-1]) for step in steps
    ]


def paint_trail(painter: QPainter, star: Star, trail: Trail) -> None:
    colour = faded(trail.style.colour, 0.85 if trail.is_latest else 0.45)
    points = [star.point(hole) for hole in trail.holes]
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(round_pen(colour, 0.13 if trail.is_latest else 0.1))
    painter.drawPath(curve_through([_towards(points[0], points[1], 0.3), *points[1:]]))
    painter.setPen(round_pen(colour, 0.07))
    painter.drawEllipse(points[0], 0.29, 0.29)


def paint_ring(painter: QPainter, centre: QPointF, radius: float, colour: QColor | str, width: float) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(round_pen(colour, width))
    painter.drawEllipse(centre, radius, radius)


def paint_destination(painter: QPainter, centre: QPointF, style: SeatStyle) -> None:
    painter.setPen(round_pen("white", 0.06))
    painter.setBrush(style.colour)
    painter.drawEllipse(centre, 0.2, 0.2)
    paint_ring(painter, centre, 0.35, style.colour.lighter(140 if look.theme.dark else 100), 0.06)


def paint_arrow(painter: QPainter, star: Star, holes: Sequence[int], colour: QColor, width: float) -> None:
    """Along a route, with a white edge so that it shows on any marble."""
    points = [star.point(hole) for hole in holes]
    tip = _towards(points[-1], points[-2], 0.1)
    path = curve_through([_towards(points[0], points[1], 0.3), *points[1:-1], tip])
    back = _towards(tip, path.pointAtPercent(path.percentAtLength(max(0, path.length() - 0.3))), 0.25) - tip
    across = QPointF(-back.y(), back.x()) * 0.75
    path.moveTo(tip + back + across)
    path.lineTo(tip)
    path.lineTo(tip + back - across)
    painter.strokePath(path, round_pen(faded("white", 0.9), width + 0.08))
    painter.strokePath(path, round_pen(colour, width))


def arrows_of(scene: CheckersScene, advice: Advice) -> list[tuple[tuple[int, ...], SeatStyle]]:
    """Each arrow's holes and owner. A line's later moves may skip turns, so they go straight."""
    analysis, state = advice.analysis, scene.state
    texts = (analysis.move,) if advice.is_hint else (analysis.line or (analysis.move,))[:_ARROWS_SHOWN]
    owners = {hole: colour for colour, own in enumerate(state.marbles) for hole in holes_in(own)}
    arrows: list[tuple[tuple[int, ...], SeatStyle]] = []
    with suppress(IllegalMoveError, KeyError):  # a bot's line is only as good as the bot
        for text in texts:
            start, end = parse_hole(text.partition("-")[0]), parse_hole(text.rpartition("-")[2])
            owners[end] = owners.pop(start)
            arrows.append(
                ((start, end) if arrows else route(state, (start, end)), style_of(scene, owners[end]))
            )
    return arrows


def paint_advice(painter: QPainter, star: Star, scene: CheckersScene, advice: Advice) -> None:
    """The hint; or the expected line, numbered."""
    for number, (holes, style) in reversed(list(enumerate(arrows_of(scene, advice), 1))):
        colour = QColor("#0e8f8b") if advice.is_hint else style.colour
        paint_arrow(painter, star, holes, colour, 0.13 if number == 1 else 0.08)
        if advice.is_hint:
            paint_ring(painter, star.point(holes[0]), 0.49, colour, 0.1)
        else:
            badge = star.point(holes[-1]) + QPointF(0.3, -0.3)
            painter.setPen(round_pen("white", 0.04))
            painter.setBrush(colour)
            painter.drawEllipse(badge, 0.2, 0.2)
            draw_text(painter, badge, str(number), 0.27, style.ink)


def paint_hole_names(painter: QPainter, star: Star) -> None:
    for hole in HOLES:
        draw_text(painter, star.point(hole) + QPointF(0, 0.55), NAMES[hole], 0.23, wood().ink)


def _towards(start: QPointF, end: QPointF, length: float) -> QPointF:
    return start + (end - start) * (length / max(distance(start, end), 1e-6))


def curve_through(points: Sequence[QPointF]) -> QPainterPath:
    """Hops bow around the marble that they cross; steps are straight."""
    path = QPainterPath(points[0])
    for start, end in pairwise(points):
        way = end - start
        bow = QPointF(way.y(), -way.x()) * (0.25 if distance(start, end) > 1.2 else 0.0)
        path.quadTo((start + end) / 2 + (bow if bow.y() <= 0 else -bow), end)
    return path
