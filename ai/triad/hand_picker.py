"""The best hand that local search can find in a collection.

Every hand is rated on the same trials, each a start with all chance settled, solved exactly.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from math import comb
from random import Random

from ai.runtime.control import Control
from ai.triad.solver import Solver, StoppedError
from model.analysis import Odds
from model.triad.cards import UNKNOWN, Card
from model.triad.collection import HandChoice, HandRequest, RatedHand
from model.triad.dealing import deal
from model.triad.hidden import guess, with_picks_drawn
from model.triad.state import BLUE, HAND, RED, State

Hand = tuple[Card, ...]

_TRIALS = 32
_CHANCY_RULES = {"elemental", "chaos", "swap"}
_MOST_HANDS_TO_TRY_ALL = 300
_RESTARTS = 2
_LAG_ALLOWED = 3  # in half points, behind the hand to beat on the same trials


def pick_hand(request: HandRequest, control: Control) -> HandChoice:
    """Reports as it goes. The user's own hand is rated first, and only a better one replaces it."""
    picker = _Picker(request, control)
    with suppress(StoppedError):
        picker.search()
        picker.report(1.0)
    return picker.choice


class _Picker:
    def __init__(self, request: HandRequest, control: Control) -> None:
        self._request, self._control = request, control
        self._solver, self._rng = Solver(control), Random(request.seed)
        rules = request.table.rules
        self._table = replace(request.table, rules=rules - {"random"})
        self._ordered = "order" in rules
        certain = UNKNOWN not in request.opponent and not rules & _CHANCY_RULES
        self._seeds = [self._rng.getrandbits(32) for _trial in range(2 if certain else _TRIALS)]
        self._results: dict[Hand, list[int]] = {}
        self.choice = HandChoice(trials=len(self._seeds), exact=certain)

    def search(self) -> None:
        request = self._request
        if request.current:
            self._consider(request.current, [])
            self.choice = replace(self.choice, current=self.choice.best)
        cards = sorted(request.collection, key=self._promise, reverse=True)
        if comb(len(cards), HAND) <= _MOST_HANDS_TO_TRY_ALL:
            hands = [hand for hand in combinations(cards, HAND) if request.allows(hand)]
            for number, hand in enumerate(hands):
                self._consider(hand, self._best_results())
                self.report(number / len(hands))
            if self._ordered and self.choice.best:
                self._climb(self.choice.best.cards, cards, _RESTARTS)
            return
        for restart in range(_RESTARTS + 1):
            start = request.first_allowed(cards)
            self._climb(start, sorted(cards, key=self._promise, reverse=True), restart)
            cards.sort(key=lambda card: self._promise(card) * self._rng.uniform(0.6, 1), reverse=True)

    def _climb(self, hand: Hand, cards: list[Card], restart: int) -> None:
        """Change one thing at a time, for as long as that helps."""
        self._consider(hand, [])
        improved = True
        while improved and not self._is_perfect():
            improved, others = False, list(self._neighbours(hand, cards))
            for number, other in enumerate(others):
                self.report((restart + number / len(others)) / (_RESTARTS + 1))
                if improved := self._consider(other, self._results[self._key(hand)]):
                    hand = other
                    break

    def _neighbours(self, hand: Hand, cards: list[Card]) -> Iterator[Hand]:
        for one, other in combinations(range(HAND), 2) if self._ordered else ():
            partner = {one: other, other: one}
            yield tuple(hand[partner.get(slot, slot)] for slot in range(HAND))
        for card in Counter(cards) - Counter(hand):
            changed = ((*hand[:slot], card, *hand[slot + 1 :]) for slot in reversed(range(HAND)))
            yield from filter(self._request.allows, changed)

    def _consider(self, hand: Hand, rival: list[int]) -> bool:
        """Whether the hand beats the rival's results. Its trials end once it lags too far behind."""
        results = self._results.setdefault(self._key(hand), [])
        for trial in range(len(results), len(self._seeds)):
            hopeless = rival and sum(results) + len(self._seeds) - trial <= sum(rival)
            if hopeless or (rival and sum(rival[:trial]) - sum(results) >= _LAG_ALLOWED):
                return False
            results.append(self._play(self._key(hand), trial))
        if not self.choice.best or sum(results) > sum(self._best_results()):
            odds = Odds(*(results.count(result) / len(results) for result in (1, 0, -1)))
            self.choice = replace(self.choice, best=RatedHand(hand, odds))
        return sum(results) > sum(rival)

    def _play(self, hand: Hand, trial: int) -> int:
        rng, table = Random(self._seeds[trial]), self._table
        opponent = guess(State(table, (*hand, *self._request.opponent)), rng).held(RED).values()
        state = deal(table, (hand, list(opponent)), rng, first=trial % 2)
        if "chaos" in table.rules:
            state, _origins = with_picks_drawn(state, rng)
        self._solver.load(state)
        return self._solver.result() * (1 if state.turn == BLUE else -1)

    def _key(self, hand: Hand) -> Hand:
        return hand if self._ordered else tuple(sorted(hand))

    def _promise(self, card: Card) -> float:
        """A first guess at a card's worth: its strength overall, and in its best corner."""
        ranks = [11 - rank if "reverse" in self._table.rules else rank for rank in card.ranks]
        return sum(rank**2 for rank in ranks) + 2 * max(
            min(ranks[side - 1], ranks[side]) ** 2 for side in range(4)
        )

    def _best_results(self) -> list[int]:
        return self._results[self._key(self.choice.best.cards)] if self.choice.best else []

    def _is_perfect(self) -> bool:
        return bool(self.choice.best and self.choice.best.odds.win == 1)

    def report(self, progress: float) -> None:
        self.choice = replace(
            self.choice, tried=len(self._results), progress=max(progress, self.choice.progress)
        )
        self._control.report(self.choice)
