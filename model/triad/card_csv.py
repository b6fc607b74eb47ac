"""A list of cards as a spreadsheet saves it. docs/triad.md describes the columns."""

import csv
import difflib
import io
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from model.errors import InputError, quoted
from model.files.field import Field, fold
from model.files.text import naming, read_text
from model.language import _
from model.triad.cards import SIDE_NAMES, Card, parse_kind, parse_name, parse_rank

MOST_CARDS = 5000
HIGHEST_LEVEL = 10

_DELIMITERS = ",;\t|"
_ROWS_BEFORE_HEADER = 20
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
_REQUIRED = ("name", *SIDE_NAMES)

Row = tuple[int, list[str]]  # a line number, and cells


def load_cards(path: Path, edition: str) -> dict[Card, int]:
    """Each card with its level or stars, 0 if none is given. Every error names the file."""
    with naming(path):
        return parse_cards(read_text(path), edition)


def parse_cards(text: str, edition: str) -> dict[Card, int]:
    delimiter, (header_line, header) = _find_header(text)
    columns = _read_header(header_line, header)
    cards: dict[Card, int] = {}
    by_name: dict[str, Card] = {}
    for line, cells in _rows(text, delimiter):
        if line <= header_line or cells[: len(header)] == header:
            continue
        if any(cells[len(header) :]):
            message = _("This row has more cells than the header. Put a name that holds {mark} in quotes.")
            raise Field(None, line=line).error(message.format(mark=quoted(delimiter)))
        padded = cells + [""] * len(header)
        fields = {column: Field(padded[place], column, line) for column, place in columns.items()}
        card = _read_card(fields, edition)
        if by_name.setdefault(fold(card.name), card) != card:
            message = _("{name} is given twice, as two different cards. Rename one.")
            raise fields["name"].error(message.format(name=quoted(card.name)))
        cards[card] = _read_level(fields.get("level"))
        if len(cards) > MOST_CARDS:
            raise InputError(_("A list holds at most {limit:,} cards.").format(limit=MOST_CARDS))
    if not cards:
        raise InputError(_("There is no card below the header."))
    return cards


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    """The rows that are neither blank nor a comment."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            cells = [cell.strip().strip("\ufeff\u200b\x1a") for cell in row]
            is_comment = cells and cells[0].startswith("#") and not any(cells[len(_REQUIRED) - 1 :])
            if any(cells) and not is_comment:
                yield reader.line_num, cells
    except csv.Error:
        raise Field(None, line=reader.line_num).error(_("This is not valid CSV. Check its quotes.")) from None


def _find_header(text: str) -> tuple[str, Row]:
    """The delimiter and the early row that together give the most known columns."""

    def known_columns(candidate: tuple[str, Row]) -> int:
        return len({_COLUMNS[fold(cell)] for cell in candidate[1][1] if fold(cell) in _COLUMNS})

    start = text[:50_000]
    rows = [(mark, row) for mark in _DELIMITERS for row in islice(_rows(start, mark), _ROWS_BEFORE_HEADER)]
    best = max(rows, key=known_columns, default=None)
    if not best or known_columns(best) < 2:
        raise InputError(_("No header row was found. Begin with: name, top, right, bottom, left."))
    return best


def _read_header(line: int, header: list[str]) -> dict[str, int]:
    """The place of each known column. Others are passed over, unless they look like a misspelling."""
    here = Field(None, line=line)
    columns: dict[str, int] = {}
    for place, cell in enumerate(header):
        if (column := _COLUMNS.get(fold(cell))) and columns.setdefault(column, place) != place:
            raise here.error(_("Two columns give the {column}. Keep one.").format(column=quoted(column)))
    absent = [spelling for spelling, column in _COLUMNS.items() if column not in columns]
    for cell in header:
        if near := difflib.get_close_matches(fold(cell[:40]), absent, 1, 0.8):
            message = _("The column {word} is not known. Did you mean {choice}?")
            raise here.error(message.format(word=quoted(cell), choice=quoted(near[0])))
    if missing := [column for column in _REQUIRED if column not in columns]:
        raise here.error(_("The column {column} is missing. Add it.").format(column=quoted(missing[0])))
    return columns


def _read_card(fields: dict[str, Field], edition: str) -> Card:
    ranks = tuple(fields[side].parse(parse_rank) for side in SIDE_NAMES)
    element = fields.get("element")
    kind = element.parse(lambda text: parse_kind(text, edition)) if element else ""
    return Card(ranks, kind, fields["name"].parse(parse_name))


def _read_level(field: Field | None) -> int:
    if not field:
        return 0
    stars = field.text().count("★")
    return min(stars, HIGHEST_LEVEL) or field.integer(0, HIGHEST_LEVEL)
