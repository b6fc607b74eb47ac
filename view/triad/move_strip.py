"""A match's moves in a row, each of which can be pressed to mend it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from model.language import _
from model.triad.grid import CELLS, KEYPAD
from model.triad.match import Match
from model.triad.notation import describe_move
from model.triad.state import HAND, LETTERS, SEATS
from view.controls.widgets import Button, row, tooltip
from view.paint.marbles import SeatStyle
from view.paint.theme import look


class MoveStrip(QWidget):
    pressed = Signal(int)  # the slot of the card played

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Moves"))
        self._slots: list[int] = []
        self.buttons = [Button("", partial(self._press, number)) for number in CELLS]
        for button in self.buttons:
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(row(*self.buttons, spacing=4))

    def show_moves(self, match: Match, marked: int | None) -> None:
        self._slots, plays = [slot for slot, _cell in match.moves], match.plays
        for number, button in enumerate(self.buttons):
            button.setEnabled(number < len(plays))
            if number >= len(plays):
                button.relabel("·")
                button.setToolTip("")
                button.setStyleSheet("QPushButton { padding: 5px 0; }")
                continue
            play = plays[number]
            words, style = describe_move(match.states[number], play), SeatStyle("", SEATS[play.slot // HAND])
            button.relabel(f"{LETTERS[play.slot]}{KEYPAD[play.cell]}")
            button.setAccessibleName(words)
            button.setToolTip(tooltip(_("{move}. Click to fix it.").format(move=words)))
            edge = (
                f"3px solid {look.theme.text}; padding: 3px 0"
                if play.slot == marked
                else "none; padding: 6px 0"
            )
            button.setStyleSheet(
                f"QPushButton {{ background: {style.colour.darker(115).name()}; color: white;"
                f" font-weight: 600; border: {edge}; }}"
            )

    def _press(self, number: int) -> None:
        self.pressed.emit(self._slots[number])
