"""Choosing five cards from a collection: what is asked, what is allowed, and what is found."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from model.analysis import Odds
from model.errors import InputError
from model.language import _
from model.triad.cards import Card
from model.triad.habits import Expectation, expecting_from
from model.triad.opponents import Opponent, built_in_opponents, still_to_win
from model.triad.rules import FFXIV
from model.triad.state import HAND, Table

_MOST_WITH_STARS = {4: 2, 5: 1}  # in an FFXIV deck, the most cards with this many stars or more


@dataclass(frozen=True)
class HandRequest:
    table: Table
    collection: tuple[Card, ...]  # a card owned twice is listed twice
    opponent: tuple[Card, ...]  # five cards, of which the unknown come from the table's pool
    current: tuple[Card, ...] = ()
    stars: Mapping[Card, int] = field(default_factory=dict)
    seed: int = 0
    seconds: float = 9.0
    expected: Expectation = field(default_factory=lambda: expecting_from({}))

    def __post_init__(self) -> None:
        self.first_allowed(self.collection)

    def allows(self, hand: Sequence[Card]) -> bool:
        if self.table.edition != FFXIV:
            return True
        stars = [self.stars.get(card, 0) for card in hand]
        within = (sum(own >= least for own in stars) <= most for least, most in _MOST_WITH_STARS.items())
        return len(set(hand)) == len(hand) and all(within)

    def star_limit(self, card: Card) -> int:
        """The strictest limit that the card counts towards, as its stars; 0 for none."""
        stars = self.stars.get(card, 0) if self.table.edition == FFXIV else 0
        return max((least for least in _MOST_WITH_STARS if stars >= least), default=0)

    def first_allowed(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        """The first five cards that may be held together."""
        hand: list[Card] = []
        for card in cards:
            if len(hand) < HAND and self.allows([*hand, card]):
                hand.append(card)
        if len(hand) < HAND:
            raise InputError(_("The collection needs five cards that may be held together. Add more."))
        return tuple(hand)


class RatedHand(NamedTuple):
    cards: tuple[Card, ...]
    odds: Odds


@dataclass(frozen=True)
class HandChoice:
    against: str  # whom the odds are against
    starts: int = 0  # fresh ones, on which the hands were rated; with none, the odds are the search's own
    best: RatedHand | None = None
    current: RatedHand | None = None
    tried: int = 0
    progress: float = 0.0


class Giver(NamedTuple):
    """An opponent who gives cards that the user lacks."""

    opponent: Opponent
    cards: tuple[Card, ...]
    odds: Odds | None = None  # with the user's own cards, once rated

    @property
    def promise(self) -> tuple[float, int]:
        """In proportion to the chance of a new card from one match, if all cards drop alike."""
        return len(self.cards) * self.odds.win if self.odds else 0, len(self.cards)


def givers_of_missing(owned: Collection[Card]) -> list[Giver]:
    givers = (Giver(one, tuple(still_to_win(one, owned))) for one in built_in_opponents().values())
    return [giver for giver in givers if giver.cards]
