"""What the coach draws over a game's own board.

A game that has places to point at offers a `PaintAnnotations` as `view.<name>.coach.paint_annotations`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from model.coach.verdicts import Mark, Verdict
from model.game import AnyGame
from model.games import part_of
from view.board import Board
from view.scene import Scene


class Annotations(NamedTuple):
    marks: tuple[Mark, ...] = ()
    verdict: Verdict | None = None  # on the scene's last move, or on `unplayed`
    unplayed: Any = None  # a move of the scene's position, to set beside the advice


PaintAnnotations = Callable[[QPainter, Any, Scene[Any, Any], Annotations], None]  # the second is the board


class AnnotationLayer(QWidget):
    """Covers a board, and lets the mouse through to it."""

    def __init__(self, board: Board, game: AnyGame) -> None:
        super().__init__(board)
        self._board = board
        self._paint: PaintAnnotations | None = part_of(f"{game.name}.coach", "view", "paint_annotations")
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
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._paint(painter, self._board, self._scene, self.annotations)
