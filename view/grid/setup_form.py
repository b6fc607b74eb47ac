"""New Game for the stock board: the seats, and who starts."""

from collections.abc import Mapping, Sequence

from model.grid.game import GridGame, State
from model.language import _
from model.player import Player
from model.seats import Seat
from view.board import Picture, SetupForm
from view.controls.seat_editor import SeatEditor
from view.controls.widgets import Choice, Label, column, row
from view.game_view import GameView
from view.scene import Scene


class GridForm(SetupForm):
    def __init__(self, view: GameView[State, str], game: GridGame, bots: Sequence[Player]) -> None:
        super().__init__()
        self._game = game
        titles = {seat: game.seat_title(seat) for seat in game.rules.seats}
        self.starter = Choice(_("Who starts"), [(title, seat) for seat, title in titles.items()])
        self.editors = {seat: SeatEditor(game, title, bots) for seat, title in titles.items()}
        choices = column(Label(_("Who starts"), "caption"), row(self.starter, None))
        for seat, editor in self.editors.items():
            choices.addLayout(column(Label(titles[seat], "caption"), editor))
        picture, start = Picture(), game.started_by(game.rules.seats[0])
        picture.setMinimumSize(220, 220)
        picture.show_scene(view, Scene(start, view.styles(start)))
        self.setLayout(row(picture, column(None, choices, None), spacing=20))

    def show_table(self, start: State, seats: Mapping[str, Seat]) -> None:
        self.starter.value = start.seat
        for seat, editor in self.editors.items():
            editor.show_seat(seats.get(seat, Seat()))

    def table(self) -> tuple[State, dict[str, Seat]]:
        seats = {seat: editor.seat() for seat, editor in self.editors.items()}
        return self._game.started_by(self.starter.value), seats
