"""Chinese Checkers behind the view contract."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from model.checkers import GAME
from model.checkers.board import CORNERS
from model.checkers.routes import longest_hop
from model.checkers.state import Move, State
from model.player import Player, level
from model.record import Record
from model.seats import Seat
from view.checkers.geometry import Star, facing
from view.checkers.lessons import help_pages
from view.checkers.painting import paint_position
from view.game_view import GameView
from view.paint.marbles import PALETTE
from view.scene import Advice, HelpPage, Scene

if TYPE_CHECKING:
    from view.board import Board, SetupForm

_COLOURS = dict(zip(CORNERS, ("red", "yellow", "green", "blue", "orange", "purple"), strict=True))


class CheckersView(GameView[State, Move]):
    game = GAME

    def paint(
        self, painter: QPainter, area: QRectF, scene: Scene[State, Move], advice: Advice | None = None
    ) -> None:
        paint_position(painter, Star(area, facing(scene.viewer)), scene, advice)

    def board(self) -> "Board":
        from view.checkers.board import CheckersBoard

        return CheckersBoard()

    def setup_form(self, bots: Sequence[Player]) -> "SetupForm":
        from view.checkers.setup_form import CheckersSetup

        return CheckersSetup(bots)

    def help_pages(self) -> Sequence[HelpPage]:
        return help_pages()

    def first_table(self, rng: Random) -> tuple[State, dict[str, Seat]]:
        seats = {**dict.fromkeys(CORNERS, Seat(level("easy"))), "south": Seat()}
        return GAME.opening(rng)._replace(turn=CORNERS.index("south")), seats

    def highlight(self, record: Record[State, Move], titles: Mapping[str, str]) -> str:
        return longest_hop(record, titles)

    def usual_colour(self, seat: str, index: int) -> str:
        return _COLOURS[seat]

    def usual_title(self, seat: str, colour: str) -> str:
        return PALETTE[colour][0]
