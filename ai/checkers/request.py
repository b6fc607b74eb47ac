"""One request for a move: what every search starts from, and how each one reports."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import inf
from random import Random
from typing import Any

import numpy as np

from ai.checkers.core.layouts import MOST_PLIES, SEARCH, Search, record
from ai.checkers.core.packing import pack_board, pack_rules, unpack_move
from ai.checkers.evaluation.learned import RUNAWAY
from ai.checkers.evaluation.network import FINISHED, load_network, ranked_moves
from ai.checkers.evaluation.selection import (
    is_blocked,
    makes_progress,
    moves_network,
    table_network,
    walls_in_own_goal,
)
from ai.checkers.evaluation.stored import MOVE
from ai.checkers.evaluation.styles import gain
from ai.runtime.control import Control
from ai.runtime.threads import threads_for
from model.analysis import Analysis, Limits
from model.checkers.board import CORNERS
from model.checkers.notation import format_move
from model.checkers.state import State
from model.record import History
from model.searched import Reply, SearchedMove, weigh

_RUIN = 6 * MOVE  # even a beginner sees a loss this large, such as a marble about to be shut in


class SearchRequest:
    """Moves are in the kernels' form throughout, and become text only in an Analysis."""

    def __init__(self, state: State, limits: Limits, control: Control, history: History = ()) -> None:
        self._started = time.perf_counter()
        self._control = control
        self._searches: list[Search] = []
        self.state, self.history = state, history
        self.limits = limits
        self.corner = state.table.corners[state.turn]
        colours = [*range(state.turn, len(state.marbles)), *range(state.turn)]
        self.turn_order = [state.table.corners[colour] for colour in colours if colour not in state.finished]
        self.flag = np.frombuffer(control.flag, np.uint8)
        self.random = Random(limits.seed)
        self.deepest = min(limits.depth or MOST_PLIES, MOST_PLIES - 1)
        self.threads = threads_for(limits)

    def new_search(self, network: str | None) -> Search:
        """A workspace for one thread, with its share of the nodes that are left."""
        search = record(SEARCH)
        if network:
            search["network"] = load_network(f"{network}-{self.state.table.rules.marbles}")
            search["gives_lead"] = network.endswith("lead")
        search["board"] = pack_board(self.state)
        search["rules"] = pack_rules(self.state.table)
        search["most_nodes"] = ((self.limits.nodes or 1 << 62) - self._nodes()) // self.threads
        self._searches.append(search)
        return search

    def report(self, line: Iterable[int], depth: int, values: Mapping[int, float], **more: Any) -> Analysis:
        """Pass on a result so far, and return it. `values` holds the line's first move, at least."""
        moves = [unpack_move(move) for move in line]
        by_move = {unpack_move(move): float(value) for move, value in values.items()}
        texts = tuple(map(format_move, moves))
        asked = {format_move(move): value for move, value in by_move.items()} if self.limits.all_moves else {}
        more = {"weighed": weigh(by_move, moves[0])} | more
        result = self.stamped(
            Analysis(texts[0], by_move[moves[0]], line=texts, depth=depth, values=asked, **more)
        )
        self._control.report(result)
        return result

    def searched(self, move: int, value: float, **more: Any) -> SearchedMove:
        """A move of the root's, for the tree that a search shows."""
        return SearchedMove(CORNERS[self.corner], unpack_move(move), float(value), **more)

    def stamped(self, analysis: Analysis) -> Analysis:
        """With the nodes and time spent up to now."""
        return replace(analysis, nodes=self._nodes(), seconds=time.perf_counter() - self._started)

    def share_spent(self) -> float:
        """Of the nodes allowed or, without such a limit, of the time; 0 if there is neither."""
        if self.limits.nodes:
            return self._nodes() / self.limits.nodes
        return min(1, (time.perf_counter() - self._started) / (self.limits.seconds or inf))

    def _nodes(self) -> int:
        return 1 + sum(int(search["nodes"]) for search in self._searches)


class RankedRequest(SearchRequest):
    """With the network that fits the table, and the root's moves as it ranks them."""

    def __init__(self, state: State, limits: Limits, control: Control, history: History = ()) -> None:
        super().__init__(state, limits, control, history)
        self.network = table_network(state)
        self.search = self.new_search(self.network)
        legal = ranked_moves(self.search, self.corner)
        if self.network != moves_network(state) and RUNAWAY * MOVE < abs(max(legal.values())) < FINISHED:
            self.network = moves_network(state)
            self.search = self.new_search(self.network)
            legal = ranked_moves(self.search, self.corner)
        self.search["nodes"] = min(len(legal), self.search["most_nodes"])
        wise = {m: value for m, value in legal.items() if not walls_in_own_goal(state, unpack_move(m))}
        # The moves to consider, best first, with the network's static estimate of each.
        self.estimates = wise if wise and not limits.all_moves else legal
        if is_blocked(state) and not limits.all_moves:
            # A blocker that steps to and fro would change the best plan at every turn, and none be begun.
            self.estimates = self.progressing() or self.estimates
        self.has_barred_moves = len(self.estimates) < len(legal)

    def progressing(self, within: float = inf) -> dict[int, int]:
        """The estimates of the moves that make progress, and fall short of the best by no more than this."""
        least = max(self.estimates.values()) - min(within, _RUIN)
        return {
            move: value
            for move, value in self.estimates.items()
            if value >= least and makes_progress(self.state, unpack_move(move))
        }

    def report(self, line: Iterable[int], depth: int, values: Mapping[int, float], **more: Any) -> Analysis:
        """Everyone moves in turn along these lines. A hundredth of a move is finer than the network."""
        line = list(line)
        feared = feared_reply(self.state, zip(self.turn_order, line, strict=False))
        rounded = {move: round(float(value), 2) for move, value in values.items()}
        return super().report(line, depth, rounded, feared=feared, **more)


def feared_reply(state: State, replies: Iterable[tuple[int, int]]) -> Reply | None:
    """Of some replies, each a corner and its move, the rival's that gains most."""
    allies = [state.table.corners[colour] for colour in state.table.side_of[state.turn]]
    hostile = [(corner, move) for corner, move in replies if corner not in allies]
    if not hostile:
        return None
    corner, move = max(hostile, key=lambda reply: gain(*reply))
    return Reply(CORNERS[corner], unpack_move(move))
