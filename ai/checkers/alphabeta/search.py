"""Iterative deepening for two facing colours. Extra threads search too and share the table (Lazy SMP)."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from ai.checkers.alphabeta.pvs import INFINITY, negamax, position_key
from ai.checkers.alphabeta.transposition import DECIDED, WON, probe
from ai.checkers.core.board import next_corner, play
from ai.checkers.core.layouts import Search
from ai.checkers.evaluation.network import FINISHED
from ai.checkers.evaluation.stored import MOVE
from ai.checkers.expected_line import expected_line
from ai.checkers.request import RankedRequest
from ai.runtime.kernels import Ints
from model.analysis import Analysis
from model.language import _
from model.searched import Bound, SearchedMove

_POSITIONS_A_SLOT = 16
_POSITIONS_A_SECOND = 30_000_000  # roughly; only to size the table
_TABLE_BITS = range(12, 23)  # 32 MB at most
_PLIES_A_MOVE = 5  # the reduction at the root, of a move that looks one move worse than the best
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
    return replace(
        result, tree=main.tree(), method=_("Alpha-beta (principal variation search) on the network")
    )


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
        for depth in range(2 + self._number % 2, self._request.deepest + 1):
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
        shortfall = (self._estimates[self._moves[0]] - self._estimates[move]) * _PLIES_A_MOVE // MOVE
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
