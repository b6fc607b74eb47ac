"""Monte Carlo search for tables of three or more.

Nobody can be sure of five replies, so each candidate move is tried against many likely futures. In each,
the others play in character and a narrow beam finds the mover's best few moves. Stage by stage the futures
grow longer and more numerous, and the candidates that have fallen behind are dropped.
"""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain, repeat
from math import sqrt
from typing import NamedTuple

import numpy as np

from ai.checkers.beam import new_beam
from ai.checkers.habits import Habits, leave_note, recall
from ai.checkers.job import Job
from ai.checkers.network import FINISHED, MOVE
from ai.checkers.outlook import expected_line, first_values
from ai.checkers.packing import unpack_move
from ai.checkers.records import Search
from ai.checkers.sampling_kernel import sample_moves
from ai.checkers.typed import Ints
from model.analysis import Analysis


class _Stage(NamedTuple):
    horizon: int  # the mover's own moves after the candidate
    width: int
    sweeps: int  # futures for each candidate
    candidates: int  # at most


_STAGES = (
    _Stage(1, 1, 2, 24),
    _Stage(2, 2, 3, 16),
    _Stage(3, 2, 5, 10),
    _Stage(3, 3, 10, 7),
    _Stage(3, 3, 20, 5),
    _Stage(3, 4, 40, 4),
    _Stage(4, 4, 80, 4),
    _Stage(4, 6, 160, 3),
    _Stage(5, 8, 320, 3),
)
_FIRST_LOOK = 2  # the network's own value counts as this many futures
_SPREAD = 2.4 * MOVE  # a candidate is dropped when this far behind, over the root of the futures seen
_SURE = 20  # futures, after which a candidate that leads alone is played


def search_by_sampling(job: Job) -> Analysis:
    # What was seen of the others would make a search by depth or nodes depend on earlier searches.
    watching = not (job.limits.nodes or job.limits.depth)
    habits = recall(job.state, job.search) if watching else Habits()
    searches = [job.search, *(job.new_search() for _ in range(1, job.threads))]
    for search in searches:
        habits.write_into(search)
    tally = _Tally(first_values(job), job.looks)
    result = job.report([tally.best], 1, tally.values)
    with ThreadPoolExecutor(job.threads) as pool:
        for stage in _stages(job):
            if job.search["halted"] or not (job.limits.all_moves or tally.narrow(stage.candidates)):
                break
            own, *others = (
                partial(_sample, job, search, stage, tally.moves, job.random.getrandbits(60))
                for search in searches
            )
            helping = [pool.submit(other) for other in others]
            if tally.add([own(), *(share.result() for share in helping)]):
                line = expected_line(job, tally.best, len(job.state.marbles) + 1)
                result = job.report(line, stage.horizon + 1, tally.values)
    if watching:
        leave_note(job.state, unpack_move(tally.best), habits)
    return result


class _Tally:
    """The candidates still in the running, and the total of each over the futures that all have met."""

    def __init__(self, leads: dict[int, float], looks: dict[int, int]) -> None:
        self.moves = np.array(list(looks))
        first = np.array(list(looks.values()))
        self._totals, self._futures = first * _FIRST_LOOK, _FIRST_LOOK
        self._offset = leads[self.best] - first[0] / MOVE  # from the network's scale to a lead
        self.values = leads

    @property
    def best(self) -> int:
        return int(self.moves[self._totals.argmax()])

    def narrow(self, most: int) -> bool:
        """Drop the laggards. False once there is no more to decide."""
        close = int((self._totals.max() - self._totals <= _SPREAD * sqrt(self._futures)).sum())
        kept = np.argsort(-self._totals, kind="stable")[: min(most, max(2, close))]
        self.moves, self._totals = self.moves[kept], self._totals[kept]
        return close > 1 or self._futures < _SURE

    def add(self, shares: list[tuple[Ints, int]]) -> bool:
        """Take in what the threads found. False if they had time for nothing."""
        futures = sum(sweeps for _totals, sweeps in shares)
        if futures:
            self._totals += sum(totals for totals, _sweeps in shares)
            self._futures += futures
            means = self._offset + self._totals / self._futures / MOVE
            self.values = dict(zip(self.moves.tolist(), means, strict=True))
        return futures > 0


def _stages(job: Job) -> Iterable[_Stage]:
    """With a depth limit, each stage within it once; else the last goes on and on."""
    stages = [stage for stage in _STAGES if stage.horizon < job.deepest]
    if not stages or max(job.looks.values()) == FINISHED:
        return ()
    return stages if job.limits.depth else chain(stages, repeat(stages[-1]))


def _sample(job: Job, search: Search, stage: _Stage, moves: Ints, seed: int) -> tuple[Ints, int]:
    """One thread's share of a stage: each move's total, and the sweeps that it had time for."""
    totals, sweeps = np.zeros_like(moves), -(-stage.sweeps // job.threads)
    beam = new_beam(stage.width)
    return totals, sample_moves(
        search, job.flag, beam, job.corner, moves, totals, stage.horizon, sweeps, seed
    )
