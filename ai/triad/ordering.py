"""Move ordering: captures, safety and the history heuristic, with weights tuned for fewest nodes."""

import numpy as np

from ai.runtime.bits import count_bits, lowest_bit
from ai.runtime.kernels import inlined_kernel, inner_kernel
from ai.triad.captures import capturable, taken
from ai.triad.layout import ALL_CELLS, BEYOND, Deal, playable

_BASE = 1024  # keeps every promise positive
_PER_CAPTURE = 64
_IF_EXPOSED = 48
_PER_THREAT = 4
_FULL_HISTORY = 256


# By cell and set of empty cells, the lowest of `deal.threats`' five bits for each side that is open.
_IS_OPEN = (np.arange(512)[:, None] >> BEYOND[:, None]) & 1
_OPEN_SIDES = (_IS_OPEN << (5 * np.arange(4))).sum(2).astype(np.uint16)


@inner_kernel
def queue_moves(deal: Deal, board: int, enemy: int, empty: int, hand: int, other_hand: int, side: int) -> int:
    """List the moves as `promise << 16 | turned << 7 | move`, the best last. Returns how many."""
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
