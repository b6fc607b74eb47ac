"""What a Triad player keeps between matches: loaded cards, a collection, recent hands and regional rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from model.files.field import Field
from model.triad.card_csv import HIGHEST_LEVEL
from model.triad.cards import Card
from model.triad.library import Library, built_in
from model.triad.position import read_rules
from model.triad.rules import EDITIONS, FF8, REGIONS, in_order
from model.triad.state import HAND

_RECENT_HANDS = 6

Hand = tuple[Card, ...]


@dataclass(frozen=True)
class Box:
    """One edition's part of the kit."""

    loaded: Mapping[Card, int] = field(default_factory=dict)  # from the user's lists, with levels
    collection: tuple[Card, ...] = ()
    own_hands: tuple[Hand, ...] = ()  # the latest first
    opposing_hands: tuple[Hand, ...] = ()


@dataclass(frozen=True)
class Kit:
    boxes: Mapping[str, Box] = field(default_factory=lambda: dict.fromkeys(EDITIONS, Box()))
    regions: Mapping[str, frozenset[str]] = field(default_factory=lambda: REGIONS)

    def library(self, edition: str) -> Library:
        loaded = self.boxes[edition].loaded
        return built_in(edition).extended(loaded) if loaded else built_in(edition)

    def changed(self, edition: str, **parts: Any) -> "Kit":
        return replace(self, boxes={**self.boxes, edition: replace(self.boxes[edition], **parts)})

    def with_region(self, name: str, rules: frozenset[str]) -> "Kit":
        return replace(self, regions={**self.regions, name: rules})

    def with_hand(self, edition: str, hand: Hand, *, own: bool) -> "Kit":
        key = "own_hands" if own else "opposing_hands"
        earlier = (other for other in getattr(self.boxes[edition], key) if other != hand)
        return self.changed(edition, **{key: (hand, *earlier)[:_RECENT_HANDS]})


def read_kit(data: Field) -> Kit:
    fields = data.mapping((*EDITIONS, "regions"))
    regions = {name: read_rules(rules, FF8) for name, rules in fields["regions"].chosen(REGIONS).items()}
    return Kit(
        {edition: _read_box(fields[edition], built_in(edition)) for edition in EDITIONS}, REGIONS | regions
    )


def write_kit(kit: Kit) -> dict[str, Any]:
    regions = {name: in_order(FF8, rules) for name, rules in kit.regions.items() if rules != REGIONS[name]}
    return {
        **{edition: _write_box(box, built_in(edition)) for edition, box in kit.boxes.items()},
        "regions": regions,
    }


def _read_box(data: Field, library: Library) -> Box:
    fields = data.mapping(("loaded", "collection", "own_hands", "opposing_hands"))

    def hands(key: str) -> tuple[Hand, ...]:
        found = (tuple(map(library.read, hand.items())) for hand in fields[key].items())
        return tuple(hand for hand in found if len(hand) == HAND)

    loaded = {
        library.read(card): level.integer(0, HIGHEST_LEVEL) for card, level in fields["loaded"].entries()
    }
    return Box(loaded, library.read_list(fields["collection"]), hands("own_hands"), hands("opposing_hands"))


def _write_box(box: Box, library: Library) -> dict[str, Any]:
    return {
        "loaded": {library.format(card): level for card, level in box.loaded.items()},
        "collection": library.write_list(box.collection),
        "own_hands": [list(map(library.format, hand)) for hand in box.own_hands],
        "opposing_hands": [list(map(library.format, hand)) for hand in box.opposing_hands],
    }
