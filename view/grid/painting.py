"""A wooden grid and its pieces, in units of one cell. With gravity, pieces fall behind a plate of holes."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QRadialGradient, QTransform

from model.analysis import Analysis
from model.errors import InputError
from model.grid.game import GridGame, State
from model.grid.notation import Gesture, cell_names, gesture_of
from model.grid.rules import Board, Cell
from view.checkers.painting import paint_arrow_through, paint_resting_marble
from view.checkers.woodwork import MARBLE_RADIUS, paint_grain, wood
from view.paint.drawing import PixmapCache, draw_text, faded, fill_disc, fill_pill, round_pen, saved
from view.paint.marbles import paint_marble
from view.paint.theme import look
from view.scene import Advice, Scene

_LINE_SHOWN = 5
_GOLD = "#ffd75e"


class Drawing:
    """It asks the rules when it is made, and never while it paints. Where they fail, it shows less."""

    def __init__(self, game: GridGame, scene: Scene[State, str], advice: Advice | None = None) -> None:
        self.scene, self._game, self._gravity = scene, game, game.rules.gravity
        self.geometry = Geometry(scene.state.board, self._gravity)
        self._step = scene.recent[-1] if scene.recent else None
        self._last = self._step and gesture_of(
            self._step.before.board, self._step.after.board, self._step.mover
        )
        self._column_names: dict[int, str] = {}
        self._winning: tuple[Cell, ...] = ()
        self._advised: list[tuple[str, Gesture]] = []
        self._is_hint = not advice or advice.is_hint
        with suppress(InputError):
            if self._gravity:
                names = cell_names(game.gestures(game.started_by(game.rules.seats[0])))
                self._column_names = {column: name for (_row, column), name in names.items()}
            self._winning = game.rules.highlight(scene.state.board) if scene.state.winner else ()
            self._advised = list(self._line(advice.analysis)) if advice else []

    def paint(self, painter: QPainter, progress: float = 1.0, cache: PixmapCache | None = None) -> None:
        """In the units of `geometry`. `progress` is that of the last move."""

        def layer(name: str, paint: Callable[[QPainter], None]) -> None:
            cache.draw(painter, self.geometry.extent, name, paint) if cache else paint(painter)

        layer("back", lambda onto: paint_back(onto, self.geometry))
        if progress == 1 and not self._gravity:
            for cell in self._winning:
                painter.fillPath(tile(cell), faded(_GOLD, 0.45 if look.theme.dark else 0.8))
        self._paint_pieces(painter, progress)
        if self._gravity:
            layer("plate", lambda onto: paint_plate(onto, self.geometry, self._column_names))
        if progress == 1:
            if self._last and not self._winning:
                self.outline(
                    painter, self._last, faded(wood().ink if not self._gravity else "white", 0.5), 0.6
                )
            self.outline(painter, self._winning, _GOLD, 1.3)
            self._paint_advice(painter)

    def outline(
        self, painter: QPainter, cells: Iterable[Cell], colour: QColor | str, weight: float = 1.0
    ) -> None:
        painter.setPen(round_pen(colour, weight * (0.065 if self._gravity else 0.035)))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for cell in cells:
            if self._gravity:
                painter.drawEllipse(centre(cell), HOLE + 0.01, HOLE + 0.01)
            else:
                painter.drawPath(tile(cell))

    def ghost(self, painter: QPainter, cell: Cell, seat: str) -> None:
        """A piece that is not there yet."""
        with saved(painter):
            painter.setOpacity(0.5)
            self._piece(painter, centre(cell), seat, 0.8)

    def label(self, painter: QPainter, texts: Mapping[Cell, str]) -> None:
        """Small, in the corner of each cell."""
        for cell, text in () if self._gravity else texts.items():
            height = min(0.26, 0.06 + 0.02 * self.geometry.board.width)
            corner = QPointF(-0.39 + 0.3 * height * len(text), -0.41 + 0.6 * height)
            draw_text(painter, centre(cell) + corner, text, height, faded(wood().ink, 0.55))

    def badge(self, painter: QPainter, cell: Cell, text: str, colour: str) -> None:
        height = min(0.36, 0.13 + 0.03 * self.geometry.board.width)
        box = QRectF(0, 0, min(0.92, max(1, 0.5 + 0.42 * len(text)) * height), height)
        box.moveCenter(centre(cell))
        fill_pill(painter, box, colour)
        draw_text(painter, centre(cell), text, 0.62 * height, look.theme.panel)

    def _line(self, analysis: Analysis) -> Iterator[tuple[str, Gesture]]:
        state = self.scene.state
        for text in (analysis.move,) if self._is_hint else analysis.line[:_LINE_SHOWN]:
            after = self._game.apply(state, self._game.parse_move(state, text))
            if gesture := gesture_of(state.board, after.board, state.seat):
                yield state.seat, gesture
            state = after

    def _paint_advice(self, painter: QPainter) -> None:
        accent = look.theme.accent
        for number, (seat, gesture) in enumerate(self._advised, 1):
            if len(gesture) > 1:
                colour = QColor(accent) if self._is_hint else self.scene.styles[seat].colour
                paint_arrow_through(painter, [centre(cell) for cell in gesture[:2]], colour, 0.07)
            else:
                self.ghost(painter, gesture[0], seat)
            if self._is_hint:
                self.outline(painter, gesture, accent, 1.3)
            else:
                self.badge(painter, gesture[-1], str(number), look.theme.text)

    def _paint_pieces(self, painter: QPainter, progress: float) -> None:
        board = self.scene.state.board
        before = self._step.before.board if self._step and progress < 1 else board
        mover = self._step.mover if self._step else ""
        arriving = self._last if progress < 1 and self._last and board[self._last[-1]] == mover else ()
        for cell in board:
            old, new = before[cell], board[cell]
            if old == new and new:
                self._piece(painter, centre(cell), new)
            elif old != new and cell not in arriving[:-1]:  # taken or turned over, in the second half
                change = max(0.0, 2 * progress - 1)
                seat = old if change < 0.5 else None if cell in arriving else new
                if seat:
                    self._piece(painter, centre(cell), seat, abs(1 - 2 * change))
        if len(arriving) > 1:
            start, share = centre(arriving[0]), _eased(QEasingCurve.Type.InOutCubic, progress)
            self._piece(painter, start + (centre(arriving[1]) - start) * share, mover)
        elif arriving and self._gravity:
            (row, column), fallen = arriving[0], _eased(QEasingCurve.Type.OutBounce, progress)
            self._piece(painter, QPointF(column, -0.7 + (row + 0.7) * fallen), mover)
        elif arriving:
            self._piece(painter, centre(arriving[0]), mover, _eased(QEasingCurve.Type.OutBack, progress))

    def _piece(self, painter: QPainter, point: QPointF, seat: str, size: float = 1.0) -> None:
        """A marble; or, for a seat called x or o, that mark."""
        if size <= 0.01:
            return
        style = self.scene.styles[seat]
        with saved(painter):
            painter.translate(point)
            painter.scale(size, size)
            if self._gravity:
                paint_marble(painter, QPointF(), HOLE + 0.015, style)
            elif seat in ("x", "o"):
                _paint_mark(painter, seat, style.colour)
            else:
                painter.scale(_MARBLE / MARBLE_RADIUS, _MARBLE / MARBLE_RADIUS)
                paint_resting_marble(painter, QPointF(), style)


def _eased(kind: QEasingCurve.Type, progress: float) -> float:
    curve = QEasingCurve(kind)
    curve.setAmplitude(0.25)  # of a bounce
    return curve.valueForProgress(progress)


HOLE = 0.41
_MARBLE, _TILE, _STROKE = 0.37, 0.455, 0.135


class Geometry:
    """Where a board lies in an area. Cell (0, 0) is centred on the origin."""

    def __init__(self, board: Board, gravity: bool) -> None:
        self.board, self.gravity = board, gravity
        self.rim = 0.06 + 0.03 * max(board.height, board.width)
        self.cells = QRectF(-0.5, -0.5, board.width, board.height)
        self.frame = self.cells.adjusted(-self.rim, -self.rim, self.rim, self.rim + 0.3 * gravity)
        self.extent = self.frame.adjusted(-self.rim, -self.rim, self.rim, self.rim)

    def fit(self, area: QRectF) -> QTransform:
        scale = max(0.01, min(area.width() / self.extent.width(), area.height() / self.extent.height()))
        corner = area.center() - self.extent.center() * scale
        return QTransform(scale, 0, 0, scale, corner.x(), corner.y())

    @contextmanager
    def fitted(self, painter: QPainter, area: QRectF) -> Iterator[None]:
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self.fit(area), combine=True)
            yield

    def cell_at(self, area: QRectF, pixel: QPointF) -> Cell | None:
        """With gravity, anywhere above or below a column counts as its top cell."""
        point = self.fit(area).inverted()[0].map(pixel)
        cell = 0 if self.gravity else round(point.y()), round(point.x())
        return cell if cell in self.board else None


def centre(cell: Cell) -> QPointF:
    return QPointF(cell[1], cell[0])


def tile(cell: Cell) -> QPainterPath:
    return _rounded(QRectF(centre(cell) - QPointF(_TILE, _TILE), centre(cell) + QPointF(_TILE, _TILE)), 0.11)


def paint_back(painter: QPainter, geometry: Geometry) -> None:
    """All that lies under the pieces."""
    colours, rim = wood(), geometry.rim
    for step in range(1, 9):
        spread = rim * 0.07 * step
        shadow = geometry.frame.adjusted(-spread, -spread, spread, spread).translated(0, rim * 0.3)
        painter.fillPath(_rounded(shadow, 1.3 * rim + spread), faded("black", 0.035))
    if geometry.gravity:
        back = QColor(colours.hole).darker(150)
        painter.fillPath(_rounded(geometry.cells.adjusted(-0.05, -0.05, 0.05, 0.05), rim), back)
        return
    _paint_plank(painter, geometry, QPainterPath())
    for cell in geometry.board:
        face = QLinearGradient(centre(cell) - QPointF(0.2, 0.5), centre(cell) + QPointF(0.2, 0.5))
        face.setStops([(0.0, QColor(colours.inlay).darker(106)), (0.35, QColor(colours.inlay))])
        painter.fillPath(tile(cell).translated(0.004, 0.014), faded(QColor(colours.light).lighter(125), 0.8))
        painter.fillPath(tile(cell).translated(-0.003, -0.012), faded(colours.rim, 0.85))
        painter.fillPath(tile(cell), face)


def paint_plate(painter: QPainter, geometry: Geometry, column_names: Mapping[int, str]) -> None:
    """What lies in front of the pieces, with gravity."""
    colours, holes = wood(), QPainterPath()
    for cell in geometry.board:
        holes.addEllipse(centre(cell), HOLE, HOLE)
    _paint_plank(painter, geometry, holes)
    for cell in geometry.board:
        depth = QRadialGradient(centre(cell) + QPointF(0.015, 0.05), HOLE + 0.05)
        depth.setStops([(0.72, faded("black", 0.0)), (1.0, faded("black", 0.45))])
        bevel = QLinearGradient(centre(cell) - QPointF(0.1, HOLE), centre(cell) + QPointF(0.1, HOLE))
        bevel.setStops([(0.0, QColor(colours.rim)), (1.0, QColor(colours.light).lighter(122))])
        pen = round_pen(colours.rim, 0.035)
        pen.setBrush(bevel)
        fill_disc(painter, centre(cell), HOLE, depth, pen)
    below = (geometry.cells.bottom() + geometry.frame.bottom()) / 2 - 0.05
    for column, name in column_names.items():
        draw_text(painter, QPointF(column, below), name, 0.27, faded(colours.ink, 0.8))


def _paint_mark(painter: QPainter, seat: str, colour: QColor) -> None:
    path = QPainterPath()
    if seat == "o":
        path.addEllipse(QPointF(), 0.245, 0.245)
    else:
        for side in (-0.225, 0.225):
            path.moveTo(side, -0.225)
            path.lineTo(-side, 0.225)
    body = QLinearGradient(-0.15, -0.32, 0.15, 0.32)
    body.setStops([(0.0, colour.lighter(120)), (1.0, colour.darker(118))])
    glossy = round_pen(colour, _STROKE - 0.012)
    glossy.setBrush(body)
    for pen, across, down in (
        (round_pen(faded("black", 0.07), _STROKE + 0.04), 0.014, 0.034),
        (round_pen(faded("black", 0.16), _STROKE + 0.01), 0.01, 0.026),
        (round_pen(colour.darker(160), _STROKE), 0.002, 0.01),
        (glossy, 0.0, 0.0),
        (round_pen(faded("white", 0.1), _STROKE / 2), -0.008, -0.016),
    ):
        painter.strokePath(path.translated(across, down), pen)


def _paint_plank(painter: QPainter, geometry: Geometry, holes: QPainterPath) -> None:
    colours, frame, rim = wood(), geometry.frame, geometry.rim
    inner = frame.adjusted(rim / 5, rim / 5, -rim / 5, -rim / 5)
    edge, face = _rounded(frame, 1.3 * rim), _rounded(inner, 1.1 * rim)
    for shape, top, bottom in (
        (edge, QColor(colours.light).lighter(108), colours.rim),
        (face, QColor(colours.light), colours.shade),
    ):
        shape.addPath(holes)
        shading = QLinearGradient(frame.topLeft(), QPointF(frame.center().x(), frame.bottom()))
        shading.setStops([(0.0, top), (1.0, QColor(bottom))])
        painter.fillPath(shape, shading)
    with saved(painter):
        painter.setClipPath(face, Qt.ClipOperation.IntersectClip)
        painter.translate(inner.center())
        paint_grain(painter, (inner.height() - rim) / 2, lambda _y: inner.width() / 2)


def _rounded(box: QRectF, radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(box, radius, radius)
    return path
