"""The kernel of `lookahead`: every sequence of a colour's own moves, with the others standing still."""

from dataclasses import replace
from heapq import nlargest

import numpy as np

from ai.checkers.core.board import has_finished, may_finish_within, play
from ai.checkers.core.layouts import Search, spend
from ai.checkers.core.moves import ANY_RETREAT, generate
from ai.checkers.evaluation.opponent_model import HOLE_GAIN, gain
from ai.checkers.request import RankedRequest
from ai.runtime.kernels import Flag, kernel
from model.analysis import Analysis
from model.checkers import GAME
from model.player import EPSILON_CHOICES
from model.search import Experiment

_FINISH = 1000 * HOLE_GAIN


@kernel
def best_gain(search: Search, flag: Flag, corner: int, move: int, depth: int) -> int:
    """The most that `depth` moves gain, starting with this one. The sooner a gain, the more it weighs."""
    board, out = search.board, search.plies[depth]
    value = depth * gain(corner, move)
    play(board, corner, move)
    if has_finished(board, search.rules, corner):
        value += depth * _FINISH
    elif depth > 1:
        count = generate(board, search.rules, corner, ANY_RETREAT, out)
        if count and spend(search, flag, count):
            best = -_FINISH
            distance_alone = depth == 2 and not may_finish_within(board, search.rules, corner, 1)
            for index in range(count):
                # A recursive call must match the signature exactly, or it will not load from the cache.
                sequel = int(np.int64(out.moves[index]))
                if distance_alone:
                    best = max(best, gain(corner, sequel))
                else:
                    best = max(best, best_gain(search, flag, corner, sequel, depth - 1))
            value += best
    play(board, corner, move)
    return value


USUAL_DEPTH = 3


def search_lookahead(request: RankedRequest, epsilon: float) -> Analysis:
    search, moves = request.search, sorted(request.estimates)
    request.random.shuffle(moves)
    choice = request.random.randrange(EPSILON_CHOICES) if request.random.random() < epsilon else 0
    for depth in range(1, min(request.plies, request.limits.depth or USUAL_DEPTH) + 1):
        values = {
            move: best_gain(search, request.flag, request.corner, move, depth) / HOLE_GAIN for move in moves
        }
        if search["halted"]:  # never at depth 1, which spends nothing
            break
        best = nlargest(choice + 1, values, key=values.__getitem__)[-1]
        result = request.report([best], depth, values)
        tree = tuple(request.searched(move, value) for move, value in values.items())
    return replace(result, tree=tree, search=Experiment(GAME, request.state, "lookahead", depth=result.depth))
