"""Counting move sequences: the move generator's test, and its benchmark."""

from ai.checkers.core.board import next_corner, play
from ai.checkers.core.layouts import MOST_PLIES, SEARCH, Search, record
from ai.checkers.core.moves import ANY_RETREAT, count_moves, generate
from ai.checkers.core.packing import pack_board, pack_rules
from ai.runtime.kernels import kernel
from model.checkers.state import QUIET_ROUNDS, State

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
