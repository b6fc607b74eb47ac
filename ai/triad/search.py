"""The exact solver: null-window alpha-beta, which asks only "can the mover end with this many cells?".

Cards left in hand add a constant, so only the board is counted.
"""

from ai.runtime.bits import count_bits
from ai.runtime.kernels import inlined_kernel, inner_kernel, is_raised
from ai.triad.captures import with_card
from ai.triad.endgame.combos import holds_with_combos
from ai.triad.endgame.plain import holds_plainly
from ai.triad.endgame.unrolled import holds_with_three_left
from ai.triad.layout import ALL_CELLS, TOUCHING, Deal
from ai.triad.ordering import next_move, queue_moves, update_history

_HASH = -7046029254386353131  # 2**64 over the golden ratio, signed


@inlined_kernel
def is_stopped(deal: Deal) -> bool:
    return bool(is_raised(deal.stop) or deal.nodes > deal.most_nodes)


@inlined_kernel
def position_key(board: int, own: int) -> int:
    """46 bits, never 0. The board tells whose turn it is and what the hands hold."""
    return (1 << 45) | ((board & ((1 << 36) - 1)) << 9) | own


@inlined_kernel
def table_index(key: int, bits: int) -> int:
    """Fibonacci hashing."""
    return ((key * _HASH) >> (64 - bits)) & ((1 << bits) - 1)


@inlined_kernel
def _cut_off_by_a_child(
    deal: Deal, board: int, enemy: int, side: int, left: int, count: int, spare: int
) -> bool:
    """Enhanced transposition cut-off: whether a queued move is known to leave `spare` cells at most."""
    for index in range(count):
        queued = deal.queue[left, index]
        key = position_key(
            with_card(board, queued & 15, side, (queued >> 4) & 7), enemy ^ ((queued >> 7) & ALL_CELLS)
        )
        entry = deal.table[table_index(key, deal.table_bits)]
        if (entry >> 8) == key and ((entry >> 4) & 15) <= spare:
            return True
    return False


@inlined_kernel
def holds_with_four_left(
    deal: Deal, board: int, enemy: int, empty: int, hands: tuple[int, int], side: int, need: int, fully: bool
) -> bool:
    if deal.is_plain and not deal.has_elements:
        return holds_plainly(deal, board, enemy, empty, hands, side, need, fully)
    return holds_with_combos(deal, board, enemy, empty, hands, side, need, fully)


@inner_kernel
def holds(
    deal: Deal, board: int, own: int, enemy: int, hand: int, other_hand: int, side: int, need: int
) -> bool:
    """Whether the side to move can make sure of `need` cells. Meaningless once the search is stopped."""
    if is_stopped(deal):
        return False
    deal.nodes += 1
    empty = ALL_CELLS ^ (own | enemy)
    left, total = count_bits(empty), 9 - deal.horizon

    # 1. Stability cut-off, as in Othello: cards that can no longer be turned may settle it.
    exposed = 0 if left == deal.horizon else ALL_CELLS if deal.same or deal.plus else TOUCHING[empty]
    if count_bits(own & ~exposed) >= need or total - count_bits(enemy & ~exposed) < need:
        return count_bits(own & ~exposed) >= need
    if left == 4 and deal.horizon == 0 and deal.fits_lanes:
        return holds_with_four_left(deal, board, enemy, empty, (hand, other_hand), side, need, False)
    if left == 3 and deal.horizon == 0:
        return holds_with_three_left(deal, board, own, enemy, hand, other_hand, side, need)

    # 2. So may the transposition table, whose entries are `key << 8 | most << 4 | least`.
    key = position_key(board, own)
    index = table_index(key, deal.table_bits)
    entry: int = deal.table[index]
    least, most = (entry & 15, (entry >> 4) & 15) if (entry >> 8) == key else (0, 9)
    if least >= need or most < need:
        return least >= need

    # 3. Otherwise look for a move after which the other side cannot hold the rest.
    count = queue_moves(deal, board, enemy, empty, hand, other_hand, side)
    found = left > 5 and _cut_off_by_a_child(deal, board, enemy, side, left, count, total - need)
    for tried in range(0 if found else count):
        queued = next_move(deal, left, count - tried, tried)
        slot, cell, turned = (queued >> 4) & 7, queued & 15, (queued >> 7) & ALL_CELLS
        after, mine, rest = (
            with_card(board, cell, side, slot),
            own | turned | (1 << cell),
            hand ^ (1 << slot),
        )
        found = not holds(deal, after, enemy ^ turned, mine, other_hand, rest, 1 - side, total + 1 - need)
        update_history(deal, left, queued & 127, found)
        if found:
            break
    deal.table[index] = (key << 8) | ((most << 4) | need if found else ((need - 1) << 4) | least)
    return found
