"""Which moves a node searches, and in what order.

A ranked move is one word, so that the greatest goes first: its merit, and below that its corner, origin and
target, inverted. Those are holes rather than cells, which breaks ties in the model's natural order.
"""

import numpy as np

from ai.checkers.core.board import play
from ai.checkers.core.geometry import AROUND, CELL, CELLS, CORNERS, HOLE, ROW, VIEW, ZONE
from ai.checkers.core.layouts import STEP_BITS, Search, corner_of, move_between, origin_of, step_by, target_of
from ai.checkers.core.moves import ANY_RETREAT, can_move, generate, generate_hops, hop, pivots, short_chains
from ai.checkers.evaluation.network import sum_features, value_after
from ai.checkers.minimax.layouts import (
    BEST_REPLY,
    BY_GAIN,
    BY_NETWORK,
    BY_SCORE,
    GAIN_HEIGHTS,
    OPPONENT_PRUNING,
    STEP_MASK,
    Minimax,
    Slope,
)
from ai.runtime.kernels import Ints, inlined_kernel, inner_kernel, kernel, lowest_bit

_NO_MOVE = -(1 << 62)
_Best = tuple[int, int, int, int]  # ranked moves, the best first
_FORWARD = ZONE[np.arange(CORNERS)[:, None], ROW]  # by corner and cell, where a move from there may end
_HOLE, _CELL = HOLE.astype(np.uint8), np.resize(CELL, CELLS).astype(np.uint8)
_VIEW = VIEW.astype(np.uint8)


@inlined_kernel
def gain_rank(corner: int, move: int) -> int:
    """Orders moves as the game's `gain` does, and is 0 for a move that gains nothing."""
    return int(GAIN_HEIGHTS[corner, origin_of(move)] - GAIN_HEIGHTS[corner, target_of(move)])


@inlined_kernel
def _ranked(corner: int, move: int, merit: int) -> int:
    step = step_by(corner, move_between(_HOLE[origin_of(move)], _HOLE[target_of(move)]))
    return merit << STEP_BITS | STEP_MASK ^ step


@kernel
def unpack_ranked(ranked: int) -> tuple[int, int, int]:
    """The corner, the move and the merit."""
    step = ~ranked & STEP_MASK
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
    if (second if with_spare else best) >= minimax.slopes[BY_SCORE].best_step * minimax.merit_unit:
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
def _with_moves(
    best: _Best, search: Search, slope: Slope, corner: int, origin: int, word: int, targets: int
) -> _Best:
    """Add a marble's moves to those of these cells of a class that are forwards and open to it."""
    (first, second, third, fourth), colour, cell = best, np.uint64(corner), np.uint64(origin)
    targets &= search.rules.rests[colour, np.uint64(word)] & _FORWARD[colour, cell, np.uint64(word)]
    while targets:
        ranked = slope.starts[colour, cell] - slope.ends[colour, np.uint64(64 * word + lowest_bit(targets))]
        targets &= targets - 1
        first, ranked = max(first, ranked), min(first, ranked)
        second, ranked = max(second, ranked), min(second, ranked)
        third, fourth = max(third, ranked), max(fourth, min(third, ranked))
    return first, second, third, fourth


@inlined_kernel
def _with_hops(best: _Best, search: Search, slope: Slope, corner: int, word: int) -> _Best:
    board, rules, colour = search.board, search.rules, np.uint64(corner)
    free = rules.landings[colour, word] & ~board.occupied[word]
    east, south, west = pivots(board, word)
    hoppers = hop(free, east, south, west)
    marbles = board.marbles[colour, word] & hoppers
    while marbles:
        origin = 64 * word + lowest_bit(marbles)
        targets = short_chains(marbles & -marbles, free, hoppers, east, south, west) & free
        best = _with_moves(best, search, slope, corner, origin, word, targets)
        marbles &= marbles - 1
    return best


@inlined_kernel
def _steepest(search: Search, slope: Slope, corner: int, last: int) -> _Best:
    """The best forward moves, down to place `last`, without listing the rest. Most nodes need no step."""
    board, colour, best = search.board, np.uint64(corner), (_NO_MOVE, _NO_MOVE, _NO_MOVE, _NO_MOVE)
    best = _with_hops(best, search, slope, corner, 0)  # a loop would not have its shifts as constants
    best = _with_hops(best, search, slope, corner, 1)
    best = _with_hops(best, search, slope, corner, 2)
    best = _with_hops(best, search, slope, corner, 3)
    for word in range(4 if best[last] >> STEP_BITS <= slope.best_step else 0):
        marbles = board.marbles[colour, word]
        while marbles:
            origin = 64 * word + lowest_bit(marbles)
            marbles &= marbles - 1
            if slope.best_steps[colour, np.uint64(origin)] > best[last]:
                for other in (word ^ 1, word ^ 2, word ^ 3):
                    steps = AROUND[np.uint64(origin), np.uint64(other)] & ~board.occupied[np.uint64(other)]
                    best = _with_moves(best, search, slope, corner, origin, other, steps)
    return best


@inner_kernel
def _add_steepest(search: Search, slope: Slope, corner: int, most: int, ranked: Ints) -> bool:
    """False if there are not so many. Each branch compiles without the places that it has no use for."""
    if most == 1:
        ranked[0] = _steepest(search, slope, corner, 0)[0]
    elif most == 2:
        ranked[0], ranked[1], _, _ = _steepest(search, slope, corner, 1)
    else:
        ranked[0], ranked[1], ranked[2], ranked[3] = _steepest(search, slope, corner, 3)
    return bool(ranked[most - 1] != _NO_MOVE)


@inlined_kernel
def _add_best(search: Search, minimax: Minimax, ply: int, corner: int, start: int, most: int) -> int:
    is_own = corner == minimax.searcher
    forward_only = minimax.own_forward_only if is_own else minimax.others_forward_only
    ranking = minimax.own_ranking if is_own else minimax.others_ranking
    has_ladders = minimax.own_ladder != 0 or minimax.spare_ladder != 0
    if (
        most <= 4
        and forward_only
        and (ranking == BY_GAIN or (ranking == BY_SCORE and not has_ladders))
        and not (search.rules.long_hops or search.rules.goal_lock)
        and _add_steepest(search, minimax.slopes[ranking], corner, most, minimax.ranked[ply][start:])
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
