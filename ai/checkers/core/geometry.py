"""The star as four 64-bit words, and the tables that the kernels read.

A hop never changes the parity of a marble's two axial coordinates. That splits the holes into four
classes, each small enough for one word, so a whole hop chain is a flood fill inside one register.
A *cell* is `64 * class + bit`; the model's numbers are called *holes*.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from model.checkers.board import CORNER_HOLES, DIRECTIONS, HOLE_AT, POINTS, holes_in, opposite, turned

HOLES = 121
CELLS = 256
CORNERS = 6
ROWS = 17
CORNER_ROW = 13  # the first row of the far corner
WIDE_GOAL = ROWS
NOWHERE = 63  # a cell that is no hole, and so is never free


def _cell(x: int, y: int) -> int:
    if (x, y) not in HOLE_AT:
        return NOWHERE
    q = (x - y) // 2
    return 64 * (q % 2 + 2 * (y % 2)) + 31 + q // 2 + 8 * (y // 2)


def _by_cell(values: Iterable[object]) -> NDArray[np.int64]:
    """Spread one entry a hole over a table with one entry a cell."""
    by_hole = np.array(list(values))
    table = np.zeros((CELLS, *by_hole.shape[1:]), np.int64)
    table[CELL] = by_hole
    return table


def words(cells: Iterable[int]) -> NDArray[np.int64]:
    """The four words that hold these cells."""
    result = np.zeros(4, np.int64)
    for cell in cells:
        result[cell >> 6] |= 1 << (int(cell) & 63)
    return result


CELL = np.array([_cell(x, y) for x, y in POINTS])
HOLE = _by_cell(range(HOLES))
STAR = words(CELL)
NEIGHBOUR = _by_cell([_cell(x + dx, y + dy) for dx, dy in DIRECTIONS] for x, y in POINTS)
NEIGHBOUR[NOWHERE] = NOWHERE
AROUND = _by_cell(words(row[row != NOWHERE]) for row in NEIGHBOUR[CELL])

# VIEW[corner, cell] is the hole's number once the board is turned to put that corner on top.
VIEW = np.array([_by_cell(turned(hole, -c) for hole in range(HOLES)) for c in range(CORNERS)])
ROW = np.array([y + 8 for _, y in POINTS])[VIEW]
OFF_CENTRE = np.array([abs(x) for x, _ in POINTS])[VIEW]
# ZONE[corner, row] holds every hole that far from the corner's tip, or farther; so the zone CORNER_ROW is the
# goal of 10 marbles. One more zone, WIDE_GOAL, is the goal of 15.
ZONE = np.array(
    [
        [
            *(words(CELL[ROW[c, CELL] >= row]) for row in range(ROWS)),
            words(CELL[list(holes_in(CORNER_HOLES[15][opposite(c)]))]),
        ]
        for c in range(CORNERS)
    ]
)
HEXAGON = STAR & ~np.bitwise_or.reduce(ZONE[:, CORNER_ROW])
ZOBRIST = np.random.PCG64(1).random_raw((CORNERS, CELLS)).view(np.int64)
