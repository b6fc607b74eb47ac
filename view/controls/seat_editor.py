"""The controls that say who sits at one seat."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from model.analysis import Limits
from model.game import AnyGame
from model.language import _
from model.limits import NAME_LENGTH
from model.player import GREEDY, LEVELS, PERSON, Player, algorithm, computer_players, level
from model.seats import Seat
from model.wording import limits_title, player_title
from view.controls.widgets import Choice, keep_room, row
from view.paint.marbles import PALETTE, marble_icon

_LIMITS = (
    *(Limits(depth=depth) for depth in range(1, 10)),
    *(Limits(seconds=seconds) for seconds in (0.1, 0.25, 0.5, 1, 2, 5, 10, 30)),
)
_UNLIMITED = (None, PERSON, algorithm("random"), GREEDY)  # a limit means nothing to these


class SeatEditor(QWidget):
    """Colour, name, player and limit in a row. `title` names the seat to screen readers."""

    changed = Signal()

    def __init__(
        self,
        game: AnyGame,
        title: str,
        bots: Sequence[Player] = (),
        can_be_empty: bool = False,
        has_colour: bool = False,
    ) -> None:
        super().__init__()
        self._shown = Seat()
        self.colour = Choice(_("Colour of {seat}").format(seat=title))
        for index, (name, (colour_title, *_look)) in enumerate(PALETTE.items()):
            self.colour.add(colour_title, name)
            self.colour.setItemIcon(index, marble_icon(name))
        self.name = QLineEdit(maxLength=NAME_LENGTH, placeholderText=_("Name"))
        self.name.setAccessibleName(_("Name of {seat}").format(seat=title))
        self.name.setMinimumWidth(90)
        players = (PERSON, *computer_players(game), *bots)
        self.player = Choice(
            _("Player of {seat}").format(seat=title), [(player_title(p), p) for p in players]
        )
        if can_be_empty:
            self.player.add(_("Empty"), None)
        self.limit = Choice(_("Limit of {seat}").format(seat=title), [(_("usual effort"), Limits())])
        for limits in _LIMITS:
            self.limit.add(limits_title(limits), limits)
        self.setLayout(row(self.colour, self.name, self.player, self.limit, spacing=6))
        keep_room(self.limit)
        self._has_colour = has_colour
        self.colour.setVisible(has_colour)
        self.player.activated.connect(self._drop_limit_for_level)
        for choice in (self.colour, self.player, self.limit):
            choice.currentIndexChanged.connect(self._refresh)
        self.name.textChanged.connect(self._refresh)
        self._refresh()

    def show_seat(self, seat: Seat | None) -> None:
        if seat is None:
            self.player.value = None
            return
        self._shown = seat
        player, limits = seat.player.limited(Limits()), seat.player.limits
        if not self.player.offers(player):
            self.player.add(player_title(player), player)
        if not self.limit.offers(limits):
            self.limit.add(limits_title(limits), limits)
        self.player.value, self.limit.value = player, limits
        self.name.setText(seat.name)
        if seat.colour in PALETTE:
            self.colour.value = seat.colour

    @property
    def is_empty(self) -> bool:
        return self.player.value is None

    def seat(self) -> Seat:
        limits = Limits() if self.player.value in _UNLIMITED else self.limit.value
        return replace(
            self._shown,
            player=(self.player.value or PERSON).limited(limits),
            name=self.name.text().strip(),
            colour=self.colour.value if self._has_colour else self._shown.colour,
        )

    def _drop_limit_for_level(self) -> None:
        if self.player.value in map(level, LEVELS):
            self.limit.value = Limits()

    def _refresh(self) -> None:
        self.limit.setVisible(self.player.value not in _UNLIMITED)
        self.name.setEnabled(not self.is_empty)
        self.colour.setEnabled(not self.is_empty)
        self.changed.emit()
