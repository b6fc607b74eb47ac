"""`lookahead`, the standing baseline: three of its own moves, by distance alone."""

from ai.checkers.job import Job
from ai.checkers.lookahead_kernel import best_gain
from ai.checkers.styles import HOLE_GAIN
from model.analysis import Analysis

USUAL_DEPTH = 3


def search_lookahead(job: Job) -> Analysis:
    search, moves = job.search, sorted(job.looks)
    job.random.shuffle(moves)
    for depth in range(1, min(job.deepest, job.limits.depth or USUAL_DEPTH) + 1):
        values = {move: best_gain(search, job.flag, job.corner, move, depth) / HOLE_GAIN for move in moves}
        if search["halted"]:  # never at depth 1, which spends nothing
            break
        best = max(values, key=values.__getitem__)
        result = job.report([best], depth, values)
    return result
