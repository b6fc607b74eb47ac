"""The best hand that local search can find in a collection, in the time allowed.

Hands are compared by quick play-outs from the same trials, each a start with the deal settled. The winner of
many comparisons has been lucky on those, so it is rated on other starts, and played with more care.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, combinations, islice, zip_longest
from math import comb
from random import Random
from time import perf_counter
from typing import NamedTuple

import numpy as np

from ai.runtime.control import Control
from ai.triad.forecast import Forecaster, mixture_of, odds_of, packed_hands
from ai.triad.layout import OWN_CHOICE, THEIR_MOVE
from ai.triad.solver import StoppedError
from model.analysis import Odds
from model.triad.cards import ACE, Card
from model.triad.collection import HandChoice, HandRequest, RatedHand
from model.triad.hidden import deal, guesses
from model.triad.state import BLUE, HAND, RED, SLOTS, State

Hand = tuple[Card, ...]

_TRIALS, _FRESH_STARTS, _LEAST_FRESH_STARTS, _STARTS_FOR_A_GIVER = 48, 300, 8, 24
_SHARE_FOR_SEARCH = 0.55  # of the time; the rating has the rest
_MOST_HANDS_TO_TRY_ALL = 300
_SHORTLIST = 60
_RESTARTS = 2
_LAG_ALLOWED = 1.0  # in wins, behind the hand to beat on the same trials
_GOOD_ENOUGH = 0.998
_SECONDS_BETWEEN_REPORTS = 0.05


class _Care(NamedTuple):
    """How a start is played out; see `Forecaster.played_out`."""

    play_outs: int
    guesses: int
    reach_blind: int
    reach: int


_QUICK, _MIDDLING, _CAREFUL = _Care(6, 1, 3, 3), _Care(1, 3, 5, 6), _Care(1, 4, 6, 7)


class _Start(NamedTuple):
    opponent: Hand
    first: int
    seed: int  # of all other luck


def pick_hand(request: HandRequest, control: Control) -> HandChoice:
    """Reports as it goes. The user's own hand is rated first, and only a better one replaces it."""
    picker = _Picker(request, control, _TRIALS + _FRESH_STARTS)
    with control.within(_SHARE_FOR_SEARCH * request.seconds) as timed, suppress(StoppedError):
        picker.solver = Forecaster(timed)
        picker.search()
    with control.within(request.seconds - picker.seconds) as timed, suppress(StoppedError):
        picker.solver = Forecaster(timed)
        picker.rate()
    return picker.choice(finished=not control.stopped)


def rate_opponents(requests: Mapping[str, HandRequest], control: Control) -> dict[str, Odds]:
    """By name, the odds with the deck that is kept for them, or else with the most promising cards."""
    found, solver = {}, Forecaster(control)
    with suppress(StoppedError):
        for name, request in requests.items():
            picker = _Picker(request, control, _STARTS_FOR_A_GIVER)
            picker.solver = solver
            found[name] = picker.at_first_sight()
            control.report(len(found) / len(requests))
    return found


class _Picker:
    solver: Forecaster

    def __init__(self, request: HandRequest, control: Control, starts: int) -> None:
        self._request, self._control, self._rng = request, control, Random(request.seed)
        self._began = self._reported = perf_counter()
        self._table = replace(request.table, rules=request.table.rules - {"random"})
        self._ordered, self._mixture = "order" in self._table.rules, mixture_of(request.expected)
        view = State(self._table, request.first_allowed(request.collection) + request.opponent)
        deals = list(islice(guesses(view, self._rng), starts))
        self._their_hands = packed_hands(deals, RED)
        self._starts = [
            _Start(tuple(one.held(RED).values()), number % 2, self._rng.getrandbits(32))
            for number, one in enumerate(deals)
        ]
        self._results: dict[Hand, list[Odds]] = {}
        self._ratings: dict[Hand, list[Odds]] = {}
        self._best: Hand = ()

    @property
    def seconds(self) -> float:
        return perf_counter() - self._began

    def at_first_sight(self) -> Odds:
        request, results = self._request, []
        cards = sorted(request.collection, key=self._promise, reverse=True)
        hand = request.current or request.first_allowed(cards)
        for start in self._starts:
            if "random" in request.table.rules:
                hand = request.first_allowed(self._rng.sample(cards, len(cards)))
            results.append(self._play(hand, start, _MIDDLING))
        return _mean(results)

    def search(self) -> None:
        request = self._request
        if request.current:
            self._consider(request.current, [])
        cards = sorted(request.collection, key=self._promise, reverse=True)
        if comb(len(cards), HAND) <= _MOST_HANDS_TO_TRY_ALL:
            for hand in filter(request.allows, combinations(cards, HAND)):
                self._consider(hand, self._results.get(self._key(self._best), []))
            if self._ordered:
                self._climb(self._best, cards)
            return
        shortlist = self._shortlist(cards)
        for _restart in range(_RESTARTS + 1):
            self._climb(request.first_allowed(cards), shortlist)
            cards.sort(key=lambda card: self._promise(card) * self._rng.uniform(0.7, 1), reverse=True)

    def rate(self) -> None:
        """Play the best hand, and the user's, on the starts that were held out."""
        for start in self._starts[_TRIALS:] if self._best else ():
            for hand in dict.fromkeys(map(self._key, filter(None, (self._request.current, self._best)))):
                self._ratings.setdefault(hand, []).append(self._play(hand, start, _CAREFUL))
            self._report()

    def choice(self, *, finished: bool = False) -> HandChoice:
        request = self._request
        hands = [hand for hand in (request.current, self._best) if hand and self._best]
        count = min((len(self._ratings.get(self._key(hand), ())) for hand in hands), default=0)
        count = count - count % 2 if count >= _LEAST_FRESH_STARTS else 0
        results = self._ratings if count else self._results
        rated = [RatedHand(hand, _mean(results[self._key(hand)][: count or None])) for hand in hands]
        return HandChoice(
            request.expected.title,
            starts=count,
            best=max(rated, key=lambda one: self._worth([one.odds]), default=None),
            current=rated[0] if rated and request.current else None,
            tried=len(self._results),
            progress=1.0 if finished else min(0.99, self.seconds / request.seconds),
        )

    def _worth(self, results: Sequence[Odds]) -> float:
        return round(sum(odds.win + self._request.expected.draw_worth * odds.draw for odds in results), 9)

    def _shortlist(self, cards: list[Card]) -> list[Card]:
        """The most promising cards that compete for each kind of place in a deck, taking turns."""
        by_limit = defaultdict(list)
        for card in cards:
            by_limit[self._request.star_limit(card)].append(card)
        return list(filter(None, chain(*zip_longest(*by_limit.values()))))[:_SHORTLIST]

    def _climb(self, hand: Hand, cards: list[Card]) -> None:
        """Change one thing at a time, for as long as that helps."""
        self._consider(hand, [])
        while self._worth(self._results[self._key(self._best)]) < _GOOD_ENOUGH * _TRIALS:
            results = self._results[self._key(hand)]
            better = (other for other in self._neighbours(hand, cards) if self._consider(other, results))
            if not (hand := next(better, ())):
                return

    def _neighbours(self, hand: Hand, cards: list[Card]) -> Iterator[Hand]:
        request = self._request
        for one, other in combinations(range(HAND), 2) if self._ordered else ():
            partner = {one: other, other: one}
            yield tuple(hand[partner.get(slot, slot)] for slot in range(HAND))
        for card in Counter(cards) - Counter(hand):
            for slot in reversed(range(HAND)):
                wastes_stars = request.star_limit(card) < request.star_limit(hand[slot])
                is_weaker = self._promise(card) < self._promise(hand[slot])
                changed = (*hand[:slot], card, *hand[slot + 1 :])
                if request.allows(changed) and not (wastes_stars and is_weaker):
                    yield changed

    def _consider(self, hand: Hand, rival: list[Odds]) -> bool:
        """Whether the hand beats the rival's results. Its trials end once it lags too far behind."""
        results = self._results.setdefault(self._key(hand), [])
        for trial in range(len(results), _TRIALS):
            hopeless = self._worth(results) + _TRIALS - trial <= self._worth(rival)
            if rival and (hopeless or self._worth(rival[:trial]) - self._worth(results) >= _LAG_ALLOWED):
                return False
            results.append(self._play(hand, self._starts[trial], _QUICK))
            self._report()
        if not self._best or self._worth(results) > self._worth(self._results[self._key(self._best)]):
            self._best = hand
        return self._worth(results) > self._worth(rival)

    def _report(self) -> None:
        if perf_counter() - self._reported > _SECONDS_BETWEEN_REPORTS:
            self._reported = perf_counter()
            self._control.report(self.choice())

    def _play(self, hand: Hand, start: _Start, care: _Care) -> Odds:
        state = deal(self._table, (self._key(hand), start.opponent), Random(start.seed), start.first)
        unseen = [
            slot for slot, card in zip(SLOTS[RED], self._request.opponent, strict=True) if not card.known
        ]
        hidden = [] if state.table.is_open else [slot for slot in unseen if slot not in state.shown]
        self.solver.expect(state, hidden, self._mixture, self._request.expected.draw_worth, BLUE)
        hands = (
            np.concatenate([packed_hands([state], RED), self._their_hands]) if hidden else self._their_hands
        )
        is_blind = hidden or "chaos" in state.table.rules
        effort = care.guesses, care.reach_blind if is_blind else care.reach
        first_move = OWN_CHOICE if start.first == BLUE else THEIR_MOVE
        numbers = range(start.seed, start.seed + care.play_outs)
        return odds_of(*self.solver.played_out([first_move], hands, 1, numbers, effort)[0] / care.play_outs)

    def _key(self, hand: Hand) -> Hand:
        return hand if self._ordered else tuple(sorted(hand))

    def _promise(self, card: Card) -> float:
        """A first guess at a card's worth: its strength overall, and in its best corner."""
        rules = self._table.rules
        step = (("ascension" in rules) - ("descension" in rules)) * bool(card.kind)
        ranks = [min(ACE, max(1, rank + step)) for rank in card.ranks]
        ranks = [ACE + 1 - rank if "reverse" in rules else rank for rank in ranks]
        corner = max(min(ranks[side - 1], ranks[side]) for side in range(len(ranks)))
        return sum(rank**2 for rank in ranks) + 2 * corner**2


def _mean(results: Sequence[Odds]) -> Odds:
    return odds_of(*np.mean(results, 0)[:2])
