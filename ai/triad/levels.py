"""The five levels: how far each looks, and which search fits a position."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from random import Random
from time import perf_counter
from typing import NamedTuple

from ai.runtime.control import Control, threads_for
from ai.triad import chances
from ai.triad.chances import Root
from ai.triad.forecast import Forecast, Forecaster
from ai.triad.solver import Solver, StoppedError
from model.analysis import Limits, Odds
from model.errors import InputError
from model.language import _
from model.player import STRONGEST
from model.triad import GAME
from model.triad.advice import Assessment, Basis, grounds
from model.triad.captures import awaits_redeal, plays
from model.triad.cards import CELLS
from model.triad.habits import PERFECT, Expectation, expecting
from model.triad.hidden import guess
from model.triad.state import HAND, SLOTS, Play, State

_MOST_SAMPLES = 5000
_QUICK_DEPTH = 2
_LEAST_EMPTY_FOR_A_GLANCE, _GLANCE = 8, 3  # in plies
_SHARE_FOR_VALUES = 0.4  # of the limits, where a forecast follows
_LEAST_LEFT = 0.25  # of the companion's time, for the forecast after a slow proof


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


def advise(
    state: State, player: str, limits: Limits, control: Control, expected: Expectation | None = None
) -> Assessment:
    """`expected` is the companion's: it wants a forecast, no line, and no proof cut short."""
    level, repeatable = _LEVELS[player], limits.depth is not None or limits.nodes is not None
    rng = Random(0 if limits.seed is None and repeatable else limits.seed)
    open_ended = player == STRONGEST.name and (limits.seconds is not None or limits.nodes is not None)
    root = Root(_in_play(state), min(level.depth, limits.depth or level.depth), rng)
    # Deals are quicker to solve as the board fills.
    samples = _MOST_SAMPLES if open_ended else level.samples << max(0, min(4, 7 - len(state.empty_cells)))
    search = _Search(root, limits, control)
    plainly = partial(_improving, root, player=player, samples=samples, all_moves=limits.all_moves)

    if expected or limits.against not in (None, PERFECT):
        _check_forecast(root, player)
        if root.is_certain:
            search.run(partial(_solve, root, set_traps=False), None if expected else 1)
        else:
            search.run(partial(_quick_look, root) if expected else plainly, _SHARE_FOR_VALUES)
        if search.best.proven or not root.is_certain:
            forecast = partial(Forecast, root, expected or expecting(str(limits.against)), search.best)
            search.run(lambda solver: forecast(solver).improving(), least=_LEAST_LEFT if expected else 0)
    else:
        search.run(plainly)
        search.best = _against_best_play(search.best) if limits.against else search.best
    if root.is_certain and not expected and search.best.depth == root.depth:
        search.run(partial(_with_line, root, search.best))
    if rng.random() < level.slips:
        move, best = root.text(rng.choice(root.plays)), search.best
        search.best = Assessment(move, best.values[move], line=(move,), depth=best.depth, values=best.values)
    return search.finished()


class _Search:
    """The best advice so far, from stages that share the limits."""

    def __init__(self, root: Root, limits: Limits, control: Control) -> None:
        self._root, self._limits, self._control = root, limits, control
        self._started, self._solver = perf_counter(), Forecaster(control, threads=threads_for(limits))

    @cached_property
    def best(self) -> Assessment:
        return self._root.greedy_advice()

    def run(
        self, stage: Callable[[Forecaster], Iterable[Assessment]], share: float | None = 1, least: float = 0
    ) -> None:
        """Within that share of what is left, or with no limit. It gets `least` of the time in any case."""
        limits, seconds, nodes = self._limits, None, None
        if share and limits.seconds:
            seconds = share * max(limits.seconds - (perf_counter() - self._started), least * limits.seconds)
        if share and limits.nodes:
            nodes = int(share * (limits.nodes - self._solver.nodes))
        if seconds == 0 or (nodes is not None and nodes <= 0):
            return
        with self._control.within(seconds) as timed, suppress(StoppedError):
            self._solver.allow(timed, nodes, seconds)
            for advice in stage(self._solver):
                self.best = advice
                self._control.report(self.finished())

    def finished(self) -> Assessment:
        best, seconds = self.best, perf_counter() - self._started
        values = best.values if self._limits.all_moves else {}
        return replace(best, values=values, nodes=self._solver.nodes, seconds=seconds, note=grounds(best))


def _check_forecast(root: Root, player: str) -> None:
    if player != STRONGEST.name or not root.reaches_end:
        raise InputError(_("'against' needs the search to the end. Ask master, and give no depth."))
    if any(slot // HAND == root.state.turn for slot in root.state.unknown_slots):
        raise InputError(_("'against' needs all the cards of the side to move. Give the unknown ones."))


def _against_best_play(advice: Assessment) -> Assessment:
    proven = Odds(*(float(holds) for holds in (advice.value > 0, advice.value == 0, advice.value < 0)))
    return replace(advice, chances=proven if advice.proven else advice.odds.get(advice.move))


def _improving(
    root: Root, solver: Solver, player: str, samples: int, all_moves: bool
) -> Iterator[Assessment]:
    """Ever better advice, until it is as good as the level allows."""
    if root.depth > _QUICK_DEPTH and (solver.is_limited or not root.is_certain):
        yield from _quick_look(root, solver)
    if root.is_certain:
        is_hurried = not solver.is_limited and root.depth >= _LEAST_EMPTY_FOR_A_GLANCE
        for advice in _solve(root, solver, set_traps=player == STRONGEST.name and not is_hurried):
            yield advice
        if is_hurried:
            yield _at_a_glance(root, solver, advice)
    elif root.reaches_end and not root.has_unknown:
        yield from chances.count_picks(root, solver)
    elif chances.has_few_hands(root) and player == STRONGEST.name:
        yield from chances.secure(root, solver, all_moves=all_moves)
    else:
        yield from chances.estimate(root, solver, samples)


def _quick_look(root: Root, solver: Solver) -> Iterator[Assessment]:
    """Something better than greed to fall back on, should the limits be very tight."""
    solver.load(guess(root.state, root.rng), _QUICK_DEPTH)
    margins = solver.margins(root.plays)
    move = root.text(root.best_plays(margins)[0])
    yield Assessment(move, max(margins), line=(move,), depth=_QUICK_DEPTH, values=root.by_move(margins))


def _solve(root: Root, solver: Solver, *, set_traps: bool) -> Iterator[Assessment]:
    """With nothing in reach unknown or left to chance: every move's value, then the choice of the best."""
    state = guess(root.state, root.rng)  # cards out of reach may still be unknown
    solver.load(state, root.depth)
    margins = solver.margins(root.plays)
    best, margin = root.best_plays(margins), max(margins)
    move = root.text(root.any_of(best))
    advice = Assessment(
        move,
        margin,
        proven=root.reaches_end,
        line=(move,),
        depth=root.depth,
        values=root.by_move(margins),
        basis=Basis.PROVEN if root.reaches_end else Basis.SHALLOW,
    )
    yield advice
    if set_traps and root.depth > 1:
        play, mistakes = solver.most_mistakes(best, margin)
        traps = mistakes, len(plays(GAME.apply(state, play)))
        yield replace(advice, move=root.text(play), line=(root.text(play),), traps=traps, settled=True)


def _at_a_glance(root: Root, solver: Solver, advice: Assessment) -> Assessment:
    """Of equal moves, the one that looks best, with the weakest card. Counting traps doubles the wait."""
    best = root.best_plays(list(advice.values.values()))
    solver.load(guess(root.state, root.rng), _GLANCE)
    looks = dict(zip(best, solver.margins(best), strict=True))
    move = root.text(max(best, key=lambda play: (looks[play], -sum(play.card.ranks))))
    return replace(advice, move=move, line=(move,), settled=True)


def _with_line(root: Root, advice: Assessment, solver: Solver) -> Iterator[Assessment]:
    play = next(play for play in root.plays if root.text(play) == advice.move)
    solver.load(state := guess(root.state, root.rng), root.depth)
    line = [advice.move]
    for place, cell in solver.line_after(play, round(advice.values[advice.move])):
        slot = SLOTS[(state.turn + len(line)) % 2][place]
        line.append(GAME.format_move(state, Play(slot, cell, state.held(slot // HAND)[slot])))
    yield replace(advice, line=tuple(line))


def _in_play(state: State) -> State:
    """The position itself, or after a drawn round of Sudden Death the start of the next."""
    if not awaits_redeal(state):
        return state
    if not (events := GAME.chances(state)):
        raise InputError(_("Sudden Death draws new elements first. Add them, as in 'redeal 7=fire'."))
    return GAME.apply(state, events[0][0])
