"""One scene on the stock board: its pieces, the move just made, and a search's advice."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from model.analysis import Analysis
from model.errors import InputError
from model.grid.game import GridGame, State
from model.grid.gestures import Gesture, cell_names, gesture_of
from model.grid.rules import Cell
from view.checkers.woodwork import wood
from view.grid.painting import HOLE, Geometry, centre, paint_arrow, paint_back, paint_piece, paint_plate, tile
from view.paint.drawing import draw_text, faded, round_pen, saved
from view.paint.theme import look
from view.scene import Advice, Scene

Layer = Callable[[QPainter, str, Callable[[QPainter], None]], None]  # draws a named part that never changes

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

    def paint(
        self,
        painter: QPainter,
        progress: float = 1.0,
        layer: Layer = lambda painter, _name, draw: draw(painter),
    ) -> None:
        """In the units of `geometry`. `progress` is that of the last move."""
        layer(painter, "back", lambda painter: paint_back(painter, self.geometry))
        if progress == 1 and not self._gravity:
            for cell in self._winning:
                painter.fillPath(tile(cell), faded(_GOLD, 0.45 if look.theme.dark else 0.8))
        self._paint_pieces(painter, progress)
        if self._gravity:
            layer(painter, "plate", lambda painter: paint_plate(painter, self.geometry, self._column_names))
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
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(box, height / 2, height / 2)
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
                paint_arrow(
                    painter,
                    gesture[0],
                    gesture[1],
                    accent if self._is_hint else self.scene.styles[seat].colour,
                )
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
        if size > 0.01:
            paint_piece(painter, point, seat, self.scene.styles[seat], self._gravity, size)


def _eased(kind: QEasingCurve.Type, progress: float) -> float:
    curve = QEasingCurve(kind)
    curve.setAmplitude(0.25)  # of a bounce
    return curve.valueForProgress(progress)
