"""The places at the end of a game, laid over the board."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from model.language import _
from model.status import GameStatus
from model.wording import place_title
from view.controls.widgets import Button, Card, Label, Line, clear_layout, grid, row
from view.paint.marbles import SeatStyle, marble_icon


class Results(Card):
    review_wanted = Signal()
    rematch_wanted = Signal()
    new_game_wanted = Signal()

    def __init__(self, parent: QWidget) -> None:
        self.title = Label(role="title", wrap=True)
        self.remarks, self.ratings = Label(role="muted", wrap=True), Label(wrap=True)
        self._places = grid(12, 6)
        self._places.setColumnStretch(2, 1)
        self.rematch = Button(_("Rematch"), lambda: self.rematch_wanted.emit(), "primary")
        heading = row(self.title, Button(_("See the board"), lambda: self.hide(), "flat", "close", True))
        heading.setStretch(0, 1)
        buttons = row(
            Button(_("Review"), lambda: self.review_wanted.emit()),
            None,
            Button(_("New Game…"), lambda: self.new_game_wanted.emit()),
            self.rematch,
        )
        super().__init__("", heading, self._places, self.remarks, self.ratings, buttons)
        self._host = parent
        self.setParent(parent)
        self.setAccessibleName(_("Results"))
        self.body.setContentsMargins(22, 16, 22, 18)
        self.body.setSpacing(12)
        self.hide()

    def show_results(self, status: GameStatus, styles: Mapping[str, SeatStyle], highlight: str) -> None:
        self.title.setText(status.verdict())
        self.remarks.setText(f"{status.record.outcome.reason} {highlight}".strip())
        self.remarks.setVisible(bool(self.remarks.text()))
        clear_layout(self._places)
        self.ensurePolished()
        side = round(self.fontMetrics().height() * 1.35)
        for line, (seat, place, player, note) in enumerate(status.placings()):
            marble = Label()
            marble.setPixmap(marble_icon(styles[seat].colour_name).pixmap(side, side))
            name = Line(styles[seat].title, "heading" if place == 1 else "")
            kind = Label(player, "muted")
            cells = (Label(place_title(place), "caption"), marble, name, kind, Label(note, "muted"))
            for index, cell in enumerate(cells):
                self._places.addWidget(cell, line, index)
                cell.show()
        self.show_ratings([])
        self.show()
        self.raise_()

    def show_ratings(self, sentences: Sequence[str]) -> None:
        self.ratings.setText("\n".join(sentences))
        self.ratings.setVisible(bool(sentences))
        self.fit()

    def fit(self) -> None:
        """To its text, in the middle of its parent."""
        self.ensurePolished()
        room = self._host.rect()
        width = min(self.fontMetrics().height() * 25, room.width())
        self.resize(width, self.body.totalHeightForWidth(width) + 2)
        self.move(room.center() - self.rect().center())
