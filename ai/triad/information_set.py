"""The search over what the mover really knows: one strategy for all the hands that the other side may hold.

This is Frank and Basin's best defence model, as a null-window search. Each possible hand is a world, with a
deal and a goal of its own. The mover must choose one move for all the worlds that it cannot yet tell apart.
The other side sees everything, and each card that it plays leaves only the worlds that hold it.
`worlds` is a set of places in `deals`; `own` and `hand` are always the root mover's.
"""

from ai.runtime.kernels import count_bits, inlined_kernel, inner_kernel, lowest_bit
from ai.triad.captures import with_card
from ai.triad.endgame.lanes import ALL_LANES, on_either_cell, refutes_every_cell
from ai.triad.layout import ALL_CELLS, Deal, Deals, Position
from ai.triad.search import (
    holds,
    holds_with_four_left,
    is_stopped,
    next_move,
    position_after,
    queue_moves,
    update_history,
)


@inlined_kernel
def _position_in(deal: Deal, own: int, enemy: int, hand: int, side: int) -> Position:
    """One world's, as the side to move sees it."""
    left = 9 - count_bits(own | enemy)
    board, other_hand = deal.boards[left], deal.other_hands[left]
    return (board, enemy, own, other_hand, hand) if side else (board, own, enemy, hand, other_hand)


@inner_kernel
def _slot_of(deal: Deal, left: int, identity: int) -> int:
    """Where the other side holds that card, or -1."""
    for slot in range(5):
        if (deal.other_hands[left] >> slot) & 1 and deal.identities[slot] == identity:
            return slot
    return -1


@inner_kernel
def _possible_cards(deals: Deals, worlds: int, left: int) -> int:
    identities = 0
    while worlds:
        deal = deals[lowest_bit(worlds)]
        worlds &= worlds - 1
        for slot in range(5):
            identities |= ((deal.other_hands[left] >> slot) & 1) << deal.identities[slot]
    return identities


@inner_kernel
def _advance(deals: Deals, worlds: int, left: int, cell: int, side: int, card: int) -> int:
    """Lay a card, by the mover's slot or the other side's identity. Returns the worlds in which it can be."""
    remaining = worlds
    while worlds:
        world = lowest_bit(worlds)
        worlds &= worlds - 1
        deal = deals[world]
        slot = _slot_of(deal, left, card) if side else card
        if slot < 0:
            remaining ^= 1 << world
        else:
            deal.boards[left - 1] = with_card(deal.boards[left], cell, side, slot)
            deal.other_hands[left - 1] = deal.other_hands[left] ^ (side << slot)
    return remaining


@inner_kernel
def _holds_in_each(deals: Deals, worlds: int, own: int, enemy: int, hand: int, side: int) -> bool:
    while worlds:
        deal = deals[lowest_bit(worlds)]
        worlds &= worlds - 1
        need = 10 - deal.goal if side else deal.goal
        if holds(deal, _position_in(deal, own, enemy, hand, side), side, need) == side:
            return False
    return True


@inner_kernel
def _lost_lanes(deals: Deals, worlds: int, side: int, identity: int, mine: int, later: int) -> int:
    """The lanes in which the side to move fails, given the other side's next card and the mover's cards."""
    lost = ALL_LANES * side
    while worlds:
        deal = deals[lowest_bit(worlds)]
        worlds &= worlds - 1
        theirs = _slot_of(deal, 4, identity)
        if theirs >= 0 and not side:
            lost |= deal.lost[mine, theirs, later]
        for third in range(5 if theirs >= 0 and side else 0):
            if third != theirs and (deal.other_hands[4] >> third) & 1:
                lost &= deal.lost[theirs, mine, third]
    return lost


@inner_kernel
def _holds_with_four_left(deals: Deals, worlds: int, own: int, enemy: int, hand: int, side: int) -> bool:
    """Every ending of every world comes from the SIMD search, and only the choices are made here."""
    cards = _possible_cards(deals, worlds, 4)
    for world in range(len(deals)):
        if (worlds >> world) & 1:
            deal = deals[world]
            need = 10 - deal.goal if side else deal.goal
            holds_with_four_left(deal, _position_in(deal, own, enemy, hand, side), side, need, True)
    firsts = cards if side else hand
    while firsts:
        first, seconds, refuted = lowest_bit(firsts), hand if side else cards, 0
        firsts &= firsts - 1
        while seconds:
            second = lowest_bit(seconds)
            seconds &= seconds - 1
            if side:
                lost = _lost_lanes(deals, worlds, 1, first, second, 0)
            else:
                rest = hand ^ (1 << first)
                lost = _lost_lanes(deals, worlds, 0, second, first, lowest_bit(rest))
                lost &= _lost_lanes(deals, worlds, 0, second, first, lowest_bit(rest & (rest - 1)))
            refuted |= on_either_cell(lost)
        if not refutes_every_cell(refuted):
            return not side
    return side == 1


@inner_kernel
def holds_in_all(deals: Deals, worlds: int, own: int, enemy: int, hand: int, side: int) -> bool:
    """Whether one strategy reaches the goal of every world. Meaningless once the search is stopped."""
    deal, empty = deals[lowest_bit(worlds)], ALL_CELLS ^ (own | enemy)
    left = count_bits(empty)
    if count_bits(worlds) == 1 or left < 2 + side or is_stopped(deal):  # no choice is left to be made blindly
        return _holds_in_each(deals, worlds, own, enemy, hand, side)
    deal.nodes += 1
    if left == 4 and deal.fits_lanes:
        return _holds_with_four_left(deals, worlds, own, enemy, hand, side)

    if not side:
        position = _position_in(deal, own, enemy, hand, side)
        count = queue_moves(deal, position, side)
        for tried in range(count):
            queued = next_move(deal, left, count - tried, tried)
            _board, theirs, mine, _other_hand, rest = position_after(position, 0, queued)
            _advance(deals, worlds, left, queued & 15, 0, (queued >> 4) & 7)
            found = holds_in_all(deals, worlds, mine, theirs, rest, 1 - side)
            update_history(deal, left, queued & 127, found)
            if found:
                return True
        return False

    cards = _possible_cards(deals, worlds, left)
    while cards:
        identity = lowest_bit(cards)
        cards &= cards - 1
        deal = deals[lowest_bit(_advance(deals, worlds, left, lowest_bit(empty), 1, identity))]
        count = queue_moves(
            deal, (deal.boards[left], enemy, own, 1 << _slot_of(deal, left, identity), hand), 1
        )
        for tried in range(count):
            queued = next_move(deal, left, count - tried, tried)
            cell, turned = queued & 15, (queued >> 7) & ALL_CELLS
            holders = _advance(deals, worlds, left, cell, 1, identity)
            if not holds_in_all(deals, holders, own ^ turned, enemy | turned | (1 << cell), hand, 1 - side):
                return False
    return True
