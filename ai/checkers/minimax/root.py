"""The root of every compiled minimax search: its moves, one pass over them, ties and slips."""

from math import inf

import numpy as np

from ai.checkers.core.board import count_in_zone, has_finished, play
from ai.checkers.core.geometry import CELL, NEIGHBOUR, ZONE, words
from ai.checkers.core.layouts import STEP_BITS, Search
from ai.checkers.core.moves import ANY_RETREAT, generate
from ai.checkers.minimax.layouts import LOG_ROOM, LOGGED_IN_FULL, Minimax
from ai.checkers.minimax.ranking import add_moves, bring_best, gain_rank, unpack_ranked
from ai.checkers.minimax.recursion import alphabeta, keep_line, maxn
from ai.checkers.minimax.turns import begin
from ai.runtime.kernels import Flag, holds, inner_kernel, kernel, lowest_bit, scatter, scramble
from model.checkers.board import holes_in
from model.checkers.ladders import APPROACHES, MOST_OUTSIDE

_APPROACHES = np.array([words(CELL[list(holes_in(holes))]) for holes in APPROACHES])


@inner_kernel
def _is_passable(search: Search, corner: int, cell: int) -> bool:
    foreign = search.board.occupied[cell >> 6] ^ search.board.marbles[corner, cell >> 6]
    return holds(_APPROACHES[corner, cell >> 6] & ~foreign, cell)


@inner_kernel
def _steps_from(search: Search, corner: int, gap: int) -> int:
    """Breadth first, to the nearest of the colour's marbles outside its goal."""
    queue, steps, seen = search.plies[1].moves, search.plies[1].values, search.board.scratch
    for word in range(4):
        seen[word] = (word == gap >> 6) << (gap & 63)
    queue[0], steps[0], index, end = gap, 0, 0, 1
    while index < end:
        cell = queue[index]
        if holds(search.board.marbles[corner, cell >> 6] & ~ZONE[corner, search.rules.goal, cell >> 6], cell):
            return int(steps[index])
        for direction in range(6):
            landing = NEIGHBOUR[cell, direction]
            landing = landing if _is_passable(search, corner, landing) else NEIGHBOUR[landing, direction]
            if _is_passable(search, corner, landing) and not holds(seen[landing >> 6], landing):
                seen[landing >> 6] |= 1 << (landing & 63)
                queue[end], steps[end] = landing, steps[index] + 1
                end += 1
        index += 1
    return int(steps[end - 1] + 2)


@inner_kernel
def _steps_to_gaps(search: Search, corner: int) -> int:
    total = 0
    for word in range(4):
        gaps = ZONE[corner, search.rules.goal, word] & ~search.board.occupied[word]
        while gaps:
            total += _steps_from(search, corner, 64 * word + lowest_bit(gaps))
            gaps &= gaps - 1
    return total


@kernel
def tie_break(search: Search, corner: int, move: int) -> int:
    """The model's `tie_break`, as one number."""
    board, rules = search.board, search.rules
    own, foreign = count_in_zone(board, corner, rules.goal)
    approaching = gap_gain = 0
    for word in range(4):
        approaching |= (
            board.marbles[corner, word] & _APPROACHES[corner, word] & ~ZONE[corner, rules.goal, word]
        )
    if approaching and rules.goal_size - own <= MOST_OUTSIDE + foreign:
        gap_gain = _steps_to_gaps(search, corner)
        play(board, corner, move)
        gap_gain -= _steps_to_gaps(search, corner)
        play(board, corner, move)
    return (gap_gain << 36) + gain_rank(corner, move)


@kernel
def list_root(search: Search, minimax: Minimax, seed: int) -> None:
    """The searcher's moves, the most promising first."""
    begin(search, minimax)
    retreat = 0 if minimax.own_forward_only and not minimax.every_move else ANY_RETREAT
    count, ranked = add_moves(search, minimax, 0, minimax.searcher, 0, retreat), minimax.ranked[0]
    minimax.root_count = count if minimax.every_move else min(count, minimax.widths[0])
    for index in range(minimax.root_count):
        bring_best(minimax, 0, index, count)
        for other in range(index + 1, count if minimax.ties_by_seed else 0):
            is_level = ranked[other] >> STEP_BITS == ranked[index] >> STEP_BITS
            if is_level and scatter(seed, ranked[other]) > scatter(seed, ranked[index]):
                ranked[index], ranked[other] = ranked[other], ranked[index]
        minimax.root_moves[index] = unpack_ranked(ranked[index])[1]


@inner_kernel
def _wins_tie(search: Search, minimax: Minimax, seed: int, move: int, leader: int) -> bool:
    if minimax.ties_by_seed:
        return scatter(seed, move) > scatter(seed, leader)
    corner = minimax.searcher
    return bool(minimax.met_horizon) and tie_break(search, corner, move) > tie_break(search, corner, leader)


@kernel
def search_root(search: Search, minimax: Minimax, flag: Flag, plies: int, seed: int) -> int:
    """One pass, as far as it gets. Returns the best move, or 0, and leaves its line in the first ply's."""
    best, highest = 0, -inf
    minimax.logged, minimax.searched, minimax.met_horizon = 0, 0, False
    for index in range(minimax.root_count):
        ranked, logged = minimax.ranked[0, index], minimax.logged
        move = unpack_ranked(ranked)[1]
        wins_tie = best != 0 and _wins_tie(search, minimax, seed, move, best)
        minimax.log_end = logged + (LOG_ROOM if index < LOGGED_IN_FULL else 1)
        if minimax.is_maxn:
            value = maxn(search, minimax, flag, 1, ranked, plies - 1)
        else:
            alpha = highest - minimax.hair * wins_tie if minimax.pruning and not minimax.every_move else -inf
            value = alphabeta(search, minimax, flag, 1, ranked, 0, plies - 1, alpha, inf)
        if search.halted:
            minimax.logged = logged
            break
        minimax.root_values[index], minimax.searched = value, index + 1
        if value > highest or (wins_tie and value == highest):
            best, highest = move, value
            keep_line(minimax, 0)
    return best


@kernel
def after_slip(search: Search, minimax: Minimax, seed: int, best: int) -> int:
    """The best move; or on a share of turns, unless that finishes, any move that gains."""
    board, corner, out, seed = search.board, minimax.searcher, search.plies[0], scramble(seed)
    if (seed & 0xFFFF) >= minimax.slips * 0x10000:
        return best
    play(board, corner, best)
    finishes = has_finished(board, search.rules, corner)
    play(board, corner, best)
    chosen, highest = best, -1
    for index in range(0 if finishes else generate(board, search.rules, corner, ANY_RETREAT, out)):
        if gain_rank(corner, out.moves[index]) > 0 and scatter(seed, out.moves[index]) > highest:
            chosen, highest = out.moves[index], scatter(seed, out.moves[index])
    return chosen
