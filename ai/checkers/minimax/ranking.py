"""Which moves a node searches, and in what order.

A ranked move is one word, so that the greatest goes first: its merit, and below that its corner, origin and
target, inverted. Those are holes rather than cells, which breaks ties in the model's natural order.
"""

import numpy as np

from ai.checkers.core.board import play
from ai.checkers.core.geometry import CELL, CELLS, CORNERS, HOLE, VIEW
from ai.checkers.core.layouts import STEP_BITS, Search, corner_of, move_between, origin_of, step_by, target_of
from ai.checkers.core.moves import ANY_RETREAT, can_move, generate, generate_hops
from ai.checkers.evaluation.network import sum_features, value_after
from ai.checkers.minimax.layouts import BEST_REPLY, BY_GAIN, BY_NETWORK, BY_SCORE, OPPONENT_PRUNING, Minimax
from ai.runtime.kernels import inlined_kernel, inner_kernel, kernel
from model.checkers.board import HOLES, LINE_TO_GO, NEIGHBOURS

_STEP_MASK = (1 << STEP_BITS) - 1
_GAINS = np.subtract.outer(LINE_TO_GO[0], LINE_TO_GO[0]).round(9)
# By origin and target as the mover sees them, the place of the game's gain among all gains.
_GAIN_RANKS = np.unique(_GAINS, return_inverse=True)[1].reshape(_GAINS.shape).astype(np.int16)
_GAIN_RANKS -= _GAIN_RANKS[0, 0]
_BEST_STEP = max(int(_GAIN_RANKS[hole, other]) for hole in HOLES for other in NEIGHBOURS[hole])
_VIEW, _HOLE, _CELL = VIEW.astype(np.uint8), HOLE.astype(np.uint8), np.resize(CELL, CELLS).astype(np.uint8)


@inlined_kernel
def gain_rank(corner: int, move: int) -> int:
    """Orders moves as the game's `gain` does, and is 0 for a move that gains nothing."""
    view = _VIEW[np.uint8(corner)]
    return int(_GAIN_RANKS[view[origin_of(move)], view[target_of(move)]])


@inlined_kernel
def _ranked(corner: int, move: int, merit: int) -> int:
    step = step_by(corner, move_between(_HOLE[origin_of(move)], _HOLE[target_of(move)]))
    return merit << STEP_BITS | _STEP_MASK ^ step


@kernel
def unpack_ranked(ranked: int) -> tuple[int, int, int]:
    """The corner, the move and the merit."""
    step = ~ranked & _STEP_MASK
    return corner_of(step), move_between(_CELL[origin_of(step)], _CELL[target_of(step)]), ranked >> STEP_BITS


@inlined_kernel
def _two_best_savings(search: Search, minimax: Minimax, corner: int, count: int) -> tuple[float, float]:
    """By two different marbles, of the moves in the third ply's list, where each marble's stand together."""
    costs, moves = minimax.costs[corner], search.plies[2].moves
    best = second = 0.0
    leader = -1
    for index in range(np.uint64(count)):
        origin = origin_of(moves[index])
        saved = costs[origin] - costs[target_of(moves[index])]
        second = second if origin == leader else max(second, min(best, saved))
        leader = origin if saved > best else leader
        best = max(best, saved)
    return best, second


@inner_kernel
def ladders(search: Search, minimax: Minimax, corner: int, with_spare: bool) -> tuple[float, float]:
    """As the model's `Score.ladders`; the second only if it is asked for."""
    board, out = search.board, search.plies[2]
    count = generate_hops(board, search.rules, corner, ANY_RETREAT, out)
    best, second = _two_best_savings(search, minimax, corner, count)
    if (second if with_spare else best) >= minimax.best_step:
        return best, second
    return _two_best_savings(search, minimax, corner, generate(board, search.rules, corner, ANY_RETREAT, out))


@inlined_kernel
def own_ladders(search: Search, minimax: Minimax, corner: int) -> float:
    if not (minimax.own_ladder or minimax.spare_ladder):
        return 0.0
    best, second = ladders(search, minimax, corner, minimax.spare_ladder != 0)
    return float(minimax.own_ladder * best + minimax.spare_ladder * second)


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
    view, costs = _VIEW[corner], minimax.costs[corner]
    has_ladders = minimax.own_ladder != 0 or minimax.spare_ladder != 0
    merits_a_cost = 1 / minimax.merit_unit
    for index in range(np.uint64(count)):
        move, merit = out.moves[index], 0
        if ranking == BY_GAIN:
            merit = gain_rank(corner, move)
        elif ranking == BY_SCORE:
            saved = costs[origin_of(move)] - costs[target_of(move)]
            if has_ladders:
                play(search.board, corner, move)
                saved += own_ladders(search, minimax, corner)
                play(search.board, corner, move)
            merit = int(saved * merits_a_cost)
        elif ranking == BY_NETWORK:
            merit = direct + value_after(search.network, out, view[origin_of(move)], view[target_of(move)])
        ranked[np.uint64(start) + index] = _ranked(corner, move, merit)
    return start + count


@inlined_kernel
def _add_best_hops(search: Search, minimax: Minimax, ply: int, corner: int, start: int, most: int) -> bool:
    """The one or two moves that gain most, unless a step might be among them. Most nodes need no more."""
    out, best, second = search.plies[0], 0, 0
    for index in range(np.uint64(generate_hops(search.board, search.rules, corner, 0, out))):
        ranked = _ranked(corner, out.moves[index], gain_rank(corner, out.moves[index]))
        best, second = max(best, ranked), max(second, min(best, ranked))
    minimax.ranked[ply, start], minimax.ranked[ply, start + 1] = best, second
    return (best if most == 1 else second) >> STEP_BITS > _BEST_STEP


@inlined_kernel
def _add_best(search: Search, minimax: Minimax, ply: int, corner: int, start: int, most: int) -> int:
    is_own = corner == minimax.searcher
    forward_only = minimax.own_forward_only if is_own else minimax.others_forward_only
    if (
        most <= 2
        and forward_only
        and not is_own
        and _add_best_hops(search, minimax, ply, corner, start, most)
    ):
        return start + most
    end = add_moves(search, minimax, ply, corner, start, 0 if forward_only else ANY_RETREAT)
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
