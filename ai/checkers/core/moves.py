"""Move generation."""

import numpy as np

from ai.checkers.core.geometry import AROUND, CORNER_ROW, NEIGHBOUR, NOWHERE, ROW, ROWS, ZONE
from ai.checkers.core.layouts import Board, Moves, Rules, Search
from ai.runtime.bits import count_bits, holds, lowest_bit
from ai.runtime.kernels import kernel

ANY_RETREAT = ROWS


@kernel
def _pivots(board: Board, word: int) -> tuple[int, int, int]:
    """The holes of a class with a marble to their east, south-east and south-west."""
    column, row = word & 1, 4 * (word & 2)
    return (
        board.occupied[word ^ 1] >> column,
        board.occupied[word ^ 2] >> row,
        (board.occupied[word ^ 3] << 1) >> (column + row),
    )


@kernel
def _short_chains(reached: int, free: int, east: int, south: int, west: int) -> int:
    """Flood a class with ordinary hops, in all six directions at once."""
    while True:
        onward = ((reached & east) << 1) | ((reached & south) << 8) | ((reached & west) << 7)
        back = ((reached >> 1) & east) | ((reached >> 8) & south) | ((reached >> 7) & west)
        new = (onward | back) & free & ~reached
        if not new:
            return reached
        reached |= new


@kernel
def _long_landing(board: Board, lifted: int, cell: int, direction: int) -> int:
    """Where a long hop from this cell comes down, or NOWHERE."""
    length = 0
    while length == 0 or cell == lifted or not holds(board.occupied[cell >> 6], cell):
        cell = NEIGHBOUR[cell, direction]
        length += 1
        if cell == NOWHERE:
            return NOWHERE
    for _ in range(length):
        cell = NEIGHBOUR[cell, direction]
        if cell != lifted and holds(board.occupied[cell >> 6], cell):
            return NOWHERE
    return cell


@kernel
def _long_chains(board: Board, origin: int, free: int) -> int:
    reached = frontier = 1 << (origin & 63)
    while frontier:
        cell = (origin & 192) | lowest_bit(frontier)
        frontier &= frontier - 1
        for direction in range(6):
            landing = _long_landing(board, origin, cell, direction)
            new = (1 << (landing & 63)) & free & ~reached
            reached |= new
            frontier |= new
    return reached


@kernel
def generate(board: Board, rules: Rules, corner: int, retreat: int, out: Moves) -> int:
    """List the moves that go back by `retreat` rows at most, and return how many there are."""
    count = 0
    for word in range(4):
        marbles = board.marbles[corner, word]
        free = rules.landings[corner, word] & ~board.occupied[word]
        east, south, west = _pivots(board, word)
        while marbles:
            bit = lowest_bit(marbles)
            marbles &= marbles - 1
            origin = 64 * word + bit
            zone = max(0, ROW[corner, origin] - retreat)
            if rules.goal_lock and zone < CORNER_ROW and holds(ZONE[corner, rules.goal, word], origin):
                zone = rules.goal
            for other in (word ^ 1, word ^ 2, word ^ 3):
                steps = AROUND[origin, other] & ~board.occupied[other] & rules.rests[corner, other]
                steps &= ZONE[corner, zone, other]
                for _ in range(2):
                    # Always write, and count only if there was a step: a branch would be mispredicted.
                    out.moves[np.uint64(count)] = (origin << 8) | (64 * other + lowest_bit(steps))
                    count += steps != 0
                    steps &= steps - 1
            if rules.long_hops:
                targets = _long_chains(board, origin, free)
            else:
                targets = _short_chains(1 << bit, free, east, south, west)
            targets &= free & rules.rests[corner, word] & ZONE[corner, zone, word]
            while targets:
                out.moves[np.uint64(count)] = (origin << 8) | (64 * word + lowest_bit(targets))
                targets &= targets - 1
                count += 1
    return count


@kernel
def count_moves(board: Board, rules: Rules, corner: int, out: Moves) -> int:
    """How many legal moves there are. Under the usual rules it counts bits, and lists nothing."""
    if rules.long_hops or rules.goal_lock:
        return generate(board, rules, corner, ANY_RETREAT, out)
    count = 0
    for word in range(4):
        marbles, rests = board.marbles[corner, word], rules.rests[corner]
        free = rules.landings[corner, word] & ~board.occupied[word]
        east, south, west = _pivots(board, word)
        while marbles:
            bit = lowest_bit(marbles)
            marbles &= marbles - 1
            count += count_bits(_short_chains(1 << bit, free, east, south, west) & free & rests[word])
            for other in (word ^ 1, word ^ 2, word ^ 3):
                count += count_bits(AROUND[64 * word + bit, other] & ~board.occupied[other] & rests[other])
    return count


@kernel
def can_move(search: Search, corner: int) -> bool:
    """Nearly always the first marble has a step, and no list is needed."""
    board, rules = search.board, search.rules
    for word in range(0 if rules.goal_lock else 4):
        marbles = board.marbles[corner, word]
        while marbles:
            origin = 64 * word + lowest_bit(marbles)
            marbles &= marbles - 1
            for other in range(4):
                if AROUND[origin, other] & ~board.occupied[other] & rules.rests[corner, other]:
                    return True
    return generate(board, rules, corner, ANY_RETREAT, search.plies[0]) > 0
