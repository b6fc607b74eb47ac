"""New Game for block cutting: the size, who starts, and the two seats."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random

from PySide6.QtWidgets import QLineEdit

from model.blocks.state import AXES, LONGEST_SIDE, SEATS, Cut, Size, State
from model.errors import InputError
from model.files.field import Field
from model.language import _
from model.player import Player
from model.seats import Seat
from view.board import Memory, Picture, SetupForm
from view.controls.seat_editor import SeatEditor
from view.controls.widgets import Button, Choice, Label, column, row
from view.game_view import GameView
from view.scene import Scene

_TOSS = "blocks_coin_toss"  # the setting; a game's start holds only how the coin fell


class BlocksForm(SetupForm):
    def __init__(self, view: GameView[State, Cut], bots: Sequence[Player]) -> None:
        super().__init__()
        self._view, self._rng = view, Random()
        self._memory: Memory | None = None
        self._picture = Picture()
        self._picture.setMinimumSize(260, 260)
        self.sides = [QLineEdit(maxLength=20) for _axis in AXES]
        size = row()
        for axis, side in zip(AXES, self.sides, strict=True):
            side.setAccessibleName(_("Side {axis}").format(axis=axis))
            side.textChanged.connect(self._preview)
            size.addLayout(row(Label(axis), side, spacing=5))
        size.addWidget(Button(_("Surprise Me"), self._surprise))
        titles = [view.game.seat_title(seat) for seat in SEATS]
        self.starter = Choice(_("Who starts"), [*zip(titles, (0, 1), strict=True), (_("Coin toss"), None)])
        self.editors = {
            seat: SeatEditor(view.game, title, bots) for seat, title in zip(SEATS, titles, strict=True)
        }
        choices = column(
            Label(_("Size"), "caption"), size, Label(_("Who starts"), "caption"), row(self.starter, None)
        )
        for title, editor in zip(titles, self.editors.values(), strict=True):
            choices.addLayout(column(Label(title, "caption"), editor))
        self.starter.currentIndexChanged.connect(self._preview)
        self.setLayout(row(self._picture, column(None, choices, None), spacing=20))

    def use_memory(self, memory: Memory) -> None:
        self._memory = memory

    def show_table(self, start: State, seats: Mapping[str, Seat]) -> None:
        self._show_size(start.size)
        tossed = self._memory and self._memory.get(_TOSS, Field.flag, False)
        self.starter.value = None if tossed else start.turn
        for seat, editor in self.editors.items():
            editor.show_seat(seats.get(seat, Seat()))

    def table(self) -> tuple[State, dict[str, Seat]]:
        if self._memory:
            self._memory.put(_TOSS, self.starter.value is None)
        turn = self._rng.randrange(2) if self.starter.value is None else self.starter.value
        return State(self._size(), turn), {seat: editor.seat() for seat, editor in self.editors.items()}

    def _size(self) -> Size:
        size = tuple(
            Field(side.text(), side.accessibleName()).integer(1, LONGEST_SIDE) for side in self.sides
        )
        if max(size) == 1:
            raise InputError(_("A single cube cannot be cut. Make a side longer."))
        return size

    def _show_size(self, size: Size) -> None:
        for side, length in zip(self.sides, size, strict=True):
            side.setText(str(length))

    def _surprise(self) -> None:
        self._show_size(tuple(self._rng.randint(3, 12) for _axis in AXES))

    def _preview(self) -> None:
        self._picture.clear()
        with suppress(InputError):
            state = State(self._size(), self.starter.value or 0)
            self._picture.show_scene(self._view, Scene(state, self._view.styles(state)))
