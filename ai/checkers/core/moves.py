"""Move generation, and counting move sequences as its test."""

import numpy as np

from ai.checkers.core.board import next_corner, play
from ai.checkers.core.geometry import AROUND, CORNER_ROW, NEIGHBOUR, NOWHERE, ROW, ROWS, ZONE
from ai.checkers.core.layouts import MOST_PLIES, SEARCH, Board, Moves, Rules, Search, move_between, record
from ai.checkers.core.packing import pack_board, pack_rules
from ai.runtime.kernels import count_bits, holds, inlined_kernel, kernel, lowest_bit
from model.checkers.state import QUIET_ROUNDS, State

ANY_RETREAT = ROWS


@kernel
def pivots(board: Board, word: int) -> tuple[int, int, int]:
    """The holes of a class with a marble to their east, south-east and south-west."""
    column, row = word & 1, 4 * (word & 2)
    return (
        board.occupied[word ^ 1] >> column,
        board.occupied[word ^ 2] >> row,
        (board.occupied[word ^ 3] << 1) >> (column + row),
    )


@kernel
def hop(holes: int, east: int, south: int, west: int) -> int:
    """Where one ordinary hop leads from any of these holes, in all six directions at once."""
    onward = ((holes & east) << 1) | ((holes & south) << 8) | ((holes & west) << 7)
    return onward | ((holes >> 1) & east) | ((holes >> 8) & south) | ((holes >> 7) & west)


@kernel
def short_chains(reached: int, free: int, hoppers: int, east: int, south: int, west: int) -> int:
    """`hoppers` are the holes with a hop to a free one. A chain that reaches no new one of them is over."""
    while True:
        new = hop(reached, east, south, west) & free & ~reached
        reached |= new
        if not new & hoppers:
            return reached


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


@inlined_kernel
def _list(board: Board, rules: Rules, corner: int, retreat: int, out: Moves, with_steps: bool) -> int:
    count = 0
    for word in range(4):
        marbles = board.marbles[corner, word]
        free = rules.landings[corner, word] & ~board.occupied[word]
        east, south, west = pivots(board, word)
        hoppers = hop(free, east, south, west)
        if not (with_steps or rules.long_hops):
            marbles &= hoppers
        while marbles:
            bit = lowest_bit(marbles)
            marbles &= marbles - 1
            origin = 64 * word + bit
            zone = max(0, ROW[corner, origin] - retreat)
            if rules.goal_lock and zone < CORNER_ROW and holds(ZONE[corner, rules.goal, word], origin):
                zone = rules.goal
            for nearby in range(1, 4 if with_steps else 0):
                other = word ^ nearby
                steps = AROUND[origin, other] & ~board.occupied[other] & rules.rests[corner, other]
                steps &= ZONE[corner, zone, other]
                for _ in range(2):
                    # Always write, and count only if there was a step: a branch would be mispredicted.
                    out.moves[np.uint64(count)] = move_between(origin, 64 * other + lowest_bit(steps))
                    count += steps != 0
                    steps &= steps - 1
            if rules.long_hops:
                targets = _long_chains(board, origin, free)
            else:
                targets = short_chains(1 << bit, free, hoppers, east, south, west)
            targets &= free & rules.rests[corner, word] & ZONE[corner, zone, word]
            while targets:
                out.moves[np.uint64(count)] = move_between(origin, 64 * word + lowest_bit(targets))
                targets &= targets - 1
                count += 1
    return count


@kernel
def generate(board: Board, rules: Rules, corner: int, retreat: int, out: Moves) -> int:
    """List the moves that go back by `retreat` rows at most, and return how many there are."""
    return _list(board, rules, corner, retreat, out, True)


@kernel
def generate_hops(board: Board, rules: Rules, corner: int, retreat: int, out: Moves) -> int:
    """Without the steps, which is far quicker, and enough wherever a hop gains more than any step can."""
    return _list(board, rules, corner, retreat, out, False)


@kernel
def count_moves(board: Board, rules: Rules, corner: int, out: Moves) -> int:
    """How many legal moves there are. Under the usual rules it counts bits, and lists nothing."""
    if rules.long_hops or rules.goal_lock:
        return generate(board, rules, corner, ANY_RETREAT, out)
    count = 0
    for word in range(4):
        marbles, rests = board.marbles[corner, word], rules.rests[corner]
        free = rules.landings[corner, word] & ~board.occupied[word]
        east, south, west = pivots(board, word)
        hoppers = hop(free, east, south, west)
        while marbles:
            bit = lowest_bit(marbles)
            marbles &= marbles - 1
            count += count_bits(short_chains(1 << bit, free, hoppers, east, south, west) & free & rests[word])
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


_UNSURE = -1


@kernel
def _count(search: Search, corner: int, depth: int) -> int:
    board, out = search.board, search.plies[depth]
    if depth == 1:
        return count_moves(board, search.rules, corner, out) or _UNSURE
    count = generate(board, search.rules, corner, ANY_RETREAT, out)
    if count == 0:
        return _UNSURE
    total, follower = 0, next_corner(board, corner)
    for move in out.moves[:count]:
        play(board, corner, move)
        below = _count(search, follower, depth - 1)
        play(board, corner, move)
        if below == _UNSURE:
            return _UNSURE
        total += below
    return total


def perft(state: State, depth: int) -> int | None:
    """None where a pass, a finish or the no-progress rule may come into it: the model judges those."""
    if state.over or not 0 < depth < MOST_PLIES or _may_end_within(state, depth - 1):
        return None
    search = record(SEARCH)
    search["board"], search["rules"] = pack_board(state), pack_rules(state.table)
    count = _count(search, state.table.corners[state.turn], depth)
    return None if count == _UNSURE else count


def _may_end_within(state: State, plies: int) -> bool:
    table, seats = state.table, len(state.marbles)
    playing = [colour for colour in range(seats) if colour not in state.finished]
    rounds = -(-plies // len(playing))
    arrived = max((state.marbles[colour] & table.goals[colour]).bit_count() for colour in playing)
    return (
        2 * (arrived + rounds) >= table.rules.marbles or state.quiet + rounds * seats >= QUIET_ROUNDS * seats
    )
