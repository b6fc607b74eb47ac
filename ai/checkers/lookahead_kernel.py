"""The kernel of `lookahead`: every sequence of a colour's own moves, with the others standing still."""

import numpy as np

from ai.checkers.board import has_finished, may_finish_within, play
from ai.checkers.budget import spend
from ai.checkers.moves import ANY_RETREAT, generate
from ai.checkers.records import Search
from ai.checkers.styles import HOLE_GAIN, gain
from ai.checkers.typed import Flag, compiled

_FINISH = 1000 * HOLE_GAIN


@compiled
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
