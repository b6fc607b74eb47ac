"""A collection as people paste or export it. docs/companion.md lists the kinds."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from model.errors import InputError, quoted
from model.files.document import parse_json
from model.files.field import Field, fold
from model.files.text import check_size
from model.language import _
from model.triad.card_file import check_count, find_header, rows_of
from model.triad.cards import Card
from model.triad.library import Library, built_in
from model.triad.rules import FF8

_MOST_PROBLEMS = 500
_HEADINGS = {
    **dict.fromkeys(("name", "card", "cards", "cardname", "karte", "carte", "nom"), "name"),
    **dict.fromkeys(("number", "no", "no.", "#", "nr", "nr.", "cardnumber", "cardno.", "listedas"), "number"),
    **dict.fromkeys(("count", "copies", "quantity", "qty", "amount", "anzahl"), "count"),
    **dict.fromkeys(("owned", "own", "have", "obtained", "collected", "acquired", "got"), "owned"),
    "id": "id",
}
_MARKS = {
    **dict.fromkeys(("yes", "y", "true", "x", "✓", "✔", "☑", "✅", "[x]", "ja", "wahr", "oui", "vrai"), 1),
    **dict.fromkeys(("", "no", "n", "false", "✗", "✘", "☐", "❌", "[]", "nein", "falsch", "non", "faux"), 0),
}
_SERIES = r"(?:(no|nr|n°|ex)\.? ?|(#))?"
_RANGE = re.compile(rf"(?i){_SERIES}(\d{{1,3}})(?:\.0+)?(?: ?(?:[-‐-―~〜]|to|\.\.) ?{_SERIES}(\d{{1,3}}))?")
_RANGES = re.compile(rf"(?i)(?:{_RANGE.pattern[4:]}(?: |$))++")
_COUNT = re.compile(r"(?i)[x×]? ?(\d{1,3})(?:[.,]0+)?")
_BULLET = re.compile(r"^[-*•·] |\[[xX]\]|[✓✔☑✅]")
_UNTICKED = re.compile(r"\[ ?\]|[✗✘☐❌]")
_ENTRY = re.compile(
    rf"(?i)(?:(?P<times>\d{{1,3}}) ?[x×] |(?P<number>{_SERIES}\d{{1,3}})[.):]? (?:[-–] )?)?"
    r"(?P<name>.+?)(?:(?: ?[:=×] ?| [-–] | x ?| | ?\(x?)(?P<count>\d{1,3})[x×)]?)?"
)
_THE_WORD_CARD = re.compile(r"(?i)^(?:carte |カード: ?)|[ -](?:card|karte)$")

Copies = dict[Card, int]


class Owned(NamedTuple):
    copies: Copies
    problems: list[str]  # a sentence for each entry that was passed over


def read_owned(text: str, library: Library) -> Owned:
    """An entry that cannot be read is reported, and the rest are still taken."""
    check_size(len(text))
    reader, owned = _Reader(library), Owned({}, [])
    for count, (place, read) in enumerate(reader.entries(text), 1):
        try:
            for card, copies in read().items():
                if copies:
                    owned.copies[card] = max(copies, owned.copies.get(card, 0))
        except InputError as error:
            owned.problems.append(str(place.error(str(error))))
        check_count(count)
        if len(owned.problems) > _MOST_PROBLEMS:
            raise InputError(owned.problems[0])
    return owned


Entries = Iterator[tuple[Field, Callable[[], Copies]]]  # the place of each, and the way to read it


class _Reader:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._by_number = {fold(number): card for card, number in library.numbers.items()}

    def entries(self, text: str) -> Entries:
        text = re.sub(r"(?m)^(?:```|//).*", "", text)
        if re.search(r'\{\s*["}]|^\s*\[\s*["\d]', text):
            return self._json(parse_json(text))
        text = unicodedata.normalize("NFKC", text).replace("\ufe0f", "")
        if header := find_header(text, _columns):
            return self._table(text, header[0], *header[1])
        return self._lines(text)

    def _json(self, document: Field) -> Entries:
        """FFTriadBuddy and FFXIV Collect give rows of the game's data. Only the cards are looked at."""
        keys = ("cards", "results", "ids")
        are_ids = False
        while document.is_mapping and (key := next(filter(document.peek, keys), None)):
            document, are_ids = document.peek(key), True
        if document.is_mapping:
            for name, count in document.entries():
                yield name, partial(self._counted, name, count)
            return
        for item in document.items():
            if isinstance(item.value, dict):
                texts = {key: one.value for key, one in item.value.items() if isinstance(one.value, str)}
                cells = {column: [*texts.values()][place] for column, place in _columns([*texts]).items()}
                if cells.get("owned", "").endswith("%"):  # the share of all players who own it
                    del cells["owned"]
                yield item, partial(self._record, cells)
            elif not item.text().isdecimal():
                yield item, partial(self._entry, item.text())
            elif self._library.edition == FF8 and are_ids:
                raise InputError(_("This is a collection of FFXIV. Choose that edition."))
            else:
                columns = ("id",) if are_ids else ("id", "number")
                yield item, partial(self._record, dict.fromkeys(columns, item.text()))

    def _counted(self, name: Field, count: Field) -> Copies:
        return self._record({"name": name.text(), "count": count.text() if count else ""})

    def _table(self, text: str, delimiter: str, header_line: int, header: list[str]) -> Entries:
        columns = _columns(header)
        for line, row in rows_of(text, delimiter):
            if line <= header_line or row == header:
                continue
            if len(header) == 1:
                yield from self._list(line, self._library.parts(delimiter.join(row)))
            else:
                cells = {column: (row[place:] or [""])[0] for column, place in columns.items()}
                yield Field(None, line=line), partial(self._record, cells)

    def _lines(self, text: str) -> Entries:
        lines = [(number, line.strip(), self._cells(line)) for number, line in enumerate(text.split("\n"), 1)]
        lines = [line for line in lines if line[2] and not re.match(r"#(?!\d)|sep=", line[1])]
        records = [self._as_record(cells) for _number, _line, cells in lines]
        is_table = sum(map(bool, records)) > 1
        for (number, line, cells), record in zip(lines, records, strict=True):
            words = [cell for cell in cells if not _RANGES.fullmatch(cell)]
            if record and (is_table or "\t" in line):
                yield Field(None, line=number), partial(self._record, record)
            elif is_table and len(words) == 1 and not self._named(words[0]):  # its numbers may be counts
                yield Field(None, line=number), partial(self._entry, words[0])
            else:
                yield from self._list(number, cells)

    def _cells(self, line: str) -> list[str]:
        return self._library.parts(re.sub(r"[\t|、]", ";", line.replace('"', "")))

    def _as_record(self, cells: list[str]) -> dict[str, str] | None:
        """A row about one card: its name among numbers. Only a lone number after the name is a count."""
        named = [place for place, cell in enumerate(cells) if self._named(cell)]
        if len(named) != 1 or len(cells) < 2:
            return None
        before, name, after = cells[: named[0]], cells[named[0]], cells[named[0] + 1 :]
        counts = [cell for cell in (*before, *after) if fold(cell) in _MARKS]
        counts = counts or [cell for cell in after if _COUNT.fullmatch(cell)]
        numbers = [match for cell in before if (match := _RANGE.fullmatch(cell))]
        if not (counts or numbers) or len(numbers) > 1 or any(match[6] for match in numbers):
            return None
        number = {"number": numbers[0][0]} if numbers and numbers[0][1] else {}
        return {"name": name} | number | ({"count": counts[0]} if len(counts) == 1 else {})

    def _list(self, line: int, parts: list[str]) -> Entries:
        """In 'Tonberry, 4, Bomb, 12', nothing tells whether the numbers are counts."""
        names, numbers = parts[::2], parts[1::2]
        alternates = all(map(str.isdecimal, numbers)) and not any(map(_RANGES.fullmatch, names))
        for place, part in enumerate(parts):
            read = _refuse_number if alternates and place % 2 else self._entry
            yield Field(None, line=line), partial(read, part)

    def _entry(self, text: str) -> Copies:
        if _UNTICKED.search(text):
            return {}
        if card := self._named(text := " ".join(_BULLET.sub("", text).split())):
            return {card: 1}
        if _RANGES.fullmatch(text):
            return {card: 1 for match in _RANGE.finditer(text) for card in self._range(match)}
        if not (entry := _ENTRY.fullmatch(text[:200])):
            return {}
        is_series = entry["number"] and not entry["number"].isdecimal()
        number = {"number": entry["number"]} if is_series else {}
        return self._record(
            {"name": entry["name"], "count": entry["count"] or entry["times"] or "1"} | number
        )

    def _record(self, cells: dict[str, str]) -> Copies:
        """One card, on which its name, number and id must agree."""
        counts = [_count(cells[column]) for column in ("owned", "count") if column in cells] or [1]
        if not all(counts):
            return {}
        name, number, row = (cells.get(column, "") for column in ("name", "number", "id"))
        named, by_row = self._named(name), row and self._library.edition != FF8
        if named and number.isdecimal():  # may be a row's number, or a count
            return {named: counts[-1]}
        found = (
            [named or self._library.parse_part(name, whole_words=True)]
            if named or (name and not by_row)
            else []
        )
        if number:
            if not (match := _RANGE.fullmatch(number)):
                raise self._no_such_number(number)
            found += self._range(match)
        if by_row and not named:
            rows = built_in(self._library.edition).cards
            if not (row.isdecimal() and 1 <= int(row[:9]) <= len(rows)):
                raise InputError(_("No known card has the id {text}.").format(text=quoted(row)))
            found.append(rows[int(row[:9]) - 1])
        if not found:
            raise InputError(_("This names no card."))
        if other := next((card for card in found if card.name != found[0].name), None):
            message = _("This could be {one} or {other}. Give the name alone.")
            raise InputError(message.format(one=found[0].title, other=other.title))
        return {self._named(found[0].name) or found[0]: counts[-1]}

    def _named(self, text: str) -> Card | None:
        return self._library.named(text) or self._library.named(_THE_WORD_CARD.sub("", text))

    def _range(self, match: re.Match[str]) -> list[Card]:
        series, other = ("ex." if fold(match[group] or "") == "ex" else "no." for group in (1, 4))
        numbers = [f"{series}{number}" for number in range(int(match[3]), int(match[6] or match[3]) + 1)]
        if not numbers or not self._by_number.keys() >= {*numbers} or (match[4] and other != series):
            raise self._no_such_number(match[0])
        return [self._by_number[number] for number in numbers]

    def _no_such_number(self, text: str) -> InputError:
        last = {number[:2]: number for number in self._library.numbers.values()}
        message = _("{text} is no card's number. They run up to {last}.")
        return InputError(message.format(text=quoted(text), last=", ".join(last.values())))


def _columns(header: list[str]) -> dict[str, int]:
    """Empty unless this is a header, which has a column that tells the card."""
    found = [(_HEADINGS[fold(cell)], place) for place, cell in enumerate(header) if fold(cell) in _HEADINGS]
    columns = dict(reversed(found))
    is_header = any(column in columns for column in ("name", "id")) or (
        len(columns) > 1 and "number" in columns
    )
    return columns if is_header else {}


def _count(text: str) -> int:
    if match := _COUNT.fullmatch(text):
        return int(match[1])
    if fold(text) not in _MARKS:
        raise InputError(_("{text} is not a count. Give a number, or yes or no.").format(text=quoted(text)))
    return _MARKS[fold(text)]


def _refuse_number(text: str) -> Copies:
    raise InputError(
        _("{text} could be a count or a card. Write 'Name ×{text}' or '#{text}'.").format(text=text)
    )
