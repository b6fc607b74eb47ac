"""A list of cards as people publish it, in CSV or JSON. docs/triad.md describes the columns."""

import csv
import difflib
import io
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from itertools import islice, permutations
from pathlib import Path

from model.errors import InputError, quoted
from model.files.document import parse_json
from model.files.field import Field, fold
from model.files.text import naming, read_text
from model.language import _
from model.triad.cards import SIDE_NAMES, Card, parse_kind, parse_name, parse_rank

MOST_CARDS = 5000
HIGHEST_LEVEL = 10

_DELIMITERS = ",;\t|"
_ROWS_BEFORE_HEADER = 20
_CARDS_TO_SHOW_THE_ORDER = 3
_MOST_COLUMNS_WITHOUT_HEADER = 9
_SPELLINGS = {
    "name": ("name", "card", "cardname"),
    "top": ("top", "up", "north"),
    "right": ("right", "east"),
    "bottom": ("bottom", "down", "south"),
    "left": ("left", "west"),
    "element": ("element", "type"),
    "level": ("level", "stars", "rarity"),
}
_COLUMNS = {spelling: column for column, spellings in _SPELLINGS.items() for spelling in spellings}
_INITIALS = ("trbl", "urdl", "nesw")  # only a whole set counts: a lone L or T may be a level or a type
_AFFIX = re.compile(r"^(?:rank|value|power|side)(?=.)|(?<=.)(?:rank|value|power|side)$")
_REQUIRED = ("name", *SIDE_NAMES)

Row = tuple[int, list[str]]  # a line number, and cells
Entry = dict[str, Field]  # by column


def load_cards(path: Path, edition: str, known: Sequence[Card] = ()) -> dict[Card, int]:
    """Each card with its level or stars, 0 if none is given. Every error names the file."""
    with naming(path):
        text = read_text(path)
        if path.suffix.lower() == ".json":
            parse_json(text)  # or a fault before its first bracket would be blamed on a missing header
        return parse_cards(text, edition, known)


def parse_cards(text: str, edition: str, known: Sequence[Card] = ()) -> dict[Card, int]:
    """Without a header, the `known` cards in the list must show the order of the ranks."""
    cards: dict[Card, int] = {}
    by_name: dict[str, Card] = {}
    listed = {fold(card.name): card for card in known}
    for entry in _json_entries(parse_json(text)) if _is_json(text) else _csv_entries(text, known):
        card = _read_card(entry, edition, listed)
        if by_name.setdefault(fold(card.name), card) != card:
            message = _("{name} is given twice, as two different cards. Rename one.")
            raise entry["name"].error(message.format(name=quoted(card.name)))
        cards[card] = _read_level(entry.get("level"))
        check_count(len(cards))
    if not cards:
        raise InputError(_("There is no card in this list."))
    return cards


def check_count(cards: int) -> None:
    if cards > MOST_CARDS:
        raise InputError(_("A list holds at most {limit:,} cards.").format(limit=MOST_CARDS))


def _is_json(text: str) -> bool:
    return bool(re.match(r'\s*(\[\s*(\[|\]\s*$|\{)|\{\s*["}])', text))


def _columns_named(headings: Collection[str]) -> list[str | None]:
    """The column that each heading stands for."""
    words, columns = [_AFFIX.sub("", fold(heading).removesuffix(".")) for heading in headings], _COLUMNS
    if not {*SIDE_NAMES} <= {*map(columns.get, words)}:
        for initials in _INITIALS:
            if {*initials} <= {*words}:
                columns = columns | dict(zip(initials, SIDE_NAMES, strict=True))
    return [columns.get(word) for word in words]


def _json_entries(document: Field) -> Iterator[Entry]:
    """A list of objects, perhaps under a key of its own; or objects by name."""
    lists = [document] if document.is_list else [item for _key, item in document.entries() if item.is_list]
    if len(lists) > 1:
        raise InputError(_("This holds several lists. Keep the one with the cards."))
    for name, item in [(None, item) for item in lists[0].items()] if lists else document.entries():
        entry = ({"name": name} if name else {}) | _json_columns(item)
        if missing := [column for column in _REQUIRED if column not in entry]:
            message = _("{column} is missing. A card needs name, top, right, bottom and left.")
            raise item.error(message.format(column=quoted(missing[0])))
        yield entry


def _json_columns(item: Field) -> Entry:
    """The ranks may lie in an object of their own, and a type may be an object with a name."""
    members = item.value if isinstance(item.value, dict) else {}
    values = [value.peek("name") if value.is_mapping else value for value in members.values()]
    entry = {column: values[place] for column, place in _places(item, members).items()}
    for value in members.values():
        entry = {side: rank for side, rank in _json_columns(value).items() if side in SIDE_NAMES} | entry
    return entry


def _places(here: Field, headings: Collection[str]) -> dict[str, int]:
    """The place of each known column."""
    places: dict[str, int] = {}
    for place, column in enumerate(_columns_named(headings)):
        if column and places.setdefault(column, place) != place:
            raise here.error(_("Two columns give the {column}. Keep one.").format(column=quoted(column)))
    return places


def _csv_entries(text: str, known: Sequence[Card]) -> Iterator[Entry]:
    if not text.strip():
        return
    if found := find_header(text, _enough_columns):
        delimiter, (header_line, header) = found
        columns, width = _read_header(header_line, header), len(header)
    else:
        delimiter, header_line, header = max(_DELIMITERS, key=text.count), 0, []
        columns, width = _columns_shown_by([cells for _line, cells in rows_of(text, delimiter)], known)
    for line, cells in rows_of(text, delimiter):
        if any(rest.count(delimiter) >= len(SIDE_NAMES) for cell in cells for rest in cell.split("\n")[1:]):
            message = _("A quote opens here and takes in the rows below. Close it, or remove it.")
            raise Field(None, line=line).error(message)
        if line <= header_line or cells[:width] == header:
            continue
        if any(cells[width:]):
            message = _("This row has more cells than the first. Put a name that holds {mark} in quotes.")
            raise Field(None, line=line).error(message.format(mark=quoted(delimiter)))
        padded = cells + [""] * width
        if fold(padded[columns["name"]]) not in ("total", "sum", "average"):
            yield {column: Field(padded[place], column, line) for column, place in columns.items()}


def rows_of(text: str, delimiter: str) -> Iterator[Row]:
    """The rows that are neither blank nor a comment, each with the line on which it begins."""
    reader, line = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), 1
    try:
        for row in reader:
            cells = [cell.strip().strip("\ufeff\u200b\x1a") for cell in row]
            is_remark = cells and cells[0].startswith(("#", "```")) and not any(cells[len(_REQUIRED) - 1 :])
            if any(cells) and (not is_remark or reader.line_num > line):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise Field(None, line=line).error(_("This is not valid CSV. Check its quotes.")) from None


def _columns_shown_by(rows: list[list[str]], known: Sequence[Card]) -> tuple[dict[str, int], int]:
    """The only reading in which every known card has its ranks, and the width of a row."""
    ranks_of = {fold(card.name): card.ranks for card in known}
    width = len(rows[0]) if rows else 0
    readings: list[tuple[int, ...]] = []
    for name in range(width if width <= _MOST_COLUMNS_WITHOUT_HEADER else 0):
        named = {fold(row[name]): row for row in rows if len(row) == width and fold(row[name]) in ranks_of}
        ranks = [(ranks_of[key], [_rank_or_nothing(cell) for cell in row]) for key, row in named.items()]
        for places in permutations(range(width), 4) if len(ranks) >= _CARDS_TO_SHOW_THE_ORDER else ():
            if all(tuple(row[place] for place in places) == right for right, row in ranks):
                readings.append((name, *places))
    if len(readings) != 1:
        message = _(
            "No header row gives the order of the ranks. Add one, as in: name, top, right, bottom, left."
        )
        raise InputError(message)
    return dict(zip(_REQUIRED, readings[0], strict=True)), width


def _rank_or_nothing(text: str) -> int:
    with suppress(InputError):
        return parse_rank(text)
    return 0


def find_header(text: str, columns: Callable[[list[str]], Collection[object]]) -> tuple[str, Row] | None:
    """The delimiter and the early row in which `columns` finds the most, if it finds any."""
    start = text[:50_000]
    rows = [(mark, row) for mark in _DELIMITERS for row in islice(rows_of(start, mark), _ROWS_BEFORE_HEADER)]
    best = max(rows, key=lambda found: (len(columns(found[1][1])), len(found[1][1])), default=None)
    return best if best and columns(best[1][1]) else None


def _enough_columns(row: list[str]) -> Collection[object]:
    columns = {*_columns_named(row)} - {None}
    return columns if len(columns) >= 2 else ()


def _read_header(line: int, header: list[str]) -> dict[str, int]:
    """The place of each known column. Others are passed over, unless they look like a misspelling."""
    here = Field(None, line=line)
    columns = _places(here, header)
    absent = [spelling for spelling, column in _COLUMNS.items() if column not in columns]
    for cell in header:
        if near := difflib.get_close_matches(fold(cell[:40]), absent, 1, 0.8):
            message = _("The column {word} is not known. Did you mean {choice}?")
            raise here.error(message.format(word=quoted(cell), choice=quoted(near[0])))
    if missing := [column for column in _REQUIRED if column not in columns]:
        raise here.error(_("The column {column} is missing. Add it.").format(column=quoted(missing[0])))
    return columns


def _read_card(fields: Entry, edition: str, known: dict[str, Card]) -> Card:
    ranks = tuple(fields[side].parse(parse_rank) for side in SIDE_NAMES)
    element = fields.get("element")
    kind = element.parse(lambda text: parse_kind(text, edition)) if element else ""
    card, listed = Card(ranks, kind, fields["name"].parse(parse_name)), known.get(fold(fields["name"].text()))
    if listed and "element" not in fields and listed.ranks == ranks:
        return listed  # a list without types takes none away
    return card


def _read_level(field: Field | None) -> int:
    if not field:
        return 0
    stars = field.text().count("★")
    return min(stars, HIGHEST_LEVEL) or field.integer(0, HIGHEST_LEVEL)
