"""What a move turns, by look-up for all five slots of a hand at once."""

from ai.runtime.kernels import inlined_kernel, inner_kernel
from ai.triad.bits import lowest
from ai.triad.contacts import beaten, card_at, count_types, matched
from ai.triad.layout import ALL_CELLS, ALL_DIRECTIONS, BEYOND, CELLS_TOWARDS, TOUCHING, Deal


@inlined_kernel
def with_card(board: int, cell: int, side: int, slot: int) -> int:
    return board | ((1 + 5 * side + slot) << (4 * cell))


@inlined_kernel
def beats_from(deal: Deal, board: int, cell: int, side: int) -> int:
    """The neighbours that each slot's card beats from `cell`, in nine bits a slot."""
    lanes = 0
    for direction in range(4):
        beyond = BEYOND[cell, direction]
        lanes |= deal.beats[side & 1, cell, beyond, card_at(board, beyond)]
    return lanes


@inlined_kernel
def capturable(deal: Deal, board: int, cell: int, side: int) -> tuple[int, int]:
    """`beats_from`, and the directions in which each slot meets Same or Plus, in four bits a slot."""
    beats = beats_from(deal, board, cell, side)
    if deal.is_plain or deal.step:
        return beats, 0 if deal.is_plain else -1
    top, right = card_at(board, BEYOND[cell, 0]), card_at(board, BEYOND[cell, 1])
    bottom, left = card_at(board, BEYOND[cell, 2]), card_at(board, BEYOND[cell, 3])
    matches = deal.matches
    lanes = matches[0, 1, top, right] | matches[0, 2, top, bottom] | matches[0, 3, top, left]
    lanes |= matches[1, 2, right, bottom] | matches[1, 3, right, left] | matches[2, 3, bottom, left]
    return beats, lanes >> (20 * side)


@inlined_kernel
def _ordinary(deal: Deal, board: int, enemy: int, cell: int, card: int, counts: int) -> int:
    if counts:
        return beaten(deal, board, enemy, cell, card, counts)
    side = card > 5
    return (beats_from(deal, board, cell, side) >> (9 * (card - 1 - 5 * side))) & enemy


@inlined_kernel
def _with_combo(deal: Deal, board: int, enemy: int, matches: int, ordinary: int, counts: int) -> int:
    """All that is taken, once Same or Plus has taken `matches`."""
    cells = matches | ordinary
    chain = (cells if deal.is_ff8 else matches) & TOUCHING[enemy & ~cells & ALL_CELLS]
    while chain:
        source = lowest(chain)
        more = _ordinary(deal, board, enemy & ~cells, source, card_at(board, source), counts)
        cells |= more
        chain = ((chain & (chain - 1)) | more) & TOUCHING[enemy & ~cells & ALL_CELLS]
    return cells


@inner_kernel
def _taken_in_full(deal: Deal, board: int, enemy: int, cell: int, card: int) -> int:
    counts = count_types(deal, board) if deal.step else 0
    matches = matched(deal, board, cell, card, counts) & enemy if deal.same or deal.plus else 0
    ordinary = _ordinary(deal, board, enemy, cell, card, counts)
    return _with_combo(deal, board, enemy, matches, ordinary, counts) if matches else ordinary


@inlined_kernel
def taken(deal: Deal, seen: tuple[int, int], board: int, enemy: int, cell: int, side: int, slot: int) -> int:
    """The cells that a move turns, given what is capturable from its cell."""
    ordinary, directions = (seen[0] >> (9 * slot)) & enemy, (seen[1] >> (4 * slot)) & ALL_DIRECTIONS
    matches = CELLS_TOWARDS[cell, directions] & enemy
    if not matches:
        return ordinary
    if directions == ALL_DIRECTIONS:
        return _taken_in_full(deal, board, enemy, cell, 1 + 5 * side + slot)
    return _with_combo(deal, board, enemy, matches, ordinary, 0)
