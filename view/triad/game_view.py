"""Triple Triad behind the view contract."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from model.files.field import Field
from model.language import _
from model.player import Player
from model.record import Record
from model.triad import GAME
from model.triad.state import Move, State
from view.game_view import GameView
from view.scene import Advice, HelpPage, Scene
from view.triad import geometry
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


_BLUE = ["Ifrit", "Shiva", "Quezacotl", "Siren", "Tonberry King"]
_RED = ["Bomb", "Malboro", "Cactuar", "Behemoth", "Iron Giant"]


def help_pages(view: GameView[State, Move]) -> list[HelpPage]:
    def page(title: str, text: str, moves: str, **position: Any) -> HelpPage:
        fields = Field.of({"blue": _BLUE, "red": _RED, **position}).mapping(GAME.position_keys)
        record = Record(GAME, GAME.read_position(fields))
        for move in moves.split():
            record.play_text(move)
        return HelpPage(title, text, view.scene(record))

    return [
        page(
            _("Take cards"),
            _(
                "Take turns to put a card on the board. It takes each neighbour of the other colour whose "
                "touching rank is lower. A is 10."
            ),
            "V8 A5",
            to_move="red",
        ),
        page(
            _("Win on the count"),
            _(
                "When the board is full, the side with more cards wins. The card left in hand counts too, "
                "so five on the board against four is a draw."
            ),
            "A1 V9 B3 W7 C4 X8 D2 Y6 E5",
        ),
        page(
            _("Same and Combo"),
            _(
                "With Same, match the touching ranks of two neighbours to take them. They then attack their "
                "own neighbours, and so on: a Combo."
            ),
            "V9 B1 W8 C3 X4 A5",
            to_move="red",
            rules=["same"],
            blue=["3246", "Geezard", "Funguar", "Siren", "Shiva"],
            red=["Blobra", "5734", "2653", "Behemoth", "Iron Giant"],
        ),
        page(
            _("Plus"),
            _(
                "With Plus, add each pair of touching ranks. Two equal sums take both neighbours, however "
                "strong, and start a Combo. Here 1 + 7 and 5 + 3 both make 8."
            ),
            "V8 B3 W4 A5",
            to_move="red",
            rules=["plus"],
            blue=["Geezard", *_BLUE[1:]],
            red=["Elnoyle", "Sphinxara", *_RED[2:]],
        ),
        page(
            _("Elements, and the other rules"),
            _(
                "On an element's cell, a card of that element gains 1 and any other loses 1. In New Game, "
                "point at any rule to read what it does. Values shows where every move leads."
            ),
            "A1 Y9",
            rules=["elemental"],
            elements={1: "fire", 9: "ice", 5: "thunder", 3: "water"},
        ),
    ]
