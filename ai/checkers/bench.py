"""The speed of move generation and of each search, on fixed positions."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from time import perf_counter

from ai.checkers.core.moves import perft
from ai.checkers.evaluation.learned import Learned
from ai.checkers.levels import analyse
from ai.readable import run_algorithm
from ai.runtime.control import Control, usable_cores
from model.analysis import Analysis, Limits
from model.checkers import GAME
from model.checkers.score import SHAPED
from model.checkers.state import USUAL_CORNERS, State, Table
from model.checkers.turns import set_up
from model.language import _
from model.player import STRONGEST, algorithm

_SECONDS = 0.3


def positions(seats: int) -> list[State]:
    """The opening, and a seeded game of near-greedy moves after 6, 12 and 18 rounds."""
    random, states = Random(seats), [set_up(Table(USUAL_CORNERS[seats]))]
    for _ply in range(18 * seats):
        moves = {move: GAME.gain(states[-1], move) + random.random() for move in GAME.moves(states[-1])}
        states.append(GAME.apply(states[-1], max(moves, key=moves.__getitem__)))
    return states[:: 6 * seats]


def lines() -> Iterator[str]:
    started = perf_counter()
    count = perft(positions(2)[0], 6)
    words = _("Perft 6, two players: {count:,} sequences in {seconds:.2f} s")
    yield words.format(count=count, seconds=perf_counter() - started)
    words = _("Master, seats {seats}, threads {threads}: {speed:,.0f} positions a second, depth {depth:.0f}")
    for seats, threads in dict.fromkeys((s, t) for s in (2, 6) for t in (1, usable_cores())):
        limits = Limits(seconds=_SECONDS, threads=threads, seed=1)
        results = [analyse(state, STRONGEST, limits, Control()) for state in positions(seats)]
        depth = sum(result.depth for result in results) / len(results)
        yield words.format(seats=seats, threads=threads, speed=_speed(results), depth=depth)
    words = _(
        "OPPS, six seats, {score} score: {speed:,.0f} positions a second, {ratio:,.0f} times the readable"
    )
    for evaluation in (SHAPED, Learned()):
        player, limits = replace(algorithm("opps"), evaluation=evaluation), Limits(seconds=_SECONDS, ahead=9)
        compiled = _speed([analyse(state, player, limits, Control()) for state in positions(6)])
        readable = _speed([run_algorithm(GAME, state, player, limits, Control()) for state in positions(6)])
        yield words.format(score=evaluation.name, speed=compiled, ratio=compiled / readable)


def _speed(results: list[Analysis]) -> float:
    return sum(result.nodes for result in results) / sum(result.seconds for result in results)
