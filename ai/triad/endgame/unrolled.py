"""The last three plies, unrolled, for the rules that the SIMD searches leave out."""

from ai.runtime.bits import count_bits, lowest_bit
from ai.runtime.kernels import inlined_kernel, inner_kernel
from ai.triad.captures import capturable, taken, with_card
from ai.triad.layout import ALL_CELLS, Deal, playable


@inlined_kernel
def _reply_holds(
    deal: Deal, board: int, own: int, enemy: int, hand: int, last: int, side: int, need: int
) -> bool:
    cells = empty = ALL_CELLS ^ (own | enemy)
    while cells:
        cell = lowest_bit(cells)
        cells &= cells - 1
        final = lowest_bit(empty ^ (1 << cell))
        seen, slots = capturable(deal, board, cell, side), playable(deal, hand)
        while slots:
            slot = lowest_bit(slots)
            slots &= slots - 1
            deal.nodes += 1
            mine = own | (1 << cell) | taken(deal, seen, board, enemy, cell, side, slot)
            if count_bits(mine) >= need:
                deal.nodes += 1
                after = with_card(board, cell, side, slot)
                answer = capturable(deal, after, final, 1 - side)
                if count_bits(mine ^ taken(deal, answer, after, mine, final, 1 - side, last)) >= need:
                    return True
    return False


@inner_kernel
def holds_with_three_left(
    deal: Deal, board: int, own: int, enemy: int, hand: int, other_hand: int, side: int, need: int
) -> bool:
    cells = ALL_CELLS ^ (own | enemy)
    while cells:
        cell = lowest_bit(cells)
        cells &= cells - 1
        seen, slots = capturable(deal, board, cell, side), playable(deal, hand)
        while slots:
            slot = lowest_bit(slots)
            slots &= slots - 1
            deal.nodes += 1
            turned = taken(deal, seen, board, enemy, cell, side, slot)
            after, mine = with_card(board, cell, side, slot), own | turned | (1 << cell)
            last = lowest_bit(hand ^ (1 << slot))
            if not _reply_holds(deal, after, enemy ^ turned, mine, other_hand, last, 1 - side, 10 - need):
                return True
    return False
