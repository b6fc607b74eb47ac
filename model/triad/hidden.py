"""What a side may see, and what its unknown cards may be."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, combinations, permutations, product
from math import comb, factorial, prod
from random import Random
from typing import NamedTuple

from model.triad.cards import UNKNOWN, Card, without
from model.triad.state import BLUE, RED, SLOTS, State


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
    held, opponent = state.held(side).values(), state.table.opponent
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
    pool = state.table.possible_cards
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
    drawn: list[Card] = []
    for certain, others, more in (_unseen(state, side) for side in (BLUE, RED)):
        hand = [*certain, *rng.sample(others, more)]
        drawn += rng.sample(hand, len(hand)) if certain else hand
    return _filled(state, drawn) if drawn else state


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
