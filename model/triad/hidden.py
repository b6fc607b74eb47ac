"""What a side may see, and what its unknown cards may be."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, combinations, permutations, product
from math import comb, perm, prod
from random import Random

from model.triad.cards import UNKNOWN, Card
from model.triad.state import BLUE, RED, SLOTS, State


def seen_by(state: State, side: int | None) -> State:
    """The state with the cards hidden from `side` unknown. None is an onlooker, who holds no hand."""
    if state.table.is_open:
        return state
    visible = state.shown.union(() if side is None else SLOTS[side])
    hands = (UNKNOWN if card and slot not in visible else card for slot, card in enumerate(state.hands))
    return state._replace(hands=tuple(hands))


def candidates(state: State, side: int) -> list[Card]:
    """The pool, less one copy of each card that the side has shown. A pool too small for that repeats."""
    pool, needed = state.table.possible_cards, _unknown_count(state, side)
    left = list(pool)
    played = [placed.card for placed in state.board if placed and placed.player == side]
    for card in (*played, *state.held(side).values()):
        if card in left:
            left.remove(card)
    return left if len(left) >= needed else list(pool) * needed


def guess(state: State, rng: Random) -> State:
    """The state with every unknown card drawn at random."""
    if not state.unknown_slots:
        return state
    drawn = (rng.sample(candidates(state, side), _unknown_count(state, side)) for side in (BLUE, RED))
    return _filled(state, chain(*drawn))


def with_picks_drawn(state: State, rng: Random) -> tuple[State, list[int]]:
    """Chaos with its picks settled: Order, with shuffled hands. Also the slot that each card came from."""
    origins = [slot for slots in SLOTS for slot in rng.sample(slots, len(slots))]
    table = replace(state.table, rules=(state.table.rules - {"chaos"}) | {"order"})
    return state._replace(table=table, hands=tuple(state.hands[slot] for slot in origins), pick=None), origins


def count_guesses(state: State) -> int:
    ways = perm if _slots_matter(state) else comb
    return prod(ways(len(candidates(state, side)), _unknown_count(state, side)) for side in (BLUE, RED))


def all_guesses(state: State, rng: Random) -> Iterator[State]:
    """Every way to fill in the unknown cards, all equally likely, in random order."""
    ways = permutations if _slots_matter(state) else combinations
    hands = (ways(candidates(state, side), _unknown_count(state, side)) for side in (BLUE, RED))
    draws = list(product(*hands))
    rng.shuffle(draws)
    return (_filled(state, chain(*drawn)) for drawn in draws)


def _slots_matter(state: State) -> bool:
    return "order" in state.table.rules or state.pick in state.unknown_slots


def _unknown_count(state: State, side: int) -> int:
    return sum(not card.known for card in state.held(side).values())


def _filled(state: State, cards: Iterable[Card]) -> State:
    drawn = iter(cards)
    return state._replace(hands=tuple(next(drawn) if card == UNKNOWN else card for card in state.hands))
