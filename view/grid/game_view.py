"""What the window is offered for a game that has only rules."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from model.errors import InputError
from model.grid.game import GridGame, State
from model.language import _
from model.player import Player
from model.record import Record
from view.game_view import GameView
from view.grid.painting import Drawing, Geometry
from view.scene import Advice, HelpPage, Scene

if TYPE_CHECKING:
    from view.board import Board, SetupForm

_MARK_COLOURS = {"x": "orange", "o": "blue"}  # whose marbles wear a cross and a circle
_SAMPLE_MOVES = 200


class GridView(GameView[State, str]):
    game: GridGame

    def __init__(self, game: GridGame) -> None:
        self.game = game
        extent = Geometry(game.rules.start, game.rules.gravity).extent
        self.aspect = extent.width() / extent.height()

    def paint(
        self, painter: QPainter, area: QRectF, scene: Scene[State, str], advice: Advice | None = None
    ) -> None:
        drawing = Drawing(self.game, scene, advice)
        with drawing.geometry.fitted(painter, area):
            drawing.paint(painter)

    def board(self) -> "Board":
        from view.grid.board import GridBoard

        return GridBoard(self.game)

    def setup_form(self, bots: Sequence[Player]) -> "SetupForm":
        from view.grid.setup_form import GridForm

        return GridForm(self, bots)

    def help_pages(self) -> Sequence[HelpPage]:
        """The rules' own words, beside the end of a random game."""
        record, rng = Record(self.game, self.game.opening(Random())), Random(1)
        with suppress(InputError):
            while record.state.moves and len(record.history) < _SAMPLE_MOVES:
                record.play(rng.choice(record.state.moves))
        paragraphs = (" ".join(part.split()) for part in self.game.rules.help.split("\n\n"))
        text = "\n\n".join(paragraphs) or _("The author of this game has not described it.")
        return (HelpPage(self.game.title, text, self.scene(record)),)

    def usual_colour(self, seat: str, index: int) -> str:
        return _MARK_COLOURS.get(seat) or super().usual_colour(seat, index)
