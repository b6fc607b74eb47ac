"""The search for tables of three or more: a tree for each thread, whose roots are counted together."""

from concurrent.futures import ThreadPoolExecutor
from math import inf
from typing import Any

import numpy as np

from ai.checkers.grower import Grower
from ai.checkers.habits import Habits, leave_note, recall
from ai.checkers.history import new_history
from ai.checkers.job import Job
from ai.checkers.network import FINISHED
from ai.checkers.outlook import expected_line, first_values
from ai.checkers.packing import unpack_move
from model.analysis import Analysis

_CANDIDATES = 14
_BATCHES = range(32, 4097)  # walks between two looks at the roots
_WALKS_TO_DEPTH = (0, 0, 128, 512, 2048, 8192, 32_768, 131_072)  # the last serves for any deeper
_FIRST_REPORT, _REPORT_GROWTH = 512, 4


def search_crowd(job: Job) -> Analysis:
    # What was seen of the others would make a search by depth or nodes depend on earlier searches.
    watching = not (job.limits.nodes or job.limits.depth)
    habits = recall(job.state, job.search) if watching else Habits()
    leads, best = first_values(job), next(iter(job.looks))
    result = job.report([best], 1, leads)
    if job.deepest > 1 and len(job.looks) > 1 and job.looks[best] != FINISHED:
        best, result = _Forest(job, habits, leads).search() or (best, result)
    if watching:
        leave_note(job.state, unpack_move(best), habits)
    return result


class _Forest:
    def __init__(self, job: Job, habits: Habits, leads: dict[int, float]) -> None:
        self._job = job
        self._moves = list(job.looks)[: None if job.limits.all_moves else _CANDIDATES]
        self._leads = np.array([leads[move] for move in self._moves])
        searches, history = [job.search, *(job.new_search() for _ in range(1, job.threads))], new_history()
        for search in searches:
            habits.write_into(search, job.corner)
        self._trees = [Grower(job, search, history, self._moves) for search in searches]
        for tree in self._trees[1:]:
            tree.walk["seed"] = job.random.getrandbits(60)

    def search(self) -> tuple[int, Analysis] | None:
        """The best move and its analysis, unless the search was halted before its first walk."""
        job, (own, *others) = self._job, self._trees
        most = _WALKS_TO_DEPTH[: job.deepest + 1][-1] if job.limits.depth else inf
        walks, next_report = 0, _FIRST_REPORT
        with ThreadPoolExecutor(job.threads) as pool:
            while not (own.search["halted"] or self._is_settled() or walks >= most):
                batch = min(max(walks // 4 // job.threads, _BATCHES[0]), _BATCHES[-1])
                helping = [pool.submit(tree.grow, batch, job.random.getrandbits(60)) for tree in others]
                own.grow(batch, job.random.getrandbits(60))
                for helper in helping:
                    helper.result()
                walks += batch * job.threads
                if walks >= next_report and not own.search["halted"]:
                    next_report = _REPORT_GROWTH * walks
                    self._report()
        return self._report() if self._total("visits").any() else None

    def _total(self, field: str) -> Any:
        return np.sum([tree.candidates[field] for tree in self._trees], axis=0)

    def _is_settled(self) -> bool:
        """Whether the runner-up would need over half of the walks still to come, to catch up."""
        visits, spent = np.sort(self._total("visits")), self._job.share_spent()
        lead = visits[-1] - visits[-2]
        return not self._job.limits.all_moves and bool(2 * lead * spent > visits.sum() * (1 - spent))

    def _report(self) -> tuple[int, Analysis]:
        visits, surprises, job = self._total("visits"), self._total("surprise"), self._job
        usual = surprises.sum() / (visits.sum() + 1)
        values = self._leads + (surprises + usual) / (visits + 1)
        index = int((values if job.limits.all_moves else visits).argmax())
        later = iter(self._trees[0].likeliest_after(index))
        line = expected_line(
            job, self._moves[index], len(job.state.marbles) + 1, lambda _corner: next(later, None)
        )
        depth = max(int(tree.walk["deepest"]) for tree in self._trees)
        return self._moves[index], job.report(line, depth, dict(zip(self._moves, values, strict=True)))
