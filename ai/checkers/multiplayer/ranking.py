"""Which moves a node searches, and in what order.

A ranked move is one word, so that the greatest goes first: its merit, and below that its corner, origin and
target, inverted. Those are holes rather than cells, which breaks ties in the model's natural order.
"""

import numpy as np

from ai.checkers.core.geometry import CELL, CORNERS, HOLE, VIEW
from ai.checkers.core.layouts import Search
from ai.checkers.core.moves import ANY_RETREAT, can_move, generate
from ai.checkers.evaluation.network import sum_features, value_after
from ai.checkers.multiplayer.layouts import (
    BEST_REPLY,
    BY_COST,
    BY_GAIN,
    BY_NETWORK,
    OPPONENT_PRUNING,
    Minimax,
)
from ai.runtime.kernels import inlined_kernel, inner_kernel, kernel
from model.checkers.board import LINE_TO_GO

_MOVE_BITS = 20
_MOVE_MASK = (1 << _MOVE_BITS) - 1
_GAINS = np.subtract.outer(LINE_TO_GO[0], LINE_TO_GO[0]).round(9)
# By origin and target as the mover sees them, the place of the game's gain among all gains.
_GAIN_RANKS = np.unique(_GAINS, return_inverse=True)[1].reshape(_GAINS.shape).astype(np.int16)
_GAIN_RANKS -= _GAIN_RANKS[0, 0]


@inlined_kernel
def gain_rank(corner: int, move: int) -> int:
    """Orders moves as the game's `gain` does, and is 0 for a move that gains nothing."""
    view = VIEW[np.uint8(corner)]
    return int(_GAIN_RANKS[np.uint8(view[np.uint8(move >> 8)]), np.uint8(view[np.uint8(move)])])


@kernel
def unpack_ranked(ranked: int) -> tuple[int, int, int]:
    """The corner, the move and the merit."""
    step = ~ranked & _MOVE_MASK
    return step >> 16, (CELL[(step >> 8) & 255] << 8) | CELL[step & 255], ranked >> _MOVE_BITS


@inlined_kernel
def bring_best(minimax: Minimax, ply: int, index: int, end: int) -> int:
    """One step of a selection sort, since a cut may spare the rest."""
    ranked = minimax.ranked[ply]
    best: int = ranked[index]
    for other in range(np.uint64(index + 1), np.uint64(end)):
        best, ranked[other] = max(best, ranked[other]), min(best, ranked[other])
    ranked[index] = best
    return best


@kernel
def add_moves(search: Search, minimax: Minimax, ply: int, corner: int, start: int, retreat: int) -> int:
    """Add a colour's moves to the ply's list, from `start` on, and return the list's new end."""
    out, ranked = search.plies[0], minimax.ranked[ply]
    count = generate(search.board, search.rules, corner, retreat, out)
    if count == 0:
        count = generate(search.board, search.rules, corner, ANY_RETREAT, out)
    ranking = minimax.own_ranking if corner == minimax.searcher else minimax.others_ranking
    direct = sum_features(search.board, search.network, corner, out) if ranking == BY_NETWORK else 0
    view, costs = VIEW[corner], minimax.costs[corner]
    for index in range(np.uint64(count)):
        origin, target = np.uint8(out.moves[index] >> 8), np.uint8(out.moves[index])
        merit = 0
        if ranking == BY_GAIN:
            merit = gain_rank(corner, out.moves[index])
        elif ranking == BY_COST:
            merit = int((costs[origin] - costs[target]) / minimax.cost_unit)
        elif ranking == BY_NETWORK:
            merit = direct + value_after(search.network, out, view[origin], view[target])
        step = (corner << 16) | (HOLE[origin] << 8) | HOLE[target]
        ranked[np.uint64(start) + index] = (merit << _MOVE_BITS) | (_MOVE_MASK ^ step)
    return start + count


@inlined_kernel
def _add_best(search: Search, minimax: Minimax, ply: int, corner: int, start: int, most: int) -> int:
    end = add_moves(search, minimax, ply, corner, start, 0 if minimax.selective else ANY_RETREAT)
    if end - start <= most:
        return end
    for index in range(start, start + most):
        bring_best(minimax, ply, index, end)
    return start + most


@inlined_kernel
def chooser(search: Search, minimax: Minimax, ply: int, last_mover: int) -> int:
    """Whose node it is. In Best-Reply Search the turn comes back after one reply."""
    frame, searcher = minimax.frames[ply], minimax.searcher
    comes_back = minimax.replying == BEST_REPLY and not (minimax.allies >> last_mover) & 1
    return int(
        searcher
        if comes_back and (frame.playing >> searcher) & 1 and can_move(search, searcher)
        else frame.turn
    )


@inner_kernel
def list_moves(search: Search, minimax: Minimax, ply: int, corner: int) -> int:
    """Fill the ply's list for the colour whose node it is, and return its length."""
    frame = minimax.frames[ply]
    if corner == minimax.searcher:
        return _add_best(search, minimax, ply, corner, 0, minimax.widths[frame.own_moves])
    most = minimax.replies[frame.own_moves - 1]
    if (minimax.allies >> corner) & 1:
        return _add_best(search, minimax, ply, corner, 0, most if minimax.selective else minimax.widths[0])
    if minimax.replying == BEST_REPLY:
        end = 0
        for rival in range(CORNERS):
            if ((frame.playing & ~minimax.allies) >> rival) & 1:
                end = _add_best(search, minimax, ply, rival, end, most)
        return end
    is_forced = minimax.replying == OPPONENT_PRUNING and frame.deviations >= minimax.free_opponents
    return _add_best(search, minimax, ply, corner, 0, 1 if is_forced else most)
