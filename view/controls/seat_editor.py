"""The controls that say who sits at one seat."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QPoint, QStringListModel, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCompleter, QFrame, QLineEdit, QSizePolicy, QStackedWidget, QWidget

from model.analysis import Limits
from model.game import AnyGame
from model.games import evaluations_of
from model.language import _
from model.limits import NAME_LENGTH
from model.player import GREEDY, PERSON, Kind, Player, algorithm, computer_players, level, options_of
from model.seats import Seat
from view.controls.widgets import Button, Choice, Label, column, keep_room, row, set_role
from view.paint.marbles import PALETTE, icon, marble_icon
from view.paint.theme import look
from view.text.analysis import foresight, limits_title, player_description, player_title

_LIMITS = (
    *(Limits(ahead=ahead) for ahead in range(1, 6)),
    *(Limits(depth=depth) for depth in range(1, 10)),
    *(Limits(seconds=seconds) for seconds in (0.1, 0.25, 0.5, 1, 2, 5, 10, 30)),
)
_WIDTHS = ((_("Every move"), "all"), *((str(n), n) for n in (2, 3, 4, 6, 8, 12, 16)))
_UNLIMITED = (None, PERSON, algorithm("random"), GREEDY)  # a limit means nothing to these
_GROUPS = {
    Kind.LEVEL: _("Computer levels"),
    Kind.ALGORITHM: _("Algorithms to study"),
    Kind.BOT: _("Your bots"),
}


class SeatEditor(QWidget):
    """Colour, name, player and limit in a row. `title` names the seat to screen readers."""

    changed = Signal()
    workshop_wanted = Signal()

    def __init__(
        self,
        game: AnyGame,
        title: str,
        bots: Sequence[Player] = (),
        can_be_empty: bool = False,
        has_colour: bool = False,
    ) -> None:
        super().__init__()
        self._shown, self._has_colour = Seat(), has_colour
        self._has_workshop, self._is_folded = bool(game.score_keys), False
        self._unlimited = (*_UNLIMITED, *map(level, game.levels))
        self.computer_chosen = False  # by the user, here; then a name is the computer's
        self.colour = Choice(_("Colour of {seat}").format(seat=title))
        for index, (name, (colour_title, *_look)) in enumerate(PALETTE.items()):
            self.colour.add(colour_title, name)
            self.colour.setItemIcon(index, marble_icon(name))
        self.name = _NameEntry(_("Name of {seat}").format(seat=title))
        self.player = _player_choice(game, title, (*computer_players(game), *bots), can_be_empty)
        self.limit = Choice(_("Limit of {seat}").format(seat=title), [(_("usual effort"), Limits())])
        for limits in _LIMITS:
            self.limit.add(limits_title(limits), limits)
        self.options = _Options(self, game)
        self.more = Button(
            _("Options of {seat}").format(seat=title), self._open_options, "flat", "options", True
        )
        self._details = QStackedWidget()  # a computer's limit, nothing, or whatever the game offers a person
        self._details.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        for page in (self.limit, QWidget()):
            self._details.addWidget(page)
        self.setLayout(row(self.colour, self.name, self.player, self._details, self.more, spacing=6))
        keep_room(self.more)
        self.colour.setVisible(has_colour)
        self.player.activated.connect(self._player_picked)
        self.options.workshop.clicked.connect(self.options.hide)
        self.options.workshop.clicked.connect(self.workshop_wanted)
        for choice in (self.limit, self.options.evaluation, self.options.width_choice):
            choice.activated.connect(self._computer_adjusted)
        for choice in (self.colour, self.player, self.limit):
            choice.currentIndexChanged.connect(self._refresh)
        self.name.textChanged.connect(self._refresh)
        self.name.textEdited.connect(self._seat_a_person)
        self.name.known.activated.connect(self._seat_a_person)
        self._refresh()

    def offer_to_a_person(self, control: QWidget) -> None:
        """Show `control` where a computer has its limit."""
        self._details.addWidget(control)
        self.setTabOrder(self.limit, control)
        self._refresh()

    def fold(self, is_folded: bool) -> None:
        """A level then shows neither its options nor its usual effort."""
        self._is_folded = is_folded
        self._refresh()

    def show_seat(self, seat: Seat | None) -> None:
        if seat is None:
            self.player.value = None
            return
        self._shown, player = seat, seat.player
        _choose_or_add(self.player, player.bare, player_title(player.bare))
        _choose_or_add(self.limit, player.limits, limits_title(player.limits))
        _choose_or_add(
            self.options.evaluation, player.evaluation, player.evaluation.title if player.evaluation else ""
        )
        _choose_or_add(self.options.width_choice, player.width, str(player.width))
        self.name.setText(seat.name)
        if seat.colour in PALETTE:
            self.colour.value = seat.colour

    @property
    def is_empty(self) -> bool:
        return self.player.value is None

    def seat(self) -> Seat:
        player = self.player.value or PERSON
        options = {
            "evaluation": self.options.evaluation.value,
            "width": self.options.width_choice.value,
            "strict": self._shown.player.strict,
            "ties": self._shown.player.ties,
            "slips": self._shown.player.slips,
            "epsilon": self._shown.player.epsilon,
        }
        limits = Limits() if player in self._unlimited else self.limit.value
        return replace(
            self._shown,
            player=replace(player, limits=limits, **{key: options[key] for key in options_of(player)}),
            name=self.name.text().strip(),
            colour=self.colour.value if self._has_colour else self._shown.colour,
        )

    def _player_picked(self) -> None:
        player = self.player.value
        self.computer_chosen = player not in (None, PERSON)
        if player and player.kind is Kind.LEVEL:
            self.limit.value = Limits()
        if self.computer_chosen and self._shown.player.is_person and self.name.text() == self._shown.name:
            self.name.clear()  # the person who left takes their name along
        self.changed.emit()

    def _computer_adjusted(self) -> None:
        self.computer_chosen = True
        self.changed.emit()

    def _seat_a_person(self) -> None:
        if not self.computer_chosen and not self._shown.name:
            self.player.value = PERSON

    def _open_options(self) -> None:
        self.options.show_those_of(self.player.value)
        self.options.adjustSize()
        self.options.move(
            self.more.mapToGlobal(QPoint(self.more.width() - self.options.width(), self.height()))
        )
        self.options.show()
        self.options.focusNextChild()

    def _refresh(self) -> None:
        player = self.player.value
        is_plain = self._is_folded and player and player.kind is Kind.LEVEL and self.limit.value == Limits()
        self._details.setCurrentIndex(
            self._details.count() - 1 if player == PERSON else int(is_plain or player in self._unlimited)
        )
        has_workshop = player and self._has_workshop and player.kind in (Kind.LEVEL, Kind.ALGORITHM)
        has_options = has_workshop or (player and "evaluation" in options_of(player))
        self.more.setVisible(bool(has_options and not is_plain))
        self.name.setEnabled(not self.is_empty)
        self.colour.setEnabled(not self.is_empty)
        self.changed.emit()


class _NameEntry(QLineEdit):
    """A name to type, or to pick from the people who are known."""

    def __init__(self, title: str) -> None:
        super().__init__(maxLength=NAME_LENGTH, placeholderText=_("Name"))
        self.setAccessibleName(title)
        self.setMinimumWidth(look.pixels(100))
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


class _Options(QFrame):
    """What only a student of the algorithms needs, one click away."""

    def __init__(self, parent: QWidget, game: AnyGame) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        set_role(self, "card")
        usual = [(_("As usual"), None)]
        self.evaluation = Choice(
            _("Evaluation"), [*usual, *((e.title, e) for e in evaluations_of(game).values())]
        )
        tuned = [(_("Tuned"), "tuned")] if game.tunings else []
        self.width_choice = Choice(_("Width"), [*usual, *tuned, *_WIDTHS])
        self.workshop, self._searching = Button(_("Make a Score of Your Own…")), QWidget()
        self._searching.setLayout(
            column(
                Label(_("Evaluation: how it scores a position"), "caption"),
                self.evaluation,
                Label(_("Width: how many moves it tries in a position"), "caption"),
                self.width_choice,
            )
        )
        self.setLayout(column(self._searching, self.workshop, margin=12))
        self.workshop.setVisible(bool(game.score_keys))

    def show_those_of(self, player: Player) -> None:
        self._searching.setVisible("evaluation" in options_of(player))
        self.width_choice.setEnabled("width" in options_of(player))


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


def _choose_or_add(choice: Choice, value: object, text: str) -> None:
    if not choice.offers(value):
        choice.add(text, value)
    choice.value = value
