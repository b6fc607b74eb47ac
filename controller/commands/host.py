"""`plyground host`: a table for phones, with no window."""

import argparse
import hashlib
import json
import sys
from contextlib import closing, suppress
from dataclasses import replace
from ipaddress import ip_address
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import segno

from ai.runtime.bots import Bots
from controller.commands.options import (
    add_bots,
    add_limits,
    bots_of,
    game_meant,
    games_of,
    limits_of,
    open_record,
    option,
)
from controller.phones.addresses import USUAL_PORT, home_address, parse_address
from controller.phones.kept_table import HIGHEST_PORT, KeptTable, load_table, store_table, table_path
from controller.qt_check import require_qt
from model.errors import InputError
from model.files.saved_game import write_record
from model.games import Games
from model.language import _
from model.phones.briefing import MOST_MOVES, listed_moves
from model.phones.guests import GuestList
from model.record import AnyRecord
from model.session import Session
from model.status import GameStatus

if TYPE_CHECKING:
    from controller.phones.headless import HeadlessTable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="FILE", help=_("a position or saved game, or a game's name"))
    listen = _("the IP address to listen at (default: this computer's on the home network)")
    parser.add_argument("--listen", metavar="ADDRESS", help=listen)
    port = _("0 takes a free one (default: %(default)s)")
    parser.add_argument("--port", metavar="N", default=str(USUAL_PORT), help=port)
    parser.add_argument("--hints", action="store_true", help=_("let the phones ask for hints"))
    parser.add_argument("--undo", action="store_true", help=_("let the phones take a move back"))
    parser.add_argument("--new", action="store_true", help=_("begin again from FILE, with new links"))
    add_limits(parser)
    add_bots(parser)
    parser.add_argument("--json", action="store_true", help=_("print the links as one line of JSON"))


def run(options: argparse.Namespace) -> int:
    limits, commands, games = limits_of(options), bots_of(options), games_of(options)
    listen, port = option(options, "listen"), option(options, "port").integer(0, HIGHEST_PORT)
    address = listen.parse(parse_address) if listen else home_address()
    record = open_record(options.source, Random(limits.seed), games)
    commands.check(seat.player for seat in record.seats.values())
    if (turn := Session(record).turn) and not listed_moves(record.game, turn.view):
        message = _("{file}: a phone lists at most {limit:,} moves, and this position has more.")
        raise InputError(message.format(file=options.source, limit=MOST_MOVES))
    path = _path_for(options.source, record, games)
    guests = _guests_for(options.source, record)
    if not options.new and (kept := _kept_at(path, port, games)) and kept.record:
        guests = kept.guests
        if kept.record.is_over:
            _say(_("The next game begins, with the same links. For new ones, add --new."))
        else:
            record = kept.record
            _say(_("The game goes on where it stopped, with the same links. To begin again, add --new."))
    require_qt(needs_display=False)  # the seats' colours are the window's
    from controller.phones.headless import HeadlessTable

    guests = replace(guests, allows_hints=options.hints, allows_undo=options.undo)
    with closing(Bots(commands)) as bots, closing(HeadlessTable(record, guests, limits, bots)) as table:
        table.host.listen(address, port)
        if not listen and ip_address(address).is_loopback:
            _say(_("Only this computer can open the links. Connect it to Wi-Fi, or give --listen."))
        table.on_change, table.on_trouble = _Log(table, path, quiet=options.json).note, _say
        table.on_change()
        with suppress(KeyboardInterrupt):  # the usual way to close a table
            _print_links(table, as_json=options.json)
            table.run()
    return 0


def _guests_for(source: str, record: AnyRecord) -> GuestList:
    """One for each person's seat."""
    guests = GuestList()
    for seat in Session(record).people:
        guests.seat(guests.admit(""), record.game.name, seat)
    if not guests.guests:
        message = _("{file}: no seat is a person's. Under 'seats', give one to 'human'.")
        raise InputError(message.format(file=source))
    return guests


def _path_for(source: str, record: AnyRecord, games: Games) -> Path:
    """A file that has been changed or moved is another table."""
    is_name = game_meant(source, games)
    identity = record.game.name if is_name else [str(Path(source).resolve()), write_record(record)]
    return table_path("host-" + hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:16])


def _kept_at(path: Path, port: int, games: Games) -> KeptTable | None:
    try:
        kept = load_table(path, games)
    except InputError as error:
        raise InputError(_("{cause} To begin again, add --new.").format(cause=error)) from None
    return kept if kept and kept.port == port else None


def _print_links(table: "HeadlessTable", as_json: bool) -> None:
    record = table.session.record
    links = {seat: table.host.link(token) for seat, token in table.host.guests.seated(record).items()}
    if as_json:
        print(json.dumps({"seats": links}), flush=True)
        return
    for seat, link in links.items():
        print(f"\n{_title(record, seat)}: {link}")
        if sys.stdout.isatty():
            segno.make_qr(link).terminal(compact=True, border=2)
    print("\n" + _("Give each person their own link. Ctrl-C closes the table."), flush=True)


class _Log:
    """Stores the table after each change, and prints the moves."""

    def __init__(self, table: "HeadlessTable", path: Path, quiet: bool) -> None:
        self._table, self._path, self._quiet = table, path, quiet
        self._moves = len(table.session.record.history)
        self._could_store = True

    def note(self) -> None:
        host, record = self._table.host, self._table.session.record
        assert host.listening_at
        try:
            store_table(self._path, KeptTable(*host.listening_at, host.guests, record).as_data())
            self._could_store = True
        except InputError as error:
            if self._could_store:
                _say(_("Play goes on, but would not survive a restart. {cause}").format(cause=error))
            self._could_store = False
        if len(record.history) > self._moves and not self._quiet:
            status = GameStatus(record, {seat: _title(record, seat) for seat in record.seats}, None)
            print(status.last_move(), *([status.verdict()] if record.is_over else []), sep="\n", flush=True)
        self._moves = len(record.history)


def _title(record: AnyRecord, seat: str) -> str:
    name = record.seats[seat].name or record.game.seat_title(seat)
    return "".join(char if char.isprintable() else "?" for char in name)


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
