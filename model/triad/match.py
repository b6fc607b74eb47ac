"""A match played elsewhere, as the companion follows it.

Moves name slots and not cards, so a card or rule can be corrected at any time and the moves replay.
"""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from model.errors import InputError, quoted, suggestion
from model.files.field import Field
from model.language import _
from model.triad import position
from model.triad.captures import after_move
from model.triad.cards import CELLS, ELEMENTS, KEYPAD, Card
from model.triad.hidden import exchanged
from model.triad.rules import in_order
from model.triad.state import (
    BLUE,
    HAND,
    LETTERS,
    NO_ELEMENTS,
    NO_HAND,
    RED,
    SEATS,
    SLOTS,
    Placed,
    Play,
    Redeal,
    State,
    Table,
)


class Laid(NamedTuple):
    """A card that was on the board already when the match was entered."""

    slot: int
    cell: int
    owner: int


@dataclass(frozen=True)
class Match:
    """The user is blue."""

    table: Table
    cards: tuple[Card, ...] = NO_HAND * 2
    elements: tuple[str, ...] = NO_ELEMENTS
    first: int = BLUE
    round: int = 1
    laid: tuple[Laid, ...] = ()
    moves: tuple[tuple[int, int], ...] = ()  # slot and cell
    drawn: frozenset[str] = frozenset()  # the rules that Roulette added

    @cached_property
    def states(self) -> list[State]:
        """The start, and the state after each move."""
        hands: list[Card | None] = list(self.cards)
        board: list[Placed | None] = [None] * len(CELLS)
        for slot, cell, owner in self.laid:
            hands[slot], board[cell] = None, Placed(self.cards[slot], owner, slot // HAND)
        turn = self.first if not self._lead else RED if self._lead > 0 else BLUE
        states = [State(self.table, tuple(hands), tuple(board), self.elements, turn, round=self.round)]
        for play in self.plays:
            states.append(after_move(states[-1], play))
        return states

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def plays(self) -> list[Play]:
        return [Play(slot, cell, self.cards[slot]) for slot, cell in self.moves]

    @property
    def their_moves(self) -> tuple[tuple[State, Play], ...]:
        """Each with the position before it."""
        return tuple(pair for pair in zip(self.states, self.plays, strict=False) if pair[0].turn == RED)

    @property
    def is_possible(self) -> bool:
        """Whether alternate turns could have left these cards on the board."""
        return abs(self._lead) <= 1

    @property
    def _lead(self) -> int:
        return sum(1 if laid.slot < HAND else -1 for laid in self.laid)

    def hand(self, side: int) -> tuple[Card, ...]:
        return self.cards[side * HAND :][:HAND]

    def brought(self, side: int) -> tuple[Card, ...]:
        """The hand as it was before any Swap."""
        return tuple(exchanged(self.cards, self.table.swapped)[side * HAND :][:HAND])

    def other_slot_with(self, slot: int, card: Card) -> int | None:
        """Where the same side has this card already, in hand if possible."""
        others = [other for other in SLOTS[slot // HAND] if other != slot and card.is_like(self.cards[other])]
        return (
            min(others, key=lambda other: not self.state.hands[other], default=None) if card.known else None
        )

    def slot_on(self, cell: int) -> int | None:
        return next((entry[0] for entry in (*self.laid, *self.moves) if entry[1] == cell), None)

    def cell_of(self, slot: int) -> int:
        return next(entry[1] for entry in (*self.laid, *self.moves) if entry[0] == slot)

    def with_card(self, slot: int, card: Card) -> "Match":
        if not card.known and self.state.hands[slot] is None:
            raise InputError(_("This card is face up on the board. Give its name or ranks."))
        return replace(self, cards=(*self.cards[:slot], card, *self.cards[slot + 1 :]))

    def with_table(self, table: Table) -> "Match":
        return replace(
            self, table=table, elements=self.elements if "elemental" in table.rules else NO_ELEMENTS
        )

    def with_move(self, slot: int, cell: int) -> "Match":
        return replace(self, moves=(*self.moves, (slot, cell)))

    def with_letters_exchanged(self, one: int, other: int) -> "Match":
        """Each of two cards is played when and where the other was. Under Order, they change places too."""
        if "order" in self.table.rules:
            return replace(self, cards=tuple(exchanged(self.cards, (one, other))))
        partner = {one: other, other: one}
        laid = tuple(entry._replace(slot=partner.get(entry.slot, entry.slot)) for entry in self.laid)
        return replace(self, laid=laid, moves=tuple((partner.get(s, s), cell) for s, cell in self.moves))

    def with_cells_exchanged(self, one: int, other: int) -> "Match":
        """What was played on either cell was played on the other."""
        partner = {one: other, other: one}
        laid = tuple(entry._replace(cell=partner.get(entry.cell, entry.cell)) for entry in self.laid)
        return replace(self, laid=laid, moves=tuple((slot, partner.get(c, c)) for slot, c in self.moves))

    def with_swap(self, given: int, taken: Card) -> "Match":
        """The card in slot `given` went across, and `taken` came from their hand."""
        theirs = self.hand(RED)
        place = next((p for p in range(HAND) if taken.is_like(theirs[p])), None)
        place = place if place is not None else max(range(HAND), key=lambda p: (not theirs[p].known, p))
        swapped = given, HAND + place
        cards = exchanged(self.with_card(HAND + place, taken).cards, swapped)
        return replace(self, table=replace(self.table, swapped=swapped), cards=tuple(cards))

    def as_laid(self) -> "Match":
        """The same position, with its moves forgotten so that it can be rearranged."""
        board = self.state.board
        laid = (
            Laid(entry[0], entry[1], placed.owner)
            for entry in (*self.laid, *self.moves)
            if (placed := board[entry[1]])
        )
        return replace(self, laid=tuple(laid), moves=())

    def with_laid(self, slot: int, cell: int) -> "Match":
        """Put a card down without captures. One that lay there goes back to its hand."""
        others = (laid for laid in self.laid if laid.cell != cell and laid.slot != slot)
        return replace(self, laid=(*others, Laid(slot, cell, slot // HAND)))

    def with_turned(self, cell: int) -> "Match":
        laid = (one._replace(owner=1 - one.owner) if one.cell == cell else one for one in self.laid)
        return replace(self, laid=tuple(laid))

    def next_round(self) -> "Match":
        start = after_move(self.state, Redeal())
        cards, table = tuple(filter(None, start.hands)), replace(start.table, swapped=())
        return Match(table, cards, first=start.turn, round=start.round, drawn=self.drawn)


def parse_elements(text: str) -> tuple[str, ...]:
    """Cells with the first letters of their elements, as in `7f 3wa`."""
    if not re.fullmatch(r"([\s,;]*+[1-9][\s:=]*+[^\W\d_]++)*+[\s,;]*", text):
        raise InputError(_("Give each cell's number and its element, as in '7 fire 3 water' or '7f 3wa'."))
    elements = list(NO_ELEMENTS)
    for number, start in re.findall(r"([1-9])[\s:=]*([^\W\d_]+)", text):
        fitting = [element for element in ELEMENTS if element.startswith(start.lower())]
        if len(fitting) != 1:
            hint = suggestion(start, fitting or ELEMENTS)
            raise InputError(_("{word} is not one element. {hint}").format(word=quoted(start), hint=hint))
        elements[KEYPAD.index(int(number))] = fitting[0]
    return tuple(elements)


def format_elements(elements: tuple[str, ...]) -> str:
    return " ".join(f"{KEYPAD[cell]} {element}" for cell, element in enumerate(elements) if element)


def write_match(match: Match) -> dict[str, Any]:
    start = State(match.table, match.cards, elements=match.elements, turn=match.first, round=match.round)
    return {
        "deal": position.write_position(start),
        "laid": [[LETTERS[slot], KEYPAD[cell], SEATS[owner]] for slot, cell, owner in match.laid],
        "moves": [[LETTERS[slot], KEYPAD[cell]] for slot, cell in match.moves],
        "drawn": in_order(match.table.edition, match.drawn),
    }


def read_match(data: Field) -> Match:
    fields = data.mapping(("deal", "laid", "moves", "drawn"))
    start = position.read_position(fields["deal"].mapping(position.KEYS))
    cards = tuple(filter(None, start.hands))
    laid = tuple(Laid(*_read_entry(entry, 3)) for entry in fields["laid"].items())
    moves = tuple((slot, cell) for slot, cell in (_read_entry(entry, 2) for entry in fields["moves"].items()))
    slots, cells = ({entry[part] for entry in (*laid, *moves)} for part in (0, 1))
    whole = len(cards) == len(LETTERS) and len(slots) == len(cells) == len(laid) + len(moves)
    if whole and all(cards[slot].known for slot in slots):
        drawn = position.read_rules(fields["drawn"], start.table.edition)
        match = Match(start.table, cards, start.elements, start.turn, start.round, laid, moves, drawn)
        in_turn = all(
            slot // HAND == state.turn for (slot, _cell), state in zip(moves, match.states, strict=False)
        )
        if in_turn and (match.is_possible or not moves):
            return match
    raise data.error(_("These moves do not fit the cards."))


def _read_entry(entry: Field, length: int) -> list[int]:
    if len(entry.items()) != length:
        raise entry.error(_("These moves do not fit the cards."))
    choices = (LETTERS, tuple(map(str, KEYPAD)), SEATS)
    return [words.index(part.word(words)) for part, words in zip(entry.items(), choices, strict=False)]
