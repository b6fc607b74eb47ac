"""Advice as odds: counted under Chaos, and estimated when cards are unknown.

An estimate is perfect-information Monte Carlo (PIMC): it solves deals that agree with what is known, each
as if both sides then saw everything.
"""

from collections.abc import Iterator, Sequence
from statistics import fmean
from time import perf_counter

import numpy as np

from ai.triad.root import Root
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


def count_picks(root: Root, solver: Solver) -> Iterator[Assessment]:
    """Exact odds under Chaos. Early in a match that takes seconds, so an estimate comes first."""
    if root.depth > _MOST_EMPTY_TO_COUNT_AT_ONCE:
        yield from estimate(root, solver, _SAMPLES_BEFORE_COUNTING)
    solver.load(guess(root.state, root.rng))
    yield _advice(root, solver.chances(root.plays), Basis.EXACT, 0)


def estimate(root: Root, solver: Solver, samples: int) -> Iterator[Assessment]:
    sums = np.zeros((len(root.plays), 4))
    basis = Basis.ESTIMATE if root.reaches_end else Basis.SHALLOW
    count, reported = 0, 0.0

    def so_far() -> Assessment:
        return _advice(root, [(Odds(*row[:3]), row[3]) for row in (sums / count).tolist()], basis, count)

    try:
        for state in _deals(root, samples):
            sums += [(*odds, margin) for odds, margin in _rate(root, solver, state)]
            count += 1
            if perf_counter() - reported > _SECONDS_BETWEEN_REPORTS:
                reported = perf_counter()
                yield so_far()
    except StoppedError:
        if count:
            yield so_far()
        raise
    yield so_far()


def _draws_picks(root: Root) -> bool:
    return root.has_picks and not (root.reaches_end and root.depth <= _MOST_EMPTY_TO_COUNT_AT_ONCE)


def _deals(root: Root, samples: int) -> Iterator[State]:
    """Every possible deal in random order if they are few enough, or else a sample."""
    if count_guesses(root.state) <= samples and not _draws_picks(root):
        return all_guesses(root.state, root.rng)
    return (guess(root.state, root.rng) for _sample in range(samples))


def _rate(root: Root, solver: Solver, state: State) -> list[Rating]:
    plays = root.plays
    if _draws_picks(root):
        state, origins = with_picks_drawn(state, root.rng)
        plays = [play._replace(slot=origins.index(play.slot)) for play in plays]
    solver.load(state, root.depth)
    if root.has_picks and not _draws_picks(root):
        return solver.chances(plays)
    return [(Odds(margin > 0, margin == 0, margin < 0), margin) for margin in solver.margins(plays)]


def _advice(root: Root, ratings: Sequence[Rating], basis: Basis, samples: int) -> Assessment:
    """The best move scores most, a draw being half a win. The margin breaks ties."""
    sure = basis is not Basis.SHALLOW
    merits = {
        play: (round(odds.win - odds.loss, 9) if sure else 0.0, round(margin, 9))
        for play, (odds, margin) in zip(root.plays, ratings, strict=True)
    }
    best = root.best_plays(list(merits.values()))
    play = best[0] if sure else root.any_of(best)
    value = merits[play][1]
    if root.has_picks and len(slots := playable(root.state)) > 1:  # the pick is still to come
        by_slot = ([merit for other, merit in merits.items() if other.slot == slot] for slot in slots)
        value = fmean(max(own)[1] for own in by_slot if own)
    odds = {root.text(each): rating[0] for each, rating in zip(root.plays, ratings, strict=True)}
    return Assessment(
        root.text(play),
        value,
        line=(root.text(play),),
        depth=root.depth,
        values=root.by_move([margin for _points, margin in merits.values()]),
        odds=odds if sure else {},
        basis=basis,
        samples=samples,
    )
