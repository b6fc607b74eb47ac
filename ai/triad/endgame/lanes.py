"""How the last four plies lie in SIMD lanes: every order of the four empty cells is played at once.

Lane `8a + 2b + c` takes the a-th empty cell first, then the b-th of the rest, then the c-th, and the spare
lanes repeat others. Only the cards are looped over. A lane holds a set of cards as a byte: bits 0 to 4 for
those on the board already, in the order of their cells, then FIRST, SECOND and THIRD. Nothing takes the last.
"""

from itertools import combinations, product

import numpy as np

from ai.runtime.bits import lowest_bit
from ai.runtime.kernels import inlined_kernel
from ai.triad.endgame.simd import LANES
from ai.triad.layout import BEYOND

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


def _tables() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    numbers, as_bytes, neighbours = np.zeros(512, np.uint8), [], []
    sets = np.arange(512)
    for number, empty in enumerate(combinations(range(9), 4)):
        filled = [cell for cell in range(9) if cell not in empty]
        numbers[sum(1 << cell for cell in empty)] = number
        as_bytes.append(sum(((sets >> cell) & 1) << bit for bit, cell in enumerate(filled)))
        bits = np.zeros((10, LANES), np.int16)
        bits[filled] = 1 << np.arange(5)[:, None]
        for ply, cells in enumerate(np.array(empty)[ORDERS]):
            neighbours.append(bits[BEYOND[cells].T, np.arange(LANES)])
            bits[cells, np.arange(LANES)] = FIRST << ply
    return numbers, np.array(as_bytes, np.uint8), np.array(neighbours).reshape(-1, 4, 4, LANES)


ORDERS = _orders()
# By set of empty cells, a number. By that: any set of cells as a byte; and each ply's neighbours by side.
NUMBERS, AS_BYTE, NEIGHBOURS = _tables()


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
