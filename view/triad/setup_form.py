"""New Game for Triple Triad: the rules, the two seats and their hands."""

from collections.abc import Mapping, Sequence
from random import Random

from model.errors import InputError
from model.language import _
from model.player import Player
from model.seats import Seat
from model.triad import GAME
from model.triad.cards import UNKNOWN
from model.triad.hidden import chosen_hands, deal
from model.triad.state import BLUE, NO_HAND, RED, SEAT_TITLES, SEATS, State
from view.board import Memory, SetupForm
from view.controls.seat_editor import SeatEditor
from view.controls.widgets import Card, Choice, Label, column, row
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
        options = row(self.rules, first, spacing=24)
        options.setStretch(0, 1)
        self.setLayout(column(row(*sides, spacing=12), options, spacing=12))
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

    def _use_library(self) -> None:
        library = self.rules.library
        for editor in self.hands:
            editor.use(library, self.rules.profile.editions[library.edition].own_hands)

    def _enable_hands(self, at_random: bool) -> None:
        for editor in self.hands:
            editor.setEnabled(not at_random)
