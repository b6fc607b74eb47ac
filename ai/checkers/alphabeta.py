"""Master's search for two facing colours: principal variation search, with a table that its threads share."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from ai.checkers.core.board import has_finished, next_corner, play
from ai.checkers.core.geometry import ZOBRIST
from ai.checkers.core.layouts import MOST_PLIES, Search, spend
from ai.checkers.core.moves import ANY_RETREAT
from ai.checkers.evaluation.network import FINISHED, bring_forward, valued_moves
from ai.checkers.evaluation.stored import MOVE
from ai.checkers.request import RankedRequest, expected_line
from ai.runtime.kernels import Flag, Ints, kernel
from model.analysis import Analysis, Bound, SearchedMove

# A value is the mover's lead, in 256ths of a move. The network values every move of a position at once,
# and those values are the leaves, the move ordering, and the guide to what is pruned or reduced.

# From the top bit down: 24 bits of the key, 16 of value, 16 of move, 6 of depth and 2 of bound.

LOWER, UPPER, EXACT = 1, 2, 3
WON = 30_000  # less the plies that the win takes
DECIDED = WON - 2 * MOST_PLIES


@kernel
def _nearer(value: int, plies: int) -> int:
    """A win is stored by its distance from the position, not from the root."""
    return value + plies if value > DECIDED else value - plies if value < -DECIDED else value


@kernel
def probe(table: Ints, key: int, ply: int) -> tuple[int, int, int, int]:
    """The move, value, depth and bound of a position; all 0 if it is not there."""
    entry = table[key & (len(table) - 1)]
    if (entry >> 40) != (key >> 40):
        return 0, 0, 0, 0
    return (entry >> 8) & 0xFFFF, _nearer((entry << 24) >> 48, -ply), (entry >> 2) & 63, entry & 3


@kernel
def store(table: Ints, key: int, ply: int, move: int, value: int, depth: int, bound: int) -> None:
    slot = key & (len(table) - 1)
    if depth + 3 > ((table[slot] >> 2) & 63):
        table[slot] = (
            ((key >> 40) << 40) | ((_nearer(value, ply) & 0xFFFF) << 24) | (move << 8) | (depth << 2) | bound
        )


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


_POSITIONS_A_SLOT = 16
_POSITIONS_A_SECOND = 30_000_000  # roughly; only to size the table
_TABLE_BITS = range(12, 23)  # 32 MB at most
_ROOT_PLIES_A_MOVE = 5  # the reduction at the root, of a move that looks one move worse than the best
WIN_VALUE = 1000  # as reported, less the plies to the win


def search_pvs(request: RankedRequest, exact: bool = False) -> Analysis:
    table = _new_table(request)
    main, *helpers = (_Root(request, table, exact, number) for number in range(request.threads))
    result = main.report(1)
    with ThreadPoolExecutor(request.threads) as pool:
        helping = [pool.submit(list, helper.deepen()) for helper in helpers]
        try:
            for depth in main.deepen():
                result = main.report(depth)
        finally:
            for helper in helpers:
                helper.search["halted"] = True
    for outcome in helping:
        outcome.result()
    return replace(result, tree=main.tree(), search=request.ran("alphabeta", result.depth))


class _Root:
    """One thread's view of the root: its moves, best first, with their latest values."""

    def __init__(self, request: RankedRequest, table: Ints, exact: bool, number: int) -> None:
        self._request, self._table, self._number = request, table, number
        self.search: Search = request.new_search(request.network) if number else request.search
        self.search["exact"] = exact
        self._rival = next_corner(self.search["board"], request.corner)
        self._values = {
            move: WON - 1 if value == FINISHED else value for move, value in request.estimates.items()
        }
        self._estimates = dict(self._values)
        self._moves = list(request.estimates)
        self._nodes = dict.fromkeys(self._moves, 1)  # below each move, over all depths
        self._every_move = request.limits.all_moves

    def deepen(self) -> Iterator[int]:
        """Yield each depth at which there is a result. Every other helper runs a ply ahead."""
        for depth in range(2 + self._number % 2, self._request.plies + 1):
            if abs(self._values[self._moves[0]]) > DECIDED and not self._every_move:
                return
            if self._search_moves(depth):
                yield depth
            if self.search["halted"]:
                return

    def _search_moves(self, depth: int) -> bool:
        """Whether there is news: a halted depth still counts, once the old best move has its new value."""
        found: dict[int, int] = {}
        best, alpha = self._moves[0], -INFINITY
        for move in self._moves:
            before = int(self.search["nodes"])
            value = self._value(move, depth, -INFINITY if self._every_move else alpha)
            self._nodes[move] += int(self.search["nodes"]) - before
            if self.search["halted"]:
                break
            found[move] = value
            if value > alpha:
                best, alpha = move, value
        if not found or (self._every_move and self.search["halted"]):
            return False
        self._values |= found
        if best != self._moves[0]:
            self._moves.remove(best)
            self._moves.insert(0, best)
        return True

    def _value(self, move: int, depth: int, alpha: int) -> int:
        """A move's value if it is above alpha. Cheaper searches come first, and may show that it is not."""
        if self._estimates[move] == WON - 1:
            return WON - 1
        trials = [(depth - 1, alpha + 1)] if alpha > -INFINITY else []
        shortfall = (self._estimates[self._moves[0]] - self._estimates[move]) * _ROOT_PLIES_A_MOVE // MOVE
        if trials and shortfall > 0 and not self.search["exact"]:
            trials.insert(0, (max(1, depth - 1 - shortfall), alpha + 1))
        play(self.search["board"], self._request.corner, move)
        for left, beta in (*trials, (depth - 1, INFINITY)):
            value = -negamax(
                self.search, self._table, self._request.flag, self._rival, left, 1, -beta, -alpha
            )
            if value <= alpha:
                break
        play(self.search["board"], self._request.corner, move)
        return value

    def report(self, depth: int) -> Analysis:
        line = expected_line(self._request, self._moves[0], depth, self._table_move)
        return self._request.report(
            line, depth, {move: _in_moves(value) for move, value in self._values.items()}
        )

    def tree(self) -> tuple[SearchedMove, ...]:
        """All but the best move were only shown to be no better."""
        best, values = self._moves[0], self._values
        bounds = {
            move: Bound.EXACT if move == best or self._every_move else Bound.AT_MOST for move in self._moves
        }
        return tuple(
            self._request.searched(
                move, _in_moves(min(values[move], values[best])), bound=bound, nodes=self._nodes[move]
            )
            for move, bound in bounds.items()
        )

    def _table_move(self, corner: int) -> int:
        return probe(self._table, position_key(self.search, corner), 0)[0]


def _in_moves(value: int) -> float:
    if abs(value) > DECIDED:
        return (WIN_VALUE - (WON - abs(value))) * (1 if value > 0 else -1)
    return value / MOVE


def _new_table(request: RankedRequest) -> Ints:
    """No larger than the search can fill, since touching fresh memory takes time."""
    positions = request.limits.nodes or (request.limits.seconds or 1) * _POSITIONS_A_SECOND
    bits = int(positions // _POSITIONS_A_SLOT).bit_length()
    return np.zeros(1 << min(max(bits, _TABLE_BITS[0]), _TABLE_BITS[-1]), np.int64)
