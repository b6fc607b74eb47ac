"""How the last four plies lie in SIMD lanes: every order of the four empty cells is played at once.

Lane `8a + 2b + c` takes the a-th empty cell first, then the b-th of the rest, then the c-th, and the spare
lanes repeat others. Only the cards are looped over. A lane holds a set of cards as a byte: bits 0 to 4 for
those on the board already, in the order of their cells, then FIRST, SECOND and THIRD. Nothing takes the last.

With ordinary captures alone, what a card takes of the old cards depends on its cell, and of a new card on the
direction between them. That search is here, and the one for other rules is in combos.py.
"""

from itertools import combinations, product

import numpy as np

from ai.runtime.kernels import inlined_kernel, inner_kernel, lowest_bit
from ai.triad.captures import beats_from
from ai.triad.endgame.simd import LANES, Row, bits_in_each, from_words, shuffler, table_of, true_lanes
from ai.triad.layout import ALL_CELLS, BEYOND, Deal, Position, playable

ALL_LANES = (1 << LANES) - 1
FIRST, SECOND, THIRD = 32, 64, 128

Cells = tuple[int, int, int, int]


def _orders() -> np.ndarray:
    """By ply and lane, which of the four empty cells is played."""
    orders = []
    for picks in product(range(4), (0, 1, 2, 0), range(2)):
        cells = [0, 1, 2, 3]
        orders.append([*(cells.pop(pick) for pick in picks), *cells])
    return np.array(orders).T


def _tables() -> tuple[np.ndarray, ...]:
    numbers, as_bytes, neighbours, rims = np.zeros(512, np.uint8), [], [], []
    sets = np.arange(512)
    for number, empty in enumerate(combinations(range(9), 4)):
        filled = [cell for cell in range(9) if cell not in empty]
        numbers[sum(1 << cell for cell in empty)] = number
        as_bytes.append(sum(((sets >> cell) & 1) << bit for bit, cell in enumerate(filled)))
        bits = np.zeros((10, LANES), np.int16)
        bits[filled] = 1 << np.arange(5)[:, None]
        for ply, cells in enumerate(np.array(empty)[ORDERS]):
            neighbours.append(bits[BEYOND[cells].T, np.arange(LANES)])
            rims.append(BEYOND[cells].T == 9)
            bits[cells, np.arange(LANES)] = FIRST << ply
    return numbers, np.array(as_bytes, np.uint8), *np.array([neighbours, rims]).reshape(2, -1, 4, 4, LANES)


ORDERS = _orders()
# By set of empty cells, a number. By that: any set of cells as a byte; and by ply and side, the neighbour
# and whether it is the rim.
NUMBERS, AS_BYTE, NEIGHBOURS, RIMS = _tables()


@inlined_kernel
def four_cells(empty: int) -> Cells:
    a = lowest_bit(empty) & 15
    b = lowest_bit(empty & (-2 << a)) & 15
    c = lowest_bit(empty & (-2 << b)) & 15
    return a, b, c, lowest_bit(empty & (-2 << c)) & 15


@inlined_kernel
def on_either_cell(lost: int) -> int:
    """From the lanes in which the third ply loses, the even lanes in which it does so on both cells."""
    return lost & (lost >> 1) & 0x55555555


@inlined_kernel
def refutes_every_cell(refuted: int) -> bool:
    """Whether each first cell has some second cell among these lanes."""
    return ((refuted | (refuted >> 2) | (refuted >> 4)) & 0x01010101) == 0x01010101


_TOUCHES = np.stack([FIRST << ply == NEIGHBOURS for ply in range(3)], 2)
# By the empty cells' number, a ply and an earlier ply: the direction between their cards, as a bit.
_directions = table_of("triad_directions", (_TOUCHES << np.arange(4)[:, None]).sum(3, keepdims=True))
_at_first, _at_second, _at_third, _at_fourth = (shuffler([cells]) for cells in ORDERS)


@inlined_kernel
def _note_old_captures(
    deal: Deal, board: int, cells: Cells, number: int, side: int, hand: int, count: int
) -> None:
    """For each card of the hand, a byte an empty cell: the old cards that it beats from there."""
    a, b = beats_from(deal, board, cells[0], side), beats_from(deal, board, cells[1], side)
    c, d = beats_from(deal, board, cells[2], side), beats_from(deal, board, cells[3], side)
    for _card in range(count):
        slot = lowest_bit(hand) & 7
        hand &= hand - 1
        deal.scratch[(1 + 5 * side + slot) & 15] = (
            AS_BYTE[number, (a >> (9 * slot)) & ALL_CELLS]
            | (AS_BYTE[number, (b >> (9 * slot)) & ALL_CELLS] << 8)
            | (AS_BYTE[number, (c >> (9 * slot)) & ALL_CELLS] << 16)
            | (AS_BYTE[number, (d >> (9 * slot)) & ALL_CELLS] << 24)
        )


@inlined_kernel
def _card(side: int, slots: int) -> int:
    return (1 + 5 * side + lowest_bit(slots)) & 15


@inlined_kernel
def _old(deal: Deal, card: int) -> Row:
    return from_words(deal.scratch[card], 0)


@inlined_kernel
def _new(deal: Deal, number: int, ply: int, card: int, earlier: int, other: int) -> Row:
    """The card `other` of an earlier ply, in the lanes where `card` takes it."""
    return ((_directions(12 * number + 3 * ply + earlier) & deal.wins[card, other]) != 0) & (FIRST << earlier)


@inner_kernel
def holds_plainly(deal: Deal, position: Position, side: int, need: int, fully: bool) -> bool:
    """`fully` prunes nothing, and answers in `deal.lost` alone."""
    board, own, enemy, hand, other_hand = position
    empty = ALL_CELLS & ~(own | enemy)
    cells, number = four_cells(empty), NUMBERS[empty]
    _note_old_captures(deal, board, cells, number, side, hand, 3)
    _note_old_captures(deal, board, cells, number, 1 - side, other_hand, 2)
    theirs0 = from_words(0, 0) | AS_BYTE[number, enemy & ALL_CELLS]

    firsts = playable(deal, hand)
    while firsts:
        card1 = _card(side, firsts)
        theirs1 = theirs0 & (_at_first(_old(deal, card1)) ^ 255)
        seconds, refuted = playable(deal, other_hand), 0
        while seconds and not refutes_every_cell(refuted):
            card2, card4 = _card(1 - side, seconds), _card(1 - side, other_hand ^ (seconds & -seconds))
            theirs2 = (
                theirs1 | _at_second(_old(deal, card2)) | _new(deal, number, 1, card2, 0, card1) | SECOND
            )
            retaken = _at_fourth(_old(deal, card4)) | _new(deal, number, 3, card4, 0, card1)
            retaken |= _new(deal, number, 3, card4, 1, card2)
            thirds, lost = playable(deal, hand ^ (firsts & -firsts)), ALL_LANES
            while thirds:
                card3 = _card(side, thirds)
                taken = _at_third(_old(deal, card3)) | _new(deal, number, 2, card3, 0, card1)
                taken |= _new(deal, number, 2, card3, 1, card2)
                theirs4 = (theirs2 & (taken ^ 255)) | retaken | _new(deal, number, 3, card4, 2, card3)
                lanes = true_lanes(bits_in_each(theirs4) >= 9 - need)
                if fully:
                    deal.lost[lowest_bit(firsts), lowest_bit(seconds), lowest_bit(thirds)] = lanes
                else:
                    lost &= lanes
                deal.nodes += 24
                thirds &= thirds - 1
            refuted |= 0 if fully else on_either_cell(lost)
            seconds &= seconds - 1
        if not (fully or refutes_every_cell(refuted)):
            return True
        firsts &= firsts - 1
    return False
