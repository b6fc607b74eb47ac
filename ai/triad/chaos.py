"""Exact chances under Chaos: expectimax over every sequence of picks, all of which are equally likely.

A tally sums the games that follow a position, as three signed parts of one integer: wins less losses,
then the margins, then how many were not drawn. So the best move is simply the one with the highest
tally, and the other side's tally is its negative. The last part is positive for side 0.
"""

from ai.triad.bits import lowest, size
from ai.triad.captures import outlook, taken, with_card
from ai.triad.compiling import inlined, inner
from ai.triad.layout import ALL_CELLS, TALLY_BITS, Deal, Memo
from ai.triad.search import is_stopped, position_key, table_index

_WORST = -(1 << 62)


@inlined
def _tally_of(count: int, side: int) -> int:
    """One game, in which `side` ends with `count` cards."""
    result = (count > 5) - (count < 5)
    return (result << 2 * TALLY_BITS) + (2 * (count - 5) << TALLY_BITS) + (count != 5) * (1 - 2 * side)


@inlined
def _tally_with_two_left(
    deal: Deal, board: int, own: int, enemy: int, hand: int, last: int, side: int
) -> int:
    empty = ALL_CELLS ^ (own | enemy)
    first, second = lowest(hand), lowest(hand & hand - 1)
    cell, final = lowest(empty), lowest(empty & empty - 1)
    best = (0, 0)  # by pick: the pair turns over at each slot, and so is in order after two
    for _turn in range(2):
        seen = outlook(deal, board, cell, side)
        for slot in (first, second):
            mine = own | 1 << cell | taken(deal, seen, board, enemy, cell, side, slot)
            after = with_card(board, cell, side, slot)
            mine ^= taken(deal, outlook(deal, after, final, 1 - side), after, mine, final, 1 - side, last)
            best = (best[1], max(best[0], size(mine)))
        cell, final = final, cell
    deal.nodes += 8
    return _tally_of(best[0] + 1, side) + _tally_of(best[1] + 1, side)


@inner
def tally(
    deal: Deal, memo: Memo, board: int, own: int, enemy: int, hand: int, other_hand: int, side: int
) -> int:
    """The tally for the side to move, before its card is picked. Meaningless once the search is stopped."""
    deal.nodes += 1
    empty = ALL_CELLS ^ (own | enemy)
    left = size(empty)
    if left == 0:
        return _tally_of(size(own) + 1, side)
    key = position_key(board, own)
    index = table_index(key, deal.memo_bits)
    if left >= 4:
        # The key is stored mixed with the tally, so an entry half written by another thread is a miss.
        known: int = memo.entries[index, 1]
        if memo.entries[index, 0] ^ known == key or is_stopped(deal):
            return known
    total, slots = 0, hand
    while slots:
        slot = lowest(slots)
        slots &= slots - 1
        best, cells, rest = _WORST, empty, hand ^ 1 << slot
        while cells:
            cell = lowest(cells)
            cells &= cells - 1
            turned = taken(deal, outlook(deal, board, cell, side), board, enemy, cell, side, slot)
            after, mine = with_card(board, cell, side, slot), own | turned | 1 << cell
            if left == 3:
                reply = _tally_with_two_left(
                    deal, after, enemy ^ turned, mine, other_hand, lowest(rest), 1 - side
                )
            else:
                reply = tally(deal, memo, after, enemy ^ turned, mine, other_hand, rest, 1 - side)
            best = max(best, -reply)
        total += best
    if left >= 4 and not is_stopped(deal):
        memo.entries[index, 0], memo.entries[index, 1] = key ^ total, total
    return total
