"""`plyground host`: a table for phones, with no window."""

import hashlib
import json
import os
import sys
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from ipaddress import ip_address
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from ai.runtime.bots import Bots
from controller.commands.options import Options
from controller.commands.parser import Parser
from controller.phones.addresses import USUAL_PORT, home_address, parse_address
from controller.phones.kept_table import (
    HIGHEST_PORT,
    KeptTable,
    is_tonights,
    load_table,
    store_table,
    table_path,
)
from controller.qt_check import require_qt
from controller.settings import data_folder
from controller.terminal import printable, say
from model.driver import Event
from model.errors import InputError
from model.files.document import load_document
from model.files.field import Field, fold
from model.files.saved_game import VERSION, read_record, write_record
from model.files.stores import recall, store, try_lock
from model.files.text import naming, read_text
from model.game import AnyGame
from model.games import Games
from model.guests import GuestList
from model.language import _
from model.people.results import named_people, result_of
from model.people.scoreboard import Scoreboard
from model.people.store import FILE_NAME, PeopleStore
from model.record import AnyRecord, Apart, Record
from model.seats import new_id
from model.session import STAND_IN, Session
from model.triad.hidden import deal
from model.triad.state import HAND, SEATS
from view.text.briefing import MOST_MOVES, listed_moves
from view.text.people import scores_of
from view.text.status import GameStatus

if TYPE_CHECKING:
    from filelock import BaseFileLock

    from controller.phones.headless import HeadlessTable

_MOST_TABLES = 20  # of one file at once


def add_arguments(parser: Parser) -> None:
    parser.add_argument("source", metavar="FILE", help=_("a position or saved game, or a game's name"))
    listen = _("the IP address to listen at (default: this computer's on the home network)")
    parser.add_argument("--listen", metavar="ADDRESS", help=listen)
    port = _("0 takes a free one (default: %(default)s)")
    parser.add_argument("--port", metavar="N", default=str(USUAL_PORT), help=port)
    parser.add_argument("--hints", action="store_true", help=_("let the phones ask for hints"))
    parser.add_argument("--undo", action="store_true", help=_("let the phones take a move back"))
    parser.add_argument("--new", action="store_true", help=_("begin again from FILE, with new links"))
    parser.add_limits()
    parser.add_bots()
    parser.add_argument("--json", action="store_true", help=_("print the links as one line of JSON"))


def run(options: Options) -> int:
    limits, commands, games = options.limits, options.bots, options.known_games
    listen, port = options.field("listen"), options.field("port").integer(0, HIGHEST_PORT)
    address = listen.parse(parse_address) if listen else home_address()
    record = _first_game(options, Random(limits.seed))
    commands.check(players := [seat.player for seat in record.seats.values()])
    options.point_out_unused(record.game, record.state, [*players, STAND_IN])
    path, lock = _claim_table(options.source, options.named_game)
    kept, keeps_links = _kept_at(path, record, games, begins_anew=options.new)
    guests, earlier = GuestList(), kept and kept.record
    if kept and earlier and port and not options.new:
        guests = kept.guests if keeps_links else guests
        if earlier.live.is_over:
            record.seats = earlier.sitting
            words = _("The next game begins. To begin again from the file, add --new.")
        else:
            record, words = earlier, _("The game goes on where it stopped. To begin again, add --new.")
        same = keeps_links and (kept.address, kept.port) == (address, port)
        say(f"{words} " + (_("The links are the same.") if same else _("The links have changed.")))
    require_qt(needs_display=False)  # the seats' colours are the window's
    from controller.phones.headless import HeadlessTable

    guests = replace(guests, allows_hints=options.hints, allows_undo=options.undo)
    with closing(Bots(commands)) as bots, closing(HeadlessTable(record, guests, limits, bots)) as table:
        table.host.seating.admit_all()
        table.host.listen(address, port)
        if not listen and ip_address(address).is_loopback:
            say(_("Only this computer can open the links. Connect it to Wi-Fi, or give --listen."))
        with closing(_Keeper(table, path, earlier, quiet=options.json)), suppress(KeyboardInterrupt):
            _print_links(table, as_json=options.json)
            table.run()  # Ctrl-C is the usual way to close a table
    lock.release()
    return 0


def _first_game(options: Options, rng: Random) -> AnyRecord:
    record = None if options.named_game else _dealt(Path(options.source), rng, options.known_games)
    record = record or options.open_record(rng)
    record.go_to(record.current)
    record.id, game = new_id(), record.game

    def least_progress(state: Hashable) -> float:
        return min((game.progress(state, seat) or (0.0,))[0] for seat in game.seats(state))

    if record.has_moves or least_progress(record.state) != least_progress(game.opening(Random())):
        record.apart.add(Apart.SET_UP)
    if not record.people:
        message = _("{file}: no seat is a person's. Under 'seats', give one to 'human'.")
        raise InputError(message.format(file=options.source))
    record.settle_chance(rng)
    if (turn := Session(record).turn) and not listed_moves(game, turn.view):
        message = _("{file}: a phone lists at most {limit:,} moves, and this position has more.")
        raise InputError(message.format(file=options.source, limit=MOST_MOVES))
    return record


def _dealt(path: Path, rng: Random, games: Games) -> AnyRecord | None:
    """A Triad file that leaves a hand out, with that hand dealt. None for any other file."""
    try:
        document = load_document(path, lambda document: document)
        missing = [seat for seat in SEATS if not document.peek(seat)]
        is_triad = fold(document.peek("game").text()) == "triad"
    except InputError:  # it may be in another notation, whose reader has the last word
        return None
    if not (is_triad and missing) or document.peek("board") or document.peek("moves"):
        return None
    given = {key.text(): item for key, item in document.entries() if fold(key.text()) not in missing}
    with naming(path):
        record = read_record(Field(given | dict.fromkeys(missing, Field.of(["unknown"] * HAND))), games)
    blank = record.state
    chosen = [() if seat in missing else [*blank.held(side).values()] for side, seat in enumerate(SEATS)]
    return Record(record.game, deal(blank.table, chosen, rng, blank.turn), record.seats)


def _claim_table(source: str, game: AnyGame | None) -> tuple[Path, "BaseFileLock"]:
    """A file that has been changed or moved is another table, and so is one that is being hosted already."""
    with naming(Path(source)):
        identity = game.name if game else [str(Path(source).resolve()), read_text(Path(source))]
    name = "host-" + hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:16]
    for path in map(table_path, (name, *(f"{name}-{number}" for number in range(2, _MOST_TABLES + 1)))):
        with naming(path.parent):
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
        if lock := try_lock(path.with_suffix(".lock")):
            return path, lock
    raise InputError(
        _("{file} is hosted {count} times already. Close one.").format(file=source, count=_MOST_TABLES)
    )


def _kept_at(path: Path, first: AnyRecord, games: Games, begins_anew: bool) -> tuple[KeptTable | None, bool]:
    """The table as it was left, and whether its links still hold."""
    if not path.exists():
        _adopt_format_1(path, first, games)
    kept, trouble = recall(path, lambda path: load_table(path, games))
    if trouble and path.exists() and not begins_anew:
        raise InputError(_("{cause} To begin again, add --new.").format(cause=trouble))
    if trouble:
        say(trouble)
    return kept, kept is not None and is_tonights(path)


def _adopt_format_1(path: Path, first: AnyRecord, games: Games) -> None:
    """Such a table was filed under a name that cannot be worked out again, so it is known by its start."""
    for other in sorted(path.parent.glob("host-*.yaml"), key=os.path.getmtime, reverse=True):
        with suppress(InputError, OSError):
            if load_document(other, lambda document: document.peek("version").text()) == "1":
                old = load_table(other, games).record
                if old and old.game == first.game and first.root.state in (old.root.state, old.next_start):
                    other.rename(path)
                    return


def _print_links(table: "HeadlessTable", as_json: bool) -> None:
    record = table.driver.record
    links = {seat: table.host.link(token) for seat, token in table.host.guests.seated(record).items()}
    if as_json:
        print(json.dumps({"seats": links}), flush=True)
        return
    for seat, link in links.items():
        print(f"\n{_title(record, seat)}: {link}")
        if sys.stdout.isatty():
            import segno  # slow to load

            segno.make_qr(link).terminal(compact=True, border=2)
    print("\n" + _("Give each person their own link. Ctrl-C closes the table."), flush=True)


class _Keeper:
    """Stores the table after each change, keeps its results and its earlier games, and prints the moves."""

    def __init__(self, table: "HeadlessTable", path: Path, earlier: AnyRecord | None, quiet: bool) -> None:
        self._table, self._path, self._quiet, self._record = table, path, quiet, earlier
        self._people = PeopleStore(data_folder() / FILE_NAME)
        self._results = ThreadPoolExecutor(1, "results")  # another program may hold the records for a while
        self._could_store = True
        driver = table.driver
        if not driver.record.id:  # from a release that kept no results
            driver.record.id, driver.record.apart = new_id(), {Apart.SET_UP}
        driver.listeners.append(self._hear)
        driver.on_trouble, table.on_guests = self._tell_failure, self._store
        driver.on_rename = lambda person, name: self._with_people(lambda: self._people.mend(person, name))
        if earlier and earlier.id:
            self._keep(earlier)  # in case it was closed just as a place was won
        self._store()

    def close(self) -> None:
        self._results.shutdown()

    def _hear(self, event: Event) -> None:
        record = self._table.driver.record
        if event is Event.PLACED:
            self._keep(record)
        elif event in (Event.MOVED, Event.CHANGED, Event.NOTED):
            self._store()
        if event is Event.MOVED:
            status = GameStatus(record, {seat: _title(record, seat) for seat in record.seats}, None)
            self._print([status.last_move(), *([status.verdict()] if record.is_over else [])])

    def _store(self) -> None:
        host, record, earlier = self._table.host, self._table.driver.record, self._record
        try:
            if earlier and earlier is not record and earlier.has_moves:
                file = data_folder() / "hosted" / f"{earlier.game.name}-{new_id()}.yaml"
                store(file, write_record(earlier), VERSION)
                if not earlier.live.is_over:
                    say(_("The game that was under way is kept as {file}.").format(file=file))
            self._record = record
            if host.listening_at:
                store_table(self._path, KeptTable(*host.listening_at, host.guests, record).as_data())
            self._could_store = True
        except InputError as error:
            if self._could_store:
                say(_("Play goes on, but would not survive a restart. {cause}").format(cause=error))
            self._could_store = False

    def _keep(self, record: AnyRecord) -> None:
        if not (named_people(record) and (result := result_of(record))):
            return

        def show(board: Scoreboard | None) -> None:
            if record is self._table.driver.record:
                scores = scores_of(record, result, board)
                self._table.host.show_scoreboard(record, lambda: scores.lines(record))
                self._print(scores.lines(record))

        def keep() -> None:
            self._people.keep(result)
            if result.final:
                self._table.post(partial(show, self._people.scoreboard(result.id)))

        self._with_people(keep)

    def _with_people(self, work: Callable[[], object]) -> None:
        def attempt() -> None:
            try:
                work()
            except InputError as error:
                say(str(error))

        self._results.submit(attempt)

    def _tell_failure(self, seat: str, error: Exception) -> None:
        driver = self._table.driver
        message = _("{seat} cannot move. {cause}")
        if not (driver.paused or seat in driver.record.people):
            message = _("{seat} cannot move, so {player} plays on for it. {cause}")
        say(message.format(seat=driver.record.game.seat_title(seat), player=STAND_IN, cause=error))

    def _print(self, lines: list[str]) -> None:
        if lines and not self._quiet:
            print(*map(printable, lines), sep="\n", flush=True)


def _title(record: AnyRecord, seat: str) -> str:
    return printable(record.seats[seat].name or record.game.seat_title(seat))
