"""Advice when nothing within reach is unknown or left to chance."""

from collections.abc import Iterator
from dataclasses import replace

from ai.triad.root import Root
from ai.triad.solver import Solver
from model.triad import GAME
from model.triad.advice import Assessment, Basis
from model.triad.hidden import guess
from model.triad.state import Play
from model.triad.turns import plays

QUICK_DEPTH = 2


def quick_look(root: Root, solver: Solver) -> Iterator[Assessment]:
    """Something better than greed to fall back on, should the limits be very tight."""
    solver.load(guess(root.state, root.rng), QUICK_DEPTH)
    margins = solver.margins(root.plays)
    move = root.text(root.best_plays(margins)[0])
    yield Assessment(move, max(margins), line=(move,), depth=QUICK_DEPTH, values=root.by_move(margins))


def solve(root: Root, solver: Solver, *, set_traps: bool) -> Iterator[Assessment]:
    """First every move's value, then the choice among the best, then the line that follows."""
    state = guess(root.state, root.rng)  # cards out of reach may still be unknown
    solver.load(state, root.depth)
    margins = solver.margins(root.plays)
    best, margin = root.best_plays(margins), max(margins)
    play = best[0] if set_traps else root.any_of(best)
    advice = Assessment(
        root.text(play),
        margin,
        proven=root.reaches_end,
        line=(root.text(play),),
        depth=root.depth,
        values=root.by_move(margins),
        basis=Basis.PROVEN if root.reaches_end else Basis.SHALLOW,
    )
    yield advice
    if root.depth == 1:
        return
    if set_traps:
        play, mistakes = solver.most_mistakes(best, margin)
        traps = mistakes, len(plays(GAME.apply(state, play)))
        advice = replace(advice, move=root.text(play), line=(root.text(play),), traps=traps, settled=True)
        yield advice
    yield replace(advice, line=(advice.move, *_line_after(root, solver, play, margin)))


def _line_after(root: Root, solver: Solver, play: Play, margin: int) -> Iterator[str]:
    state = guess(root.state, root.rng)
    for depth in range(root.depth - 1, 0, -1):
        state, margin = GAME.apply(state, play), -margin
        solver.load(state, depth)
        play = solver.first_reaching(plays(state), margin)
        yield GAME.format_move(state, play)
