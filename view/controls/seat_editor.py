"""The controls that say who sits at one seat, and the usual New Game form around them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from PySide6.QtCore import QPoint, QStringListModel, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from model.analysis import Limits
from model.game import AnyGame
from model.games import evaluations_of
from model.language import _
from model.limits import NAME_LENGTH
from model.player import GREEDY, PERSON, Kind, Player, algorithm, computer_players, level, options_of
from model.seats import Seat
from view.board import Picture, SetupForm
from view.controls.widgets import Button, Card, Choice, Label, Part, column, keep_room, row
from view.game_view import GameView
from view.paint.marbles import PALETTE, icon, marble_icon
from view.paint.theme import look
from view.scene import Scene
from view.text.analysis import foresight, limits_title, player_description, player_title

_LIMITS = (
    *(Limits(ahead=ahead) for ahead in range(1, 6)),
    *(Limits(depth=depth) for depth in range(1, 10)),
    *(Limits(seconds=seconds) for seconds in (0.1, 0.25, 0.5, 1, 2, 5, 10, 30)),
)
_WIDTHS = ((_("Every move"), "all"), *((str(n), n) for n in (2, 3, 4, 6, 8, 12, 16)))
_UNLIMITED = (PERSON, algorithm("random"), GREEDY)  # a limit means nothing to these
_GROUPS = {
    Kind.LEVEL: _("Computer levels"),
    Kind.ALGORITHM: _("Algorithms to study"),
    Kind.BOT: _("Your bots"),
}


class SeatEditor(QWidget):
    """Colour, player and name in a row, then a computer's options. `title` names the seat aloud."""

    changed = Signal()
    workshop_wanted = Signal()

    def __init__(
        self, game: AnyGame, title: str, bots: Sequence[Player] = (), is_corner: bool = False
    ) -> None:
        """A corner of the star has a colour to choose, and may be empty."""
        super().__init__()
        self.game = game  # whose evaluations are offered
        self._title, self._is_corner, self._is_folded = title, is_corner, False
        self._shown, self._adjusted = Seat(), PERSON  # the latter holds the limits and options
        self._unlimited = (*_UNLIMITED, *map(level, game.levels))
        self.computer_chosen = False  # by the user, here; then a name is the computer's
        self.colour = Choice(_("Colour of {seat}").format(seat=title))
        for index, (name, (colour_title, *_look)) in enumerate(PALETTE.items()):
            self.colour.add(colour_title, name)
            self.colour.setItemIcon(index, marble_icon(name))
        self.name = _NameEntry(_("Name of {seat}").format(seat=title))
        self.player = _player_choice(game, title, (*computer_players(game), *bots), is_corner)
        self.more = Button(
            _("Options of {seat}").format(seat=title), self._open_options, "flat", "options", True
        )
        self.setLayout(row(self.colour, self.player, self.name, self.more, None, spacing=6))
        keep_room(self.more)
        self.player.activated.connect(self._player_picked)
        for choice in (self.colour, self.player):
            choice.currentIndexChanged.connect(self._refresh)
        self.name.textChanged.connect(self._refresh)
        self.name.textEdited.connect(self._seat_a_person)
        self.name.known.activated.connect(self._seat_a_person)
        self._refresh()

    def fold(self, is_folded: bool) -> None:
        """Hide the colour, and whatever of a computer's is as usual."""
        self._is_folded = is_folded
        self._refresh()

    def show_seat(self, seat: Seat | None) -> None:
        if seat is None:
            self.player.value = None
            return
        self._shown, self._adjusted = seat, seat.player
        self.player.choose(seat.player.bare, player_title(seat.player.bare))
        self.name.setText(seat.name)
        if seat.colour in PALETTE:
            self.colour.value = seat.colour
        self._refresh()

    @property
    def is_empty(self) -> bool:
        return self.player.value is None

    def seat(self) -> Seat:
        player = self.player.value or PERSON
        options = {key: getattr(self._adjusted, key) for key in options_of(player)}
        limits = Limits() if player in self._unlimited else self._adjusted.limits
        return replace(
            self._shown,
            player=replace(player, limits=limits, **options),
            name=self.name.text().strip(),
            colour=self.colour.value if self._is_corner else self._shown.colour,
        )

    def _player_picked(self) -> None:
        player = self.player.value
        self.computer_chosen = player not in (None, PERSON)
        if player and player.kind is Kind.LEVEL:
            self._adjusted = replace(self._adjusted, limits=Limits())
        if self.computer_chosen and self._shown.player.is_person and self.name.text() == self._shown.name:
            self.name.clear()  # the person who left takes their name along
        self._refresh()

    def _adjust(self, key: str, choice: Choice, _index: int) -> None:
        self._adjusted, self.computer_chosen = replace(self._adjusted, **{key: choice.value}), True
        self._refresh()

    def _seat_a_person(self) -> None:
        if not self.computer_chosen and not self._shown.name:
            self.player.value = PERSON

    def _keys(self) -> list[str]:
        """Of the options that the chosen player has."""
        player = self.player.value or PERSON
        applies = {
            "limits": player not in self._unlimited,
            "evaluation": "evaluation" in options_of(player),
            "width": "width" in options_of(player),
            "workshop": self.game.score_keys and player.kind in (Kind.LEVEL, Kind.ALGORITHM),
        }
        return [key for key in applies if applies[key]]

    def _open_options(self) -> None:
        """What only a student of the algorithms needs."""
        self.options = popup = Card()
        popup.setParent(self, Qt.WindowType.Popup)
        popup.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for key in self._keys():
            if key == "workshop":
                popup.body.addWidget(workshop := Button(_("Make a Score of Your Own…"), popup.close))
                workshop.clicked.connect(self.workshop_wanted)
            else:
                caption, choice = _option_choice(self.game, self._title, key, self._adjusted)
                choice.activated.connect(partial(self._adjust, key, choice))
                popup.body.addLayout(column(Label(caption, "caption"), choice, spacing=3))
        popup.body.setSpacing(12)
        popup.adjustSize()
        popup.move(self.more.mapToGlobal(QPoint(self.more.width() - popup.width(), self.height())))
        popup.show()
        popup.focusNextChild()

    def _refresh(self) -> None:
        player = self.seat().player
        is_plain = self._is_folded and player.kind is Kind.LEVEL and player.limits == Limits()
        self.more.setVisible(bool(self._keys()) and not is_plain)
        self.more.setText(limits_title(player.limits))  # no limit is in force unseen
        self.more.setAccessibleDescription(self.more.text())
        is_named = self.player.value == PERSON or self.name.text() != "" or self.name.hasFocus()
        self.name.setVisible(is_named or not self._is_folded)
        self.colour.setVisible(self._is_corner and not self._is_folded)
        self.name.setEnabled(not self.is_empty)
        self.colour.setEnabled(not self.is_empty)
        self.changed.emit()


class _NameEntry(QLineEdit):
    """A name to type, or to pick from the people who are known."""

    def __init__(self, title: str) -> None:
        super().__init__(maxLength=NAME_LENGTH, placeholderText=_("Name"))
        self.setAccessibleName(title)
        self.setMinimumWidth(look.pixels(140))
        self.known = QCompleter(self)
        self.known.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.setCompleter(self.known)

    def offer(self, names: Sequence[str]) -> None:
        self.known.setModel(QStringListModel(names, self))
        if names:
            pick = QAction(icon("people", look.theme.muted), _("Pick a person"), self)
            pick.setShortcut("Down")
            pick.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            pick.triggered.connect(self._list_everyone)
            self.addAction(pick, QLineEdit.ActionPosition.TrailingPosition)

    def _list_everyone(self) -> None:
        self.setFocus()
        self.known.setCompletionPrefix("")
        self.known.complete()


class SeatsForm(SetupForm):
    """A picture of the start, beside the seats and who starts."""

    def __init__(self, view: GameView[Any, Any], bots: Sequence[Player], *above: Part) -> None:
        super().__init__()
        self._view, self._picture, game = view, Picture(), view.game
        self._picture.setMinimumSize(260, 260)
        titles = {seat: game.seat_title(seat) for seat in game.seats(game.opening(Random()))}
        self.starter = Choice(_("Who starts"), [(title, seat) for seat, title in titles.items()])
        self.editors = {seat: SeatEditor(game, title, bots) for seat, title in titles.items()}
        seats = (column(Label(titles[seat], "caption"), editor) for seat, editor in self.editors.items())
        choices = column(
            None, *above, *seats, Label(_("Who starts"), "caption"), row(self.starter, None), None
        )
        self.setLayout(row(self._picture, choices, spacing=20))

    def show_table(self, start: Any, seats: Mapping[str, Seat]) -> None:
        self.starter.value = self._view.game.to_move(start)
        self._show_start(start)
        for seat, editor in self.editors.items():
            editor.show_seat(seats.get(seat, Seat()))

    def _seats(self) -> dict[str, Seat]:
        return {seat: editor.seat() for seat, editor in self.editors.items()}

    def _show_start(self, start: Any) -> None:
        self._picture.show_scene(self._view, Scene(start, self._view.styles(start)))


def _option_choice(game: AnyGame, title: str, key: str, player: Player) -> tuple[str, Choice]:
    """With its caption."""
    usual = (_("As usual"), None)
    if key == "limits":
        efforts = [(_("usual effort"), Limits()), *((limits_title(limits), limits) for limits in _LIMITS)]
        choice = Choice(_("Limit of {seat}").format(seat=title), efforts)
        choice.choose(player.limits, limits_title(player.limits))
        return choice.accessibleName(), choice
    if key == "evaluation":
        choice = Choice(_("Evaluation"), [usual, *((e.title, e) for e in evaluations_of(game).values())])
        choice.choose(player.evaluation, player.evaluation.title if player.evaluation else "")
        return _("Evaluation: how it scores a position"), choice
    choice = Choice(_("Width"), [usual, *([(_("Tuned"), "tuned")] if game.tunings else []), *_WIDTHS])
    choice.choose(player.width, str(player.width))
    return _("Width: how many moves it tries in a position"), choice


def _player_choice(game: AnyGame, title: str, computers: Sequence[Player], can_be_empty: bool) -> Choice:
    choice = Choice(_("Player of {seat}").format(seat=title))
    choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    choice.setMinimumContentsLength(9)
    choice.add(player_title(PERSON), PERSON, player_description(PERSON))
    if can_be_empty:
        choice.add(_("Empty"), None, _("Nobody plays this colour"))
    for kind, heading in _GROUPS.items():
        if group := [player for player in computers if player.kind is kind]:
            choice.add_heading(heading)
        for player in group:
            looks = foresight(game, player)
            choice.add(
                player_title(player), player, looks[:1].upper() + looks[1:] or player_description(player)
            )
    return choice
