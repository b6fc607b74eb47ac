"""`lookahead`, the standing baseline: three of its own moves, by distance alone."""

from model.analysis import Analysis

from ai.checkers.job import Job, ranked_moves
from ai.checkers.lookahead_kernel import UNIT, best_gain

USUAL_DEPTH = 3


def search_lookahead(job: Job) -> Analysis:
    search = job.new_search(None)
    moves = list(ranked_moves(search, job.corner))
    job.random.shuffle(moves)
    for depth in range(1, min(job.deepest, job.limits.depth or USUAL_DEPTH) + 1):
        values = {move: best_gain(search, job.flag, job.corner, move, depth) / UNIT for move in moves}
        if search["halted"]:  # never at depth 1, which spends nothing
            break
        best = max(values, key=values.__getitem__)
        result = job.analysis([best], values[best], depth, values)
    return result
