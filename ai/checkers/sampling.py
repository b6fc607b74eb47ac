"""Monte Carlo search for tables of three or more.

Nobody can foresee five replies, so each candidate move is tried against many likely futures. In each, the
others play by the network with a little chance, and a narrow beam finds the mover's best few moves. Stage by
stage the futures grow longer and more numerous, and the candidates that have fallen behind are dropped.
"""

from itertools import count
from math import sqrt

import numpy as np
from model.analysis import Analysis

from ai.checkers.beam import new_beam
from ai.checkers.job import TUNE, Job, ranked_moves
from ai.checkers.network import FINISHED, MOVE
from ai.checkers.sampling_kernel import sample_moves
from ai.checkers.standing import head_start, table_network

TUNE |= dict(K=16, c=1.0, h=3, w=2, prior=1)


def search_by_sampling(job: Job) -> Analysis:
    searches = [job.new_search(table_network(job.state), job.threads) for _ in range(job.threads)]
    lead = head_start(job.state, searches[0]) - 1
    looks = ranked_moves(searches[0], job.corner)
    moves = np.array(list(looks))
    values = {m: lead + min(0, v) / MOVE for m, v in looks.items()}
    result = job.analysis(moves[:1], values[moves[0]], 1, values)
    if looks[moves[0]] == FINISHED or job.deepest == 1:
        return result
    moves = moves[: TUNE["K"]]
    weight = TUNE["prior"]
    totals = np.array([looks[m] for m in moves.tolist()]) * weight
    beam = new_beam(TUNE["w"])
    for stage in count():
        sweeps = 1 + weight // 3
        done = sample_moves(
            searches[0],
            job.flag,
            beam,
            job.corner,
            moves,
            totals,
            TUNE["h"],
            sweeps,
            job.random.getrandbits(60),
        )
        weight += done
        means = totals / weight / MOVE
        order = np.argsort(-means, kind="stable")
        keep = order[: max(2, (means >= means.max() - TUNE["c"] / sqrt(weight)).sum())]
        moves, totals = moves[keep], totals[keep]
        if searches[0]["halted"]:
            break
    return job.analysis(moves[:1], lead + means.max(), TUNE["h"] + 1)
