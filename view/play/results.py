"""The places at the end of a game, laid over the board."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from model.language import _
from model.wording import place_title
from view.controls.widgets import Button, Card, Label, Line, SeatMarble, clear_layout, grid, row
from view.paint.marbles import SeatStyle
from view.play.celebration import Wreath
from view.text.people import Scores
from view.text.status import GameStatus


class Results(Card):
    visibility_changed = Signal()

    def __init__(self, parent: QWidget) -> None:
        self.title = Label(role="title", wrap=True)
        self.remarks, self.scoreboard = Label(role="muted", wrap=True), Label(wrap=True)
        self.fairer = Button(_("Closer Rematch"))
        self.review, self.new_game = Button(_("Review")), Button(_("New Game…"))
        self.kinds: dict[str, Label] = {}  # by seat, its player or its person's new rating
        self._places = grid()
        self._places.setColumnStretch(2, 1)
        self.rematch = Button(_("Rematch"), None, "primary")
        self.wreath, close = Wreath(), Button(_("See the board"), lambda: self.hide(), "flat", "close", True)
        heading = row(self.wreath, self.title, close, spacing=12)
        heading.setStretch(1, 1)
        heading.setAlignment(close, Qt.AlignmentFlag.AlignTop)
        buttons = row(self.review, None, self.new_game, self.fairer, self.rematch)
        super().__init__("", heading, self._places, self.remarks, self.scoreboard, buttons)
        for button in self.findChildren(Button):
            button.setAutoDefault(True)  # so that Enter serves, as it does on the board
        self._host = parent
        self.setParent(parent)
        self.setAccessibleName(_("Results"))
        self.hide()

    def show_results(self, status: GameStatus, styles: Mapping[str, SeatStyle], highlight: str) -> None:
        self.title.setText(status.verdict())
        self.wreath.show_seat(next((styles[seat] for seat in status.record.outcome.winners), None))
        self.remarks.setText(f"{status.record.outcome.reason} {highlight}".strip())
        self.remarks.setVisible(bool(self.remarks.text()))
        clear_layout(self._places)
        self.kinds = {}
        for line, (seat, place, player, note) in enumerate(status.placings()):
            marble = SeatMarble(styles[seat])
            name = Line(styles[seat].title, "heading" if place == 1 else "")
            kind = self.kinds[seat] = Label(player, "muted")
            cells = (Label(place_title(place), "caption"), marble, name, kind, Label(note, "muted"))
            for index, cell in enumerate(cells):
                self._places.addWidget(cell, line, index)
                cell.show()
        self.show_scores(Scores({}, []), False)
        self.show()
        self.raise_()
        if self._host.isAncestorOf(self.window().focusWidget() or self):
            self.rematch.setFocus()

    def setVisible(self, visible: bool) -> None:
        if not visible and self.isAncestorOf(self.window().focusWidget() or self._host):
            self._host.setFocus()
        super().setVisible(visible)
        self.visibility_changed.emit()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.fit()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.hide()
        else:
            super().keyPressEvent(event)

    def show_scores(self, scores: Scores, has_fairer_start: bool) -> None:
        for seat, rating in scores.ratings.items():
            if seat in self.kinds:
                self.kinds[seat].setText(rating)
        self.scoreboard.setText("\n".join(scores.sentences))
        self.scoreboard.setVisible(bool(scores.sentences))
        self.fairer.setVisible(has_fairer_start)
        self.fit()

    def fit(self) -> None:
        """To its text, in the middle of its parent."""
        self.ensurePolished()
        room, line = self._host.rect(), self.fontMetrics().height()
        self.body.setContentsMargins(round(1.2 * line), round(0.7 * line), round(1.2 * line), line)
        self.body.setSpacing(round(0.55 * line))
        self._places.setHorizontalSpacing(round(0.7 * line))
        self._places.setVerticalSpacing(round(0.25 * line))
        width = min((34 if self.scoreboard.text() else 26) * line, room.width())
        self.resize(width, self.body.totalHeightForWidth(width) + 2)
        self.move(room.center() - self.rect().center())
