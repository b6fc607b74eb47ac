"""New Game for Chinese Checkers: the star, a row for each corner, and the rules."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from statistics import mode

from PySide6.QtCore import QPointF, QRectF, QTimer, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from model.checkers import GAME
from model.checkers.board import CORNER_HOLES, CORNERS, TIPS
from model.checkers.seating import new_game, reseated
from model.checkers.state import TEAM_LAYOUTS, USUAL_CORNERS, Rules, State, teams_for
from model.errors import InputError
from model.language import _, ngettext, pgettext
from model.player import PERSON, Kind, Player, level
from model.seats import Seat
from view.board import Picture, SetupForm
from view.checkers.woodwork import Star
from view.controls.seat_editor import SeatEditor
from view.controls.widgets import (
    Button,
    Choice,
    Fold,
    Label,
    SeatMarble,
    column,
    grid,
    make_action,
    row,
    tooltip,
)
from view.game_view import view_of
from view.paint.drawing import draw_text, fill_disc, smooth_painter
from view.paint.marbles import SeatStyle
from view.paint.theme import look
from view.scene import Scene

_OPTIONS: dict[str, tuple[str, list[tuple[str, int | str]]]] = {
    "marbles": (_("Marbles"), [(_("10 each"), 10), (_("15 each"), 15)]),
    "hops": (_("Hops"), [(_("Over a neighbour"), "short"), (_("Long hops too"), "long")]),
    "corners": (
        _("Other corners"),
        [(pgettext("corners", "Open"), "open"), (_("Pass through only"), "no-rest"), (_("Closed"), "closed")],
    ),
    "finish": (
        _("To finish"),
        [
            (_("Bring every marble across"), "near-goal"),
            (_("Only fill the free holes"), "full-goal"),
            (_("Get all marbles in"), "all-marbles"),
        ],
    ),
}
_TEAMS = {
    "none": _("No teams"),
    "people": _("People against computers"),
    "pairs": _("Facing pairs"),
    "alternate": _("Two alternating sides"),
    "own": _("As chosen above"),
}
_TEAM_LETTERS = "ABC"
_HEAD_STARTS = (2, 4, 6, 9, 12, 15, 18, 21, 24)


class _Preview(Picture):
    corner_clicked = Signal(int)
    teams: Sequence[Sequence[int]] = ()  # of corners

    def paintEvent(self, event: QPaintEvent) -> None:
        """Each corner of a team bears the team's letter."""
        super().paintEvent(event)
        star = Star(QRectF(self.rect()))
        with smooth_painter(self) as painter:
            for letter, team in zip(_TEAM_LETTERS, self.teams, strict=False):
                for corner in team:
                    tip = star.point(TIPS[corner])
                    spot = star.transform.map(tip * 0.94 + QPointF(-tip.y(), tip.x()) * 0.26)
                    fill_disc(painter, spot, 0.72 * star.unit, QColor(look.theme.text))
                    draw_text(painter, spot, letter, 0.95 * star.unit, look.theme.window)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        hole = Star(QRectF(self.rect())).hole_at(QPointF(event.position()))
        for corner, holes in enumerate(CORNER_HOLES[10]):
            if hole is not None and (holes >> hole) & 1:
                self.corner_clicked.emit(corner)


class CheckersSetup(SetupForm):
    def __init__(self, bots: Sequence[Player]) -> None:
        super().__init__()
        self._view = view_of(GAME)
        self._newcomer = Seat(level("medium"))  # takes a corner that was empty
        self.preview = _Preview()
        self.preview.setMinimumSize(200, 200)
        self.preview.setToolTip(tooltip(_("Click a corner to fill it or leave it empty.")))
        self.preview.corner_clicked.connect(self._toggle)
        self.editors = [SeatEditor(GAME, GAME.seat_title(seat), bots, is_corner=True) for seat in CORNERS]
        self.head_starts = [_head_start_choice(GAME.seat_title(seat)) for seat in CORNERS]
        self.clash = Label(role="bad", wrap=True)
        self.options = {key: Choice(title, options) for key, (title, options) in _OPTIONS.items()}
        self.teams = Choice(_("Teams"), [(title, layout) for layout, title in _TEAMS.items()])
        self.team_of = [_team_choice(GAME.seat_title(seat)) for seat in CORNERS]
        self.against = Button(_("People Against Computers"), self._toggle_against)
        self.against.setCheckable(True)
        self._bench: list[Seat] = []  # people for whom there were too few colours
        self._computers: dict[int, Seat] = {}  # the last at each corner, who returns to it
        self.first = Choice(
            _("First move"), [(GAME.seat_title(seat), corner) for corner, seat in enumerate(CORNERS)]
        )
        self.goal_lock = QCheckBox(_("Marbles stay in the goal once there"))
        self.play_on = QCheckBox(_("Play on for every place"))
        self.counts = {n: Button(str(n), partial(self._seat_usual, n)) for n in USUAL_CORNERS}
        for button in self.counts.values():
            button.setCheckable(True)
            button.setAccessibleDescription(_("Colours"))
        self.unfolded = make_action(self, _("House Rules and Options"), checkable=True)
        self._marbles, self._titles = [SeatMarble() for _seat in CORNERS], [Label() for _seat in CORNERS]
        rules = QWidget(self)
        rules.setLayout(
            column(self._rule_grid(), row(self.play_on, self.goal_lock, None, spacing=18), spacing=12)
        )
        fold = Fold(self.unfolded, rules, self.unfolded.text())
        counts = row(Label(_("Colours"), "caption"), *self.counts.values(), None, self.against, spacing=6)
        right = column(counts, self._seat_grid(), row(fold, None), rules, None, spacing=12)
        self.setLayout(row(column(self.preview, self.clash), right, spacing=22))
        self.unfolded.toggled.connect(self._unfold)
        for index, editor in enumerate(self.editors):
            editor.colour.value = self._view.usual_colour(CORNERS[index], index)
            editor.fold(True)
            editor.changed.connect(self._refresh)
            editor.colour.activated.connect(partial(self._keep_colours_apart, editor))
            self.team_of[index].activated.connect(self._choose_own_teams)
        for choice in (self.options["marbles"], self.teams, *self.head_starts):
            choice.currentIndexChanged.connect(self._refresh)

    def show_table(self, start: State, seats: Mapping[str, Seat]) -> None:
        table, styles = start.table, self._view.styles(start, seats)
        for editor, name in zip(self.editors, CORNERS, strict=True):
            editor.show_seat(replace(seats[name], colour=styles[name].colour_name) if name in seats else None)
        for corner, moves in zip(table.corners, table.head_starts, strict=False):
            self.head_starts[corner].choose(moves, _moves_ahead(moves))
        for key, choice in self.options.items():
            choice.value = getattr(table.rules, key)
        self.teams.value = "own"
        self._show_teams([[table.corners[colour] for colour in team] for team in table.teams])
        chosen = sorted(self._groups("own"))
        self.teams.value = next(layout for layout in _TEAMS if sorted(self._groups(layout)) == chosen)
        self.first.value = table.corners[start.turn]
        self.goal_lock.setChecked(table.rules.goal_lock)
        self.play_on.setChecked(table.rules.play_on)
        self.unfolded.setChecked(table.rules != Rules())  # no rule is in force unseen
        self._refresh()

    def table(self) -> tuple[State, dict[str, Seat]]:
        chosen = {key: choice.value for key, choice in self.options.items()}
        rules = Rules(**chosen, goal_lock=self.goal_lock.isChecked(), play_on=self.play_on.isChecked())
        head_starts = {
            corner: self.head_starts[corner].value if self.editors[corner].seat().player.is_person else 0
            for corner in self._corners()
        }
        layout = self.teams.value
        numbers = {corner: number for number, team in enumerate(self._groups(layout), 1) for corner in team}
        teams = layout if layout in TEAM_LAYOUTS else numbers
        return new_game(head_starts, rules, teams, self.first.value), self._seats()

    def _groups(self, layout: str) -> list[list[int]]:
        """The corners of each team, as far as the layout fits the table."""
        corners = self._corners()
        if layout in TEAM_LAYOUTS:
            return [[corners[colour] for colour in team] for team in teams_for(layout, corners)]
        if layout == "people":
            people = [corner for corner in corners if self.editors[corner].seat().player.is_person]
            groups = [people, [corner for corner in corners if corner not in people]]
            return [group for group in groups if len(group) > 1] if all(groups) else []
        return [group for group in self._lettered() if len(group) > 1]

    def _lettered(self) -> list[list[int]]:
        return [[c for c in self._corners() if self.team_of[c].value == letter] for letter in _TEAM_LETTERS]

    def _show_teams(self, groups: Sequence[Sequence[int]]) -> None:
        letters = {c: letter for letter, team in zip(_TEAM_LETTERS, groups, strict=False) for c in team}
        for corner, choice in enumerate(self.team_of):
            choice.value = letters.get(corner, "")

    def _choose_own_teams(self) -> None:
        self.teams.value = "own"
        self._refresh()

    def _unfold(self, is_open: bool) -> None:
        for editor in self.editors:
            editor.fold(not is_open)
        if self.isVisible():
            QTimer.singleShot(0, self, self.window().adjustSize)

    def _toggle_against(self) -> None:
        self.teams.value = "none" if self.teams.value == "people" else "people"

    def _seat_grid(self) -> QGridLayout:
        cells = grid(8, 6)
        rows = zip(self._marbles, self._titles, self.editors, self.head_starts, self.team_of, strict=True)
        for line, parts in enumerate(rows):
            for place, part in enumerate(parts):
                cells.addWidget(part, line, place)
        cells.setColumnStretch(2, 1)
        return cells

    def _rule_grid(self) -> QGridLayout:
        cells = grid(10, 8)
        for index, choice in enumerate((self.first, self.teams, *self.options.values())):
            cells.addLayout(
                column(Label(choice.accessibleName(), "caption"), choice, spacing=2), *divmod(index, 3)
            )
        return cells

    def _corners(self) -> tuple[int, ...]:
        return tuple(corner for corner, editor in enumerate(self.editors) if not editor.is_empty)

    def _seats(self) -> dict[str, Seat]:
        return {CORNERS[corner]: self.editors[corner].seat() for corner in self._corners()}

    def _toggle(self, corner: int) -> None:
        editor = self.editors[corner]
        editor.player.value = self._newcomer.player if editor.is_empty else None
        self._mend_rules()

    def _seat_usual(self, count: int) -> None:
        seats = {corner: self.editors[corner].seat() for corner in self._corners()}
        moved, teams = reseated(seats, count, self._newcomer), [choice.value for choice in self.team_of]
        staying = {origin for origin, _seat in moved.values()}
        for corner in (corner for corner, (origin, _seat) in moved.items() if origin is None):
            if self._bench and count > len(seats):
                moved[corner] = None, self._bench.pop(0)
            elif corner in self._computers:
                moved[corner] = None, self._computers[corner]
        for corner in (corner for corner in seats if corner not in staying):
            if seats[corner].player.is_person:
                self._bench.append(seats[corner])
            else:
                self._computers[corner] = seats[corner]
        head_starts, first = [choice.value for choice in self.head_starts], self.first.value
        for corner, editor in enumerate(self.editors):
            origin, seat = moved.get(corner, (None, None))
            editor.show_seat(seat)
            self._keep_colours_apart(editor, 0)
            if origin is not None and origin != corner:
                self.team_of[corner].value = teams[origin]
                self.head_starts[corner].value = head_starts[origin]
                if origin == first:
                    self.first.value = corner
        self._mend_rules()

    def _mend_rules(self) -> None:
        """Teams and marbles that do not fit the new corners give way."""
        corners, groups = self._corners(), self._groups(self.teams.value)
        if not groups or len(groups[0]) == len(corners):
            self.teams.value = "none"
        if any((corner + 1) % len(CORNERS) in corners for corner in corners):
            self.options["marbles"].value = 10
        self._refresh()

    def _keep_colours_apart(self, changed: SeatEditor, _index: int) -> None:
        for editor in self.editors:
            if editor is not changed and editor.colour.value == changed.colour.value:
                taken = {other.colour.currentIndex() for other in self.editors}
                editor.colour.setCurrentIndex(min(set(range(editor.colour.count())) - taken))

    def _show_row(self, corner: int) -> None:
        """Folded, it says only who plays the colour, and what is not as usual."""
        editor, head_start, is_open = (
            self.editors[corner],
            self.head_starts[corner],
            self.unfolded.isChecked(),
        )
        self._marbles[corner].show_seat(
            None if is_open or editor.is_empty else SeatStyle("", editor.colour.value)
        )
        self._titles[corner].setText(
            GAME.seat_title(CORNERS[corner]) if is_open else editor.colour.currentText()
        )
        head_start.setVisible(editor.player.value == PERSON and (is_open or head_start.value > 0))
        self.team_of[corner].setVisible(self.teams.value != "none")
        for part in (self._titles[corner], self.team_of[corner]):
            part.setEnabled(not editor.is_empty)

    def _refresh(self) -> None:
        """A table that cannot be played shows no marbles, and says why."""
        for count, button in self.counts.items():
            button.setChecked(count == len(self._corners()))
        layout = self.teams.value
        if layout != "own":
            self._show_teams(self._groups(layout))
        for corner in range(len(CORNERS)):
            self._show_row(corner)
        self.against.setChecked(layout == "people")
        self.against.setEnabled(layout == "people" or bool(self._groups("people")))
        self.preview.teams = self._lettered()
        if levels := [seat.player.bare for seat in self._seats().values() if seat.player.kind is Kind.LEVEL]:
            self._newcomer = Seat(mode(levels))
        try:
            start, seats = self.table()
            self.clash.clear()
        except InputError as error:
            start, seats = GAME.opening(Random())._replace(marbles=(0,) * len(CORNERS)), self._seats()
            self.clash.setText(str(error))
        start = start._replace(over=True)  # nobody's turn, so no goal is marked
        self.preview.show_scene(self._view, Scene(start, self._view.styles(start, seats)))


def _team_choice(title: str) -> Choice:
    choice = Choice(
        _("Team of {seat}").format(seat=title), [("–", ""), *((one, one) for one in _TEAM_LETTERS)]
    )
    choice.setToolTip(tooltip(_("Colours with the same letter win or lose together.")))
    return choice


def _head_start_choice(title: str) -> Choice:
    options = [(_("no head start"), 0), *((_moves_ahead(moves), moves) for moves in _HEAD_STARTS)]
    choice = Choice(_("Head start of {seat}").format(seat=title), options)
    choice.setToolTip(tooltip(_("Free moves before the game begins, so that a child can race an adult.")))
    return choice


def _moves_ahead(moves: int) -> str:
    return ngettext("{count} move ahead", "{count} moves ahead", moves).format(count=moves)
