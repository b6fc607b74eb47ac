"""Three styles of play, quick enough to stand in for the other seats inside a search."""

import numpy as np

from ai.checkers.core.board import play
from ai.checkers.core.geometry import HOLE
from ai.checkers.core.layouts import Board, Moves, Rules, Search
from ai.checkers.core.moves import generate
from ai.checkers.evaluation.network import valued_moves
from ai.checkers.evaluation.stored import MOVE
from ai.runtime.kernels import kernel
from model.checkers.board import LINE_TO_GO

LEARNED, GREEDY, PLANNING = STYLES = range(3)
LEARNED_SPREAD = 0.35 * MOVE  # a move this far short of the favourite is a third as likely
HOLE_GAIN = 1000  # the gain of coming one hole nearer

_TO_GO = np.rint(np.array(LINE_TO_GO) * HOLE_GAIN).astype(np.int64)[:, HOLE].copy()
_SACRIFICE = 3 * HOLE_GAIN  # the most that a planner gives up now to gain later


@kernel
def gain(corner: int, move: int) -> int:
    """How much nearer a move comes to the tip of the goal, in a straight line."""
    nearer: int = _TO_GO[corner, move >> 8] - _TO_GO[corner, move & 255]
    return nearer


@kernel
def _two_best_gains(out: Moves, count: int, corner: int) -> tuple[int, int]:
    """The best gain, and the best by another marble to another hole."""
    best = second = leader = 0
    for index in range(count):
        out.values[index] = gain(corner, out.moves[index])
        if out.values[index] > best:
            best, leader = out.values[index], out.moves[index]
    for index in range(count):
        differs = out.moves[index] ^ leader
        second = max(second, out.values[index] if (differs > 255) & ((differs & 255) > 0) else 0)
    return best, second


@kernel
def moves_by_distance(
    board: Board, rules: Rules, corner: int, planning: bool, out: Moves, after: Moves
) -> int:
    """Generate the moves that do not retreat, valued by their gain and, if planning, by what can follow."""
    count = generate(board, rules, corner, 0, out)
    best, _second = _two_best_gains(out, count, corner)
    for index in range(count if planning else 0):
        now = out.values[index]
        if now >= max(best - _SACRIFICE, HOLE_GAIN // 4):
            play(board, corner, out.moves[index])
            soon, later = _two_best_gains(after, generate(board, rules, corner, 0, after), corner)
            play(board, corner, out.moves[index])
            out.values[index] = 3 * now + 2 * soon + later
    return count


@kernel
def styled_moves(search: Search, board: Board, corner: int, style: int) -> int:
    """Fill the first ply with the moves that do not retreat, valued as this style would."""
    out = search.plies[0]
    if style == LEARNED:
        return valued_moves(board, search.rules, search.network, corner, 0, out)
    return moves_by_distance(board, search.rules, corner, style == PLANNING, out, search.plies[1])
