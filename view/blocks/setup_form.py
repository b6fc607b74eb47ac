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
from view.board import Memory
from view.controls.seat_editor import SeatsForm
from view.controls.widgets import Button, Label, row
from view.game_view import GameView

_TOSS = "blocks_coin_toss"  # the setting; a game's start holds only how the coin fell


class BlocksForm(SeatsForm):
    def __init__(self, view: GameView[State, Cut], bots: Sequence[Player]) -> None:
        self.sides, size = [QLineEdit(maxLength=20) for _axis in AXES], row()
        for axis, side in zip(AXES, self.sides, strict=True):
            side.setAccessibleName(_("Side {axis}").format(axis=axis))
            size.addLayout(row(Label(axis), side, spacing=5))
        size.addWidget(Button(_("Surprise Me"), lambda: self._surprise()))
        super().__init__(view, bots, Label(_("Size"), "caption"), size)
        self._rng = Random()
        self._memory: Memory | None = None
        for side in self.sides:
            side.textChanged.connect(self._preview)
        self.starter.add(_("Coin toss"), None)
        self.starter.currentIndexChanged.connect(self._preview)

    def use_memory(self, memory: Memory) -> None:
        self._memory = memory

    def show_table(self, start: State, seats: Mapping[str, Seat]) -> None:
        super().show_table(start, seats)
        self._show_size(start.size)
        if self._memory and self._memory.get(_TOSS, Field.flag, False):
            self.starter.value = None

    def table(self) -> tuple[State, dict[str, Seat]]:
        if self._memory:
            self._memory.put(_TOSS, self.starter.value is None)
        return State(self._size(), SEATS.index(self.starter.value or self._rng.choice(SEATS))), self._seats()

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
            self._show_start(State(self._size(), SEATS.index(self.starter.value or SEATS[0])))
