"""Whole games of one search against `greedy`, in a kernel: a measurement needs thousands of them.

The tests hold every move to that of the player in an ordinary seat.
"""

from math import inf

from ai.checkers.core.board import copy_board
from ai.checkers.core.layouts import Search
from ai.checkers.core.moves import ANY_RETREAT, generate
from ai.checkers.multiplayer.layouts import Minimax
from ai.checkers.multiplayer.ranking import bring_best, gain_rank, list_moves, unpack_ranked
from ai.checkers.multiplayer.recursion import alphabeta, maxn
from ai.checkers.multiplayer.ties import tie_break
from ai.checkers.multiplayer.turns import UNKNOWN, make_move, score
from ai.runtime.bits import scatter, scramble
from ai.runtime.kernels import Flag, Ints, inner_kernel, kernel


@inner_kernel
def _searched_move(search: Search, minimax: Minimax, flag: Flag, plies: int) -> int:
    corner, best, highest = minimax.searcher, 0, -inf
    count = list_moves(search, minimax, 0, corner)
    for index in range(count):
        ranked = bring_best(minimax, 0, index, count)
        move = unpack_ranked(ranked)[1]
        wins_tie = best != 0 and tie_break(search, corner, move) > tie_break(search, corner, best)
        if minimax.pruning:
            value = alphabeta(
                search, minimax, flag, 1, ranked, 0, plies - 1, highest - minimax.hair * wins_tie, inf
            )
        else:
            value = maxn(search, minimax, flag, 1, ranked, plies - 1)
        if value > highest or (wins_tie and value == highest):
            best, highest = move, value
    return best


@inner_kernel
def _greedy_move(search: Search, corner: int, count: int, seed: int) -> int:
    """Of the moves in the first ply's list."""
    moves, most = search.plies[0].moves, 0
    for index in range(count):
        most = max(most, gain_rank(corner, moves[index]))
    best, highest = 0, -(1 << 62)
    for index in range(count):
        merit = gain_rank(corner, moves[index]) if most else tie_break(search, corner, moves[index])
        merit = (merit << 16) + scatter(seed, moves[index])
        if merit > highest:
            best, highest = moves[index], merit
    return best


@kernel
def play_against_greedy(
    search: Search, runaway: Search, minimax: Minimax, flag: Flag, plies: int, seed: int, moves: Ints
) -> int:
    """Play a random round and then on, until someone finishes or `moves` is full; return their number.

    `runaway` holds the network that takes over from the other once the lead is very wide.
    """
    frame, out = minimax.frames[0], search.plies[0]
    for played in range(len(moves)):
        corner, seed = int(frame.turn), scramble(seed)
        if corner == minimax.searcher and played >= minimax.seat_count:
            copy_board(runaway.board, search.board)
            is_runaway = (
                minimax.learned and abs(score(search, minimax, frame, corner, UNKNOWN)) > minimax.runaway
            )
            move = _searched_move(runaway if is_runaway else search, minimax, flag, plies)
        else:
            count = generate(search.board, search.rules, corner, ANY_RETREAT, out)
            move = (
                out.moves[seed % count]
                if played < minimax.seat_count
                else _greedy_move(search, corner, count, seed)
            )
        if search.halted or runaway.halted:
            return played
        moves[played] = (corner << 16) | move
        make_move(search, minimax, 1, corner, move)
        minimax.frames[0] = minimax.frames[1]
        if frame.over or frame.placed:
            return played + 1
    return len(moves)
