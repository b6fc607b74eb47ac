"""The last plies, unrolled: most of the tree lies here.

Any rules have their last three; without Same, Plus or types there are four, which carry the captures along.
A spot is an empty cell, then `beats_from` it for the side to move and for the other side.
"""

from ai.runtime.bits import count_bits, lowest_bit
from ai.runtime.kernels import inlined_kernel, inner_kernel
from ai.triad.captures import beats_from, capturable, taken, with_card
from ai.triad.layout import ALL_CELLS, Deal

Spot = tuple[int, int, int]


@inlined_kernel
def playable(deal: Deal, hand: int) -> int:
    return hand & -hand if deal.order else hand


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


@inlined_kernel
def _spot(deal: Deal, board: int, cells: int, side: int) -> Spot:
    cell = lowest_bit(cells)
    return cell, beats_from(deal, board, cell, side), beats_from(deal, board, cell, 1 - side)


@inlined_kernel
def _next(deal: Deal, spot: Spot, filled: Spot, side: int, slot: int) -> Spot:
    """The spot as the other side finds it, once `slot` has been played on `filled`."""
    cell, beyond, card = spot[0] & 15, filled[0] & 15, (1 + 5 * side + slot) & 15
    return (
        cell,
        spot[2] | deal.beats[(1 - side) & 1, cell, beyond, card],
        spot[1] | deal.beats[side & 1, cell, beyond, card],
    )


@inlined_kernel
def _final_cells(deal: Deal, own: int, spot: Spot, final: Spot, side: int, reply: int, last: int) -> int:
    """The cells of `side` at the end, if the other plays `reply` on `spot` and it plays `last` on `final`."""
    own &= ~(spot[1] >> (9 * reply))
    return count_bits((own | (_next(deal, final, spot, 1 - side, reply)[1] >> (9 * last))) & ALL_CELLS) + 1


@inlined_kernel
def _plain_holds_with_three_left(
    deal: Deal, own: int, a: Spot, b: Spot, c: Spot, hand: int, other_hand: int, side: int, need: int
) -> bool:
    """All four replies to a move are worked out, which is quicker than branching."""
    first = lowest_bit(other_hand)
    second = first if deal.order else lowest_bit(other_hand ^ (1 << first))
    for _turn in range(3):
        slots = playable(deal, hand)
        while slots:
            slot = lowest_bit(slots)
            slots &= slots - 1
            mine, last = own | (1 << a[0]) | (a[1] >> (9 * slot)), lowest_bit(hand ^ (1 << slot))
            one, other = _next(deal, b, a, side, slot), _next(deal, c, a, side, slot)
            deal.nodes += 9
            if need <= min(
                _final_cells(deal, mine, one, other, side, first, last),
                _final_cells(deal, mine, one, other, side, second, last),
                _final_cells(deal, mine, other, one, side, first, last),
                _final_cells(deal, mine, other, one, side, second, last),
            ):
                return True
        a, b, c = b, c, a
    return False


@inner_kernel
def holds_with_four_left(
    deal: Deal, board: int, own: int, enemy: int, hand: int, other_hand: int, side: int, need: int
) -> bool:
    empty = ALL_CELLS ^ (own | enemy)
    a = _spot(deal, board, empty, side)
    b = _spot(deal, board, empty & (-2 << a[0]), side)
    c = _spot(deal, board, empty & (-2 << b[0]), side)
    d = _spot(deal, board, empty & (-2 << c[0]), side)
    for _turn in range(4):
        slots = playable(deal, hand)
        while slots:
            slot = lowest_bit(slots)
            slots &= slots - 1
            deal.nodes += 1
            theirs = enemy & ~(a[1] >> (9 * slot))
            rest = _next(deal, b, a, side, slot), _next(deal, c, a, side, slot), _next(deal, d, a, side, slot)
            if not _plain_holds_with_three_left(
                deal, theirs, rest[0], rest[1], rest[2], other_hand, hand ^ (1 << slot), 1 - side, 10 - need
            ):
                return True
        a, b, c, d = b, c, d, a
    return False
