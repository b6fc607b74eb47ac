"""The best hand that local search can find in a collection, in the time allowed.

Hands are compared on the same trials, each a start with all chance settled, solved exactly. The winner of
many comparisons has been lucky on those, so unless they are all the starts there are, it is rated on others.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, combinations, zip_longest
from math import comb
from random import Random
from time import perf_counter
from typing import NamedTuple

from ai.runtime.control import Control
from ai.triad.solver import Solver, StoppedError
from model.analysis import Odds
from model.triad.cards import ACE, UNKNOWN, Card
from model.triad.collection import HandChoice, HandRequest, RatedHand
from model.triad.dealing import deal
from model.triad.hidden import all_guesses, count_guesses, guess, with_picks_drawn
from model.triad.state import BLUE, HAND, RED, State

Hand = tuple[Card, ...]

_TRIALS = 48
_FIRST_RATING, _LAST_RATING = 32, 300  # in starts
_SHARE_FOR_SEARCH = 0.8  # of the time; the last rating has the rest
_CHANCY_RULES = {"elemental", "chaos", "swap"}
_MOST_HANDS_TO_TRY_ALL = 300
_SHORTLIST = 60
_RESTARTS = 2
_LAG_ALLOWED = 3  # in half points, behind the hand to beat on the same trials
_SECONDS_BETWEEN_REPORTS = 0.05


class _Start(NamedTuple):
    opponent: Hand
    first: int
    seed: int  # of the other chance events


def pick_hand(request: HandRequest, control: Control) -> HandChoice:
    """Reports as it goes. The user's own hand is rated first, and only a better one replaces it."""
    picker = _Picker(request, control)
    with control.within(_SHARE_FOR_SEARCH * request.seconds) as timed, suppress(StoppedError):
        picker.solver = Solver(timed)
        picker.search()
    with control.within((1 - _SHARE_FOR_SEARCH) * request.seconds) as timed, suppress(StoppedError):
        picker.solver = Solver(timed)
        picker.rate(_LAST_RATING)
    return picker.choice(finished=not control.stopped)


class _Picker:
    solver: Solver

    def __init__(self, request: HandRequest, control: Control) -> None:
        self._request, self._control, self._rng = request, control, Random(request.seed)
        self._began = self._reported = perf_counter()
        rules = request.table.rules
        self._table = replace(request.table, rules=rules - {"random"})
        self._ordered = "order" in rules
        view = State(self._table, request.first_allowed(request.collection) + request.opponent)
        self._is_complete = not rules & _CHANCY_RULES and 2 * count_guesses(view) <= _TRIALS
        if self._is_complete:
            hands = [tuple(state.held(RED).values()) for state in all_guesses(view, self._rng)]
            self._trials = [_Start(hand, first, 0) for hand in hands for first in (BLUE, RED)]
            self._held_out = self._trials
        else:
            starts = [
                _Start(tuple(guess(view, self._rng).held(RED).values()), n % 2, self._rng.getrandbits(32))
                for n in range(_TRIALS + _LAST_RATING)
            ]
            self._trials, self._held_out = starts[:_TRIALS], starts[_TRIALS:]
        self._results: dict[Hand, list[int]] = {}
        self._ratings: dict[Hand, list[int]] = self._results if self._is_complete else {}
        self._best: Hand = ()
        self._rated: Hand = ()  # the latest of the best hands that has had its first rating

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

    def rate(self, count: int) -> None:
        """Play the best hand, and the user's, on the starts that were held out."""
        for number, start in enumerate(self._held_out[:count]):
            for hand in filter(None, (self._request.current, self._best)):
                if len(results := self._ratings.setdefault(self._key(hand), [])) == number:
                    results.append(self._play(hand, start))
            if number + 1 >= min(_FIRST_RATING, len(self._held_out)):
                self._rated = self._best

    def choice(self, *, finished: bool = False) -> HandChoice:
        hands = [hand for hand in (self._request.current, self._rated) if hand and self._rated]
        count = min((len(self._ratings[self._key(hand)]) for hand in hands), default=0)
        count -= count % 2
        rated = [RatedHand(hand, _odds(self._ratings[self._key(hand)][:count])) for hand in hands]
        return HandChoice(
            trials=count,
            exact=self._is_complete and UNKNOWN not in self._request.opponent,
            is_complete=self._is_complete,
            best=max(rated, key=lambda one: round(one.odds.win - one.odds.loss, 9), default=None),
            current=rated[0] if rated and self._request.current else None,
            tried=len(self._results),
            progress=1.0 if finished else min(0.99, (perf_counter() - self._began) / self._request.seconds),
        )

    def _shortlist(self, cards: list[Card]) -> list[Card]:
        """The most promising cards that compete for each kind of place in a deck, taking turns."""
        by_limit = defaultdict(list)
        for card in cards:
            by_limit[self._request.star_limit(card)].append(card)
        return list(filter(None, chain(*zip_longest(*by_limit.values()))))[:_SHORTLIST]

    def _climb(self, hand: Hand, cards: list[Card]) -> None:
        """Change one thing at a time, for as long as that helps."""
        self._consider(hand, [])
        while not all(result == 1 for result in self._results[self._key(self._best)]):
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

    def _consider(self, hand: Hand, rival: list[int]) -> bool:
        """Whether the hand beats the rival's results. Its trials end once it lags too far behind."""
        results = self._results.setdefault(self._key(hand), [])
        for trial in range(len(results), len(self._trials)):
            hopeless = rival and sum(results) + len(self._trials) - trial <= sum(rival)
            if hopeless or (rival and sum(rival[:trial]) - sum(results) >= _LAG_ALLOWED):
                return False
            results.append(self._play(hand, self._trials[trial]))
        if not self._best or sum(results) > sum(self._results[self._key(self._best)]):
            self._best = hand
            self.rate(_FIRST_RATING)
        return sum(results) > sum(rival)

    def _play(self, hand: Hand, start: _Start) -> int:
        if perf_counter() - self._reported > _SECONDS_BETWEEN_REPORTS:
            self._reported = perf_counter()
            self._control.report(self.choice())
        rng = Random(start.seed)
        state = deal(self._table, (self._key(hand), start.opponent), rng, start.first)
        if "chaos" in self._table.rules:
            state, _origins = with_picks_drawn(state, rng)
        self.solver.load(state)
        return self.solver.result() * (1 if state.turn == BLUE else -1)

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


def _odds(results: list[int]) -> Odds:
    return Odds(*(results.count(result) / len(results) for result in (1, 0, -1)))
