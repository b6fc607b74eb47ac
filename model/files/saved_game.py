"""The saved-game format: a position, plus seats, moves and variations. docs/files.md describes it."""

from collections import deque
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from model import limits
from model.files.document import parse_document
from model.files.field import Field
from model.files.text import naming, read_text
from model.files.writing import format_document, write_file
from model.games import GAME_NAMES, Games, game_named
from model.language import _
from model.position import game_of, implied_event, write_position
from model.record import AnyNode, AnyRecord, Apart, Record, too_many_moves
from model.seats import read_seat, write_seat

VERSION = 2  # written only for a game that has any of _KEYS_OF_2, so that the first release opens the rest
_KEYS_OF_2 = ("id", "date", "apart", "resigned", "ended")
_LINE_KEYS = ("moves", "chance")
_RECORD_KEYS = ("version", "game", "seats", *_LINE_KEYS, "variations", "at", *_KEYS_OF_2)


def load_game(path: Path, games: Games = ()) -> AnyRecord:
    """Open a saved game, a typed position or a peer's file, or raise InputError with the place and cause."""
    with naming(path):
        return parse_record(read_text(path), games)


def parse_record(text: str, games: Games = ()) -> AnyRecord:
    """The text of a file or of the clipboard."""
    for game in (game_named(name, games) for name in GAME_NAMES):
        if (state := game.read_notation(text)) is not None:
            return Record(game, state)
    return read_record(parse_document(text), games)


def save_game(record: AnyRecord, path: Path) -> None:
    write_file(path, format_document(write_record(record)))


def read_record(document: Field, games: Games = ()) -> AnyRecord:
    if not document.is_list:
        document.check_version(VERSION)
    if document.is_list or not document.peek("game"):
        for game in (game_named(name, games) for name in GAME_NAMES):
            if (state := game.read_foreign(document)) is not None:
                return Record(game, state)
    game = game_of(document, games)
    fields = document.mapping((*_RECORD_KEYS, *game.position_keys))
    start = game.read_position({key: fields[key] for key in game.position_keys})
    seats = fields["seats"].chosen(game.seats(start))
    record = Record(game, start, {name: read_seat(game, seat) for name, seat in seats.items()})
    lines = [_read_line(record, record.root, fields)]
    for variation in fields["variations"].items():
        parts = variation.mapping(("line", "after", *_LINE_KEYS))
        parent = lines[parts["line"].integer(0, len(lines) - 1) if parts["line"] else 0]
        lines.append(_read_line(record, parent[parts["after"].integer(0, len(parent) - 1)], parts))
    record.current = lines[0][fields["at"].integer(0, len(lines[0]) - 1) if fields["at"] else -1]
    _read_circumstances(record, lines[0], fields)
    return record


def write_record(record: AnyRecord) -> dict[str, Any]:
    """Plain data that shares nothing with the record, so another thread may write it out."""
    main = list(record.root.onward())
    circumstances = _write_circumstances(record, main)
    data = {
        "version": VERSION if circumstances else 1,
        **write_position(record.game, record.root.state),
        "seats": {name: write_seat(seat) for name, seat in record.seats.items()},
        **_write_line(main),
    }
    if variations := _write_variations(main):
        data["variations"] = variations
    if record.current is not main[-1]:
        data["at"] = main.index(record.current)
    return data | circumstances


def _read_circumstances(record: AnyRecord, main: list[AnyNode], fields: dict[str, Field]) -> None:
    def node_at(step: Field) -> AnyNode:
        return main[step.integer(0, len(main) - 1)]

    record.id = fields["id"].text(limits.NAME_LENGTH) if fields["id"] else ""
    record.date = _read_date(fields["date"]) if fields["date"] else None
    record.apart = {Apart(item.word(list(Apart))) for item in fields["apart"].items()}
    for seat, step in fields["resigned"].chosen(record.seats).items():
        record.resignations |= dict.fromkeys(record.game.allies(record.state, seat), node_at(step))
    record.ended_at = node_at(fields["ended"]) if fields["ended"] else None


def _read_date(field: Field) -> datetime:
    text = field.text()
    try:
        return datetime.fromisoformat(text).astimezone()
    except (ValueError, OverflowError, OSError):
        raise field.error(_("Write the date as year-month-day, such as 2026-12-24.")) from None


def _write_circumstances(record: AnyRecord, main: list[AnyNode]) -> dict[str, Any]:
    data: dict[str, Any] = {
        "id": record.id,
        "date": record.date and record.date.isoformat(timespec="seconds"),
        "apart": sorted(reason.value for reason in record.apart),
        "resigned": {seat: main.index(node) for seat, node in record.resignations.items() if node in main},
    }
    ended = {"ended": main.index(record.ended_at)} if record.ended_at and record.ended_at in main else {}
    return {key: value for key, value in data.items() if value} | ended


def _read_line(record: AnyRecord, start: AnyNode, fields: dict[str, Field]) -> list[AnyNode]:
    """The nodes of a line, `start` first. Chance events are used up in order, wherever chance acts."""
    game, line = record.game, [start]
    moves, events = deque(fields["moves"].items()), deque(fields["chance"].items())
    if len(moves) > limits.MOVES:
        raise fields["moves"].error(too_many_moves())

    def step(parse: Any, text: str) -> None:
        line.append(record.extend(line[-1], parse(line[-1].state, text)))

    while moves or events:
        chance = game.is_chance(line[-1].state)
        if chance and not events:
            moves[0].parse(partial(step, partial(implied_event, game)))
        elif chance or moves:
            (events if chance else moves).popleft().parse(partial(step, game.parse_move))
        else:
            raise events[0].error(_("Chance does not act again in this line. Remove the event."))
    return line


def _write_line(line: list[AnyNode]) -> dict[str, Any]:
    data = {"moves": [node.text for node in line[1:] if node.mover]}
    if events := [node.text for node in line[1:] if not node.mover]:
        data["chance"] = events
    return data


def _write_variations(main: list[AnyNode]) -> list[dict[str, Any]]:
    """A flat list, each entry naming the line that it leaves, so that no depth of branching nests."""
    lines, written = [main], []
    for number, line in enumerate(lines):
        for after, node in enumerate(line):
            shared_with_parent_line = number > 0 and after == 0
            for child in [] if shared_with_parent_line else node.children[1:]:
                lines.append([node, *child.onward()])
                written.append({"line": number, "after": after, **_write_line(lines[-1])})
    return written
