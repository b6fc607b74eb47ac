"""The cards that can be called by name: FF8's 110, and any that the user has loaded."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from model.errors import InputError, quoted, suggestion
from model.files.field import Field
from model.language import _
from model.triad.card_csv import HIGHEST_LEVEL, MOST_CARDS, load_cards
from model.triad.cards import SIDE_NAMES, UNKNOWN, Card, parse_spelt_out
from model.triad.rules import FF8

_UNKNOWN_WORDS = ("unknown", "?")
_LEVELS = re.compile(r"(?:levels?|stars?)\s*([0-9]{1,2})(?:\s*(?:-|–|to)\s*([0-9]{1,2}))?", re.IGNORECASE)


def _plain(name: str) -> str:
    """A name without case, accents or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name))).casefold()


class Library:
    """The named cards of one edition, each with its level (in FFXIV, its stars)."""

    def __init__(self, edition: str, levels: Mapping[Card, int]) -> None:
        self.edition = edition
        self._by_name = {_plain(card.name) or card.name: card for card in levels}
        self.levels = {card: levels[card] for card in self._by_name.values()}
        self.cards = tuple(self.levels)

    def extended(self, levels: Mapping[Card, int]) -> "Library":
        """With more cards, which replace any of the same name."""
        return Library(self.edition, {**self.levels, **levels})

    def of_levels(self, lowest: int, highest: int) -> tuple[Card, ...]:
        return tuple(card for card, level in self.levels.items() if lowest <= level <= highest)

    def grade(self, card: Card) -> str:
        level = self.levels.get(card)
        words = _("level {level}") if self.edition == FF8 else _("stars {level}")
        return words.format(level=level) if level else ""

    def parse(self, text: str) -> Card:
        """A card by its whole name or its ranks, or UNKNOWN."""
        if text.strip().casefold() in _UNKNOWN_WORDS:
            return UNKNOWN
        if card := self._by_name.get(_plain(text) or text) or parse_spelt_out(text, self.edition):
            return card
        if not self.cards:
            message = _("{name} is not known: only FF8's cards are built in. Give its ranks, as in 4452.")
            raise InputError(message.format(name=quoted(text)))
        hint = suggestion(text, [card.name for card in self.cards])
        raise InputError(_("There is no card called {name}. {hint}").format(name=quoted(text), hint=hint))

    def format(self, card: Card) -> str:
        if not card.known:
            return _UNKNOWN_WORDS[0]
        return card.name if card in self.levels else card.spelt_out()

    def read(self, field: Field) -> Card:
        """A card in a file: text, a list of ranks, or a mapping of sides."""
        if field.is_mapping:
            parts = field.mapping((*SIDE_NAMES, "element", "type"))
            kind = parts["element"] or parts["type"]
            words = [parts[side].text() for side in SIDE_NAMES] + ([kind.text()] if kind else [])
        elif field.is_list:
            words = [item.text() for item in field.items()]
        else:
            return field.parse(self.parse)
        return Field(" ".join(words), field.path, field.line).parse(self.parse)

    def matches(self, text: str) -> list[Card]:
        """What a fragment of a name, or four ranks, may mean: the likeliest first."""
        if text.strip().casefold() in _UNKNOWN_WORDS:
            return [UNKNOWN]
        named = self._named_like(text)
        try:
            typed = parse_spelt_out(text, self.edition)
        except InputError:
            typed = None
        if not typed:
            return named
        if typed.name:
            return [typed]
        # A listed card with these ranks brings its element along.
        alike = [card for card in self.cards if card.ranks == typed.ranks and typed.kind in ("", card.kind)]
        return [*alike, typed, *named]

    def _named_like(self, text: str) -> list[Card]:
        fragment = _plain(text)

        def likelihood(card: Card) -> tuple[bool, ...]:
            name, words = _plain(card.name), map(_plain, card.name.split())
            return name == fragment, name.startswith(fragment), any(w.startswith(fragment) for w in words)

        found = [card for name, card in self._by_name.items() if fragment and fragment in name]
        return sorted(found, key=likelihood, reverse=True)

    def parse_several(self, text: str) -> tuple[Card, ...]:
        """Known cards between commas, each by its ranks or enough of its name."""
        cards: list[Card] = []
        for part in filter(str.strip, re.split(r"[,;\n]", text)):
            found = self.matches(part) or [self.parse(part)]
            named = [card for card in found if _plain(part) in _plain(card.name)]
            if len(named) > 1 and _plain(part) not in self._by_name:
                message = _("{text} could be {one} or {other}. Type more of the name.")
                raise InputError(
                    message.format(text=quoted(part.strip()), one=named[0].name, other=named[1].name)
                )
            rest_of_name = cards and found[0] == cards[-1] and f", {part.strip()}" in found[0].name
            if found[0].known and not rest_of_name:
                cards.append(found[0])
        return tuple(cards)

    def read_list(self, field: Field) -> tuple[Card, ...]:
        """Known cards, where `level 3` or `levels 1-5` stands for all of those levels."""
        cards: list[Card] = []
        for item in field.items():
            if isinstance(item.value, str) and (span := _LEVELS.fullmatch(item.value.strip())):
                found = self.of_levels(int(span[1]), int(span[2] or span[1]))
            else:
                found = (self.read(item),)
            if not found or UNKNOWN in found:
                raise item.error(_("This names no card. Give a card, or levels as in 'levels 1-5'."))
            cards += found
            if len(cards) > MOST_CARDS:
                raise field.error(_("A list holds at most {limit:,} cards.").format(limit=MOST_CARDS))
        return tuple(cards)

    def write_list(self, cards: Iterable[Card]) -> list[str]:
        listed = tuple(cards)
        if listed:
            lowest, highest = (self.levels.get(card, HIGHEST_LEVEL + 1) for card in (listed[0], listed[-1]))
            if listed == self.of_levels(lowest, highest):
                return [f"levels {lowest}-{highest}"]
        return [self.format(card) for card in listed]


@cache
def built_in(edition: str) -> Library:
    return Library(
        edition, load_cards(Path(__file__).with_name("ff8-cards.csv"), FF8) if edition == FF8 else {}
    )


@cache
def usual_pool(edition: str) -> tuple[Card, ...]:
    """What an unknown card may be when nothing narrows it. FFXIV borrows FF8's ranks."""
    cards = built_in(FF8).cards
    return cards if edition == FF8 else tuple(Card(card.ranks) for card in cards)
