"""Everything that chance settles before the first card is played."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from model.triad.cards import ELEMENTS, Card
from model.triad.grid import CELLS
from model.triad.hidden import guess
from model.triad.state import BLUE, HAND, NO_ELEMENTS, NO_HAND, RED, SLOTS, State, Table

_ELEMENT_CHANCE = 0.3
_SHOWN_BY_THREE_OPEN = 3
_STRENGTH_BAND = 10  # how many neighbours by strength a dealt card's counterpart is drawn from


def deal(table: Table, chosen: Sequence[Sequence[Card]], rng: Random, first: int | None = None) -> State:
    """The start of a match from blue's and red's chosen hands. An empty hand is drawn from the pool."""
    dealt = tuple(side for side in (BLUE, RED) if not chosen[side] or "random" in table.rules)
    drawn = _matched_hands(table.possible_cards, rng) if dealt else ([], [])
    if table.opponent and table.opponent.cards and RED in dealt:
        undealt = State(replace(table, swapped=()), (*drawn[BLUE], *NO_HAND))
        drawn = drawn[BLUE], list(guess(undealt, rng).held(RED).values())
    hands = [card for side in (BLUE, RED) for card in (drawn if side in dealt else chosen)[side]]
    swapped = tuple(rng.choice(slots) for slots in SLOTS) if "swap" in table.rules else ()
    shown = set() if table.is_open else set(swapped)  # each side knows the card that it gave away
    if "three-open" in table.rules:
        shown.update(*(rng.sample(slots, _SHOWN_BY_THREE_OPEN) for slots in SLOTS))
    return State(
        replace(table, dealt=dealt, swapped=swapped),
        tuple(exchanged(hands, swapped)),
        elements=draw_elements(table, rng),
        turn=rng.choice((BLUE, RED)) if first is None else first,
        shown=frozenset(shown),
    )


def deal_again(start: State, rng: Random) -> State:
    """Another match with the chosen hands kept. A position that chance had no part in stays as it is."""
    table = start.table
    if any(start.board) or not (table.dealt or table.swapped or "random" in table.rules):
        return start
    return deal(table, chosen_hands(start), rng)


def chosen_hands(start: State) -> list[list[Card]]:
    """What `deal` was given: each hand before any Swap, or nothing if it was drawn."""
    if any(start.board):
        return [[], []]
    hands = exchanged([card for card in start.hands if card], start.table.swapped)
    return [[] if side in start.table.dealt else hands[side * HAND :][:HAND] for side in (BLUE, RED)]


def draw_elements(table: Table, rng: Random) -> tuple[str, ...]:
    if "elemental" not in table.rules:
        return NO_ELEMENTS
    return tuple(rng.choice(ELEMENTS) if rng.random() < _ELEMENT_CHANCE else "" for _cell in CELLS)


def _matched_hands(pool: Sequence[Card], rng: Random) -> tuple[list[Card], list[Card]]:
    """Two hands of like strength, so that the play decides the match and not the deal."""
    by_strength = sorted(pool if len(pool) >= HAND else [*pool] * HAND, key=lambda card: sum(card.ranks))
    free = list(range(len(by_strength)))
    blue, red = rng.sample(free, HAND), []
    for place in blue:
        red.append(rng.choice(sorted(free, key=lambda other: abs(other - place))[:_STRENGTH_BAND]))
        free.remove(red[-1])
    rng.shuffle(red)
    return [by_strength[place] for place in blue], [by_strength[place] for place in red]


def exchanged(hands: Sequence[Card], slots: tuple[int, ...]) -> list[Card]:
    partner = dict(zip(slots, reversed(slots), strict=True))
    return [hands[partner.get(slot, slot)] for slot in range(len(hands))]
