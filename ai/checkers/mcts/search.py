"""Where Monte Carlo tree search picks its move: a tree for each thread, their roots added up."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from math import inf, sqrt
from typing import Any

import numpy as np

from ai.checkers.core.packing import unpack_move
from ai.checkers.evaluation.network import FINISHED
from ai.checkers.evaluation.opponent_model import OpponentModel, model_opponents
from ai.checkers.expected_line import expected_line, first_leads
from ai.checkers.mcts.history import new_history
from ai.checkers.mcts.tree import Tree
from ai.checkers.request import RankedRequest
from model.analysis import Analysis
from model.language import _
from model.searched import MOST_WEIGHED, Weighed

_CANDIDATES = 14
_BATCHES = range(32, 4097)  # simulations between two checks of the roots
_SIMULATIONS_TO_DEPTH = (0, 0, 128, 512, 2048, 8192, 32_768, 131_072)  # the last serves for any deeper
_FIRST_REPORT, _REPORT_GROWTH = 512, 4


def search_mcts(request: RankedRequest) -> Analysis:
    leads, best = first_leads(request), next(iter(request.estimates))
    result = request.report([best], 1, leads)
    if request.deepest > 1 and len(request.estimates) > 1 and request.estimates[best] != FINISHED:
        # A search by depth or nodes depends on the position alone, so that anyone can repeat it.
        timed = not (request.limits.nodes or request.limits.depth)
        opponents = model_opponents(request.search, request.history if timed else ())
        result = _RootParallel(request, opponents, leads).search() or result
    tree = result.tree or tuple(request.searched(move, lead) for move, lead in leads.items())
    return replace(result, tree=tree, method=_("Monte Carlo tree search on the network"))


class _RootParallel:
    def __init__(self, request: RankedRequest, opponents: OpponentModel, leads: dict[int, float]) -> None:
        self._request = request
        self._moves = list(request.estimates)[: None if request.limits.all_moves else _CANDIDATES]
        self._leads = np.array([leads[move] for move in self._moves])
        searches, history = (
            [request.search, *(request.new_search(request.network) for _ in range(1, request.threads))],
            new_history(),
        )
        for search in searches:
            opponents.write_into(search, request.corner)
        self._trees = [Tree(request, search, history, self._moves) for search in searches]
        for tree in self._trees[1:]:
            tree.simulation["seed"] = request.random.getrandbits(60)

    def search(self) -> Analysis | None:
        """The result, unless the search was halted before its first simulation."""
        request, (own, *others) = self._request, self._trees
        most = _SIMULATIONS_TO_DEPTH[: request.deepest + 1][-1] if request.limits.depth else inf
        simulations, next_report = 0, _FIRST_REPORT
        with ThreadPoolExecutor(request.threads) as pool:
            while not (own.search["halted"] or self._is_settled() or simulations >= most):
                batch = min(max(simulations // 4 // request.threads, _BATCHES[0]), _BATCHES[-1])
                helping = [pool.submit(tree.grow, batch, request.random.getrandbits(60)) for tree in others]
                own.grow(batch, request.random.getrandbits(60))
                for helper in helping:
                    helper.result()
                simulations += batch * request.threads
                if simulations >= next_report and not own.search["halted"]:
                    next_report = _REPORT_GROWTH * simulations
                    self._report()
        if not (visits := self._total("visits")).any():
            return None
        moves = (own.describe(index, value, int(visits[index])) for index, value in enumerate(self._values()))
        return replace(self._report(), tree=tuple(moves))

    def _total(self, field: str) -> Any:
        return np.sum([tree.candidates[field] for tree in self._trees], axis=0)

    def _is_settled(self) -> bool:
        """Whether the runner-up would need over half of the simulations still to come, to catch up."""
        visits, spent = np.sort(self._total("visits")), self._request.share_spent()
        lead = visits[-1] - visits[-2]
        return not self._request.limits.all_moves and bool(2 * lead * spent > visits.sum() * (1 - spent))

    def _values(self) -> Any:
        visits, residuals = self._total("visits"), self._total("residual")
        usual = residuals.sum() / (visits.sum() + 1)
        return self._leads + (residuals + usual) / (visits + 1)

    def _report(self) -> Analysis:
        visits, values, request = self._total("visits"), self._values(), self._request
        index = int((values if request.limits.all_moves else visits).argmax())
        later = iter(self._trees[0].likeliest_after(index))
        line = expected_line(
            request, self._moves[index], len(request.state.marbles) + 1, lambda _corner: next(later, None)
        )
        depth = max(int(tree.simulation["deepest"]) for tree in self._trees)
        likeliest = sorted(range(len(visits)), key=lambda each: (each != index, -visits[each]))[:MOST_WEIGHED]
        weighed = (
            Weighed(unpack_move(self._moves[each]), min(1, sqrt(visits[each] / max(1, visits[index]))))
            for each in likeliest
        )
        return request.report(
            line, depth, dict(zip(self._moves, values, strict=True)), weighed=tuple(weighed)
        )
