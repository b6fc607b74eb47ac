"""What block cutting offers the window."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from model.analysis import Analysis
from model.blocks import GAME
from model.blocks.state import Cut, Size, State
from model.language import _
from model.player import Player
from view.blocks.painting import Projection, Slice, paint_block
from view.game_view import GameView
from view.paint.drawing import saved
from view.scene import Advice, HelpPage, Scene

if TYPE_CHECKING:
    from view.board import Board, SetupForm


class BlocksView(GameView[State, Cut]):
    game = GAME
    aspect = 1.3

    def paint(
        self, painter: QPainter, area: QRectF, scene: Scene[State, Cut], advice: Advice | None = None
    ) -> None:
        size, style = scene.state.size, scene.styles[GAME.to_move(scene.state)]
        aimed = Slice(GAME.parse_move(scene.state, advice.analysis.move)) if advice else None
        with saved(painter):
            paint_block(painter, Projection.fitting(size, area), size, style, aimed)

    def board(self) -> "Board":
        from view.blocks.board import BlockBoard

        return BlockBoard()

    def setup_form(self, bots: Sequence[Player]) -> "SetupForm":
        from view.blocks.setup_form import BlocksForm

        return BlocksForm(self, bots)

    def help_pages(self) -> Sequence[HelpPage]:
        cutting = _(
            "Take turns to cut the block along one of its lines. The larger piece stays and the other falls "
            "away. The block has the colour of the player to move.\n\n"
            "Point at a line and click, or type the cut: x4 leaves side x at 4."
        )
        ending = _("A single cube cannot be cut. Whoever is left facing it loses, so make the last cut.")
        secret = _(
            "Some blocks are balanced, such as 6 × 6 × 1: whatever is cut from one side, you cut from the "
            "other, and so you make the last cut. To win, always leave a balanced block.\n\n"
            "Winning Cuts marks the cuts that do so, and shows the sum that finds them."
        )
        return (
            self._page(_("Cut the block"), cutting, (6, 4, 3), "x4"),
            self._page(_("Make the last cut"), ending, (1, 2, 1), "y1"),
            self._page(_("The secret"), secret, (8, 8, 8), "z7"),
        )

    def _page(self, title: str, text: str, size: Size, cut: str) -> HelpPage:
        return HelpPage(title, text, Scene(State(size), self.styles(State(size))), Advice(Analysis(cut, 0)))
