"""Advice as odds: counted under Chaos or where few hands are possible, and otherwise estimated.

An estimate is perfect-information Monte Carlo (PIMC): it solves deals that agree with what is known, each
as if both sides then saw everything. So it counts on knowledge that the mover will not have.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from statistics import fmean
from time import perf_counter

import numpy as np

from ai.triad.solver import Solver, StoppedError
from model.analysis import Odds
from model.search import Experiment
from model.triad import GAME
from model.triad.advice import Assessment, Basis
from model.triad.captures import playable
from model.triad.hidden import all_guesses, count_guesses, guess, with_picks_drawn
from model.triad.state import Play, State

_MOST_EMPTY_TO_COUNT_AT_ONCE = 7
_SAMPLES_BEFORE_COUNTING = 200
_SECONDS_BETWEEN_REPORTS = 0.1
_MOST_HANDS = 32
# Successive halving: while deals are slow, the worse half of the moves is left behind after so many.
_LEAST_EMPTY_FOR_HALVING, _HALVINGS, _FINALISTS = 7, (6, 12, 24), 6

Rating = tuple[Odds, float]  # a move's odds and mean margin


class Root:
    """A position put to a level, and what kind of answer it admits."""

    def __init__(self, state: State, depth: int, rng: Random) -> None:
        self.state = _with_a_known_card(state, rng)
        self.rng = rng
        empty = state.empty_cells
        self.depth = min(depth, len(empty))
        self.reaches_end = self.depth == len(empty)
        held = playable(self.state).items()
        self.plays = [Play(slot, cell, card) for slot, card in held if card.known for cell in empty]
        self._texts = {play: GAME.format_move(state, play) for play in self.plays}
        self._by_whim = rng.sample(self.plays, len(self.plays))
        self.has_unknown = not set(_slots_in_reach(state, self.depth)).isdisjoint(state.unknown_slots)
        # The last pick is made with two cells empty.
        picks_ahead = self.depth > 1 and len(empty) > 2
        self.has_picks = "chaos" in state.table.rules and (picks_ahead or len(playable(state)) > 1)
        self.is_certain = not (self.has_unknown or self.has_picks)

    def text(self, play: Play) -> str:
        return self._texts[play]

    def by_move(self, values: Sequence[float]) -> dict[str, float]:
        return dict(zip(self._texts.values(), values, strict=True))

    def best_plays(self, merits: Sequence[float]) -> list[Play]:
        best = max(merits)
        return [play for play, merit in zip(self.plays, merits, strict=True) if merit == best]

    def any_of(self, plays: Sequence[Play]) -> Play:
        """A random choice, which is the same however often it is asked for."""
        return min(plays, key=self._by_whim.index)

    def greedy_advice(self) -> Assessment:
        """What there is to say before any search."""
        state = self.state
        values = self.by_move([state.margin(state.turn) + 2 * GAME.gain(state, play) for play in self.plays])
        move = self.text(self.any_of(self.best_plays(list(values.values()))))
        return Assessment(move, values[move], line=(move,), depth=1, values=values)


def _with_a_known_card(state: State, rng: Random) -> State:
    """A mover whose playable cards are all unknown is advised on one that it might hold."""
    held = playable(state)
    if any(card.known for card in held.values()):
        return state
    slot, hands = min(held), list(state.hands)
    hands[slot] = guess(state, rng).hands[slot]
    return state._replace(hands=tuple(hands))


def _slots_in_reach(state: State, depth: int) -> list[int]:
    """The slots whose cards can be played within `depth` moves."""
    own, other = list(state.held(state.turn)), list(state.held(1 - state.turn))
    if "order" in state.table.rules:
        return own[: (depth + 1) // 2] + other[: depth // 2]
    return (own if depth > 2 else list(playable(state))) + (other if depth > 1 else [])


def count_picks(root: Root, solver: Solver) -> Iterator[Assessment]:
    """Exact odds under Chaos. Early in a match that takes seconds, so an estimate comes first."""
    if root.depth > _MOST_EMPTY_TO_COUNT_AT_ONCE:
        yield from estimate(root, solver, _SAMPLES_BEFORE_COUNTING)
    solver.load(guess(root.state, root.rng))
    yield _advice(root, solver.chances(root.plays), Basis.EXACT, 0)


def estimate(root: Root, solver: Solver, samples: int) -> Iterator[Assessment]:
    sums, counts = np.zeros((len(root.plays), 4)), np.zeros((len(root.plays), 1))
    basis = Basis.ESTIMATE if root.reaches_end else Basis.SHALLOW
    is_halved = (
        root.depth >= _LEAST_EMPTY_FOR_HALVING and not root.has_picks and count_guesses(root.state) > samples
    )
    running, count, reported = list(range(len(root.plays))), 0, 0.0

    def so_far() -> Assessment:
        ratings = [(Odds(*row[:3]), row[3]) for row in (sums / counts).tolist()]
        return _advice(root, ratings, basis, count, [root.plays[place] for place in running])

    try:
        for state in _deals(root, samples):
            ratings = _rate(root, solver, state, [root.plays[place] for place in running])
            sums[running] += [(*odds, margin) for odds, margin in ratings]
            counts[running] += 1
            count += 1
            if is_halved and count in _HALVINGS:
                running.sort(key=lambda place: (sums[place, 2] - sums[place, 0], -sums[place, 3]))
                running = sorted(running[: max(_FINALISTS, len(running) // 2)])
            if perf_counter() - reported > _SECONDS_BETWEEN_REPORTS:
                reported = perf_counter()
                yield so_far()
    except StoppedError:
        if count:
            yield so_far()
        raise
    yield so_far()


def has_few_hands(root: Root) -> bool:
    state = root.state
    knows_own = all(card.known for card in state.held(state.turn).values())
    free_choice = not state.table.rules & {"order", "chaos"}
    return root.reaches_end and knows_own and free_choice and count_guesses(state) <= _MOST_HANDS


def secure(root: Root, solver: Solver, *, all_moves: bool) -> Iterator[Assessment]:
    """What one strategy can make sure of in every possible hand. The estimate bounds it, and comes first."""
    worlds, rows = list(all_guesses(root.state, root.rng)), []
    try:
        for state in worlds:
            solver.load(state)
            rows.append(solver.margins(root.plays))
    except StoppedError:
        if rows:
            yield _advice(root, list(map(_rating, zip(*rows, strict=True))), Basis.ESTIMATE, len(rows))
        raise
    margins = dict(zip(root.plays, zip(*rows, strict=True), strict=True))
    bounds = {play: _rating(own) for play, own in margins.items()}
    advice = _advice(root, list(bounds.values()), Basis.ESTIMATE, len(worlds))
    yield advice

    solver.load_worlds(worlds)
    odds: dict[str, Odds] = {}
    for play in sorted(bounds, key=lambda play: _merit(bounds[play]), reverse=True):
        if odds and not advice.settled and _points(bounds[play][0]) <= _points(odds[advice.move]):
            advice = replace(advice, settled=True)  # branch and bound: no later move can do better
            yield advice
            if not all_moves:
                return
        move = root.text(play)
        odds[move] = _rating(_secured(solver, play, margins[play]))[0]
        if len(odds) == 1 or _points(odds[move]) > _points(odds[advice.move]):
            advice = replace(advice, move=move, line=(move,), value=advice.values[move], basis=Basis.SECURED)
            advice = replace(advice, search=Experiment(GAME, root.state, "best-defence"))
        advice = replace(advice, odds=dict(odds))
        yield advice


def _secured(solver: Solver, play: Play, margins: Sequence[int]) -> list[int]:
    """Results that one strategy reaches together. If not all can be had, the clearest come first."""
    bounds = [(margin > 0) - (margin < 0) for margin in margins]
    results = [-1] * len(margins)

    def add(worlds: list[int], result: int) -> None:
        wanted = [
            min(result, bounds[world]) if world in worlds else kept for world, kept in enumerate(results)
        ]
        if wanted == results or solver.secures(play, wanted):
            results[:] = wanted
        elif len(worlds) > 1:
            add(worlds[: len(worlds) // 2], result)
            add(worlds[len(worlds) // 2 :], result)
        elif wanted[worlds[0]] == 1:
            add(worlds, 0)

    add(sorted((w for w, bound in enumerate(bounds) if bound >= 0), key=lambda world: -margins[world]), 1)
    return results


def _rating(margins: Sequence[int]) -> Rating:
    signs = [(margin > 0) - (margin < 0) for margin in margins]
    return Odds(*(signs.count(sign) / len(signs) for sign in (1, 0, -1))), fmean(margins)


def _points(odds: Odds) -> float:
    return round(odds.win - odds.loss, 9)


def _merit(rating: Rating) -> tuple[float, float]:
    """The best move scores most, a draw being half a win. The margin breaks ties."""
    return _points(rating[0]), round(rating[1], 9)


def _draws_picks(root: Root) -> bool:
    return root.has_picks and not (root.reaches_end and root.depth <= _MOST_EMPTY_TO_COUNT_AT_ONCE)


def _deals(root: Root, samples: int) -> Iterator[State]:
    """Every possible deal in random order if they are few enough, or else a sample."""
    if count_guesses(root.state) <= samples and not _draws_picks(root):
        return all_guesses(root.state, root.rng)
    return (guess(root.state, root.rng) for _sample in range(samples))


def _rate(root: Root, solver: Solver, state: State, plays: list[Play]) -> list[Rating]:
    if _draws_picks(root):
        state, origins = with_picks_drawn(state, root.rng)
        plays = [play._replace(slot=origins.index(play.slot)) for play in plays]
    solver.load(state, root.depth)
    if root.has_picks and not _draws_picks(root):
        return solver.chances(plays)
    return [(Odds(margin > 0, margin == 0, margin < 0), margin) for margin in solver.margins(plays)]


def _advice(
    root: Root, ratings: Sequence[Rating], basis: Basis, samples: int, among: Sequence[Play] = ()
) -> Assessment:
    sure = basis is not Basis.SHALLOW
    merits = {
        play: _merit(rating) if sure else (0.0, round(rating[1], 9))
        for play, rating in zip(root.plays, ratings, strict=True)
    }
    most = max(merits[play] for play in among or root.plays)
    best = [play for play in among or root.plays if merits[play] == most]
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
        search=Experiment(GAME, root.state, "expectimax" if basis is Basis.EXACT else "pimc"),
    )
