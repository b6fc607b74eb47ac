"""The places at the end of a game, laid over the board."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from model.language import _
from model.status import GameStatus
from model.wording import place_title
from view.controls.widgets import Button, Card, Label, Line, clear_layout, grid, row
from view.paint.marbles import SeatStyle, marble_icon


class Results(Card):
    rematch_wanted = Signal()
    new_game_wanted = Signal()

    def __init__(self, parent: QWidget) -> None:
        self.title = Label(role="title", wrap=True)
        self.reason = Label(role="muted", wrap=True)
        self._places = grid(10, 7)
        self._places.setColumnStretch(2, 1)
        self.rematch = Button(_("Rematch"), lambda: self.rematch_wanted.emit(), "primary")
        buttons = row(
            Button(_("See the board"), lambda: self.hide(), "flat"),
            None,
            Button(_("New game"), lambda: self.new_game_wanted.emit()),
            self.rematch,
        )
        super().__init__("", self.title, self.reason, self._places, buttons)
        self.setParent(parent)
        self.setAccessibleName(_("Results"))
        self.body.setContentsMargins(22, 18, 22, 18)
        self.body.setSpacing(14)
        self.setFixedWidth(400)
        self.hide()

    def show_results(self, status: GameStatus, styles: Mapping[str, SeatStyle]) -> None:
        reason = status.record.game.outcome(status.record.state).reason
        self.title.setText(status.verdict())
        self.reason.setText(reason)
        self.reason.setVisible(bool(reason))
        clear_layout(self._places)
        for line, (seat, place, player) in enumerate(status.placings()):
            marble = Label()
            marble.setPixmap(marble_icon(styles[seat].colour_name).pixmap(24, 24))
            name = Line(styles[seat].title, "heading" if place == 1 else "")
            cells = (Label(place_title(place), "caption"), marble, name, Label(player, "muted"))
            for index, cell in enumerate(cells):
                self._places.addWidget(cell, line, index)
                cell.show()
        self.adjustSize()
        self.show()
        self.raise_()
