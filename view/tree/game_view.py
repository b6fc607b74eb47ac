"""What a written tree offers the window."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from model.analysis import Analysis
from model.language import _
from model.player import Player
from model.tree import GAME
from model.tree.state import MAX, MIN, State
from view.game_view import Advice, GameView, HelpPage, Scene
from view.tree.painting import Drawing, advised_line

if TYPE_CHECKING:
    from view.board import Board, SetupForm


class TreeView(GameView[State, int]):
    game = GAME
    aspect = 1.6

    def paint(
        self, painter: QPainter, area: QRectF, scene: Scene[State, int], advice: Advice | None = None
    ) -> None:
        Drawing(scene.state, area).paint(painter, scene, advised_line(advice))

    def usual_colour(self, seat: str, index: int) -> str:
        """Red wears ▲, which in every textbook is Max."""
        return {MAX: "red", MIN: "blue"}.get(seat) or super().usual_colour(seat, index)

    def board(self) -> "Board":
        from view.tree.board import TreeBoard

        return TreeBoard()

    def setup_form(self, bots: Sequence[Player]) -> "SetupForm":
        from view.tree.editor import TreeForm

        return TreeForm(bots)

    def help_pages(self) -> Sequence[HelpPage]:
        start = GAME.opening(Random())
        scene = Scene[State, int](start, self.styles(start))
        walking = _(
            "From the top, take turns to step down to a child. The leaf that you reach is the result: "
            "Max wants it high, and Min wants it low.\n\n"
            "With three or more players a leaf holds a value for each, and everyone wants their own high."
        )
        thinking = _(
            "The 14 is tempting, but Min would never step to it. The first child is best: whatever Min does "
            "there, Max gets 3.\n\nThe Search Lab shows how minimax works that out, step by step."
        )
        return (
            HelpPage(_("Walk down the tree"), walking, scene),
            HelpPage(_("Expect the best reply"), thinking, scene, Advice(Analysis("1", 3, line=("1", "1")))),
        )
