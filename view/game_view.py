"""What a game's sub-package offers as `VIEW`.

This module loads no widgets, so that `plyground render` stays light. A view imports its
widgets inside the methods that make them.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pkgutil import resolve_name
from random import Random
from typing import TYPE_CHECKING, Any, Generic

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from model.game import AnyGame, Game, M, S
from model.games import offered, registration_of
from model.player import Player, level
from model.record import AnyRecord, Node, Record
from model.seats import Seat
from model.session import view_for
from view.paint.marbles import PALETTE, SeatStyle
from view.scene import Advice, HelpPage, Scene, Step

if TYPE_CHECKING:
    from view.board import Board, SetupForm

__all__ = ["Advice", "GameView", "HelpPage", "Scene", "Step", "view_of"]

_STOCK_VIEW = "view.grid.game_view:GridView"  # found by name, as every other view is


class GameView(ABC, Generic[S, M]):
    game: Game[S, M]
    aspect = 1.0  # of the picture, width over height

    @abstractmethod
    def paint(
        self, painter: QPainter, area: QRectF, scene: Scene[S, M], advice: Advice | None = None
    ) -> None:
        """Draw a still picture, as large as fits in `area`, with no background."""

    @abstractmethod
    def board(self) -> "Board": ...

    @abstractmethod
    def setup_form(self, bots: Sequence[Player]) -> "SetupForm":
        """The body of the New Game dialog. `bots` are the players to offer besides the built-in ones."""

    @abstractmethod
    def help_pages(self) -> Sequence[HelpPage]: ...

    def first_table(self, rng: Random) -> tuple[S, dict[str, Seat]]:
        """The game that a new user finds: by default, the first seat against `medium`."""
        start = self.game.opening(rng)
        first, *others = self.game.seats(start)
        return start, {first: Seat(), **dict.fromkeys(others, Seat(level("medium")))}

    def usual_colour(self, seat: str, index: int) -> str:
        return seat if seat in PALETTE else ("blue", "red", "green", "yellow", "purple", "orange")[index % 6]

    def usual_title(self, seat: str, colour: str) -> str:
        """What a seat is called when it has no name."""
        return self.game.seat_title(seat)

    def highlight(self, record: Record[S, M], titles: Mapping[str, str]) -> str:
        """A sentence about a finished game's best moment, if the game has such things."""
        return ""

    def styles(self, state: S, seats: Mapping[str, Seat] | None = None) -> dict[str, SeatStyle]:
        """A style for each seat. No two share a colour, whatever a file asks for."""
        names = self.game.seats(state)
        given = {name: (seats or {}).get(name, Seat()) for name in names}
        colours: dict[str, str] = {}
        for name in sorted(names, key=lambda name: given[name].colour not in PALETTE):
            wishes = (given[name].colour, self.usual_colour(name, names.index(name)), *PALETTE)
            colours[name] = next(c for c in wishes if c in PALETTE and c not in colours.values())
        return {n: SeatStyle(given[n].name or self.usual_title(n, colours[n]), colours[n]) for n in names}

    def titles(self, record: Record[S, M]) -> dict[str, str]:
        return {seat: style.title for seat, style in self.styles(record.state, record.seats).items()}

    def scene(
        self, record: Record[S, M], node: Node[S, M] | None = None, viewers: Sequence[str] = ()
    ) -> Scene[S, M]:
        """The record at `node`, or at its current place; with what is hidden from `viewers` left out."""

        def seen(state: S) -> S:
            return view_for(self.game, state, viewers)

        node = node or record.current
        played = [step for step in node.path() if step.mover][-len(record.seats) :]
        latest = {step.mover: step for step in played}  # a round is shorter once some have finished
        recent = tuple(
            Step(seen(step.parent.state), step.move, step.mover, seen(step.state))
            for step in played
            if step is latest[step.mover] and step.parent and step.mover and step.move is not None
        )
        return Scene(
            seen(node.state), self.styles(node.state, record.seats), recent, viewer=record.first_person
        )


def styles_of(record: AnyRecord) -> dict[str, SeatStyle]:
    return view_of(record.game).styles(record.state, record.seats)


def view_of(game: AnyGame) -> GameView[Any, Any]:
    view: GameView[Any, Any] = offered(registration_of(game).view) or resolve_name(_STOCK_VIEW)(game)
    return view
