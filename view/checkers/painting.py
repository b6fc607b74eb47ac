"""What lies on the board: marbles, trails, the goal, and arrows. Drawn in board units."""

from collections.abc import Sequence
from itertools import pairwise
from math import pi
from typing import NamedTuple, cast

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QRadialGradient, qGray

from model.analysis import Analysis
from model.checkers.board import HOLE_NAMED, HOLES, NAMES, TIPS, holes_in, opposite
from model.checkers.movement import route
from model.checkers.state import Move, State, Table
from model.checkers.turns import after_move
from model.language import _
from view.checkers.routes import line_routes, route_out_of_turn
from view.checkers.woodwork import (
    HOLE_RADIUS,
    MARBLE_RADIUS,
    Star,
    corner_outline,
    distance,
    paint_woodwork,
    wood,
)
from view.paint.drawing import draw_text, faded, fill_disc, fill_pill, mixed, round_pen, saved, stroke
from view.paint.marbles import SeatStyle, paint_marble, paint_symbol
from view.paint.theme import look
from view.scene import Advice, Scene, Step

CheckersScene = Scene[State, Move]

_ARROWS_SHOWN = 7  # a round at six seats, and the mover's next
_WEIGHED_SHOWN = 6
_HINT = "#0e8f8b"
_PALE = 185  # of 255: a line any paler is lost in a white edge


class Trail(NamedTuple):
    holes: tuple[int, ...]
    style: SeatStyle
    is_latest: bool


class Arrow(NamedTuple):
    holes: tuple[int, ...]
    style: SeatStyle
    weight: float = 1.0  # from 0 to 1
    is_feared: bool = False


def paint_position(painter: QPainter, star: Star, scene: CheckersScene, advice: Advice | None = None) -> None:
    state = scene.state
    with saved(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setTransform(star.transform, True)
        paint_woodwork(painter, star, state.table, scene.styles)
        if (lit := lit_colour(scene)) is not None:
            paint_goal(painter, star, scene, lit)
        if scene.coordinates:
            _paint_row_letters(painter, star)
        for colour, own in enumerate(state.marbles):
            for hole in holes_in(own):
                paint_resting_marble(painter, star.point(hole), style_of(scene, colour))
        paint_excused(painter, star, scene, state.finished)
        for trail in trails_of(scene, scene.recent):
            paint_trail(painter, star, trail)
        if advice:
            paint_advice(painter, star, scene, advice)


def lit_colour(scene: CheckersScene) -> int | None:
    """The colour whose goal is marked."""
    if scene.subject:
        return scene.state.table.seats.index(scene.subject)
    return None if scene.state.over else scene.state.turn


def style_of(scene: CheckersScene, colour: int) -> SeatStyle:
    return scene.styles[scene.state.table.seats[colour]]


def paint_resting_marble(painter: QPainter, centre: QPointF, style: SeatStyle, lift: float = 0.0) -> None:
    """A marble and its shadow. `lift` runs from 0 on the board to 1 at the top of a hop."""
    radius = MARBLE_RADIUS * (1 + 0.25 * lift)
    shadow = QRadialGradient(centre + QPointF(0.05, 0.09) * (1 + 2 * lift), radius * 1.2)
    shadow.setStops([(0.6, faded("black", 0.45 - 0.2 * lift)), (1.0, faded("black", 0.0))])
    fill_disc(painter, shadow.center(), shadow.radius(), shadow)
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
    stroke(painter, outline, round_pen(style.colour, 0.07))
    label = _goal_label(star, corner)
    fill_pill(painter, label, style.colour)
    paint_symbol(painter, label.center() - QPointF(0.45, 0), 0.13, style, style.ink)
    draw_text(painter, label.center() + QPointF(0.16, 0), _("Goal"), 0.33, style.ink)


def goal_box(star: Star, table: Table, colour: int) -> QRectF:
    corner = opposite(table.corners[colour])
    return corner_outline(star, corner, table.rules.marbles).boundingRect().united(_goal_label(star, corner))


def _goal_label(star: Star, corner: int) -> QRectF:
    tip = star.point(TIPS[corner])
    beside = QPointF(1.85, 0.25 if tip.y() < 0 else -0.25)
    centre = tip + (beside if abs(tip.x()) < 1 else QPointF(-0.2 * tip.x(), 1.1 if tip.y() > 0 else -1.1))
    return QRectF(centre - QPointF(0.75, 0.26), centre + QPointF(0.75, 0.26))


def paint_excused(painter: QPainter, star: Star, scene: CheckersScene, finished: Sequence[int]) -> None:
    """Of colours that finished short: a ring on each marble outside, and a dotted one on each hole left."""
    for colour in finished:
        own, goal = scene.state.marbles[colour], scene.state.table.goals[colour]
        ink = style_of(scene, colour).colour
        for hole in holes_in(own ^ goal):
            paint_ring(painter, star.point(hole), 0.48, _edge_for(ink), 0.13)
            line = Qt.PenStyle.SolidLine if (own >> hole) & 1 else Qt.PenStyle.DotLine
            painter.setPen(round_pen(ink, 0.08, line))
            painter.drawEllipse(star.point(hole), 0.48, 0.48)


def trails_of(scene: CheckersScene, steps: Sequence[Step[State, Move]]) -> list[Trail]:
    return [
        Trail(route(step.before, step.move), scene.styles[step.mover], step is steps[-1]) for step in steps
    ]


def paint_trail(painter: QPainter, star: Star, trail: Trail) -> None:
    """Over the marbles that were hopped, as far as the rim of the one that moved."""
    points = [star.point(hole) for hole in trail.holes]
    ends = _towards(points[0], points[1], 0.26), _towards(points[-1], points[-2], MARBLE_RADIUS)
    path = curve_through([ends[0], *points[1:-1], ends[1]])
    path.addEllipse(points[0], 0.26, 0.26)
    width, opacity = (0.09, 1.0) if trail.is_latest else (0.045, 0.7)
    stroke(painter, path, round_pen(faded(_edge_for(trail.style.colour), 0.8 * opacity), width + 0.05))
    stroke(painter, path, round_pen(faded(trail.style.colour, opacity), width))


def paint_ring(painter: QPainter, centre: QPointF, radius: float, colour: QColor | str, width: float) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(round_pen(colour, width))
    painter.drawEllipse(centre, radius, radius)


def paint_destination(painter: QPainter, centre: QPointF) -> None:
    """A hollow, broken ring in no seat's colour, so that it cannot be taken for a marble."""
    paint_ring(painter, centre, 0.33, faded("black" if look.theme.dark else "white", 0.75), 0.17)
    pen = round_pen(wood().ink, 0.065)
    dash = 2 * pi * 0.33 / 8 / pen.widthF()  # in widths of the pen
    pen.setDashPattern([0.35 * dash, 0.65 * dash])
    painter.setPen(pen)
    painter.drawEllipse(centre, 0.33, 0.33)


def paint_stay_badge(painter: QPainter, centre: QPointF) -> None:
    """A tick on a marble that may stop where it is."""
    badge = centre + QPointF(0.36, -0.36)
    fill_disc(painter, badge, 0.26, QColor(_HINT), round_pen("white", 0.05))
    painter.setPen(round_pen("white", 0.07))
    painter.drawPolyline([badge + QPointF(x, y) for x, y in ((-0.12, 0.01), (-0.03, 0.1), (0.12, -0.09))])


def paint_arrow(
    painter: QPainter, star: Star, holes: Sequence[int], colour: QColor, width: float, dashed: bool = False
) -> None:
    paint_arrow_through(painter, [star.point(hole) for hole in holes], colour, width, dashed)


def paint_arrow_through(
    painter: QPainter, points: Sequence[QPointF], colour: QColor, width: float, dashed: bool = False
) -> None:
    """With an edge, so that it shows on any marble."""
    tip = _towards(points[-1], points[-2], 0.1)
    path = curve_through([_towards(points[0], points[1], 0.3), *points[1:-1], tip])
    barb = max(0.25, 2 * width)
    back = _towards(tip, path.pointAtPercent(path.percentAtLength(max(0, path.length() - 0.3))), barb) - tip
    across = QPointF(-back.y(), back.x()) * 0.75
    head = QPainterPath(tip + back + across)
    head.lineTo(tip)
    head.lineTo(tip + back - across)
    edge = round_pen(faded(_edge_for(colour), 0.9 * colour.alphaF()), width + 0.08)
    shaft = round_pen(colour, width, Qt.PenStyle.DotLine if dashed else Qt.PenStyle.SolidLine)
    for part, pen in ((path, edge), (head, edge), (path, shaft), (head, round_pen(colour, width))):
        stroke(painter, part, pen)


def arrows_of(scene: CheckersScene, advice: Advice) -> list[Arrow]:
    analysis = advice.analysis
    texts = (analysis.move,) if advice.is_hint else (analysis.line or (analysis.move,))[:_ARROWS_SHOWN]
    return [Arrow(holes, style_of(scene, colour)) for holes, colour in line_routes(scene.state, texts)]


def paint_advice(painter: QPainter, star: Star, scene: CheckersScene, advice: Advice) -> None:
    """The hint; or the expected line, numbered."""
    for number, arrow in reversed(list(enumerate(arrows_of(scene, advice), 1))):
        colour = QColor(_HINT) if advice.is_hint else arrow.style.colour
        paint_arrow(painter, star, arrow.holes, colour, 0.13 if number == 1 else 0.08)
        if advice.is_hint:
            paint_ring(painter, star.point(arrow.holes[0]), 0.49, colour, 0.1)
        else:
            _paint_badge(painter, star, arrow, str(number))


def weighed_arrows(scene: CheckersScene, analysis: Analysis) -> list[Arrow]:
    """In the order of painting, so the favourite comes last."""
    state = scene.state
    weighed = [(cast(Move, move), weight) for move, weight in analysis.weighed[:_WEIGHED_SHOWN]]
    arrows = [Arrow(route(state, move), style_of(scene, state.turn), weight) for move, weight in weighed]
    arrows = arrows or arrows_of(scene, Advice(analysis))
    if analysis.feared and arrows:
        seat, move = analysis.feared
        after = after_move(state, (arrows[0].holes[0], arrows[0].holes[-1]))
        holes = route_out_of_turn(after, state.table.seats.index(seat), cast(Move, move))
        expected = (way for way, _colour in line_routes(state, analysis.line[:_ARROWS_SHOWN]))
        holes = next((way for way in expected if (way[0], way[-1]) == move), holes)  # others may move first
        arrows.insert(1, Arrow(holes, scene.styles[seat], is_feared=True))
    return arrows[::-1]


def paint_weighed(painter: QPainter, star: Star, arrow: Arrow) -> None:
    if arrow.is_feared:
        paint_arrow(painter, star, arrow.holes, arrow.style.colour, 0.1, dashed=True)
        _paint_badge(painter, star, arrow, "!")
    else:
        colour = faded(arrow.style.colour, 0.55 + 0.45 * arrow.weight)
        paint_arrow(painter, star, arrow.holes, colour, 0.04 + 0.15 * arrow.weight**2)


def _paint_badge(painter: QPainter, star: Star, arrow: Arrow, text: str) -> None:
    badge = star.point(arrow.holes[-1]) + QPointF(0.3, -0.3)
    fill_disc(painter, badge, 0.22, arrow.style.colour, round_pen("white", 0.04))
    draw_text(painter, badge, text, 0.3, arrow.style.ink)


def _paint_row_letters(painter: QPainter, star: Star) -> None:
    """Each before the hole from which its row is counted."""
    along = star.point(HOLE_NAMED["e2"]) - star.point(HOLE_NAMED["e1"])
    for name, hole in HOLE_NAMED.items():
        if name[1:] == "1":
            draw_text(painter, star.point(hole) - along * 0.95, name[0], 0.58, wood().ink)


def paint_hole_names(painter: QPainter, star: Star) -> None:
    for hole in HOLES:
        draw_text(painter, star.point(hole) + QPointF(0, 0.55), NAMES[hole], 0.23, wood().ink)


def _edge_for(colour: QColor) -> str:
    return "#4a3512" if qGray(colour.rgb()) > _PALE else "white"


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
