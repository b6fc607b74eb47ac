"""New Game for Triple Triad: the rules, the two seats and their hands."""

from collections.abc import Mapping, Sequence
from random import Random

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from model.errors import InputError
from model.language import _
from model.player import Player
from model.seats import Seat
from model.triad import GAME
from model.triad.cards import UNKNOWN
from model.triad.hidden import chosen_hands, deal
from model.triad.rules import EDITIONS, describe_rules
from model.triad.state import BLUE, NO_HAND, RED, SEAT_TITLES, SEATS, State
from view.board import Memory, SetupForm
from view.controls.seat_editor import SeatEditor
from view.controls.widgets import Card, Choice, Fold, Label, Line, column, make_action, row
from view.triad.hand_editor import HandEditor
from view.triad.table_editor import TableEditor


class TriadSetup(SetupForm):
    def __init__(self, bots: Sequence[Player]) -> None:
        super().__init__()
        self.rules = TableEditor()
        self.seats = [SeatEditor(GAME, title, bots) for title in SEAT_TITLES]
        explanation = _("Leave it empty for a random hand.")
        self.hands = [
            HandEditor(_("Hand of {seat}").format(seat=SEAT_TITLES[side]), side, explanation)
            for side in (BLUE, RED)
        ]
        self.first = Choice(
            _("First move"), [(_("By lot"), None), *zip(SEAT_TITLES, (BLUE, RED), strict=True)]
        )
        sides = (Card(SEAT_TITLES[side], self.seats[side], self.hands[side]) for side in (BLUE, RED))
        first = column(Label(_("First move"), "caption"), self.first, None, spacing=2)
        options, self._in_force = QWidget(self), Line(role="muted")
        options.setLayout(both := row(self.rules, first, spacing=24))
        both.setStretch(0, 1)
        self.unfolded = make_action(self, _("House Rules and Options"), checkable=True)
        fold = row(Fold(self.unfolded, options, self.unfolded.text()), self._in_force)
        fold.setStretch(1, 1)
        self.setLayout(column(row(*sides, spacing=12), fold, options, spacing=12))
        self.unfolded.toggled.connect(self._follow_fold)
        self.rules.edition_changed.connect(self._use_library)
        self.rules.boxes["random"].toggled.connect(self._enable_hands)

    def use_memory(self, memory: Memory) -> None:
        self.rules.use_memory(memory)
        self._use_library()

    def show_table(self, start: State, seats: Mapping[str, Seat]) -> None:
        self.rules.show_table(start.table)
        for side, hand in enumerate(chosen_hands(start)):
            self.seats[side].show_seat(seats[SEATS[side]])
            self.hands[side].show_hand(hand or NO_HAND)
        self.unfolded.setChecked(bool(start.table.pool))  # the line beside the fold does not tell of it
        self._follow_fold()

    def table(self) -> tuple[State, dict[str, Seat]]:
        table = self.rules.table()
        hands = [
            () if editor.hand == NO_HAND or "random" in table.rules else editor.hand for editor in self.hands
        ]
        for title, hand in zip(SEAT_TITLES, hands, strict=True):
            if UNKNOWN in hand:
                raise InputError(
                    _("Give {seat} all five cards, or clear the hand for a random one.").format(seat=title)
                )
        seats = {seat: editor.seat() for seat, editor in zip(SEATS, self.seats, strict=True)}
        return deal(table, hands, Random(), self.first.value), seats

    def _follow_fold(self) -> None:
        """No rule is in force unseen: while they are folded away, a line names them."""
        is_folded, edition = not self.unfolded.isChecked(), self.rules.edition.value
        words = EDITIONS[edition], describe_rules(edition, self.rules.rules())
        self._in_force.setText("  ·  ".join(words) if is_folded else "")
        for editor in self.seats:
            editor.fold(is_folded)
        if self.isVisible():
            QTimer.singleShot(0, self, self.window().adjustSize)

    def _use_library(self) -> None:
        library = self.rules.library
        for editor in self.hands:
            editor.use(library, self.rules.profile.editions[library.edition].own_hands)

    def _enable_hands(self, at_random: bool) -> None:
        for editor in self.hands:
            editor.setEnabled(not at_random)
