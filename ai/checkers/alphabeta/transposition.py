"""The transposition table. An entry is one word, so threads share the table without locks.

From the top bit down: 24 bits of the key, 16 of value, 16 of move, 6 of depth and 2 of bound.
"""

from ai.checkers.core.layouts import MOST_PLIES
from ai.runtime.kernels import Ints, kernel

LOWER, UPPER, EXACT = 1, 2, 3
WON = 30_000  # less the plies that the win takes
DECIDED = WON - 2 * MOST_PLIES


@kernel
def _nearer(value: int, plies: int) -> int:
    """A win is stored by its distance from the position, not from the root."""
    return value + plies if value > DECIDED else value - plies if value < -DECIDED else value


@kernel
def probe(table: Ints, key: int, ply: int) -> tuple[int, int, int, int]:
    """The move, value, depth and bound of a position; all 0 if it is not there."""
    entry = table[key & (len(table) - 1)]
    if (entry >> 40) != (key >> 40):
        return 0, 0, 0, 0
    return (entry >> 8) & 0xFFFF, _nearer((entry << 24) >> 48, -ply), (entry >> 2) & 63, entry & 3


@kernel
def store(table: Ints, key: int, ply: int, move: int, value: int, depth: int, bound: int) -> None:
    slot = key & (len(table) - 1)
    if depth + 3 > ((table[slot] >> 2) & 63):
        table[slot] = (
            ((key >> 40) << 40) | ((_nearer(value, ply) & 0xFFFF) << 24) | (move << 8) | (depth << 2) | bound
        )
