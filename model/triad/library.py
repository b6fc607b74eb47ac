"""The cards that can be called by name: those of both games, and any that the user has loaded."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

from model.errors import InputError, quoted, suggestion
from model.files.field import Field
from model.language import _
from model.triad.card_file import HIGHEST_LEVEL, MOST_CARDS, parse_cards
from model.triad.cards import SIDE_NAMES, UNKNOWN, Card, parse_spelt_out
from model.triad.rules import FF8

_UNKNOWN_WORDS = ("unknown", "?")
_SOME_RANKS = re.compile(r"(?=.*[1-9])[1-9A?]{1,4}")
_COPIES = re.compile(r"([1-9][0-9]{0,3}) ?× ?(.+)")
_NUMBERS = re.compile(r"(?:#|no\.?\s*)?([0-9]{1,3})(?:\s*[-–]\s*([0-9]{1,3}))?(?:\s+|$)", re.IGNORECASE)
_MID_WORD = 3
_MOST_COMMAS_IN_A_NAME = 3
_LEVELS = re.compile(r"(?:levels?|stars?)\s*([0-9]{1,2})(?:\s*(?:-|–|to)\s*([0-9]{1,2}))?", re.IGNORECASE)


@lru_cache(maxsize=4 * MOST_CARDS)
def plain_name(name: str) -> str:
    """A name without case, accents or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name))).casefold()


def named_like(text: str, names: Iterable[str]) -> list[str]:
    """The names that hold a fragment, the likeliest first. One of several words must begin at a word."""
    fragment, is_one_word = plain_name(text), len(text.split()) == 1
    places = {name: _place_in(name, fragment) for name in names if fragment and fragment in plain_name(name)}
    return sorted(
        (name for name in places if is_one_word or places[name] < _MID_WORD), key=places.__getitem__
    )


def _place_in(name: str, fragment: str) -> int:
    """0 if the fragment is the whole name, 1 if it begins it, 2 if it begins a later word."""
    words = name.split()
    starts = [plain_name("".join(words[at:])).startswith(fragment) for at in range(len(words))]
    return [plain_name(name) == fragment, any(starts[:1]), any(starts), True].index(True)


class Library:
    """The named cards of one edition, each with its level (in FFXIV, its stars)."""

    def __init__(self, edition: str, levels: Mapping[Card, int]) -> None:
        self.edition = edition
        self._by_name = {plain_name(card.name) or card.name: card for card in levels}
        self.levels = {card: levels[card] for card in self._by_name.values()}
        self.cards = tuple(self.levels)

    def extended(self, levels: Mapping[Card, int]) -> "Library":
        """With more cards. Each replaces any of the same name, and takes its level if it has none."""
        known = {plain_name(card.name): level for card, level in self.levels.items()}
        added = {card: level or known.get(plain_name(card.name), 0) for card, level in levels.items()}
        return Library(self.edition, {**self.levels, **added})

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
        if card := self._by_name.get(plain_name(text) or text) or parse_spelt_out(text, self.edition):
            return card
        hint = suggestion(text, [card.name for card in self.cards])
        raise InputError(_("There is no card called {name}. {hint}").format(name=quoted(text), hint=hint))

    def format(self, card: Card) -> str:
        if not card.known:
            return _UNKNOWN_WORDS[0]
        is_clear = card in self.levels and card.name.casefold() not in _UNKNOWN_WORDS  # FFXIV has an Unknown
        return card.name if is_clear else card.spelt_out()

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

    def matches(self, text: str, likely: Sequence[Card] = ()) -> list[Card]:
        """What a fragment of a name or of the ranks may mean, the likeliest first. `likely` leads."""
        if text.strip().casefold() in _UNKNOWN_WORDS:
            return [
                UNKNOWN,
                *(card for card in self.cards if card.name.casefold() == text.strip().casefold()),
            ]
        by_name = {card.name: card for card in (*self.cards, *likely) if card.name}
        found, cards = [by_name[name] for name in named_like(text, by_name)], (*likely, *self.cards)
        try:
            typed = parse_spelt_out(text, self.edition)
        except InputError:
            typed = None
        if typed and typed.name:
            return [typed]
        if typed:  # a listed card with these ranks brings its element along
            alike = [card for card in cards if card.ranks == typed.ranks and typed.kind in ("", card.kind)]
            found = [*alike, typed, *found]
        elif _SOME_RANKS.fullmatch(digits := text.upper().replace(" ", "")):
            found += [card for card in cards if re.match(digits.replace("?", "."), card.digits)]
        places = {card: place for place, card in enumerate(dict.fromkeys(likely))}

        def order(card: Card) -> tuple[bool, bool, int, int]:
            place = _place_in(card.name, plain_name(text))
            return place > 0, card not in places, place if card in places else 0, places.get(card, 0)

        return sorted(dict.fromkeys(found), key=order)

    def parse_several(self, text: str) -> tuple[Card, ...]:
        """Known cards between commas, each by its ranks or enough of its name."""
        return _within_limit([card for card in map(self._parse_part, self._parts(text)) if card.known])

    def parse_owned(self, text: str) -> tuple[Card, ...]:
        """A collection as people paste it: names, or numbers and ranges of them."""
        cards: list[Card] = []
        for part in self._parts(text.replace("\t", "\n")):
            while numbers := _NUMBERS.match(part):
                first, last = int(numbers[1]), int(numbers[2] or numbers[1])
                if not 1 <= first <= last <= len(self.cards):
                    message = _("{text} is no card's number. They run from 1 to {count}.")
                    raise InputError(message.format(text=quoted(numbers[0].strip()), count=len(self.cards)))
                cards += self.cards[first - 1 : last]
                part = part[numbers.end() :]
                _within_limit(cards)
            cards += [self._parse_part(part)] if part else []
        return _within_limit([card for card in dict.fromkeys(cards) if card.known])

    def _parts(self, text: str) -> list[str]:
        """Split at commas, but not at those within a name."""
        parts, joined = [part.strip() for part in re.split(r"[,;\n]", text) if part.strip()], []
        start = 0
        while start < len(parts):
            ends = range(min(len(parts), start + _MOST_COMMAS_IN_A_NAME + 1), start + 1, -1)
            end = next((e for e in ends if plain_name("".join(parts[start:e])) in self._by_name), start + 1)
            joined.append(", ".join(parts[start:end]))
            start = end
        return joined

    def _parse_part(self, part: str) -> Card:
        if card := self._by_name.get(plain_name(part)):
            return card
        named = named_like(part, (card.name for card in self.cards))
        if len(named) > 1:
            message = _("{text} could be {one} or {other}. Type more of the name.")
            raise InputError(message.format(text=quoted(part), one=named[0], other=named[1]))
        if not named:
            self.parse(part)  # some of the ranks would be a guess
        return self.matches(part)[0]

    def read_list(self, field: Field) -> tuple[Card, ...]:
        """Known cards, where `level 3` or `levels 1-5` stands for those levels. A count may come first."""
        cards: list[Card] = []
        for item in field.items():
            if isinstance(item.value, str) and (span := _LEVELS.fullmatch(item.value.strip())):
                found = self.of_levels(int(span[1]), int(span[2] or span[1]))
            elif isinstance(item.value, str) and (copies := _COPIES.fullmatch(item.value)):
                found = (self.read(replace(item, value=copies[2])),) * int(copies[1])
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
        runs = ((self.format(card), len(list(copies))) for card, copies in groupby(listed))
        return [f"{count} × {text}" if count > 1 or _COPIES.match(text) else text for text, count in runs]


def _within_limit(cards: list[Card]) -> tuple[Card, ...]:
    if len(cards) > MOST_CARDS:
        raise InputError(_("A list holds at most {limit:,} cards.").format(limit=MOST_CARDS))
    return tuple(cards)


@cache
def built_in(edition: str) -> Library:
    """In the order of the cards' numbers."""
    return Library(
        edition, parse_cards(Path(__file__).with_name(f"{edition}-cards.csv").read_text("utf-8"), edition)
    )
