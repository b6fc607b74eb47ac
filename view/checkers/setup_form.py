"""New Game for Chinese Checkers: the star, a row for each corner, and the rules."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from statistics import mode

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout

from model.checkers import GAME
from model.checkers.board import CORNER_HOLES, CORNERS
from model.checkers.seating import new_game, reseated
from model.checkers.state import TEAM_LAYOUTS, USUAL_CORNERS, Rules, State, teams_for
from model.errors import InputError
from model.language import _, ngettext
from model.player import Kind, Player, level
from model.seats import Seat
from view.board import Picture, SetupForm
from view.checkers.geometry import Star
from view.controls.seat_editor import SeatEditor
from view.controls.widgets import Button, Choice, Label, announce, column, grid, row, tooltip
from view.game_view import view_of
from view.paint.theme import look
from view.scene import Scene

_OPTIONS: dict[str, tuple[str, list[tuple[str, int | str]]]] = {
    "marbles": (_("Marbles"), [(_("10 each"), 10), (_("15 each"), 15)]),
    "hops": (_("Hops"), [(_("Over a neighbour"), "short"), (_("Long hops too"), "long")]),
    "corners": (
        _("Other corners"),
        [(_("Open"), "open"), (_("Pass through only"), "no-rest"), (_("Closed"), "closed")],
    ),
    "finish": (
        _("To finish"),
        [(_("Fill every free hole"), "full-goal"), (_("Get all marbles in"), "all-marbles")],
    ),
}
_TEAM_TITLES = (_("No teams"), _("Facing pairs"), _("Two alternating sides"))
_HEAD_STARTS = (2, 4, 6, 9, 12, 15, 18, 21, 24)


class _Preview(Picture):
    corner_clicked = Signal(int)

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
        self.preview.setMinimumSize(260, 260)
        self.preview.setToolTip(tooltip(_("Click a corner to fill it or leave it empty.")))
        self.preview.corner_clicked.connect(self._toggle)
        self.editors = [SeatEditor(GAME, GAME.seat_title(seat), bots, True, True) for seat in CORNERS]
        self.head_starts = [_head_start_choice(GAME.seat_title(seat)) for seat in CORNERS]
        self.clash = Label(role="bad", wrap=True)
        self.options = {key: Choice(title, options) for key, (title, options) in _OPTIONS.items()}
        self.teams = Choice(_("Teams"), zip(_TEAM_TITLES, TEAM_LAYOUTS, strict=True))
        self.first = Choice(
            _("First move"), [(GAME.seat_title(seat), corner) for corner, seat in enumerate(CORNERS)]
        )
        self.goal_lock = QCheckBox(_("Marbles stay in the goal once there"))
        self.play_on = QCheckBox(_("Play on for every place"))
        self.counts = {n: Button(str(n), partial(self._seat_usual, n)) for n in USUAL_CORNERS}
        for button in self.counts.values():
            button.setCheckable(True)
            button.clicked.connect(self._mark_count)
        left = column(
            self.preview,
            self.clash,
            Label(_("Colours at the table"), "caption"),
            row(*self.counts.values(), spacing=4),
        )
        right = column(
            self._seat_grid(),
            self._rule_grid(),
            row(self.play_on, self.goal_lock, None, spacing=18),
            spacing=16,
        )
        self.setLayout(row(left, right, spacing=22))
        for index, editor in enumerate(self.editors):
            editor.colour.value = self._view.usual_colour(CORNERS[index], index)
            editor.changed.connect(self._refresh)
            editor.colour.activated.connect(partial(self._keep_colours_apart, editor))
            editor.offer_to_a_person(self.head_starts[index])
        for choice in (self.options["marbles"], self.teams, *self.head_starts):
            choice.currentIndexChanged.connect(self._refresh)

    def show_table(self, start: State, seats: Mapping[str, Seat]) -> None:
        table, styles = start.table, self._view.styles(start, seats)
        for editor, name in zip(self.editors, CORNERS, strict=True):
            editor.show_seat(replace(seats[name], colour=styles[name].colour_name) if name in seats else None)
        for corner, moves in zip(table.corners, table.head_starts, strict=False):
            if not self.head_starts[corner].offers(moves):
                self.head_starts[corner].add(_moves_ahead(moves), moves)
            self.head_starts[corner].value = moves
        for key, choice in self.options.items():
            choice.value = getattr(table.rules, key)
        self.teams.value = next(
            (t for t in TEAM_LAYOUTS if teams_for(t, table.corners) == table.teams), "none"
        )
        self.first.value = table.corners[start.turn]
        self.goal_lock.setChecked(table.rules.goal_lock)
        self.play_on.setChecked(table.rules.play_on)
        self._refresh()

    def table(self) -> tuple[State, dict[str, Seat]]:
        chosen = {key: choice.value for key, choice in self.options.items()}
        rules = Rules(**chosen, goal_lock=self.goal_lock.isChecked(), play_on=self.play_on.isChecked())
        head_starts = {
            corner: self.head_starts[corner].value if self.editors[corner].seat().player.is_person else 0
            for corner in self._corners()
        }
        return new_game(head_starts, rules, self.teams.value, self.first.value), self._seats()

    def _seat_grid(self) -> QGridLayout:
        cells = grid(10, 6)
        for line, (seat, editor) in enumerate(zip(CORNERS, self.editors, strict=True)):
            cells.addWidget(Label(GAME.seat_title(seat), "muted"), line, 0)
            cells.addWidget(editor, line, 1)
        cells.setColumnMinimumWidth(1, look.pixels(520))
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

    def _seat_usual(self, count: int) -> None:
        seats = {corner: self.editors[corner].seat() for corner in self._corners()}
        try:
            moved = reseated(seats, count, self._newcomer)
        except InputError as error:
            self.clash.setText(str(error))
            announce(self, str(error))
            return
        head_starts, first = [choice.value for choice in self.head_starts], self.first.value
        for corner, editor in enumerate(self.editors):
            origin, seat = moved.get(corner, (None, None))
            editor.show_seat(seat)
            if origin is not None and origin != corner:
                self.head_starts[corner].value = head_starts[origin]
                self._keep_colours_apart(editor, 0)
                if origin == first:
                    self.first.value = corner

    def _keep_colours_apart(self, changed: SeatEditor, _index: int) -> None:
        for editor in self.editors:
            if editor is not changed and editor.colour.value == changed.colour.value:
                taken = {other.colour.currentIndex() for other in self.editors}
                editor.colour.setCurrentIndex(min(set(range(editor.colour.count())) - taken))

    def _mark_count(self) -> None:
        for count, button in self.counts.items():
            button.setChecked(count == len(self._corners()))

    def _refresh(self) -> None:
        """A table that cannot be played shows no marbles, and says why."""
        self._mark_count()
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


def _head_start_choice(title: str) -> Choice:
    options = [(_("no head start"), 0), *((_moves_ahead(moves), moves) for moves in _HEAD_STARTS)]
    choice = Choice(_("Head start of {seat}").format(seat=title), options)
    choice.setToolTip(tooltip(_("Free moves before the game begins, so that a child can race an adult.")))
    return choice


def _moves_ahead(moves: int) -> str:
    return ngettext("{count} move ahead", "{count} moves ahead", moves).format(count=moves)
