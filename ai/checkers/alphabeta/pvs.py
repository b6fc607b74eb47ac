"""Principal variation search (PVS) for two colours that face each other.

A value is the mover's lead, in 256ths of a move. The network values every move of a position at once,
and those values are the leaves, the move ordering, and the guide to what is pruned or reduced.
"""

from ai.checkers.alphabeta.transposition import EXACT, LOWER, UPPER, WON, probe, store
from ai.checkers.core.board import has_finished, next_corner, play
from ai.checkers.core.geometry import ZOBRIST
from ai.checkers.core.layouts import Search, spend
from ai.checkers.core.moves import ANY_RETREAT
from ai.checkers.evaluation.network import FINISHED, bring_forward, valued_moves
from ai.checkers.evaluation.stored import MOVE
from ai.runtime.kernels import Flag, Ints, kernel

INFINITY = WON + 1
_MARGIN, _MARGIN_A_PLY = (
    3 * MOVE // 16,
    5 * MOVE // 64,
)  # how far a search is expected to move a static estimate
_PLIES_A_MOVE = 4  # the reduction of a move that looks one move worse than the best
_LATENESS = 3 * MOVE // 8  # and each place down the order adds this, in 256ths of a ply


@kernel
def position_key(search: Search, corner: int) -> int:
    key: int = search.board.key ^ ZOBRIST[corner, 63]
    return key


@kernel
def negamax(
    search: Search, table: Ints, flag: Flag, corner: int, depth: int, ply: int, alpha: int, beta: int
) -> int:
    """The value for the mover, searched `depth` >= 1 plies on. Meaningless once the search has halted."""
    board, out = search.board, search.plies[ply]
    if has_finished(board, search.rules, corner):  # the rival's move filled the last gap
        return WON - ply
    null_window = beta - alpha == 1
    lossy = not search.exact

    # 1. What the table knows.
    key = position_key(search, corner)
    favourite, known, known_depth, bound = probe(table, key, ply)
    deep_enough = known_depth == depth or (lossy and known_depth > depth)
    if null_window and deep_enough and bound & (LOWER if known >= beta else UPPER):
        return known

    # 2. Value every move. One that finishes wins, and at the last ply the best is the answer.
    retreat = (1 if ply < 2 else 0) if lossy else ANY_RETREAT
    count = valued_moves(board, search.rules, search.network, corner, retreat, out)
    if not spend(search, flag, max(1, count)):
        return 0
    rival = next_corner(board, corner)
    if count == 0:
        return -negamax(search, table, flag, rival, depth - 1, ply + 1, -beta, -alpha) if depth > 1 else 0
    bring_forward(out, 0, count, 0)
    static: int = out.values[0]
    if static == FINISHED or depth == 1:
        value = WON - ply - 1 if static == FINISHED else static
        store(table, key, ply, out.moves[0], value, depth, EXACT)
        return value

    # 3. Reverse futility pruning: trust a move that looks far better than is needed.
    margin = _MARGIN + _MARGIN_A_PLY * depth
    if lossy and null_window and static - margin >= beta:
        return static - margin

    # 4. Search the moves, best first, with futility pruning and late move reductions: the worse one
    # looks, the shallower its first search. All but the first start with a null window.
    best, best_move, bound = -INFINITY, 0, UPPER
    for index in range(count):
        bring_forward(out, index, count, favourite)
        move, estimate = out.moves[index], out.values[index]
        if lossy and index > 0 and estimate + margin <= alpha:
            best = max(best, estimate + margin)
            break
        reduction = ((static - estimate) * _PLIES_A_MOVE + index * _LATENESS) // MOVE if lossy else 0
        play(board, corner, move)
        value = alpha + 1
        if index > 0 and reduction > 0:
            left = depth - 1 - reduction
            value = (
                -negamax(search, table, flag, rival, left, ply + 1, -alpha - 1, -alpha)
                if left > 0
                else estimate
            )
        if index > 0 and value > alpha:
            value = -negamax(search, table, flag, rival, depth - 1, ply + 1, -alpha - 1, -alpha)
        if index == 0 or alpha < value < beta:
            value = -negamax(search, table, flag, rival, depth - 1, ply + 1, -beta, -alpha)
        play(board, corner, move)
        if search.halted:
            return 0
        best = max(best, value)
        if value > alpha:
            alpha, best_move, bound = value, move, EXACT
        if value >= beta:
            bound = LOWER
            break
    store(table, key, ply, best_move or favourite, best, depth, bound)
    return best
