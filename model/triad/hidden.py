"""Dealing the hands, and what each seat may see of them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations, permutations, product
from math import comb, factorial, prod
from random import Random
from typing import NamedTuple

from model.triad.cards import CELLS, ELEMENTS, UNKNOWN, Card, without
from model.triad.opponents import NEVER_DEALT, likely_pool
from model.triad.rules import FF8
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


def seen_by(state: State, side: int | None) -> State:
    """The state with the cards hidden from `side` unknown. None is an onlooker, who holds no hand."""
    if state.table.is_open:
        return state
    visible = state.shown.union(() if side is None else SLOTS[side])
    hands = (UNKNOWN if card and slot not in visible else card for slot, card in enumerate(state.hands))
    return state._replace(hands=tuple(hands))


class _Unseen(NamedTuple):
    """What a side's unknown cards are: all of `certain`, and `more` of `others`."""

    certain: tuple[Card, ...]
    others: tuple[Card, ...]
    more: int


def _unseen(state: State, side: int) -> _Unseen:
    """The opponent's cards or the pool, less those that the side has shown. A pool too small repeats."""
    table = state.table
    held, opponent = state.held(side).values(), table.opponent
    needed = sum(not card.known for card in held)
    if not needed:
        return _Unseen((), (), 0)
    shown = [*(placed.card for placed in state.board if placed and placed.player == side), *held]
    if (
        side == RED
        and opponent
        and len((left := opponent.without(_parted_with(state, shown))).cards) >= needed
    ):
        if len(left.always) >= needed:
            return _Unseen((), left.always, needed)
        return _Unseen(left.always, left.sometimes, needed - len(left.always))
    pool = table.possible_cards
    if table.edition == FF8 and side == RED and RED not in table.dealt:  # the game itself dealt the hand
        pool = tuple(card for card in table.pool or likely_pool(shown) if card.name != NEVER_DEALT) or pool
    others = without(pool, shown)
    return _Unseen((), others if len(others) >= needed else pool * needed, needed)


def _parted_with(state: State, shown: list[Card]) -> list[Card]:
    """Red's own cards that are accounted for. Once a swapped card is played, it is any of its side's."""
    if not state.table.swapped or state.round > 1:
        return shown
    taken, given = (state.hands[slot] for slot in state.table.swapped)
    played = [placed.card for placed in state.board if placed and placed.player == BLUE]
    return [*without(shown, [given] if given else []), *([taken] if taken else played)]


def candidates(state: State, side: int) -> list[Card]:
    """What an unknown card of the side may turn out to be."""
    certain, others, _more = _unseen(state, side)
    return [*certain, *others]


def guess(state: State, rng: Random) -> State:
    """The state with every unknown card drawn at random."""
    return next(guesses(state, rng))


def guesses(state: State, rng: Random) -> Iterator[State]:
    """One guess after another, without end."""
    unseen = [_unseen(state, side) for side in (BLUE, RED)]
    while True:
        drawn: list[Card] = []
        for certain, others, more in unseen:
            hand = [*certain, *rng.sample(others, more)]
            drawn += rng.sample(hand, len(hand)) if certain else hand
        yield _filled(state, drawn) if drawn else state


def with_picks_drawn(state: State, rng: Random) -> tuple[State, list[int]]:
    """Chaos with its picks settled: Order, with shuffled hands. Also the slot that each card came from."""
    origins = [slot for slots in SLOTS for slot in rng.sample(slots, len(slots))]
    table = replace(state.table, rules=(state.table.rules - {"chaos"}) | {"order"})
    return state._replace(table=table, hands=tuple(state.hands[slot] for slot in origins), pick=None), origins


def count_guesses(state: State) -> int:
    return prod(
        comb(len(others), more) * (factorial(len(certain) + more) if _slots_matter(state) else 1)
        for certain, others, more in (_unseen(state, side) for side in (BLUE, RED))
    )


def all_guesses(state: State, rng: Random) -> Iterator[State]:
    """Every way to fill in the unknown cards, all equally likely, in random order."""
    hands = [
        [certain + drawn for drawn in combinations(others, more)]
        for certain, others, more in (_unseen(state, side) for side in (BLUE, RED))
    ]
    if _slots_matter(state):
        hands = [[order for hand in own for order in permutations(hand)] for own in hands]
    draws = list(product(*hands))
    rng.shuffle(draws)
    return (_filled(state, chain(*drawn)) for drawn in draws)


def _slots_matter(state: State) -> bool:
    return "order" in state.table.rules or state.pick in state.unknown_slots


def _filled(state: State, cards: Iterable[Card]) -> State:
    drawn = iter(cards)
    return state._replace(hands=tuple(next(drawn) if card == UNKNOWN else card for card in state.hands))
