"""The saved-game format: a position, plus seats, moves and the log. docs/files.md describes it."""

from collections import deque
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from model import limits
from model.files.document import parse_document
from model.files.field import Field
from model.files.text import naming, read_text
from model.files.upgrades import former_player, is_former, with_former_defaults
from model.files.writing import format_document, write_file
from model.games import GAME_NAMES, Games, game_named, game_of, implied_event, write_position
from model.language import _
from model.record import Act, AnyNode, AnyRecord, Apart, Entry, Record, too_many_moves
from model.seats import read_seat, write_seat

VERSION = 3
_LINE_KEYS = ("moves", "chance", "by")
_TABLE_KEYS = ("id", "date", "apart", "upgraded", "log", "waiting", "resigned", "ended", "head")
_RECORD_KEYS = ("version", "game", "seats", *_LINE_KEYS, "variations", "at", *_TABLE_KEYS)


def load_game(path: Path | str, games: Games = ()) -> AnyRecord:
    """Open a saved game, a typed position or a peer's file, or raise InputError with the place and cause."""
    with naming(path := Path(path)):
        return parse_record(read_text(path), games)


def parse_record(text: str, games: Games = ()) -> AnyRecord:
    """The text of a file or of the clipboard."""
    for game in (game_named(name, games) for name in GAME_NAMES):
        if (state := game.read_notation(text)) is not None:
            return Record(game, state)
    return read_record(parse_document(text), games)


def save_game(record: AnyRecord, path: Path | str) -> None:
    write_file(Path(path), format_document(write_record(record)))


def read_record(document: Field, games: Games = ()) -> AnyRecord:
    if not document.is_list:
        document.check_version(VERSION)
    if document.is_list or not document.peek("game"):
        for game in (game_named(name, games) for name in GAME_NAMES):
            if (state := game.read_foreign(document)) is not None:
                return Record(game, state)
    game = game_of(document, games)
    fields = document.mapping((*_RECORD_KEYS, *game.position_keys))
    if is_former(document):
        fields = with_former_defaults(game, fields)
    start = game.read_position({key: fields[key] for key in game.position_keys})
    seats = fields["seats"].chosen(game.seats(start))
    record = Record(game, start, {name: read_seat(game, seat) for name, seat in seats.items()})
    if is_former(document):
        for name, seat in record.seats.items():
            record.seats[name] = replace(seat, player=former_player(game, start, seat.player))
    lines = [_read_line(record, record.root, fields)]
    for variation in fields["variations"].items():
        parts = variation.mapping(("line", "after", *_LINE_KEYS))
        parent = lines[parts["line"].integer(0, len(lines) - 1) if parts["line"] else 0]
        lines.append(_read_line(record, parent[parts["after"].integer(0, len(parent) - 1)], parts))
    record.current = lines[0][fields["at"].integer(0, len(lines[0]) - 1) if fields["at"] else -1]
    _read_circumstances(record, lines, fields)
    if is_former(document):
        record.is_upgraded = bool(game.former_defaults)
        if record.id:  # the window's, where `at` told only where it was looking
            _set_head(record, lines[0][-1])
    return record


def write_record(record: AnyRecord) -> dict[str, Any]:
    """Plain data that shares nothing with the record, so another thread may write it out."""
    lines = [list(record.root.onward())]
    variations = _write_variations(record, lines)
    data = {
        "version": VERSION,
        **write_position(record.game, record.root.state),
        "seats": {name: write_seat(seat) for name, seat in record.seats.items()},
        **_write_line(record, lines[0]),
    }
    if variations:
        data["variations"] = variations
    if record.current is not lines[0][-1]:
        data["at"] = lines[0].index(record.current)
    return data | _write_circumstances(record, lines)


def _read_circumstances(record: AnyRecord, lines: list[list[AnyNode]], fields: dict[str, Field]) -> None:
    def node_at(place: Field) -> AnyNode:
        parts = place.mapping(("line", "after")) if place.is_mapping else {"after": place}
        line = lines[parts["line"].integer(0, len(lines) - 1) if place.is_mapping else 0]
        return line[parts["after"].integer(0, len(line) - 1)]

    record.id = fields["id"].text(limits.NAME_LENGTH) if fields["id"] else ""
    record.date = _read_date(fields["date"]) if fields["date"] else None
    record.apart = {Apart(item.word(list(Apart))) for item in fields["apart"].items()}
    record.is_upgraded = fields["upgraded"].flag() if fields["upgraded"] else False
    record.log = [_read_entry(record, item) for item in fields["log"].items()]
    waiting = fields["waiting"].chosen(record.seats)
    record.waiting = {name: read_seat(record.game, seat) for name, seat in waiting.items()}
    for seat, step in fields["resigned"].chosen(record.seats).items():
        record.resignations |= dict.fromkeys(record.game.allies(record.state, seat), node_at(step))
    record.ended_at = node_at(fields["ended"]) if fields["ended"] else None
    if fields["head"]:
        _set_head(record, node_at(fields["head"]))


def _set_head(record: AnyRecord, head: AnyNode) -> None:
    shown, record.current = record.current, head
    record.look_at(shown)


def _read_entry(record: AnyRecord, item: Field) -> Entry:
    parts = item.mapping(Entry._fields)
    act, seat = Act(parts["act"].word(list(Act))), parts["seat"].word(record.seats)
    return Entry(act, seat, parts["step"].integer(0, limits.MOVES), read_seat(record.game, parts["who"]))


def _read_date(field: Field) -> datetime:
    text = field.text()
    try:
        return datetime.fromisoformat(text).astimezone()
    except (ValueError, OverflowError, OSError):
        raise field.error(_("Write the date as year-month-day, such as 2026-12-24.")) from None


def _write_circumstances(record: AnyRecord, lines: list[list[AnyNode]]) -> dict[str, Any]:
    def place_of(node: AnyNode) -> int | dict[str, int]:
        number, line = next((number, line) for number, line in enumerate(lines) if node in line)
        return {"line": number, "after": line.index(node)} if number else line.index(node)

    data: dict[str, Any] = {
        "id": record.id,
        "date": record.date and record.date.isoformat(timespec="seconds"),
        "apart": sorted(reason.value for reason in record.apart),
        "upgraded": record.is_upgraded,
        "log": [e._asdict() | {"act": e.act.value, "who": write_seat(e.who)} for e in record.log],
        "waiting": {name: write_seat(seat) for name, seat in record.waiting.items()},
        "resigned": {seat: place_of(node) for seat, node in record.resignations.items()},
    }
    nodes = {"ended": record.ended_at, "head": record.head if record.is_looking_back else None}
    places = {key: place_of(node) for key, node in nodes.items() if node}
    return {key: value for key, value in data.items() if value} | places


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
    for chooser, steps in fields["by"].entries():
        for item in steps.items():
            line[item.integer(1, len(line) - 1)].by = chooser.text()
    return line


def _write_line(record: AnyRecord, line: list[AnyNode]) -> dict[str, Any]:
    by: dict[str, list[int]] = {}
    for step, node in enumerate(line):
        if step and node.by and node.mover and node.by != record.seats[node.mover].chooser:
            by.setdefault(node.by, []).append(step)
    extras = {"chance": [node.text for node in line[1:] if not node.mover], "by": by}
    return {"moves": [node.text for node in line[1:] if node.mover]} | {k: v for k, v in extras.items() if v}


def _write_variations(record: AnyRecord, lines: list[list[AnyNode]]) -> list[dict[str, Any]]:
    """A flat list, each entry naming the line that it leaves, so that no depth of branching nests.

    `lines` holds the main line, and gains the others.
    """
    written = []
    for number, line in enumerate(lines):
        for after, node in enumerate(line):
            shared_with_parent_line = number > 0 and after == 0
            for child in [] if shared_with_parent_line else node.children[1:]:
                lines.append([node, *child.onward()])
                written.append({"line": number, "after": after, **_write_line(record, lines[-1])})
    return written
