"""What a Triad player keeps between matches: loaded cards, a collection, recent hands and regional rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Protocol, TypeVar

from model.files.field import Field
from model.triad.card_file import HIGHEST_LEVEL
from model.triad.cards import Card
from model.triad.library import Library, built_in
from model.triad.position import read_rules
from model.triad.rules import EDITIONS, FF8, REGIONS, in_order
from model.triad.state import HAND

_KEY = "triad_kit"
_RECENT_HANDS = 6

T = TypeVar("T")
Hand = tuple[Card, ...]


@dataclass(frozen=True)
class EditionProfile:
    """One edition's part of the profile."""

    loaded: Mapping[Card, int] = field(default_factory=dict)  # from the user's lists, with levels
    collection: tuple[Card, ...] = ()
    own_hands: tuple[Hand, ...] = ()  # the latest first
    opposing_hands: tuple[Hand, ...] = ()
    pool: tuple[Card, ...] = ()  # the companion's, while it is at the other edition


@dataclass(frozen=True)
class Profile:
    editions: Mapping[str, EditionProfile] = field(
        default_factory=lambda: dict.fromkeys(EDITIONS, EditionProfile())
    )
    regions: Mapping[str, frozenset[str]] = field(default_factory=lambda: REGIONS)

    def library(self, edition: str) -> Library:
        loaded = self.editions[edition].loaded
        return built_in(edition).extended(loaded) if loaded else built_in(edition)

    def changed(self, edition: str, **parts: Any) -> "Profile":
        return replace(self, editions={**self.editions, edition: replace(self.editions[edition], **parts)})

    def with_region(self, name: str, rules: frozenset[str]) -> "Profile":
        return replace(self, regions={**self.regions, name: rules})

    def with_hand(self, edition: str, hand: Hand, *, own: bool) -> "Profile":
        key = "own_hands" if own else "opposing_hands"
        earlier = (other for other in getattr(self.editions[edition], key) if other != hand)
        return self.changed(edition, **{key: (hand, *earlier)[:_RECENT_HANDS]})


class Store(Protocol):
    """The settings, as far as the profile needs them."""

    def get(self, key: str, read: Callable[[Field], T], default: T) -> T: ...

    def put(self, key: str, data: Any) -> None: ...


def recall_profile(store: Store) -> Profile:
    return store.get(_KEY, read_profile, Profile())


def keep_profile(store: Store, profile: Profile) -> None:
    store.put(_KEY, write_profile(profile))


def read_profile(data: Field) -> Profile:
    fields = data.mapping((*EDITIONS, "regions"))
    regions = {name: read_rules(rules, FF8) for name, rules in fields["regions"].chosen(REGIONS).items()}
    return Profile(
        {edition: _read_edition(fields[edition], built_in(edition)) for edition in EDITIONS},
        REGIONS | regions,
    )


def write_profile(profile: Profile) -> dict[str, Any]:
    editions = {name: _write_edition(kept, built_in(name)) for name, kept in profile.editions.items()}
    changed = {name: rules for name, rules in profile.regions.items() if rules != REGIONS[name]}
    return editions | {"regions": {name: in_order(FF8, rules) for name, rules in changed.items()}}


def _read_edition(data: Field, library: Library) -> EditionProfile:
    fields = data.mapping(("loaded", "collection", "own_hands", "opposing_hands", "pool"))

    def hands(key: str) -> tuple[Hand, ...]:
        found = (tuple(map(library.read, hand.items())) for hand in fields[key].items())
        return tuple(hand for hand in found if len(hand) == HAND)

    loaded = {
        library.read(card): level.integer(0, HIGHEST_LEVEL) for card, level in fields["loaded"].entries()
    }
    collection, pool = (library.read_list(fields[key]) for key in ("collection", "pool"))
    return EditionProfile(loaded, collection, hands("own_hands"), hands("opposing_hands"), pool)


def _write_edition(edition_profile: EditionProfile, library: Library) -> dict[str, Any]:
    return {
        "loaded": {library.format(card): level for card, level in edition_profile.loaded.items()},
        "collection": library.write_list(edition_profile.collection),
        "own_hands": [list(map(library.format, hand)) for hand in edition_profile.own_hands],
        "opposing_hands": [list(map(library.format, hand)) for hand in edition_profile.opposing_hands],
        "pool": library.write_list(edition_profile.pool),
    }
