"""Advice when nothing within reach is unknown or left to chance."""

from collections.abc import Iterator
from dataclasses import replace

from ai.triad.question import Question
from ai.triad.solver import Solver
from model.triad import GAME
from model.triad.advice import Assessment, Basis
from model.triad.hidden import guess
from model.triad.state import Play
from model.triad.turns import plays

QUICK_DEPTH = 2


def quick_look(question: Question, solver: Solver) -> Iterator[Assessment]:
    """Something better than greed to fall back on, should the limits be very tight."""
    solver.load(guess(question.state, question.rng), QUICK_DEPTH)
    margins = solver.margins(question.plays)
    move = question.text(question.best_plays(margins)[0])
    yield Assessment(move, max(margins), line=(move,), depth=QUICK_DEPTH, values=question.by_move(margins))


def solve(question: Question, solver: Solver, *, set_traps: bool) -> Iterator[Assessment]:
    """First every move's value, then the choice among the best, then the line that follows."""
    state = guess(question.state, question.rng)  # cards out of reach may still be unknown
    solver.load(state, question.depth)
    margins = solver.margins(question.plays)
    best, margin = question.best_plays(margins), max(margins)
    play = best[0] if set_traps else question.any_of(best)
    advice = Assessment(
        question.text(play),
        margin,
        proven=question.reaches_end,
        line=(question.text(play),),
        depth=question.depth,
        values=question.by_move(margins),
        basis=Basis.PROVEN if question.reaches_end else Basis.SHALLOW,
    )
    yield advice
    if question.depth == 1:
        return
    if set_traps:
        play, mistakes = solver.most_mistakes(best, margin)
        traps = mistakes, len(plays(GAME.apply(state, play)))
        advice = replace(advice, move=question.text(play), line=(question.text(play),), traps=traps)
        yield advice
    yield replace(advice, line=(advice.move, *_line_after(question, solver, play, margin)))


def _line_after(question: Question, solver: Solver, play: Play, margin: int) -> Iterator[str]:
    state = guess(question.state, question.rng)
    for depth in range(question.depth - 1, 0, -1):
        state, margin = GAME.apply(state, play), -margin
        solver.load(state, depth)
        play = solver.first_reaching(plays(state), margin)
        yield GAME.format_move(state, play)
