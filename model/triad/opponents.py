"""Opponents by name, and the cards that their hands come from. FFXIV's are built in."""

import csv
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path
from typing import Any

from model.errors import InputError, quoted, suggestion
from model.files.field import Field
from model.language import _
from model.triad.cards import Card, parse_name, without
from model.triad.library import Library, built_in, named_like, plain_name, spans_of
from model.triad.rules import FF8, FFXIV, ROULETTE

# FF8 deals an opponent's cards from their own set of these levels. Higher cards are unique, and so is PuPu.
COMMON_LEVELS, NEVER_DEALT = range(1, 8), "PuPu"
_PER_GAP = 0.3  # how likely a set of levels is with a gap, beside one without
_LEAST_CHANCE_OF_A_LEVEL = 0.25


@dataclass(frozen=True)
class Opponent:
    """A hand is all of `always`, filled up from `sometimes`. With neither, it comes from the table's pool."""

    name: str
    always: tuple[Card, ...] = ()
    sometimes: tuple[Card, ...] = ()
    rules: frozenset[str] = field(default=frozenset(), compare=False)
    roulettes: int = field(default=0, compare=False)  # how many more rules each match draws
    is_regional: bool = field(default=False, compare=False)  # the day's rules of the region apply too
    place: str = field(default="", compare=False)
    rewards: tuple[Card, ...] = field(default=(), compare=False)

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.always + self.sometimes

    def without(self, cards: Iterable[Card]) -> "Opponent":
        gone = list(cards)
        return replace(self, always=without(self.always, gone), sometimes=without(self.sometimes, gone))


@cache
def built_in_opponents() -> Mapping[str, Opponent]:
    cards = built_in(FFXIV).cards

    def numbered(text: str) -> tuple[Card, ...]:
        return tuple(cards[int(number) - 1] for number in text.split())

    with Path(__file__).with_name("ffxiv-opponents.csv").open(encoding="utf-8", newline="") as file:
        return {
            row["name"]: Opponent(
                row["name"],
                numbered(row["always"]),
                numbered(row["sometimes"]),
                frozenset(row["rules"].split()) - {ROULETTE},
                row["rules"].split().count(ROULETTE),
                row["regional_rules"] == "yes",
                row["place"],
                numbered(row["rewards"]),
            )
            for row in csv.DictReader(file)
        }


def listed_opponent(edition: str, name: str) -> Opponent | None:
    return built_in_opponents().get(name) if edition == FFXIV else None


def likely_pool(seen: Iterable[Card]) -> tuple[Card, ...]:
    """What an FF8 opponent who has shown these cards may hold: their likely levels, and the cards seen."""
    library, cards = built_in(FF8), [card for card in seen if card.known]
    common = [level for card in cards if (level := library.levels.get(card, 0)) in COMMON_LEVELS]
    pool = _of_likely_levels(frozenset(common), min(len(common), 100))
    return pool + tuple(card for card in dict.fromkeys(cards) if not any(map(card.is_like, pool)))


@cache
def _of_likely_levels(seen: frozenset[int], count: int) -> tuple[Card, ...]:
    """By Bayes' rule over every set of levels, given `count` cards that were all of the levels `seen`."""
    sets = (levels for size in COMMON_LEVELS for levels in combinations(COMMON_LEVELS, size))
    chances = {
        levels: _PER_GAP ** sum(high - low > 1 for low, high in pairwise(levels)) / len(levels) ** count
        for levels in sets
        if seen.issubset(levels)
    }
    least = _LEAST_CHANCE_OF_A_LEVEL * sum(chances.values())
    likely = [one for one in COMMON_LEVELS if sum(chances[s] for s in chances if one in s) >= least]
    return tuple(card for card, level in built_in(FF8).levels.items() if level in likely)


def parse_opponent(text: str) -> Opponent:
    """A built-in opponent, by its name or a part that no other has."""
    opponents = built_in_opponents()
    found = named_like(text, opponents)
    if len(found) == 1 or (found and plain_name(found[0]) == plain_name(text)):
        return opponents[found[0]]
    hint = suggestion(text, found or opponents)
    raise InputError(_("There is no opponent called {name}. {hint}").format(name=quoted(text), hint=hint))


def read_opponent(data: Field, library: Library) -> Opponent:
    if not data.is_mapping:
        if library.edition != FFXIV:
            raise data.error(_("Only FFXIV's opponents are built in. Set 'edition: ffxiv', or give a pool."))
        return data.parse(parse_opponent)
    fields = data.mapping(("name", "always", "sometimes"))
    always, sometimes = library.read_list(fields["always"]), library.read_list(fields["sometimes"])
    return Opponent(fields["name"].parse(parse_name), always, sometimes)


def write_opponent(opponent: Opponent, library: Library) -> Any:
    if listed_opponent(library.edition, opponent.name) == opponent:
        return opponent.name
    always, sometimes = library.write_list(opponent.always), library.write_list(opponent.sometimes)
    return {"name": opponent.name, "always": always, "sometimes": sometimes}


def still_to_win(opponent: Opponent, owned: Collection[Card]) -> list[Card]:
    """By name, since a loaded list may give a card again without its type."""
    names = {card.name for card in owned}
    return [card for card in opponent.rewards if card.name not in names]


def pool_text(pool: Iterable[Card], library: Library) -> str:
    """As it may be typed: whole levels, as in `levels 1-2, 4`, and then any other cards."""
    left, whole = Counter(pool), []
    for level in sorted(set(library.levels.values()) - {0}):
        cards = library.of_levels(level, level)
        if all(left[card] or card.name == NEVER_DEALT for card in cards):
            left -= Counter(cards)
            whole.append(level)
    word = "stars" if library.edition == FFXIV else "levels" if whole[1:] else "level"
    spans = ", ".join(f"{low}-{high}" if low < high else str(low) for low, high in spans_of(whole))
    return ", ".join(filter(None, (spans and f"{word} {spans}", *map(library.format, left.elements()))))
