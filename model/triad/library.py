"""The cards that can be called by name: those of both games, and any that the user has loaded."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from itertools import chain, groupby
from pathlib import Path

from model.errors import InputError, quoted, suggestion
from model.files.field import Field
from model.language import _
from model.triad.card_file import HIGHEST_LEVEL, MOST_CARDS, check_count, parse_cards
from model.triad.cards import SIDE_NAMES, UNKNOWN, Card, parse_spelt_out
from model.triad.rules import FF8

_UNKNOWN_WORDS = ("unknown", "?")
_SOME_RANKS = re.compile(r"(?=.*[1-9])[1-9A?]{1,4}")
_COPIES = re.compile(r"([1-9][0-9]{0,3}) ?× ?(.+)")
_MID_WORD = 3
_SHORTEST_FRAGMENT = 3
_MOST_COMMAS_IN_A_NAME = 3
_LEVELS = re.compile(r"(?i)(levels?|stars?)?\s*([0-9]{1,2})(?:\s*(?:-|–|to)\s*([0-9]{1,2}))?")


@lru_cache(maxsize=4 * MOST_CARDS)
def plain_name(name: str) -> str:
    """A name without case, accents or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name))).casefold()


def named_like(text: str, names: Iterable[str], whole_words: bool = False) -> list[str]:
    """The names that hold a fragment, the likeliest first. One of several words must begin at a word."""
    fragment, anywhere = plain_name(text), len(text.split()) == 1 and not whole_words
    places = {name: _place_in(name, fragment) for name in names if fragment and fragment in plain_name(name)}
    return sorted((name for name in places if anywhere or places[name] < _MID_WORD), key=places.__getitem__)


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

    @cached_property
    def numbers(self) -> dict[Card, str]:
        """As the game lists them, such as 'No. 100' or 'Ex. 1', and in that order."""
        rows = enumerate(_rows(self.edition), 1)
        listed = [(row.get("listed_as", f"No. {place}"), self.named(row["name"])) for place, row in rows]
        listed.sort(key=lambda pair: (pair[0].startswith("Ex"), int(pair[0].split()[1])))
        return {card: number for number, card in listed if card}

    @cached_property
    def _translated(self) -> dict[str, Card]:
        """By their German, French and Japanese names."""
        rows = ((row, self._by_name.get(plain_name(row["name"]))) for row in _rows(self.edition))
        return {row[key]: card for row, card in rows if card for key in row if key.startswith("name_")}

    @cached_property
    def _by_any_name(self) -> dict[str, Card]:
        return {plain_name(name): card for name, card in self._translated.items()} | self._by_name

    def named(self, text: str) -> Card | None:
        """The card with this whole name, in any of the game's languages."""
        key = plain_name(text) or text
        return self._by_name.get(key) or self._by_any_name.get(key)

    def as_printed(self, text: str) -> list[Card]:
        """The other cards that four ranks name if they were typed as printed: top, left, right, bottom."""
        if not (typed := self._spelt_out(text)) or typed.name:
            return []
        top, left, right, bottom = typed.ranks
        other = typed._replace(ranks=(top, right, bottom, left))
        return _with_ranks(other, self.cards) if other != typed else []

    def _spelt_out(self, text: str) -> Card | None:
        try:
            return parse_spelt_out(text, self.edition)
        except InputError:
            return None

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
        if card := self.named(text) or parse_spelt_out(text, self.edition):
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
        typed = self._spelt_out(text)
        if typed and typed.name:
            return [typed]
        if typed:  # a listed card with these ranks brings its element along
            found = [*_with_ranks(typed, cards), typed, *found]
        elif _SOME_RANKS.fullmatch(digits := text.upper().replace(" ", "")):
            found += [card for card in cards if re.match(digits.replace("?", "."), card.digits)]
        places = {card: place for place, card in enumerate(dict.fromkeys(likely))}

        def order(card: Card) -> tuple[bool, bool, int, int]:
            place = _place_in(card.name, plain_name(text))
            return place > 0, card not in places, place if card in places else 0, places.get(card, 0)

        translated = [self._translated[name] for name in named_like(text, self._translated)]
        whole, found = self.named(text), sorted(found, key=order)
        after = found.index(typed) + 1 if typed else 0
        found[after:after] = self.as_printed(text)
        found += sorted(translated, key=lambda card: card not in places)
        return list(
            dict.fromkeys([whole, *found] if whole and whole not in found[:1] and not typed else found)
        )

    def parse_several(self, text: str) -> tuple[Card, ...]:
        """Known cards between commas, each by its ranks or enough of its name; or `levels 1-2, 4`."""
        parts, cards = self.parts(text), list[Card]()
        for part, levels in zip(parts, self._levels_named(parts), strict=True):
            if levels == ():
                raise InputError(_("No card has {levels}.").format(levels=quoted(part)))
            cards += levels or [self.parse_part(part)]
            check_count(len(cards))
        return tuple(card for card in cards if card.known)

    def _levels_named(self, texts: Iterable[str]) -> Iterator[tuple[Card, ...] | None]:
        """For each text, the cards of the levels that it names, if it does. Bare numbers carry on a list."""
        are_levels = False
        for text in texts:
            spans = [_LEVELS.fullmatch(part.strip()) for part in text.split(",")]
            are_levels = all(spans) and (are_levels or bool(spans[0] and spans[0][1]))
            found = (self.of_levels(int(span[2]), int(span[3] or span[2])) for span in spans if span)
            yield tuple(dict.fromkeys(chain.from_iterable(found))) if are_levels else None

    def parts(self, text: str) -> list[str]:
        """Split at commas, but not at those within a name."""
        parts, joined = [part.strip() for part in re.split(r"[,;\n]", text) if part.strip()], []
        start = 0
        while start < len(parts):
            longest = min(len(parts), start + _MOST_COMMAS_IN_A_NAME + 1)
            ends = (end for end in range(longest, start + 1, -1) if plain_name(parts[end - 1]))
            end = next((e for e in ends if self.named("".join(parts[start:e]))), start + 1)
            joined.append(", ".join(parts[start:end]))
            start = end
        return joined

    def parse_part(self, part: str, whole_words: bool = False) -> Card:
        """The one card that fits. With `whole_words`, a fragment must begin a word, and not be tiny."""
        if card := self.named(part):
            return card
        if typed := self._spelt_out(part):  # some of the ranks would be a guess
            found = [self.matches(part)[0]]
            found += self.as_printed(part) if found[0] != typed else []
        else:
            by_name = {card.name: card for card in self.cards}
            is_tiny = whole_words and len(plain_name(part)) < _SHORTEST_FRAGMENT
            found = [] if is_tiny else [by_name[name] for name in named_like(part, by_name, whole_words)]
        if len(found) > 1:
            message = _("{text} could be {one} or {other}. Type more of the name.")
            if typed:
                message = _("{text} is {one} clockwise from the top, but {other} as printed. Type the name.")
            raise InputError(message.format(text=quoted(part), one=found[0].name, other=found[1].name))
        return found[0] if found else self.parse(part)

    def read_list(self, field: Field) -> tuple[Card, ...]:
        """Known cards, where `level 3` or `levels 1-2, 4` stands for those levels. A count may come first."""
        cards: list[Card] = []
        texts = (item.value if isinstance(item.value, str) else "" for item in field.items())
        for item, levels in zip(field.items(), self._levels_named(texts), strict=True):
            if levels is not None:
                found = levels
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
        spans = spans_of(sorted({self.levels.get(card, HIGHEST_LEVEL + 1) for card in listed}))
        whole = tuple(card for span in spans for card in self.of_levels(*span))
        if listed == whole:
            return [f"levels {low}-{high}" for low, high in spans]
        runs = ((self.format(card), len(list(copies))) for card, copies in groupby(listed))
        return [f"{count} × {text}" if count > 1 or _COPIES.match(text) else text for text, count in runs]


def spans_of(levels: Sequence[int]) -> list[tuple[int, int]]:
    """The first and the last of each run."""
    lowest = (level for level in levels if level - 1 not in levels)
    return list(zip(lowest, (level for level in levels if level + 1 not in levels), strict=True))


def _with_ranks(typed: Card, cards: Iterable[Card]) -> list[Card]:
    return [card for card in cards if card.ranks == typed.ranks and typed.kind in ("", card.kind)]


@cache
def built_in(edition: str) -> Library:
    """In the order of the game's data, which is not that of FFXIV's own numbers."""
    return Library(edition, parse_cards(_table(edition), edition))


@cache
def _rows(edition: str) -> list[dict[str, str]]:
    return list(csv.DictReader(_table(edition).splitlines()))


def _table(edition: str) -> str:
    return Path(__file__).with_name(f"{edition}-cards.csv").read_text("utf-8")
