"""Chinese Checkers behind the view contract."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from model.analysis import Analysis
from model.checkers import GAME
from model.checkers.board import CORNERS, HOLE_NAMED, mask_of
from model.checkers.state import USUAL_CORNERS, Move, State, Table
from model.checkers.turns import set_up
from model.language import _, retold
from model.player import Player, level
from model.record import Record
from model.seats import Seat
from view.checkers.painting import paint_position
from view.checkers.routes import longest_hop
from view.checkers.woodwork import Star, facing
from view.game_view import GameView, view_of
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
        return [
            _page(
                _("Race across the star"),
                _(
                    "Bring your marbles to the corner opposite your own. On your turn it is outlined and "
                    "marked Goal, and its holes carry your symbol.\n\n"
                    "Turns go clockwise. Nothing is ever captured."
                ),
                set_up(Table(USUAL_CORNERS[6]), turn=3),
            ),
            _page(
                _("Step"),
                _(
                    "Move one marble to an empty hole next to it, in any direction.\n\nClick a marble to see "
                    "everywhere it can go, then click one of those holes. Dragging works too."
                ),
                set_up(Table(USUAL_CORNERS[2]), turn=1),
                "n2-m6",
            ),
            _page(
                _("Or hop, again and again"),
                _(
                    "Hop over one marble of any colour into the empty hole behind it. Keep hopping, turn "
                    "as you like, and stop where you like.\n\n"
                    "Games are won by building ladders like this one."
                ),
                _two_colours("a1 b1 b2 c1 c2 c3 d1 d4 g5 i6", "q1 p1 p2 o1 o2 n1 n2 n4 m7 k6"),
                "p1-h7",
            ),
            _page(
                _("Fill your goal"),
                _(
                    "The first to fill their goal wins, and the others play on for second place.\n\n"
                    "Nobody can spoil it by staying put: once half the goal is yours, holes that"
                    " others hold or seal off count as filled."
                ),
                _two_colours("n1 n2 n3 o1 o2 p1 q1 l6 k4 j7", "a1 b1 b2 c1 c2 c3 d1 d2 d4 f7"),
                "f7-e7",
            ),
        ]

    def first_table(self, rng: Random) -> tuple[State, dict[str, Seat]]:
        seats = {**dict.fromkeys(CORNERS, Seat(level("easy"))), "south": Seat()}
        seats |= dict.fromkeys(("northeast", "northwest"), Seat(level("medium")))  # these two expect replies
        return GAME.opening(rng)._replace(turn=CORNERS.index("south")), seats

    def highlight(self, record: Record[State, Move], titles: Mapping[str, str]) -> str:
        return longest_hop(record, titles)

    def usual_colour(self, seat: str, index: int) -> str:
        return _COLOURS[seat]

    def usual_title(self, seat: str, colour: str) -> str:
        return retold(PALETTE[colour][0])


def _two_colours(north: str, south: str) -> State:
    marbles = tuple(mask_of(HOLE_NAMED[name] for name in names.split()) for names in (north, south))
    return set_up(Table(USUAL_CORNERS[2]), marbles, turn=1)


def _page(title: str, text: str, state: State, move: str = "") -> HelpPage:
    scene: Scene[State, Move] = Scene(state, view_of(GAME).styles(state))
    return HelpPage(title, text, scene, Advice(Analysis(move, 0.0)) if move else None)
