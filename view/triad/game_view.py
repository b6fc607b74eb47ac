"""Triple Triad behind the view contract."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from model.player import Player
from model.triad import GAME
from model.triad.state import Move, State
from view.game_view import GameView
from view.scene import Advice, HelpPage, Scene
from view.triad import geometry
from view.triad.lessons import help_pages
from view.triad.painting import Marks, paint_table

if TYPE_CHECKING:
    from view.board import Board, SetupForm


class TriadView(GameView[State, Move]):
    game = GAME
    aspect = geometry.WHOLE.width() / geometry.WHOLE.height()

    def paint(
        self, painter: QPainter, area: QRectF, scene: Scene[State, Move], advice: Advice | None = None
    ) -> None:
        paint_table(painter, area, scene, Marks(advice=advice, values=advice.analysis if advice else None))

    def board(self) -> "Board":
        from view.triad.board import TriadBoard

        return TriadBoard()

    def setup_form(self, bots: Sequence[Player]) -> "SetupForm":
        from view.triad.setup_form import TriadSetup

        return TriadSetup(bots)

    def help_pages(self) -> Sequence[HelpPage]:
        return help_pages(self)
