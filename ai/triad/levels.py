"""The five levels: how far each looks, and which search fits a position."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random
from time import perf_counter
from typing import NamedTuple

from ai.runtime.control import Control
from ai.runtime.threads import threads_for
from ai.triad import chances, perfect
from ai.triad.root import Root
from ai.triad.solver import Solver, StoppedError
from model.analysis import Limits
from model.errors import InputError
from model.language import _
from model.player import STRONGEST
from model.triad import GAME
from model.triad.advice import Assessment, grounds
from model.triad.grid import CELLS
from model.triad.state import State
from model.triad.turns import awaits_redeal

_MOST_SAMPLES = 5000


class _Level(NamedTuple):
    depth: int
    samples: int  # of unknown cards or picks, at the start of a match
    slips: float = 0.0  # how often it plays at random


_LEVELS = {
    "beginner": _Level(1, 1, slips=0.6),
    "easy": _Level(1, 1),
    "medium": _Level(2, 8),
    "hard": _Level(4, 16),
    "master": _Level(len(CELLS), 24),
}


def advise(state: State, player: str, limits: Limits, control: Control) -> Assessment:
    started, level = perf_counter(), _LEVELS[player]
    repeatable = limits.depth is not None or limits.nodes is not None
    rng = Random(0 if limits.seed is None and repeatable else limits.seed)
    open_ended = player == STRONGEST.name and (limits.seconds is not None or limits.nodes is not None)
    root = Root(_in_play(state), min(level.depth, limits.depth or level.depth), rng)
    # Deals are quicker to solve as the board fills.
    samples = _MOST_SAMPLES if open_ended else level.samples << max(0, min(4, 7 - len(state.empty_cells)))
    with control.within(limits.seconds) as timed:
        solver = Solver(timed, limits.nodes, threads_for(limits))

        def finished(advice: Assessment) -> Assessment:
            values = advice.values if limits.all_moves else {}
            seconds = perf_counter() - started
            return replace(advice, values=values, nodes=solver.nodes, seconds=seconds, note=grounds(advice))

        best = root.greedy_advice()
        with suppress(StoppedError):
            for best in _improving(root, solver, player, samples, limits.all_moves):
                control.report(finished(best))
    if rng.random() < level.slips:
        move = root.text(rng.choice(root.plays))
        best = Assessment(move, best.values[move], line=(move,), depth=best.depth, values=best.values)
    return finished(best)


def _improving(
    root: Root, solver: Solver, player: str, samples: int, all_moves: bool
) -> Iterator[Assessment]:
    """Ever better advice, until it is as good as the level allows."""
    if root.depth > perfect.QUICK_DEPTH:
        yield from perfect.quick_look(root, solver)
    if root.is_certain:
        yield from perfect.solve(root, solver, set_traps=player == STRONGEST.name)
    elif root.reaches_end and not root.has_unknown:
        yield from chances.count_picks(root, solver)
    elif chances.has_few_hands(root) and player == STRONGEST.name:
        yield from chances.secure(root, solver, all_moves=all_moves)
    else:
        yield from chances.estimate(root, solver, samples)


def _in_play(state: State) -> State:
    """The position itself, or after a drawn round of Sudden Death the start of the next."""
    if not awaits_redeal(state):
        return state
    if not (events := GAME.chances(state)):
        raise InputError(_("Sudden Death draws new elements first. Add them, as in 'redeal 7=fire'."))
    return GAME.apply(state, events[0][0])
