"""What the companion learns: each opponent's cards, habits and tally, and the day's regional rules."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import Any

from model.files.field import Field
from model.language import _
from model.triad.cards import UNKNOWN, Card, parse_name, without
from model.triad.habits import LEAST_EVIDENCE, STYLES, Evidence, combined
from model.triad.library import built_in
from model.triad.opponents import COMMON_LEVELS, Opponent, likely_pool, listed_opponent
from model.triad.position import read_rules
from model.triad.rules import EDITIONS, FF8, FFXIV, ROULETTE, RULES, in_order
from model.triad.state import BLUE, HAND, State, Table

VERSION = 2
MATCHES_TO_KNOW_THE_CARDS = 3  # in a row, with no new card
_DAILY_RESET = timedelta(hours=15)  # FFXIV's, in UTC
_MOST_MATCHES = 10**9
_RESULTS = ("won", "drawn", "lost")


@dataclass(frozen=True)
class Tally:
    """The user's finished matches against one opponent."""

    results: tuple[int, ...] = (0, 0, 0)  # won, drawn and lost
    seen: Mapping[Card, int] = field(default_factory=dict)  # in how many matches, the commonest first
    since_new_card: int = 0
    rules: frozenset[str] = frozenset()  # of the last match
    evidence: Evidence = field(default_factory=dict)
    deck: tuple[Card, ...] = ()  # the user's own hand against them
    pool: tuple[Card, ...] = ()  # as the user gave it

    def after(self, margin: int, cards: Iterable[Card], lesson: Evidence) -> "Tally":
        met = Counter(dict.fromkeys((card for card in cards if card.known), 1))
        place = 0 if margin > 0 else 1 if margin == 0 else 2
        return replace(
            self,
            results=tuple(count + (other == place) for other, count in enumerate(self.results)),
            seen=dict((Counter(self.seen) + met).most_common()),
            since_new_card=self.since_new_card + 1 if met.keys() <= self.seen.keys() else 0,
            evidence=combined(self.evidence, lesson),
        )

    def with_pool(self, state: State, shown: Iterable[Card]) -> State:
        """In FF8, with the levels that this opponent seems to hold, unless the user gave a pool."""
        if state.table.edition != FF8 or state.table.pool:
            return state
        # A unique card that the user holds has been won.
        pool = likely_pool([*Counter(self.seen).elements(), *shown])
        own = [*state.held(BLUE).values(), *(one.card for one in state.board if one and one.player == BLUE)]
        won = [card for card in own if built_in(FF8).levels.get(card, 0) > max(COMMON_LEVELS)]
        return state._replace(table=replace(state.table, pool=without(pool, won)))

    def describe(self) -> str:
        return _("won {0}, drawn {1}, lost {2}").format(*self.results) if any(self.results) else ""


@dataclass(frozen=True)
class Farming:
    # By edition and name, the latest first
    tallies: Mapping[tuple[str, str], Tally] = field(default_factory=dict)
    day: str = ""
    regional: Mapping[str, frozenset[str]] = field(default_factory=dict)  # by place, on that day

    def tally(self, edition: str, name: str) -> Tally:
        return self.tallies.get((edition, name), Tally())

    def against(self, table: Table) -> Tally:
        return self.tally(table.edition, table.opponent.name if table.opponent else "")

    def keeping(self, table: Table, deck: tuple[Card, ...]) -> "Farming":
        """With the rules, the pool and any whole deck kept for the table's opponent."""
        if not table.opponent:
            return self
        tally = self.against(table)
        tally = replace(
            tally, rules=table.rules, pool=table.pool, deck=tally.deck if UNKNOWN in deck else deck
        )
        return self.with_tally(table.edition, table.opponent.name, tally)

    def with_tally(self, edition: str, name: str, tally: Tally) -> "Farming":
        return replace(self, tallies={(edition, name): tally, **self.forgetting(edition, name).tallies})

    def forgetting(self, edition: str, name: str) -> "Farming":
        return replace(
            self, tallies={key: one for key, one in self.tallies.items() if key != (edition, name)}
        )

    def opponent(self, edition: str, name: str) -> Opponent:
        """With the cards seen. In FFXIV, a stranger's count once no new ones have come for a while."""
        tally = self.tally(edition, name)
        if listed := listed_opponent(edition, name):
            again = (card for card, count in tally.seen.items() if count > 1)  # once may be a typo
            unlisted = (card for card in again if not any(map(card.is_like, listed.cards)))
            return replace(listed, sometimes=(*listed.sometimes, *unlisted))
        is_known = tally.since_new_card >= MATCHES_TO_KNOW_THE_CARDS and len(tally.seen) >= HAND
        return Opponent(
            name, sometimes=tuple(tally.seen) if is_known and edition == FFXIV else (), rules=tally.rules
        )

    def regional_rules(self, place: str) -> frozenset[str] | None:
        """Today's, if they have been given."""
        return self.regional.get(place) if self.day == game_day() else None

    def with_regional_rules(self, place: str, rules: frozenset[str]) -> "Farming":
        others = self.regional if self.day == game_day() else {}
        return replace(self, day=game_day(), regional={**others, place: rules})


def game_day() -> str:
    return (datetime.now(UTC) - _DAILY_RESET).date().isoformat()


def write_farming(farming: Farming) -> dict[str, Any]:
    opponents = [
        {
            "edition": edition,
            "name": name,
            **dict(zip(_RESULTS, tally.results, strict=True)),
            "seen": {built_in(edition).format(card): count for card, count in tally.seen.items()},
            "since_new_card": tally.since_new_card,
            "rules": in_order(edition, tally.rules),
            "evidence": {style.name: value for style, value in tally.evidence.items()},
            "deck": list(map(built_in(edition).format, tally.deck)),
            "pool": built_in(edition).write_list(tally.pool),
        }
        for (edition, name), tally in farming.tallies.items()
    ]
    regional = {place: sorted(rules) for place, rules in farming.regional.items()}
    return {"version": VERSION, "opponents": opponents, "day": farming.day, "regional": regional}


def read_farming(data: Field) -> Farming:
    data.check_version(VERSION)
    fields = data.mapping(("version", "opponents", "day", "regional"))
    regional = {
        place.text(): frozenset(rule.word((*RULES[FFXIV], ROULETTE)) for rule in rules.items())
        for place, rules in fields["regional"].entries()
    }
    tallies = dict(map(_read_tally, fields["opponents"].items()))
    return Farming(tallies, fields["day"].text() if fields["day"] else "", regional)


def _read_tally(data: Field) -> tuple[tuple[str, str], Tally]:
    fields = data.mapping(
        ("edition", "name", *_RESULTS, "seen", "since_new_card", "rules", "evidence", "deck", "pool")
    )
    edition = fields["edition"].word(EDITIONS)
    seen, deck = fields["seen"].entries(), tuple(map(built_in(edition).read, fields["deck"].items()))
    if deck and len(deck) != HAND:
        raise fields["deck"].error(_("A hand holds five cards."))
    styles = {style.name: style for style in STYLES}
    return (edition, fields["name"].parse(parse_name)), Tally(
        tuple(fields[result].integer(0, _MOST_MATCHES) for result in _RESULTS),
        {built_in(edition).read(card): count.integer(1, _MOST_MATCHES) for card, count in seen},
        fields["since_new_card"].integer(0, _MOST_MATCHES),
        read_rules(fields["rules"], edition),
        {
            styles[name.word(styles)]: value.number(LEAST_EVIDENCE, 0)
            for name, value in fields["evidence"].entries()
        },
        deck,
        built_in(edition).read_list(fields["pool"]),
    )
