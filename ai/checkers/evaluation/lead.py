"""The race for first place at a table of three or more: by how many moves it was won or lost."""

from ai.checkers.core.board import count_in_zone
from ai.checkers.core.geometry import CORNER_ROW, CORNERS
from ai.checkers.core.layouts import Board, Rules
from ai.checkers.evaluation.stored import MOVE
from ai.runtime.kernels import kernel

WIDEST_LEAD = 15 * MOVE
_PRIZE = MOVE  # winning at all counts for this much more


@kernel
def rows_short(board: Board, rules: Rules, corner: int) -> int:
    """The rows that a colour's marbles have yet to cross, all told, to enter its goal."""
    total: int = rules.goal_size - count_in_zone(board, corner, rules.goal)[0]
    for row in range(1, CORNER_ROW):
        total += rules.goal_size - count_in_zone(board, corner, row)[0]
    return total


@kernel
def _rough_moves(board: Board, rules: Rules, corner: int) -> int:
    outside: int = rules.goal_size - count_in_zone(board, corner, rules.goal)[0]
    return min(WIDEST_LEAD, (5 * rows_short(board, rules, corner) + 16 * outside) * MOVE // 20)


@kernel
def final_lead(board: Board, rules: Rules, corner: int, won: bool) -> int:
    """A colour's lead at the moment that it, or another, finishes first."""
    if not won:
        return -_PRIZE - _rough_moves(board, rules, corner)
    nearest = WIDEST_LEAD
    for rival in range(CORNERS):
        if rival != corner and (board.playing >> rival) & 1:
            nearest = min(nearest, _rough_moves(board, rules, rival))
    return _PRIZE + nearest
