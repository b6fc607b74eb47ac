"""What each of the companion's keys does to the match. It knows no widget.

A method that cannot do what is asked raises InputError and changes nothing.
"""

from collections import deque
from dataclasses import replace
from enum import Enum, auto

from model.errors import InputError
from model.language import _
from model.triad.cards import Card
from model.triad.match import Match, parse_elements
from model.triad.notation import check_empty, check_playable, meaning_of_key
from model.triad.state import BLUE, HAND, NO_HAND, RED, SLOTS, Table
from model.triad.turns import awaits_redeal

ELEMENTS = -1  # among the slots to ask for, the elements of the cells
_UNDO_STEPS = 500


class Mode(Enum):
    PLAY = auto()
    RETYPE = auto()  # waiting to hear which card is wrong
    ARRANGE = auto()


class MatchInput:
    def __init__(self, match: Match, own_hand: tuple[Card, ...]) -> None:
        self.match = match
        self.own_hand = own_hand  # as brought to the match, before any Swap or Sudden Death
        self.mode = Mode.PLAY if match.is_possible else Mode.ARRANGE
        self.chosen: int | None = None
        self.asks: list[int] = []  # what is still to be typed
        self.destination: int | None = None  # the cell of an unknown card that is being named
        self._answered: list[int] = []
        self._earlier: deque[tuple[Match, tuple[Card, ...]]] = deque(maxlen=_UNDO_STEPS)

    @property
    def opposing_hand(self) -> tuple[Card, ...]:
        """As it was before any Sudden Death."""
        matches = (self.match, *(match for match, _hand in reversed(self._earlier)))
        return next((match.hand(RED) for match in matches if match.round == 1), NO_HAND)

    # Commands

    def next_match(self, *, same_opponent: bool = False) -> None:
        table, rules = self.match.table, self.match.table.rules
        own = NO_HAND if "random" in rules else self.own_hand
        opposing = self.opposing_hand if same_opponent else NO_HAND
        self._change(Match(table, own + opposing, first=self.match.first))
        sees_them = (table.is_open or "three-open" in rules) and not same_opponent
        self._ask(
            [*(SLOTS[BLUE] if own == NO_HAND else ()), *(SLOTS[RED] if sees_them else ()), *self._elements()]
        )

    def ask_hand(self, side: int) -> None:
        self._ask(list(SLOTS[side]))

    def ask_elements(self) -> None:
        if not self._elements():
            raise InputError(_("Cells have elements only under the rule Elemental. Press R for the rules."))
        self._ask(self._elements())

    def switch_first(self) -> None:
        if self.match.moves:
            raise InputError(_("The match has begun. Take its moves back with Backspace first."))
        self._change(replace(self.match, first=1 - self.match.first))

    def retype(self) -> None:
        self.cancel()
        self.mode = Mode.RETYPE

    def arrange(self) -> None:
        if self.mode is Mode.ARRANGE:
            self.finish_arranging()
        else:
            self._change(self.match.as_laid())
            self.mode = Mode.ARRANGE

    def finish_arranging(self) -> None:
        if not self.match.is_possible:
            raise InputError(_("Turns alternate, so the hands differ by one card at most. Lay out the rest."))
        self.mode, self.chosen = Mode.PLAY, None

    def set_table(self, table: Table, own_hand: tuple[Card, ...]) -> None:
        """Another edition has other cards, so it begins a match with `own_hand`."""
        had_elements = self._elements()
        if table.edition != self.match.table.edition:
            self._change(Match(table))
            self.own_hand = own_hand
            self.next_match()
        else:
            self._change(self.match.with_table(table))
            self._ask([] if had_elements else self._elements())

    def take_hand(self, hand: tuple[Card, ...]) -> None:
        """Bring another hand to this match if it has not begun, and otherwise to the next."""
        if not any(self.match.state.board) and self.match.round == 1:
            self._change(replace(self.match, cards=hand + self.match.hand(RED)))
            self._ask([slot for slot in self.asks if slot not in SLOTS[BLUE]])
        self.own_hand = hand

    def carry_over(self) -> None:
        if awaits_redeal(self.match.state):
            self._change(self.match.next_round())
            self._ask(self._elements())

    def undo(self) -> None:
        if self.chosen is not None or self.mode is Mode.RETYPE:
            self.cancel()
        elif self._earlier:
            self.match, self.own_hand = self._earlier.pop()
            arranging = not self.match.is_possible or (self.mode is Mode.ARRANGE and not self.match.moves)
            self.mode = Mode.ARRANGE if arranging else Mode.PLAY
        elif self.match.moves:  # entered before the app was last closed
            self.match = replace(self.match, moves=self.match.moves[:-1])

    def cancel(self) -> None:
        keeps_arranging = self.mode is Mode.ARRANGE and (self.chosen is not None or self.asks)
        self.mode = Mode.ARRANGE if keeps_arranging or not self.match.is_possible else Mode.PLAY
        self.chosen = self.destination = None
        self.asks = []

    # Cards and cells

    def press_key(self, key: str) -> None:
        wants_cell = self.chosen is not None or self.mode is not Mode.PLAY
        slot, cell = meaning_of_key(self.match.state, key, card_chosen=wants_cell)
        if slot is not None:
            self.press_card(slot)
        elif cell is not None:
            self.press_cell(cell)

    def press_card(self, slot: int) -> None:
        if self.asks:
            self._ask([slot, *(other for other in self.asks if other > slot or other == ELEMENTS)])
        elif self.mode is Mode.RETYPE:
            self._ask([slot])
        elif self.mode is Mode.ARRANGE:
            self.chosen = slot
        else:
            self._choose(slot)

    def press_cell(self, cell: int) -> None:
        lying = self.match.slot_on(cell)
        if self.asks:
            return
        if self.chosen is not None:
            self.place(self.chosen, cell)
        elif lying is not None and self.mode is Mode.RETYPE:
            self._ask([lying])
        elif lying is not None and self.mode is Mode.ARRANGE:
            self._change(self.match.with_turned(cell))
        else:
            raise InputError(_("Choose a card first, by its letter."))

    def place(self, slot: int, cell: int) -> None:
        if self.mode is Mode.PLAY:
            check_empty(self.match.state, cell)
        if self.match.cards[slot].known:
            self._change(self._placed(self.match, slot, cell))
        else:
            self.asks, self._answered, self.destination = [slot], [], cell

    # Answers

    def answer_card(self, card: Card | None) -> None:
        """None leaves the card as it is."""
        slot = self.asks[0]
        match = self.match.with_card(slot, card) if card else self.match
        if self.destination is not None:
            if not match.cards[slot].known:
                raise InputError(_("Give the card's name or ranks, or press Esc."))
            match, self.destination = self._placed(match, slot, self.destination), None
        typing_hand = len(self.asks) + len(self._answered) > 1
        self._change(match)
        self._answered.append(self.asks.pop(0))
        if slot < HAND and match.round == 1 and "random" not in match.table.rules:
            # Under Swap, a single card retyped is the one that came across.
            self.own_hand = (
                match.hand(BLUE) if typing_hand or "swap" not in match.table.rules else self.own_hand
            )

    def answer_hand(self, hand: tuple[Card, ...]) -> None:
        for card in hand:
            self.answer_card(card if card.known else None)

    def answer_elements(self, text: str) -> None:
        self._change(replace(self.match, elements=parse_elements(text)))
        self._answered.append(self.asks.pop(0))

    def ask_previous(self) -> None:
        if self._answered:
            self.asks.insert(0, self._answered.pop())

    def _choose(self, slot: int) -> None:
        match = self.match
        if all(match.state.board):
            raise InputError(_("The board is full."))
        if not any(match.state.board):  # whoever plays the first card moves first
            match = replace(match, first=slot // HAND)
        if slot // HAND != match.state.turn:
            raise InputError(_("It is your move.") if match.state.turn == BLUE else _("It is their move."))
        if not match.state.hands[slot]:
            raise InputError(_("That card has been played."))
        check_playable(match.state, slot)
        self._change(match)
        self.chosen = slot

    def _placed(self, match: Match, slot: int, cell: int) -> Match:
        return match.with_laid(slot, cell) if self.mode is Mode.ARRANGE else match.with_move(slot, cell)

    def _change(self, match: Match) -> None:
        if match != self.match:
            self._earlier.append((self.match, self.own_hand))
        self.match, self.chosen = match, None

    def _ask(self, asks: list[int]) -> None:
        self.mode = Mode.PLAY if self.match.is_possible else Mode.ARRANGE
        self.asks, self._answered = asks, []
        self.chosen = self.destination = None

    def _elements(self) -> list[int]:
        return [ELEMENTS] if "elemental" in self.match.table.rules else []
