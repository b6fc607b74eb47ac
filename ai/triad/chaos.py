"""Exact chances under Chaos: expectimax over every sequence of picks, all of which are equally likely.

A tally sums the games that follow a position, as three signed parts of one integer: wins less losses,
then the margins, then how many were not drawn. So the best move is simply the one with the highest
tally, and the other side's tally is its negative. The last part is positive for side 0.
"""

from ai.runtime.kernels import count_bits, inlined_kernel, inner_kernel, lowest_bit
from ai.triad.captures import capturable, taken, with_card
from ai.triad.layout import ALL_CELLS, TALLY_BITS, Deal, Memo, Position
from ai.triad.search import cells_left, is_stopped, position_after, position_key, queue_moves, table_index

UNBOUNDED = 1 << 58
_EXACT = 1 << 49  # in a memo key; without it, the tally stored is only a lower bound


@inlined_kernel
def _tally_of(count: int, side: int) -> int:
    """One game, in which `side` ends with `count` cards."""
    result = (count > 5) - (count < 5)
    return (result << (2 * TALLY_BITS)) + ((2 * (count - 5)) << TALLY_BITS) + (count != 5) * (1 - 2 * side)


@inlined_kernel
def _tally_with_two_left(deal: Deal, position: Position, side: int) -> int:
    board, own, enemy, hand, other_hand = position
    empty, last = ALL_CELLS ^ (own | enemy), lowest_bit(other_hand)
    first, second = lowest_bit(hand), lowest_bit(hand & (hand - 1))
    cell, final = lowest_bit(empty), lowest_bit(empty & (empty - 1))
    best = (0, 0)  # by pick: the pair turns over at each slot, and so is in order after two
    for _turn in range(2):
        seen = capturable(deal, board, cell, side)
        for slot in (first, second):
            mine = own | (1 << cell) | taken(deal, seen, board, enemy, cell, side, slot)
            after = with_card(board, cell, side, slot)
            mine ^= taken(deal, capturable(deal, after, final, 1 - side), after, mine, final, 1 - side, last)
            best = (best[1], max(best[0], count_bits(mine)))
        cell, final = final, cell
    deal.nodes += 8
    return _tally_of(best[0] + 1, side) + _tally_of(best[1] + 1, side)


@inlined_kernel
def _next_for(deal: Deal, left: int, count: int, slot: int) -> int:
    """The most promising queued move of a slot that has not been tried yet."""
    best = place = 0
    for index in range(count):
        queued = deal.queue[left, index]
        if ((queued >> 4) & 7) == slot and queued > best:
            best, place = queued, index
    deal.queue[left, place] = 0
    return best


@inner_kernel
def tally(deal: Deal, memo: Memo, position: Position, side: int, enough: int) -> int:
    """The tally for the side to move, before its card is picked; or a lower bound that reaches `enough`.

    Each pick's best move so far bounds the tally from below, so the picks take turns (Ballard's Star2).
    The result is meaningless once the search is stopped.
    """
    deal.nodes += 1
    left, own, hand = cells_left(position), position[1], position[3]
    if left == 0 or is_stopped(deal):
        return _tally_of(count_bits(own) + 1, side)
    key = position_key(deal, position)
    index = table_index(key, deal.memo_bits)
    if left >= 4:
        # The key is stored mixed with the tally, so an entry half written by another thread is a miss.
        known: int = memo.entries[index, 1]
        stored = memo.entries[index, 0] ^ known
        if stored == (key | _EXACT) or (stored == key and known >= enough):
            return known

    count, total = queue_moves(deal, position, side), -UNBOUNDED * count_bits(hand)
    for slot in range(5):
        deal.bests[left, slot] = -UNBOUNDED
    slots = 0
    for _move in range(count):
        slots = slots & (slots - 1) or hand
        slot = lowest_bit(slots)
        after, best = (
            position_after(position, side, _next_for(deal, left, count, slot)),
            deal.bests[left, slot],
        )
        if left == 3:
            reply = _tally_with_two_left(deal, after, 1 - side)
        else:
            reply = tally(deal, memo, after, 1 - side, -best)
        total += max(best, -reply) - best
        deal.bests[left, slot] = max(best, -reply)
        if total >= enough:
            break
    if left >= 4 and not is_stopped(deal):
        memo.entries[index, 0], memo.entries[index, 1] = (key | (_EXACT * (total < enough))) ^ total, total
    return total
