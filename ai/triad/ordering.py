"""Move ordering: captures, safety and the history heuristic, with weights tuned for fewest nodes."""

from ai.runtime.bits import count_bits, lowest_bit
from ai.runtime.kernels import inlined_kernel, inner_kernel
from ai.triad.captures import capturable, taken
from ai.triad.endgame import playable
from ai.triad.layout import BEYOND, Deal

_BASE = 1024  # keeps every promise positive
_PER_CAPTURE = 64
_IF_EXPOSED = 48
_PER_THREAT = 4
_FULL_HISTORY = 256


@inlined_kernel
def _threats(deal: Deal, card: int, cell: int, empty: int, other_hand: int) -> int:
    """In how many ways the other side could take the card."""
    ways = 0
    for direction in range(4):
        is_open = (empty >> BEYOND[cell, direction]) & 1
        ways += is_open * count_bits(deal.threats[card, cell, direction] & other_hand)
    return ways


@inner_kernel
def queue_moves(deal: Deal, board: int, enemy: int, empty: int, hand: int, other_hand: int, side: int) -> int:
    """List the moves as `promise << 16 | turned << 7 | move`, and return how many there are."""
    left, count, cells = count_bits(empty), 0, empty
    while cells:
        cell = lowest_bit(cells)
        cells &= cells - 1
        seen, slots = capturable(deal, board, cell, side), playable(deal, hand)
        while slots:
            slot = lowest_bit(slots)
            slots &= slots - 1
            move, turned = (slot << 4) | cell, taken(deal, seen, board, enemy, cell, side, slot)
            ways = _threats(deal, 1 + 5 * side + slot, cell, empty, other_hand)
            promise = (
                _BASE + _PER_CAPTURE * count_bits(turned) - _IF_EXPOSED * (ways > 0) - _PER_THREAT * ways
            )
            deal.queue[left, count] = ((promise + deal.history[left, move]) << 16) | (turned << 7) | move
            count += 1
    return count


@inlined_kernel
def next_move(deal: Deal, left: int, count: int, tried: int) -> int:
    """The most promising move left. After three failures all will likely fail, so any will do."""
    place = count - 1
    if tried < 3:
        for index in range(count - 1):
            if deal.queue[left, index] > deal.queue[left, place]:
                place = index
    queued: int = deal.queue[left, place]
    deal.queue[left, place] = deal.queue[left, count - 1]
    return queued


@inlined_kernel
def update_history(deal: Deal, left: int, move: int, succeeded: bool) -> None:
    deal.history[left, move] += (_FULL_HISTORY * succeeded - deal.history[left, move]) >> 2
