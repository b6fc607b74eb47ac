"""Each level plays perfectly once the block is small enough for it, and at random until then."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf
from random import Random
from time import perf_counter

from ai.engine import Engine
from ai.runtime.control import Control
from model.analysis import Analysis, Limits
from model.blocks import GAME
from model.blocks.state import (
    LONGEST_SIDE,
    Cut,
    Size,
    State,
    after_cut,
    count_cuts,
    cubes_removed,
    explanation,
    lengths,
    nim_sum,
    winning_cuts,
)
from model.language import _
from model.player import Player
from model.record import History

# A level sees through a block that can last at most this many more cuts.
_FORESIGHT = {"beginner": 1, "easy": 5, "medium": 7, "hard": 10, "master": inf}
_LONGEST_LINE = 12
_LONGEST_SHAVED = 24
_BENCH_BLOCKS = 2_000


class BlocksEngine(Engine[State]):
    algorithm = "grundy"
    values_as_it_chooses = True

    def analyse(
        self, state: State, player: Player, limits: Limits, control: Control, history: History = ()
    ) -> Analysis:
        started, size = perf_counter(), state.size
        sees = sum(side - 1 for side in size) <= _FORESIGHT[player.name]
        analysis = _solve(size) if sees else _guess(size, Random(limits.seed))
        if limits.all_moves:
            values = {str(cut): -_value(after_cut(size, cut)) if sees else 0 for cut in GAME.moves(state)}
            analysis = replace(analysis, values=values)
        return replace(analysis, seconds=perf_counter() - started)

    def bench(self) -> Iterator[str]:
        rng, started = Random(1), perf_counter()
        for _block in range(_BENCH_BLOCKS):
            _solve(tuple(rng.randint(2, LONGEST_SIDE) for _axis in range(3)))
        each = (perf_counter() - started) / _BENCH_BLOCKS
        yield _("Solving a block with sides up to a billion: {time:.2f} ms").format(time=1000 * each)


def _value(size: Size) -> int:
    return 1 if nim_sum(size) else -1


def _solve(size: Size) -> Analysis:
    line: list[str] = []
    ahead = size
    while count_cuts(ahead) and len(line) < _LONGEST_LINE:
        cut = _best_cut(ahead)
        line.append(str(cut))
        ahead = after_cut(ahead, cut)
    return Analysis(
        line[0], _value(size), True, tuple(line), len(line), 1 + len(line), note=explanation(size)
    )


def _best_cut(size: Size) -> Cut:
    if cuts := winning_cuts(size):
        return max(cuts, key=lambda cut: cubes_removed(size, cut))
    # Lost: a thin slice leaves the most room for a mistake, but would drag a big block out for years.
    longest = max(size)
    return Cut(size.index(longest), lengths(longest)[-1 if longest <= _LONGEST_SHAVED else 0])


def _guess(size: Size, rng: Random) -> Analysis:
    axis = rng.choices(range(len(size)), [len(lengths(side)) for side in size])[0]
    move = str(Cut(axis, rng.choice(lengths(size[axis]))))
    return Analysis(move, 0, line=(move,), depth=1, nodes=1)


ENGINE = BlocksEngine()
