"""The coach's marks over a game's own board, and the stage that Review and the puzzles share."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPaintEvent, QPixmap, QPolygonF, QShowEvent
from PySide6.QtWidgets import QGraphicsOpacityEffect, QProgressBar, QStackedWidget, QWidget

from model.coach.coach import Mark, Verdict
from model.game import AnyGame
from model.games import offered, registration_of
from model.language import _
from view.board import Board
from view.controls.widgets import Label, Line, Part, SeatMarble, announce, column, row, set_role
from view.game_view import view_of
from view.paint.drawing import draw_text, fill_disc, mixed, round_pen, saved, smooth_painter
from view.paint.marbles import SeatStyle, symbol_path
from view.paint.theme import look
from view.scene import Advice, Scene

# By verdict; each carries white in any theme.
_COLOURS = ("#0e8f8b", "#3f8f3a", "#b58200", "#d9620f", "#c4262e")
_PIXELS = 128


def verdict_colour(verdict: Verdict) -> QColor:
    return QColor(_COLOURS[verdict])


def paint_badge(painter: QPainter, centre: QPointF, radius: float, verdict: Verdict) -> None:
    with saved(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(centre)
        painter.scale(radius / 190, radius / 190)
        fill_disc(painter, QPointF(), 178, verdict_colour(verdict), round_pen("white", 22))
        if verdict is Verdict.BEST:
            painter.fillPath(symbol_path("star"), QColor("white"))
        elif verdict is Verdict.GOOD:
            tick = QPainterPath(QPointF(-78, 6))
            tick.lineTo(-24, 60)
            tick.lineTo(78, -54)
            painter.strokePath(tick, round_pen("white", 42))
        else:
            draw_text(painter, QPointF(0, -6), ("?!", "?", "??")[verdict - Verdict.INACCURACY], 235, "white")


@cache
def verdict_icon(verdict: Verdict) -> QIcon:
    pixmap = QPixmap(_PIXELS, _PIXELS)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        paint_badge(painter, QPointF(_PIXELS / 2, _PIXELS / 2), _PIXELS / 2, verdict)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon


class Annotations(NamedTuple):
    marks: tuple[Mark, ...] = ()
    verdict: Verdict | None = None  # on the scene's last move, or on `unplayed`
    unplayed: Any = None  # a move of the scene's position, to set beside the advice
    better: Any = None  # a move that could have been made in place of the scene's last


PaintAnnotations = Callable[[QPainter, Any, Scene[Any, Any], Annotations], None]  # the second is the board


class AnnotationLayer(QWidget):
    """Covers a board, and lets the mouse through to it."""

    def __init__(self, board: Board, game: AnyGame) -> None:
        super().__init__(board)
        self._board = board
        self._paint: PaintAnnotations | None = offered(registration_of(game).marks)
        self._scene: Scene[Any, Any] | None = None
        self.annotations = Annotations()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        board.installEventFilter(self)
        board.motion.finished.connect(self.update)

    def show_annotations(self, scene: Scene[Any, Any], annotations: Annotations) -> None:
        self._scene, self.annotations = scene, annotations
        self.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self._board.rect())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._paint and self._scene and not self._board.motion.running:
            with smooth_painter(self) as painter:
                self._paint(painter, self._board, self._scene, self.annotations)


_TAIL = 9


class Bubble(QWidget):
    """A sentence, with a smaller line under it. It keeps its height, so that the board stays still."""

    def __init__(self) -> None:
        super().__init__()
        self.verdict: Verdict | None = None
        self._badge = Label()
        self.sentence, self.detail = Label(role="heading", wrap=True), Label(role="muted", wrap=True)
        layout = row(self._badge, column(None, self.sentence, self.detail, None, spacing=1), spacing=12)
        layout.setStretch(1, 1)
        layout.setContentsMargins(14, 6, 14, 6 + _TAIL)
        self.setLayout(layout)

    def say(self, sentence: str, detail: str = "", verdict: Verdict | None = None) -> None:
        if sentence != self.sentence.text():
            announce(self, f"{sentence} {detail}")
        self.verdict = verdict
        self.sentence.setText(sentence)
        self.add_detail(detail)
        self.ensurePolished()
        line = self.sentence.fontMetrics().lineSpacing()
        self._badge.setVisible(verdict is not None)
        if verdict is not None:
            self._badge.setPixmap(verdict_icon(verdict).pixmap(2 * line, 2 * line))
        self.setMinimumHeight(2 * line + self.detail.fontMetrics().lineSpacing() + 16 + _TAIL)
        self.update()

    def add_detail(self, text: str, role: str = "muted") -> None:
        self.detail.setText(text)
        self.detail.setVisible(bool(text))
        set_role(self.detail, role)

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = QColor(look.theme.accent) if self.verdict is None else verdict_colour(self.verdict)
        box = QRectF(self.rect()).adjusted(1, 1, -1, -1 - _TAIL)
        outline, tail = QPainterPath(), QPainterPath()
        outline.addRoundedRect(box, 12, 12)
        foot = QPointF(box.center().x(), box.bottom() - 1)
        tail.addPolygon(QPolygonF([foot - QPointF(11, 0), foot + QPointF(0, _TAIL), foot + QPointF(11, 0)]))
        with smooth_painter(self) as painter:
            painter.setPen(round_pen(mixed(look.theme.panel, colour, 0.7), 1.5))
            painter.setBrush(mixed(look.theme.panel, colour, 0.09))
            painter.drawPath(outline.united(tail))


class Stage(QWidget):
    move_chosen = Signal(object)
    settled = Signal()  # a move has been animated to its end

    def __init__(self, *buttons: Part) -> None:
        super().__init__()
        self.board: Board
        self.layer: AnnotationLayer
        self.headline, self.bubble, self._marble = Line(role="title"), Bubble(), SeatMarble()
        self._marble.lines_high = 1.9
        self._boards: dict[str, tuple[Board, AnnotationLayer]] = {}
        self._stack = QStackedWidget()
        self._stack.addWidget(QWidget())
        self._detail, self._is_interactive = "", False
        self.busy = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self.busy.setAccessibleName(_("Working"))
        self._fade = QGraphicsOpacityEffect(self._stack, opacity=0.2)
        self._stack.setGraphicsEffect(self._fade)
        self.set_waiting(False)
        banner = row(self._marble, self.headline, self.busy, spacing=10)
        banner.setStretch(1, 1)
        layout = column(banner, self.bubble, self._stack, row(*buttons), spacing=6)
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def begin_game(self, game: AnyGame) -> None:
        """Show a scene of it next, before anything is painted."""
        if game.name not in self._boards:
            board = view_of(game).board()
            for action in board.actions():
                action.setEnabled(bool(action.property("gives_no_help")))
            board.move_chosen.connect(self.move_chosen)
            board.objected.connect(self._object)
            board.prompted.connect(self._prompt)
            board.motion.finished.connect(self.settled)
            self._boards[game.name] = board, AnnotationLayer(board, game)
            self._stack.addWidget(board)
        self.board, self.layer = self._boards[game.name]
        self._stack.setCurrentWidget(self.board)
        self.setFocusProxy(self.board)
        self.board.begin_game()

    def set_waiting(self, waiting: bool) -> None:
        """For the next position. The last one fades, so that nobody takes it for that."""
        self.busy.setVisible(waiting)
        self._fade.setEnabled(waiting)

    def clear_board(self) -> None:
        self._stack.setCurrentIndex(0)

    def show_headline(self, text: str, style: SeatStyle | None = None) -> None:
        self.headline.setText(text)
        self._marble.show_seat(style)

    def say(self, sentence: str, detail: str = "", verdict: Verdict | None = None) -> None:
        self._detail = detail
        self.bubble.say(sentence, detail, verdict)

    def show_scene(
        self,
        scene: Scene[Any, Any],
        annotations: Annotations | None = None,
        advice: Advice | None = None,
        animate: bool = False,
    ) -> None:
        self.board.show_advice(None)
        self.board.show_scene(scene, animate)
        self.board.show_advice(advice)
        self._is_interactive = scene.interactive
        self.layer.show_annotations(scene, annotations or Annotations())

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_interactive:  # once the window has given the keyboard to the page's first button
            QTimer.singleShot(0, self, self.setFocus)

    def _prompt(self, text: str) -> None:
        self.bubble.add_detail(text)
        announce(self, text)

    def _object(self, reason: str) -> None:
        if reason and self._is_interactive:
            self.bubble.add_detail(reason, "bad")
            announce(self, reason)
        else:
            self.bubble.add_detail(self._detail)
