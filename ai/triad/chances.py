"""Advice as odds: counted under Chaos, and estimated when cards are unknown.

An estimate solves deals that agree with what is known, each as if both sides then saw everything.
"""

from collections.abc import Iterator, Sequence
from statistics import fmean
from time import perf_counter

import numpy as np

from ai.triad.question import Question
from ai.triad.solver import Solver, StoppedError
from model.analysis import Odds
from model.triad.advice import Assessment, Basis
from model.triad.hidden import all_guesses, count_guesses, guess, with_picks_drawn
from model.triad.state import State
from model.triad.turns import playable

_MOST_EMPTY_TO_COUNT_AT_ONCE = 7
_SAMPLES_BEFORE_COUNTING = 200
_SECONDS_BETWEEN_REPORTS = 0.1

Rating = tuple[Odds, float]  # a move's odds and mean margin


def count_picks(question: Question, solver: Solver) -> Iterator[Assessment]:
    """Exact odds under Chaos. Early in a match that takes seconds, so an estimate comes first."""
    if question.depth > _MOST_EMPTY_TO_COUNT_AT_ONCE:
        yield from estimate(question, solver, _SAMPLES_BEFORE_COUNTING)
    solver.load(guess(question.state, question.rng))
    yield _advice(question, solver.chances(question.plays), Basis.EXACT, 0)


def estimate(question: Question, solver: Solver, samples: int) -> Iterator[Assessment]:
    sums = np.zeros((len(question.plays), 4))
    basis = Basis.ESTIMATE if question.reaches_end else Basis.SHALLOW
    count, reported = 0, 0.0

    def so_far() -> Assessment:
        return _advice(question, [(Odds(*row[:3]), row[3]) for row in (sums / count).tolist()], basis, count)

    try:
        for state in _deals(question, samples):
            sums += [(*odds, margin) for odds, margin in _rate(question, solver, state)]
            count += 1
            if perf_counter() - reported > _SECONDS_BETWEEN_REPORTS:
                reported = perf_counter()
                yield so_far()
    except StoppedError:
        if count:
            yield so_far()
        raise
    yield so_far()


def _draws_picks(question: Question) -> bool:
    return question.has_picks and not (
        question.reaches_end and question.depth <= _MOST_EMPTY_TO_COUNT_AT_ONCE
    )


def _deals(question: Question, samples: int) -> Iterator[State]:
    """Every possible deal in random order if they are few enough, or else a sample."""
    if count_guesses(question.state) <= samples and not _draws_picks(question):
        return all_guesses(question.state, question.rng)
    return (guess(question.state, question.rng) for _sample in range(samples))


def _rate(question: Question, solver: Solver, state: State) -> list[Rating]:
    plays = question.plays
    if _draws_picks(question):
        state, origins = with_picks_drawn(state, question.rng)
        plays = [play._replace(slot=origins.index(play.slot)) for play in plays]
    solver.load(state, question.depth)
    if question.has_picks and not _draws_picks(question):
        return solver.chances(plays)
    return [(Odds(margin > 0, margin == 0, margin < 0), margin) for margin in solver.margins(plays)]


def _advice(question: Question, ratings: Sequence[Rating], basis: Basis, samples: int) -> Assessment:
    """The best move scores most, a draw being half a win. The margin breaks ties."""
    sure = basis is not Basis.SHALLOW
    merits = {
        play: (round(odds.win - odds.loss, 9) if sure else 0.0, round(margin, 9))
        for play, (odds, margin) in zip(question.plays, ratings, strict=True)
    }
    best = question.best_plays(list(merits.values()))
    play = best[0] if sure else question.any_of(best)
    value = merits[play][1]
    if question.has_picks and len(slots := playable(question.state)) > 1:  # the pick is still to come
        by_slot = ([merit for other, merit in merits.items() if other.slot == slot] for slot in slots)
        value = fmean(max(own)[1] for own in by_slot if own)
    odds = {question.text(each): rating[0] for each, rating in zip(question.plays, ratings, strict=True)}
    return Assessment(
        question.text(play),
        value,
        line=(question.text(play),),
        depth=question.depth,
        values=question.by_move([margin for _points, margin in merits.values()]),
        odds=odds if sure else {},
        basis=basis,
        samples=samples,
    )
