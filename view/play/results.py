"""The places at the end of a game, laid over the board."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from model.game import Outcome
from model.language import _
from model.wording import place_title
from view.controls.widgets import Button, Card, Label, Line, clear_layout, grid, row
from view.paint.marbles import SeatStyle, marble_icon


def headline(outcome: Outcome, styles: Mapping[str, SeatStyle]) -> str:
    names = list(dict.fromkeys(styles[seat].title for seat in outcome.winners))
    if len(styles) == 1:
        return _("The game is over") if outcome.reason else _("{name} has crossed").format(name=names[0])
    if not names:
        return _("It is a draw")
    if len(names) == 1:
        return _("{name} wins").format(name=names[0])
    return _("{names} and {last} win").format(names=", ".join(names[:-1]), last=names[-1])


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

    def show_outcome(
        self, outcome: Outcome, styles: Mapping[str, SeatStyle], players: Mapping[str, str]
    ) -> None:
        self.title.setText(headline(outcome, styles))
        self.reason.setText(outcome.reason)
        self.reason.setVisible(bool(outcome.reason))
        clear_layout(self._places)
        ranked = [(place, seat) for place, group in enumerate(outcome.places, 1) for seat in group]
        for line, (place, seat) in enumerate(ranked):
            marble = Label()
            marble.setPixmap(marble_icon(styles[seat].colour_name).pixmap(24, 24))
            name = Line(styles[seat].title, "heading" if place == 1 else "")
            cells = (Label(place_title(place), "caption"), marble, name, Label(players[seat], "muted"))
            for index, cell in enumerate(cells):
                self._places.addWidget(cell, line, index)
                cell.show()
        self.adjustSize()
        self.show()
        self.raise_()
