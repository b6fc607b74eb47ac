"""The Score Workshop's board: each hole's cost as a colour, which can be painted, under one position."""

from collections.abc import Sequence
from functools import cache, partial
from math import cos, pi, sin, sqrt

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from model.checkers.board import CORNERS, HOLES, NAMES, holes_in, turned
from model.checkers.movement import route
from model.checkers.score import Score
from model.checkers.state import Move, State
from model.language import _
from model.wording import number
from view.checkers.painting import paint_arrow, paint_resting_marble
from view.checkers.woodwork import EXTENT, Star, facing
from view.controls.widgets import tooltip
from view.paint.drawing import PixmapCache, draw_text, faded, fill_disc, mixed, round_pen, smooth_painter
from view.paint.marbles import SeatStyle
from view.paint.theme import look
from view.places import Place, PlaceReader

# From the cheapest hole to the dearest. Lightness runs one way, so the order shows without the hues.
_HEAT = {False: ("#e4f4ec", "#f3d9a0", "#d9805c"), True: ("#1f3a3c", "#6b6040", "#c9774f")}
_TILE = QPolygonF([QPointF(sin(n * pi / 3), cos(n * pi / 3)) * (0.95 / sqrt(3)) for n in range(6)])
_WHOLE = QRectF(-EXTENT, -EXTENT, 2 * EXTENT, 2 * EXTENT)
_ZOOM = 0.035  # the star needs no room for a wooden disc


class HeatMap(QWidget):
    """Its holes are numbered as a score's are, with the mover for north."""

    hole_painted = Signal(int)

    def __init__(self, state: State, score: Score) -> None:
        super().__init__()
        self._state, self._score, self._pixmaps = state, score, PixmapCache()
        self._moves: Sequence[Move] = ()
        self._stroke: set[int] = set()
        self._reader = PlaceReader(self, self._places, self.accessibleName)
        self.setAccessibleName(_("The cost of each hole"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(240, 240)
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.CrossCursor)

    @property
    def star(self) -> Star:
        more = _ZOOM * min(self.width(), self.height())
        return Star(QRectF(self.rect()).adjusted(-more, -more, more, more), facing(CORNERS[0]))

    @property
    def costs(self) -> Sequence[float]:
        return self._score.costs(0, self._state.table.rules.marbles)

    def show_score(self, state: State, score: Score, moves: Sequence[Move]) -> None:
        """`moves` are the favourites, the best first."""
        self._state, self._score, self._moves = state, score, moves
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._stroke = set()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        hole = self.star.hole_at(event.position())
        if hole is not None and hole not in self._stroke and event.buttons() & Qt.MouseButton.LeftButton:
            self._stroke.add(hole)
            self.hole_painted.emit(hole)
        self.setToolTip("" if hole is None else tooltip(self._described(hole)))

    def paintEvent(self, event: QPaintEvent) -> None:
        star, costs = self.star, self.costs
        least, spread = min(costs), max(costs) - min(costs) or 1
        with smooth_painter(self) as painter:
            painter.setTransform(star.transform)
            painter.setPen(Qt.PenStyle.NoPen)
            for hole in HOLES:
                painter.setBrush(_heat(round((costs[hole] - least) / spread, 2), look.theme.dark))
                painter.drawConvexPolygon(_TILE.translated(star.point(hole)))
            self._pixmaps.draw(painter, _WHOLE, self._state, partial(self._paint_position, star))
            self._paint_moves(painter, star)
            for hole, cost in self._score.holes.items():
                _paint_mark(painter, star.point(hole), cost)
            for centre, words in ((QPointF(1.9, -6.9), _("Goal")), (QPointF(-1.9, 6.9), _("Start"))):
                draw_text(painter, centre, words, 0.42, look.theme.muted)

    def _paint_position(self, star: Star, painter: QPainter) -> None:
        """The others' marbles are only something to hop over, so they are plain discs."""
        state = self._state
        back = -state.table.corners[state.turn]
        grey = faded("white" if look.theme.dark else "#4a4238", 0.42)
        for hole in holes_in(sum(state.marbles) - state.marbles[state.turn]):
            fill_disc(painter, star.point(turned(hole, back)), 0.27, grey)
        for hole in holes_in(state.marbles[state.turn]):
            paint_resting_marble(painter, star.point(turned(hole, back)), SeatStyle("", "blue"))

    def _paint_moves(self, painter: QPainter, star: Star) -> None:
        state, back = self._state, -self._state.table.corners[self._state.turn]
        for place, move in reversed(list(enumerate(self._moves, 1))):
            holes, colour = [turned(hole, back) for hole in route(state, move)], QColor("#0e7473")
            paint_arrow(painter, star, holes, colour, 0.14 if place == 1 else 0.06)
            badge = star.point(holes[-1]) + QPointF(0.42, -0.36)
            earlier = sum(other[1] == move[1] for other in self._moves[: place - 1])
            badge += QPointF(0.56 * earlier, 0)
            fill_disc(painter, badge, 0.28, colour, round_pen("white", 0.05))
            draw_text(painter, badge, str(place), 0.38, "white")

    def _places(self) -> list[Place]:
        """From the goal down, as the mover sits at the bottom."""
        star, box = self.star, _TILE.boundingRect()
        boxes = {hole: star.transform.mapRect(box.translated(star.point(hole))) for hole in reversed(HOLES)}
        return [Place(self._described(h), boxes[h], partial(self.hole_painted.emit, h)) for h in boxes]

    def _described(self, hole: int) -> str:
        words = _("{hole} costs {cost}")
        if painted := self._score.holes.get(hole):
            words = _("{hole} costs {cost}, of which {painted} is painted")
        return words.format(
            hole=NAMES[hole], cost=number(round(self.costs[hole], 2)), painted=number(painted or 0)
        )


@cache
def _heat(share: float, is_dark: bool) -> QColor:
    cheap, middling, dear = _HEAT[is_dark]
    return mixed(cheap, middling, 2 * share) if share < 0.5 else mixed(middling, dear, 2 * share - 1)


def _paint_mark(painter: QPainter, centre: QPointF, cost: float) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(
        round_pen(look.theme.bad if cost > 0 else look.theme.good, min(0.16, 0.04 + abs(cost) / 25))
    )
    painter.drawConvexPolygon(_TILE.translated(centre))
    draw_text(painter, centre, "+" if cost > 0 else "−", 0.6, look.theme.text)
