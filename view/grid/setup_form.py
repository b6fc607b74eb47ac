"""New Game for the stock board: the seats, and who starts."""

from model.grid.game import GridGame, State
from model.seats import Seat
from view.controls.seat_editor import SeatsForm


class GridForm(SeatsForm):
    def table(self) -> tuple[State, dict[str, Seat]]:
        game = self._view.game
        assert isinstance(game, GridGame)
        return game.started_by(self.starter.value), self._seats()
