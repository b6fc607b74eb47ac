"""Which of two equal moves is played: the model's `tie_break`, compiled."""

import numpy as np

from ai.checkers.core.board import count_in_zone, play
from ai.checkers.core.geometry import CELL, NEIGHBOUR, ZONE, words
from ai.checkers.core.layouts import Search
from ai.checkers.multiplayer.ranking import gain_rank
from ai.runtime.bits import holds, lowest_bit
from ai.runtime.kernels import inner_kernel, kernel
from model.checkers.board import holes_in
from model.checkers.last_moves import APPROACHES, MOST_OUTSIDE

_APPROACHES = np.array([words(CELL[list(holes_in(holes))]) for holes in APPROACHES])


@inner_kernel
def _is_passable(search: Search, corner: int, cell: int) -> bool:
    foreign = search.board.occupied[cell >> 6] ^ search.board.marbles[corner, cell >> 6]
    return holds(_APPROACHES[corner, cell >> 6] & ~foreign, cell)


@inner_kernel
def _steps_from(search: Search, corner: int, gap: int) -> int:
    """Breadth first, to the nearest of the colour's marbles outside its goal."""
    queue, steps, seen = search.plies[1].moves, search.plies[1].values, search.board.scratch
    for word in range(4):
        seen[word] = (word == gap >> 6) << (gap & 63)
    queue[0], steps[0], index, end = gap, 0, 0, 1
    while index < end:
        cell = queue[index]
        if holds(search.board.marbles[corner, cell >> 6] & ~ZONE[corner, search.rules.goal, cell >> 6], cell):
            return int(steps[index])
        for direction in range(6):
            landing = NEIGHBOUR[cell, direction]
            landing = landing if _is_passable(search, corner, landing) else NEIGHBOUR[landing, direction]
            if _is_passable(search, corner, landing) and not holds(seen[landing >> 6], landing):
                seen[landing >> 6] |= 1 << (landing & 63)
                queue[end], steps[end] = landing, steps[index] + 1
                end += 1
        index += 1
    return int(steps[end - 1] + 2)


@inner_kernel
def _steps_to_gaps(search: Search, corner: int) -> int:
    total = 0
    for word in range(4):
        gaps = ZONE[corner, search.rules.goal, word] & ~search.board.occupied[word]
        while gaps:
            total += _steps_from(search, corner, 64 * word + lowest_bit(gaps))
            gaps &= gaps - 1
    return total


@kernel
def tie_break(search: Search, corner: int, move: int) -> int:
    """Greater for the move that the model prefers."""
    board, rules = search.board, search.rules
    own, foreign = count_in_zone(board, corner, rules.goal)
    approaching = gap_gain = 0
    for word in range(4):
        approaching |= (
            board.marbles[corner, word] & _APPROACHES[corner, word] & ~ZONE[corner, rules.goal, word]
        )
    if approaching and rules.goal_size - own <= MOST_OUTSIDE + foreign:
        gap_gain = _steps_to_gaps(search, corner)
        play(board, corner, move)
        gap_gain -= _steps_to_gaps(search, corner)
        play(board, corner, move)
    return (gap_gain << 16) + gain_rank(corner, move)
