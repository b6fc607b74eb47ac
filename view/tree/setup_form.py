"""New Game for a written tree: the tree, and a seat for each of its players."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QWidget

from model.player import Player, level
from model.seats import Seat
from model.tree import GAME
from model.tree.state import State
from view.board import SetupForm
from view.controls.seat_editor import SeatEditor
from view.controls.widgets import Label, column, row
from view.tree.editor import Background, TreeEditor


class TreeForm(SetupForm):
    def __init__(self, bots: Sequence[Player]) -> None:
        super().__init__()
        self._bots = bots
        self.editor = TreeEditor()
        self._seats: dict[str, tuple[QWidget, SeatEditor]] = {}
        self._seat_rows = column()
        self.setLayout(row(self.editor, column(self._seat_rows, None), spacing=20))
        self.editor.changed.connect(self._show_seats)

    def use_jobs(self, jobs: Background) -> None:
        self.editor.jobs = jobs

    def show_table(self, start: State, seats: Mapping[str, Seat]) -> None:
        self.editor.show_tree(start)
        self._show_seats(start)
        for name, seat in seats.items():
            self._seats[name][1].show_seat(seat)

    def table(self) -> tuple[State, dict[str, Seat]]:
        start = self.editor.state()
        self._show_seats(start)
        return start, {name: self._seats[name][1].seat() for name in GAME.seats(start)}

    def _show_seats(self, state: State) -> None:
        names = GAME.seats(state)
        for name in names:
            if name not in self._seats:
                self._add_seat(name, Seat() if name == names[0] else Seat(level("master")))
        for name, (holder, _editor) in self._seats.items():
            holder.setVisible(name in names)

    def _add_seat(self, name: str, seat: Seat) -> None:
        holder, editor = QWidget(), SeatEditor(GAME, GAME.seat_title(name), self._bots)
        editor.show_seat(seat)
        holder.setLayout(column(Label(GAME.seat_title(name), "caption"), editor, spacing=3))
        self._seat_rows.addWidget(holder)
        self._seats[name] = holder, editor
