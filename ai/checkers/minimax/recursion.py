"""The two recursions: alpha-beta, for every search with two sides, and max^n.

Each makes a move, values the position after it, and takes the move back. They visit the very nodes that
the readable searches do, and their results mean nothing once the search has halted.
"""

from math import inf

from ai.checkers.core.board import play
from ai.checkers.core.geometry import CORNERS
from ai.checkers.core.layouts import Search, corner_of, move_in, spend, step_by
from ai.checkers.minimax.layouts import (
    BY_NETWORK,
    DEVIATES,
    OPPONENT_PRUNING,
    OUT_OF_TURN,
    Minimax,
)
from ai.checkers.minimax.ranking import bring_best, chooser, list_moves, unpack_ranked
from ai.checkers.minimax.turns import UNKNOWN, line_value, make_move, score, settle_own_move
from ai.runtime.kernels import Flag, inlined_kernel, kernel


@inlined_kernel
def _enter(
    search: Search, minimax: Minimax, ply: int, ranked: int, deviations: int, left: int
) -> tuple[bool, int]:
    """Make the move. Returns whether it leads to a leaf, and the network's value there if that is known."""
    corner, move, merit = unpack_ranked(ranked)
    make_move(search, minimax, ply, corner, move)
    frame, above = minimax.frames[ply], minimax.frames[ply - 1]
    frame.deviations = deviations
    marks = OUT_OF_TURN * (corner != above.turn) + DEVIATES * (deviations > above.deviations)
    minimax.lines[ply, 0], minimax.lines[ply, 1] = marks | step_by(corner, move), 0
    is_own = corner == minimax.searcher
    network_value = merit if is_own and minimax.own_ranking == BY_NETWORK else UNKNOWN
    is_leaf = bool(frame.over or left == 0)
    minimax.met_horizon |= is_leaf and not frame.over
    if is_own and not is_leaf:
        settle_own_move(search, minimax, frame, network_value)
    return is_leaf, network_value


@inlined_kernel
def keep_line(minimax: Minimax, ply: int) -> None:
    index = 0
    while minimax.lines[ply + 1, index]:
        minimax.lines[ply, index + 1] = minimax.lines[ply + 1, index]
        index += 1
    minimax.lines[ply, index + 1] = 0


@inlined_kernel
def _open_log(search: Search, minimax: Minimax, ply: int, alpha: float, beta: float) -> int:
    """The node's place in the log of the first plies, or -1."""
    if ply > minimax.logged_plies or minimax.logged == minimax.log_end:
        return -1
    entry = minimax.log[minimax.logged]
    entry.ply, entry.step, entry.nodes = ply, minimax.lines[ply, 0], search.nodes - 1
    entry.alpha, entry.beta = alpha, beta
    minimax.logged += 1
    return int(minimax.logged - 1)


@inlined_kernel
def _leave(search: Search, minimax: Minimax, ply: int, logged: int, value: float, cut: int) -> float:
    step = minimax.lines[ply, 0]
    play(search.board, corner_of(step), move_in(step))
    if logged >= 0:
        entry = minimax.log[logged]
        entry.value, entry.cut, entry.nodes = value, cut, search.nodes - entry.nodes
        for corner in range(CORNERS):
            entry.scores[corner] = minimax.scores[ply, corner]
    return value


@kernel
def alphabeta(
    search: Search,
    minimax: Minimax,
    flag: Flag,
    ply: int,
    ranked: int,
    deviations: int,
    left: int,
    alpha: float,
    beta: float,
) -> float:
    """Paranoid search, BRS and OPPS differ only in `list_moves`. Without pruning this is minimax."""
    if not spend(search, flag, 1):
        return 0.0
    is_leaf, network_value = _enter(search, minimax, ply, ranked, deviations, left)
    logged = _open_log(search, minimax, ply, alpha, beta)
    if is_leaf:
        return _leave(
            search, minimax, ply, logged, line_value(search, minimax, minimax.frames[ply], network_value), 0
        )

    corner = chooser(search, minimax, ply, unpack_ranked(ranked)[0])
    maximising = (minimax.allies >> corner) & 1
    counts_deviations = minimax.replying == OPPONENT_PRUNING and not maximising
    best, cut, count = -inf if maximising else inf, 0, list_moves(search, minimax, ply, corner)
    for index in range(count):
        child = bring_best(minimax, ply, index, count)
        strayed = deviations + (index > 0) if counts_deviations else 0
        value = alphabeta(search, minimax, flag, ply + 1, child, strayed, left - 1, alpha, beta)
        if search.halted:
            break
        if value > best if maximising else value < best:
            best = value
            keep_line(minimax, ply)
        if minimax.pruning:
            alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
            if alpha > beta or (alpha == beta and not minimax.strict):
                cut = count - 1 - index
                break
    return _leave(search, minimax, ply, logged, best, cut)


@kernel
def maxn(search: Search, minimax: Minimax, flag: Flag, ply: int, ranked: int, left: int) -> float:
    """The searcher's value. Every seat's is left in the ply's scores."""
    if not spend(search, flag, 1):
        return 0.0
    is_leaf, network_value = _enter(search, minimax, ply, ranked, 0, left)
    logged = _open_log(search, minimax, ply, -inf, inf)
    frame, scores, seat = minimax.frames[ply], minimax.scores[ply], minimax.searcher
    if is_leaf:
        scores[seat] = line_value(search, minimax, frame, network_value)
        for _ in range(minimax.seat_count - 1):
            seat = minimax.next_seat[seat]
            scores[seat] = score(search, minimax, frame, seat, UNKNOWN)
    else:
        mover = int(frame.turn)
        scores[mover], count = -inf, list_moves(search, minimax, ply, mover)
        for index in range(count):
            maxn(search, minimax, flag, ply + 1, bring_best(minimax, ply, index, count), left - 1)
            if search.halted:
                break
            if minimax.scores[ply + 1, mover] > scores[mover]:
                for corner in range(CORNERS):
                    scores[corner] = minimax.scores[ply + 1, corner]
                keep_line(minimax, ply)
    return _leave(search, minimax, ply, logged, scores[minimax.searcher], 0)
