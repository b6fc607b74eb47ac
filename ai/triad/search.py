"""The exact solver: null-window alpha-beta, which asks only "can the mover end with this many cells?".

Cards left in hand add a constant, so only the board is counted.
"""

import numpy as np

from ai.runtime.kernels import count_bits, inlined_kernel, inner_kernel, is_raised, lowest_bit
from ai.triad.captures import capturable, fill_look_ups, taken, with_card
from ai.triad.endgame.combos import holds_with_combos
from ai.triad.endgame.lanes import holds_plainly
from ai.triad.layout import ALL_CELLS, BEYOND, TABLE_BITS, TOUCHING, Deal, Position, playable

_BASE = 1024  # keeps every promise positive
_PER_CAPTURE = 64
_IF_EXPOSED = 48
_PER_THREAT = 4
_FULL_HISTORY = 256


# By cell and set of empty cells, the lowest of `deal.threats`' five bits for each side that is open.
_IS_OPEN = (np.arange(512)[:, None] >> BEYOND[:, None]) & 1
_OPEN_SIDES = (_IS_OPEN << (5 * np.arange(4))).sum(2).astype(np.uint16)


@inlined_kernel
def cells_left(position: Position) -> int:
    return 9 - count_bits(position[1] | position[2])


@inlined_kernel
def position_after(position: Position, side: int, queued: int) -> Position:
    board, own, enemy, hand, other_hand = position
    slot, cell, turned = (queued >> 4) & 7, queued & 15, (queued >> 7) & ALL_CELLS
    mine = own | turned | (1 << cell)
    return with_card(board, cell, side, slot), enemy ^ turned, mine, other_hand, hand ^ (1 << slot)


@inner_kernel
def queue_moves(deal: Deal, position: Position, side: int) -> int:
    """List the moves as `promise << 16 | turned << 7 | move`, the best last. Returns how many."""
    board, own, enemy, hand, other_hand = position
    empty = ALL_CELLS ^ (own | enemy)
    queue, history = deal.queue[count_bits(empty)], deal.history[count_bits(empty)]
    count, best, cells = 0, 0, empty
    while cells:
        cell = lowest_bit(cells) & 15
        cells &= cells - 1
        seen, slots = capturable(deal, board, cell, side), playable(deal, hand)
        attackers = _OPEN_SIDES[cell, empty & ALL_CELLS] * other_hand
        while slots:
            slot = lowest_bit(slots) & 7
            slots &= slots - 1
            move, turned = (slot << 4) | cell, taken(deal, seen, board, enemy, cell, side, slot)
            ways = count_bits(deal.threats[(1 + 5 * side + slot) & 15, cell] & attackers)
            promise = (
                _BASE + _PER_CAPTURE * count_bits(turned) - _IF_EXPOSED * (ways > 0) - _PER_THREAT * ways
            )
            queue[count & 63] = queued = ((promise + history[move]) << 16) | (turned << 7) | move
            best = max(best, (queued << 6) | count)
            count += 1
    queue[best & 63], queue[count - 1] = queue[count - 1], best >> 6
    return count


@inlined_kernel
def next_move(deal: Deal, left: int, count: int, tried: int) -> int:
    """The most promising move left. After three failures all will likely fail, so any will do."""
    best = count - 1  # a move with its place below it, which needs no branch to find
    for index in range(count if 0 < tried < 3 else 0):
        best = max(best, (deal.queue[left, index] << 6) | index)
    place = best & 63
    queued: int = deal.queue[left, place]
    deal.queue[left, place] = deal.queue[left, count - 1]
    return queued


@inlined_kernel
def update_history(deal: Deal, left: int, move: int, succeeded: bool) -> None:
    deal.history[left, move] += (_FULL_HISTORY * succeeded - deal.history[left, move]) >> 2


_HASH = -7046029254386353131  # 2**64 over the golden ratio, signed


@inner_kernel
def begin_search(deal: Deal, left: int) -> None:
    """After the cards have changed, for a search of `left` empty cells."""
    fill_look_ups(deal)
    deal.table_bits = min(TABLE_BITS, max(4, 3 * left - 10))
    for index in range(1 << deal.table_bits):
        deal.table[index] = 0


@inlined_kernel
def is_stopped(deal: Deal) -> bool:
    return bool(is_raised(deal.stop) or deal.nodes > deal.most_nodes)


@inlined_kernel
def position_key(deal: Deal, position: Position) -> int:
    """49 bits, never 0. The board tells whose turn it is and what the hands hold."""
    horizon: int = deal.horizon
    return ((horizon + 1) << 45) | ((position[0] & ((1 << 36) - 1)) << 9) | position[1]


@inlined_kernel
def table_index(key: int, bits: int) -> int:
    """Fibonacci hashing."""
    return ((key * _HASH) >> (64 - bits)) & ((1 << bits) - 1)


@inlined_kernel
def _cut_off_by_a_child(deal: Deal, position: Position, side: int, count: int, spare: int) -> bool:
    """Enhanced transposition cut-off: whether a queued move is known to leave `spare` cells at most."""
    for index in range(count):
        key = position_key(deal, position_after(position, side, deal.queue[cells_left(position), index]))
        entry = deal.table[table_index(key, deal.table_bits)]
        if (entry >> 8) == key and ((entry >> 4) & 15) <= spare:
            return True
    return False


@inlined_kernel
def holds_with_four_left(deal: Deal, position: Position, side: int, need: int, fully: bool) -> bool:
    if not (deal.has_combos or deal.has_elements or deal.step):
        return holds_plainly(deal, position, side, need, fully)
    return holds_with_combos(deal, position, side, need, fully)


@inlined_kernel
def _reply_holds(deal: Deal, position: Position, side: int, need: int) -> bool:
    board, own, enemy, hand, other_hand = position
    cells = empty = ALL_CELLS ^ (own | enemy)
    last = lowest_bit(other_hand)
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
def _holds_with_three_left(deal: Deal, position: Position, side: int, need: int) -> bool:
    """The last three plies, unrolled."""
    board, own, enemy, hand, _other_hand = position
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
            after = position_after(position, side, (turned << 7) | (slot << 4) | cell)
            if not _reply_holds(deal, after, 1 - side, 10 - need):
                return True
    return False


@inlined_kernel
def _can_take(deal: Deal, board: int, enemy: int, empty: int, hand: int, side: int, count: int) -> bool:
    """The last ply before a horizon."""
    cells = empty & TOUCHING[enemy]
    while cells:
        cell = lowest_bit(cells)
        cells &= cells - 1
        seen, slots = capturable(deal, board, cell, side), playable(deal, hand)
        while slots:
            deal.nodes += 1
            if count_bits(taken(deal, seen, board, enemy, cell, side, lowest_bit(slots))) >= count:
                return True
            slots &= slots - 1
    return count <= 0


@inner_kernel
def holds(deal: Deal, position: Position, side: int, need: int) -> bool:
    """Whether the side to move can make sure of `need` cells. Meaningless once the search is stopped."""
    if is_stopped(deal):
        return False
    deal.nodes += 1
    board, own, enemy, hand, _other_hand = position
    empty = ALL_CELLS ^ (own | enemy)
    left, total = count_bits(empty), 9 - deal.horizon

    # 1. Stability cut-off, as in Othello: cards that can no longer be turned may settle it.
    exposed = 0 if left == deal.horizon else ALL_CELLS if deal.has_combos else TOUCHING[empty]
    if count_bits(own & ~exposed) >= need or total - count_bits(enemy & ~exposed) < need:
        return count_bits(own & ~exposed) >= need
    if left == 4 and deal.horizon == 0 and deal.fits_lanes:
        return holds_with_four_left(deal, position, side, need, False)
    if left == 3 and deal.horizon == 0:
        return _holds_with_three_left(deal, position, side, need)
    if left == deal.horizon + 1:
        return _can_take(deal, board, enemy, empty, hand, side, need - 1 - count_bits(own))

    # 2. So may the transposition table, whose entries are `key << 8 | most << 4 | least`.
    key = position_key(deal, position)
    index = table_index(key, deal.table_bits)
    entry: int = deal.table[index]
    least, most = (entry & 15, (entry >> 4) & 15) if (entry >> 8) == key else (0, 9)
    if least >= need or most < need:
        return least >= need

    # 3. Otherwise look for a move after which the other side cannot hold the rest.
    count = queue_moves(deal, position, side)
    found = left > 5 and _cut_off_by_a_child(deal, position, side, count, total - need)
    for tried in range(0 if found else count):
        queued = next_move(deal, left, count - tried, tried)
        found = not holds(deal, position_after(position, side, queued), 1 - side, total + 1 - need)
        update_history(deal, left, queued & 127, found)
        if found:
            break
    deal.table[index] = (key << 8) | ((most << 4) | need if found else ((need - 1) << 4) | least)
    return found


@inner_kernel
def cells_held(deal: Deal, position: Position, side: int, guess: int) -> int:
    """How many cells the side to move can make sure of, by MTD(f)."""
    least, most = 0, 9 - deal.horizon
    while least < most:
        guess = min(max(guess, least + 1), most)
        least, most = (guess, most) if holds(deal, position, side, guess) else (least, guess - 1)
    return least
