"""Advice against an opponent who errs: of the moves that keep what is proven, the likeliest to win."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from math import ceil, log2
from random import Random

import numpy as np

from ai.runtime.control import Control
from ai.triad import kernels
from ai.triad.chances import Root, has_few_hands
from ai.triad.layout import Deal
from ai.triad.solver import Solver, StoppedError, packed_move
from model.analysis import Odds
from model.search import Experiment
from model.triad import GAME
from model.triad.advice import Assessment, Basis
from model.triad.cards import KINDS
from model.triad.habits import KINDS_OF_PLAY, STYLES, Evidence, Expectation, Moves
from model.triad.hidden import all_guesses, count_guesses, guess, guesses
from model.triad.state import HAND, RED, SLOTS, Play, State

_MOST_HANDS, _MOST_HANDS_TO_COUNT, _HANDS_FOR_A_LESSON, _LEAST_HANDS = 512, 6000, 16, 16
_EVEN_IF_ILLEGAL = 1e-9  # as a move may be, once a rule is corrected in the middle of a match
_LEAST_SHARE = 0.03  # a kind of play that is less likely is not worth its time
# The most empty cells at which chances are counted at once: with hidden cards, under Chaos, and otherwise.
_COUNTED_BLIND, _COUNTED_WITH_PICKS, _COUNTED = 3, 6, 7
_MOST_EMPTY_TO_SECURE = 7
# Shares of the budget: weighing the hands ends at the first, and choosing among the moves at the second.
_WEIGHING, _CHOOSING, _CHOOSING_BEFORE_COUNTING = 0.25, 0.7, 0.15
_BATCH, _FIRST_ROUND, _LAST_ROUND = 32, 40, 1200  # in play-outs of a move, with the usual budget
_DOUBT = 12  # a move is taken to have had so many more play-outs, as good as its rivals'
_REACH, _LAST_REACH = 3, 5  # while moves are compared, and for the winner; see `played_out`
_GUESSES = {9: 2, 8: 2, 7: 3, 6: 4, 5: 12, 4: 24}  # by empty cells: at the hidden cards, in a play-out's move


class Forecaster(Solver):
    """Puts a position to the kernels of against.py. The side that errs is the one not to move, or red."""

    def expect(self, state: State, hidden: Sequence[int], mixture: np.ndarray, worth: float, me: int) -> None:
        """`state` has some guess in its `hidden` slots."""
        self.load(state, me=me)
        for deal in self._deals[: self._shares]:
            deal["mixture"], deal["draw_worth"], deal["even"] = mixture, worth, self._cells_for(0)
            deal["hidden"] = sum(1 << (slot % HAND) for slot in hidden)

    def foretold(self, before: State, play: Play, hands: np.ndarray, kinds: np.ndarray) -> np.ndarray:
        """By hand and kind of play, the chance of that move. Only the `kinds` that are true are tried."""
        self.expect(guess(before, Random(0)), before.unknown_slots, kinds, 0, 1 - before.turn)
        chances, tried = (
            np.zeros((len(hands), len(kinds))),
            sum(1 << int(kind) for kind in np.flatnonzero(kinds)),
        )
        arguments = self._deals[0], hands.ravel(), packed_move(play), tried, chances.ravel()
        self._run([partial(kernels.foretell_move, *arguments)])
        return chances

    def counted(self, play: Play, hands: np.ndarray, weights: np.ndarray, bar: float) -> Odds:
        arguments = self._deals[0], hands.ravel(), weights, packed_move(play), bar
        return odds_of(*self._run([partial(kernels.expect_move, *arguments)]))

    def played_out(
        self, moves: Sequence[int], hands: np.ndarray, truths: int, numbers: range, effort: tuple[int, int]
    ) -> np.ndarray:
        """Each move's wins and draws. The hand really held is one of the first `truths`.

        `effort` is how many hands a move is tried against, and from how many empty cells it is exact.
        """
        shares = min(self._shares, len(numbers))
        sums = np.zeros((shares, len(moves), 2))

        def work(deal: Deal, share: int) -> None:
            deal["moves"][: len(moves)], (deal["guesses"], deal["reach"]) = moves, effort
            first, last = (numbers.start + len(numbers) * part // shares for part in (share, share + 1))
            kernels.play_out_moves(deal, hands.ravel(), truths, len(moves), first, last, sums[share].ravel())

        self._run([partial(work, self._deals[share], share) for share in range(shares)])
        return np.asarray(sums.sum(0))


def odds_of(win: float, draw: float) -> Odds:
    return Odds(*(round(float(min(1.0, max(0.0, share))), 9) for share in (win, draw, 1 - win - draw)))


def packed_hands(states: Sequence[State], side: int) -> np.ndarray:
    """That side's hand in each state, as the kernels take it."""
    kinds = ("", *KINDS[states[0].table.edition])
    hands = [[state.hands[slot] for slot in SLOTS[side]] for state in states]
    codes = {
        card: sum(part << (4 * place) for place, part in enumerate((*card.ranks, kinds.index(card.kind))))
        for card in {card for hand in hands for card in hand if card}
    }
    return np.array([[codes[card] if card else 0 for card in hand] for hand in hands], np.int64)


def mixture_of(expected: Expectation, belief: np.ndarray | None = None) -> np.ndarray:
    """Each kind of play's share of the moves."""
    belief = np.array(list(expected.belief.values())) if belief is None else belief
    mixture = belief @ np.array([style.mixture for style in expected.belief]) / belief.sum()
    mixture[mixture < _LEAST_SHARE] = 0
    return np.asarray(mixture / mixture.sum())


def lesson(end: State, moves: Moves, control: Control) -> Evidence:
    """How well each style foretold red's moves in a finished round. Nothing, if it is stopped."""
    hands = packed_hands(_possible(end, Random(0), _HANDS_FOR_A_LESSON), RED)
    solver, mixtures = Forecaster(control), np.array([style.mixture for style in STYLES])
    try:
        likelihoods = _likelihoods(solver, moves, hands, mixtures, np.ones(len(KINDS_OF_PLAY)))
    except StoppedError:
        return {}
    return dict(zip(STYLES, np.log(likelihoods.mean(0)).tolist(), strict=True))


def _possible(state: State, rng: Random, most: int) -> list[State]:
    return list(
        all_guesses(state, rng) if count_guesses(state) <= most else islice(guesses(state, rng), most)
    )


def _likelihoods(
    solver: Forecaster, moves: Moves, hands: np.ndarray, mixtures: np.ndarray, kinds: np.ndarray
) -> np.ndarray:
    """By hand and style, the chance of all these moves."""
    product = np.ones((len(hands), len(mixtures)))
    for before, play in moves:
        product *= solver.foretold(before, play, hands, kinds) @ mixtures.T + _EVEN_IF_ILLEGAL
    return product


class Forecast:
    """`base` is what is known against best play, which the advice adds to."""

    def __init__(self, root: Root, expected: Expectation, base: Assessment, solver: Forecaster) -> None:
        self._root, self._solver, self._expected = root, solver, expected
        self._base = replace(base, against=expected.title, odds={}, traps=(0, 0), settled=False)
        self._empty, self._hidden = root.depth, root.state.unknown_slots if root.has_unknown else []
        self._plays = sorted(root.plays, key=lambda play: -base.values[root.text(play)])
        self._odds: dict[Play, Odds] = {}

    def improving(self) -> Iterator[Assessment]:
        root, solver, empty = self._root, self._solver, self._empty
        keepers = self._keepers()
        if self._base.sure == 1 and root.is_certain:
            yield replace(self._base, chances=Odds(1, 0, 0))
            return
        is_counted = empty <= (
            _COUNTED_BLIND if self._hidden else _COUNTED_WITH_PICKS if root.has_picks else _COUNTED
        )
        hands, weights, mixture = self._weigh(_MOST_HANDS_TO_COUNT if is_counted else _MOST_HANDS)
        state = guess(root.state, root.rng)
        solver.expect(state, self._hidden, mixture, self._expected.draw_worth, state.turn)
        if not (is_counted or (root.is_certain and len(keepers) == 1)):
            yield from self._sample(keepers, hands, weights)
        if is_counted or root.is_certain:
            yield from self._count(keepers, hands, weights)

    def _keepers(self) -> list[Play]:
        """The moves that keep the best result that is sure, whatever the opponent holds and does."""
        root, solver, base = self._root, self._solver, self._base
        if root.is_certain:
            self._base = replace(base, sure=(base.value > 0) - (base.value < 0))
            return [play for play in self._plays if base.value < 0 or base.values[root.text(play)] >= 0]
        if self._hidden and self._empty <= _MOST_EMPTY_TO_SECURE and has_few_hands(root):
            worlds = list(all_guesses(root.state, root.rng))
            solver.load(worlds[0])
            solver.load_worlds(worlds)
            for result in (1, 0):
                if keepers := [play for play in self._plays if solver.secures(play, [result] * len(worlds))]:
                    self._base = replace(base, sure=result)
                    return keepers
        return list(self._plays)

    def _weigh(self, most: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Possible hands, the chance of each, and the mixture of play, by Bayes' rule from their moves."""
        root, expected = self._root, self._expected
        hands = packed_hands(
            _possible(root.state, root.rng, most if self._hidden else 1), 1 - root.state.turn
        )
        mixtures = np.array([style.mixture for style in expected.belief])
        kinds = mixture_of(expected) > 0
        kinds[0] = True  # every style slips
        joint, end = np.ones((0, len(mixtures))), self._solver.spent + _WEIGHING
        while len(joint) < len(hands) and self._solver.spent < end:
            some = hands[len(joint) :][: 2 + len(joint) // 2]
            joint = np.concatenate([joint, _likelihoods(self._solver, expected.moves, some, mixtures, kinds)])
        if len(joint) < min(len(hands), _LEAST_HANDS):  # so few would be as good as seeing the hand
            joint = np.ones((len(hands), len(mixtures)))
        joint = joint * list(expected.belief.values()) * (mixtures @ ~kinds == 0)
        return hands[: len(joint)], joint.sum(1) / joint.sum(), mixture_of(expected, joint.sum(0))

    def _worth(self, play: Play) -> float:
        odds = self._odds.get(play, Odds(0, 0, 1))
        return round(odds.win + self._expected.draw_worth * odds.draw, 9)

    def _sample(self, running: list[Play], hands: np.ndarray, weights: np.ndarray) -> Iterator[Assessment]:
        """Successive halving, which sorts `running`. The winner was lucky, so it is played out afresh."""
        root, solver, is_certain = self._root, self._solver, self._root.is_certain
        places = np.searchsorted(weights.cumsum(), (np.arange(_MOST_HANDS) + 0.5) / _MOST_HANDS)
        hands = hands[root.rng.sample(places.tolist(), _MOST_HANDS)]
        rounds, began = max(1, ceil(log2(len(running)))), solver.spent
        share = (1 - began) * (_CHOOSING_BEFORE_COUNTING if is_certain else _CHOOSING) / rounds
        sums = {play: np.zeros(2) for play in self._plays}
        first = number = root.rng.getrandbits(32)
        for stage in range(rounds + (not is_certain)):
            plays = running[: ceil(len(running) / 2**stage)] if stage or is_certain else self._plays
            end, most, reach = began + share * (stage + 1), _FIRST_ROUND << stage, _REACH + is_certain
            if stage == rounds:
                mean = np.array(self._odds[plays[0]][:2])
                sums[plays[0]], first, end, most, reach = np.zeros(2), number, 1, _LAST_ROUND, _LAST_REACH
            while number == first or (solver.spent < end and number - first < solver.allowance * most):
                numbers = range(number, number := number + min(_BATCH // 4, ceil(_BATCH / len(plays))))
                effort = _GUESSES[self._empty], reach
                found = solver.played_out(list(map(packed_move, plays)), hands, len(hands), numbers, effort)
                for play, more in zip(plays, found, strict=True):
                    sums[play] += more
                # Should the time end now, a leader's luck is not to be taken for its chance.
                if stage < rounds:
                    mean = np.mean([sums[play] for play in plays], 0) / (number - first)
                for play in plays:
                    self._odds[play] = odds_of(*(sums[play] + _DOUBT * mean) / (number - first + _DOUBT))
                running[: len(plays)] = sorted(running[: len(plays)], key=self._worth, reverse=True)
                yield self._advice(running[0], number - first)

    def _count(self, keepers: list[Play], hands: np.ndarray, weights: np.ndarray) -> Iterator[Assessment]:
        """With everything known, a move is given up as soon as it cannot pass the best."""
        best, is_certain = None, self._root.is_certain
        for play in (
            keepers if is_certain else [*keepers, *(one for one in self._plays if one not in keepers)]
        ):
            bar = self._worth(best) if best and is_certain else -1.0
            self._odds[play] = self._solver.counted(play, hands, weights, bar)
            if not best or (play in keepers and self._worth(play) > self._worth(best)):
                best = play
            is_sample = self._hidden and len(hands) < count_guesses(self._root.state)
            yield self._advice(best, len(hands) if is_sample else 0)

    def _advice(self, play: Play, samples: int) -> Assessment:
        root, move = self._root, self._root.text(play)
        advice = replace(self._base, move=move, line=(move,), chances=self._odds[play], samples=samples)
        advice = replace(
            advice, search=Experiment(GAME, root.state, "monte-carlo" if samples else "expectimax")
        )
        if root.is_certain:
            return advice
        odds = {root.text(each): odds for each, odds in self._odds.items()}
        return replace(advice, odds=odds, basis=Basis.FORECAST)
