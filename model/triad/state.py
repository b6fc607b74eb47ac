"""The board, the table and the state of a match."""

from dataclasses import dataclass, field
from typing import NamedTuple

from model.language import _
from model.triad.cards import CELLS, UNKNOWN, Card
from model.triad.library import built_in
from model.triad.opponents import Opponent
from model.triad.rules import FF8, OPEN_RULE

BLUE, RED = 0, 1
SEATS = ("blue", "red")
SEAT_TITLES = (_("Blue"), _("Red"))
HAND = 5
NO_HAND = (UNKNOWN,) * HAND
SLOTS = (range(HAND), range(HAND, 2 * HAND))  # by side, the places of its cards in `State.hands`
LETTERS = tuple("ABCDEVWXYZ")
MOST_ROUNDS = 100

NO_ELEMENTS = ("",) * len(CELLS)


@dataclass(frozen=True)
class Table:
    """What stays the same throughout a match."""

    edition: str = FF8
    rules: frozenset[str] = frozenset()
    pool: tuple[Card, ...] = field(default=(), hash=False)  # empty for all the edition's cards
    letters: tuple[str, ...] = LETTERS
    most_rounds: int = MOST_ROUNDS
    dealt: tuple[int, ...] = ()  # the sides whose hands were drawn from the pool
    swapped: tuple[int, ...] = ()  # the two slots whose cards changed sides
    opponent: Opponent | None = field(default=None, hash=False)  # who plays red

    @property
    def is_open(self) -> bool:
        return OPEN_RULE[self.edition] in self.rules

    @property
    def possible_cards(self) -> tuple[Card, ...]:
        """What a dealt or unknown card may be."""
        return self.pool or built_in(self.edition).cards


class Placed(NamedTuple):
    card: Card
    owner: int
    player: int  # the side whose hand it came from


class Play(NamedTuple):
    slot: int
    cell: int
    card: Card  # what the slot holds, or what its unknown card turns out to be


class Pick(NamedTuple):
    """Chaos picks the card that must be played."""

    slot: int


@dataclass(frozen=True)
class Redeal:
    """Sudden Death begins another round."""

    elements: tuple[str, ...] = NO_ELEMENTS


Move = Play | Pick | Redeal


class State(NamedTuple):
    table: Table
    hands: tuple[Card | None, ...]  # by slot; None once played
    board: tuple[Placed | None, ...] = (None,) * len(CELLS)
    elements: tuple[str, ...] = NO_ELEMENTS
    turn: int = BLUE
    pick: int | None = None  # the slot that Chaos has picked
    shown: frozenset[int] = frozenset()  # the slots that both sides see, though hands are not open
    round: int = 1

    def held(self, side: int) -> dict[int, Card]:
        """The cards still in a hand, by slot."""
        return {slot: card for slot in SLOTS[side] if (card := self.hands[slot])}

    @property
    def empty_cells(self) -> list[int]:
        return [cell for cell, placed in enumerate(self.board) if placed is None]

    @property
    def unknown_slots(self) -> list[int]:
        return [slot for slot, card in enumerate(self.hands) if card and not card.known]

    def count(self, side: int) -> int:
        """A side's score: its colour on the board, and its hand."""
        return sum(placed.owner == side for placed in self.board if placed) + len(self.held(side))

    def margin(self, side: int) -> int:
        return 2 * (self.count(side) - HAND)
