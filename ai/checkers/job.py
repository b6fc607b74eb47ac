"""One request for a move: what every search starts from, and how each one reports."""

import os
import time
from collections.abc import Iterable, Mapping
from dataclasses import replace
from random import Random
from typing import TypeVar

import numpy as np
from model.analysis import Analysis, Limits
from model.checkers.notation import format_move
from model.checkers.state import State

from ai.checkers.moves import ANY_RETREAT
from ai.checkers.network import load_network, valued_moves
from ai.checkers.packing import pack_board, pack_rules, unpack_move
from ai.checkers.records import MOST_PLIES, SEARCH, Search, record
from ai.control import Control

T = TypeVar("T")

_MOST_DEFAULT_THREADS = 4
TUNE = dict(m0=64, m1=32, r0=3, r1=48, greedy=0, noise=128, retreat=0, kappa=0)


class Job:
    def __init__(self, state: State, limits: Limits, control: Control) -> None:
        self._started = time.perf_counter()
        self._control = control
        self._searches: list[Search] = []
        self.state = state
        self.limits = limits
        self.corner = state.table.corners[state.turn]
        self.flag = np.frombuffer(control.flag, np.uint8)
        self.random = Random(limits.seed)
        self.deepest = min(limits.depth or MOST_PLIES, MOST_PLIES - 1)
        self.threads = limits.threads or _default_threads(limits)

    def new_search(self, network: str | None, share: int = 1) -> Search:
        """A thread's workspace, with one in `share` of the nodes allowed."""
        search = record(SEARCH)
        if network:
            search["network"] = load_network(f"{network}-{self.state.table.rules.marbles}")
        search["board"] = pack_board(self.state)
        search["rules"] = pack_rules(self.state.table)
        search["most_nodes"] = ((self.limits.nodes or 1 << 62) - self.nodes) // share
        search["tune"] = list(TUNE.values())[:8]
        self._searches.append(search)
        return search

    @property
    def nodes(self) -> int:
        return 1 + sum(int(search["nodes"]) for search in self._searches)

    def analysis(
        self, line: Iterable[int], value: float, depth: int, values: Mapping[int, float] | None = None
    ) -> Analysis:
        """Report a result so far, and return it."""
        moves = tuple(map(_text, line))
        asked = values if values and self.limits.all_moves else {}
        by_text = {_text(move): round(worth, 2) for move, worth in asked.items()}
        result = self.stamped(
            Analysis(moves[0], round(float(value), 2), line=moves, depth=depth, values=by_text)
        )
        self._control.report(result)
        return result

    def stamped(self, analysis: Analysis) -> Analysis:
        """With the nodes and time spent up to now."""
        return replace(analysis, nodes=self.nodes, seconds=time.perf_counter() - self._started)


def ranked_moves(search: Search, corner: int) -> dict[int, int]:
    """Every legal move with the network's value of it, best first."""
    out = search["plies"][0]
    count = valued_moves(search["board"], search["rules"], search["network"], corner, ANY_RETREAT, out)
    pairs = zip(out["moves"][:count].tolist(), out["values"][:count].tolist(), strict=True)
    return dict(sorted(pairs, key=lambda pair: -pair[1]))


def _text(move: int) -> str:
    return format_move(unpack_move(move))


def _default_threads(limits: Limits) -> int:
    """One if the search must repeat; else all the cores but one, which is left to the window."""
    if limits.nodes or limits.depth or limits.seed is not None:
        return 1
    return max(1, min(_MOST_DEFAULT_THREADS, (os.cpu_count() or 1) - 1))
