"""People's records, in SQLite: each change is atomic, and windows take turns.

A person is kept under the key of their name, and each identity that they have had at a table points to it.
"""

import json
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from functools import cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple, cast

from model.errors import FileAccessError, InputError, check_version, quoted
from model.files.stores import keep_damaged, try_lock
from model.files.text import naming
from model.files.writing import write_file
from model.language import _
from model.people.results import Rating, Result, SeatResult, rated
from model.people.scoreboard import Played, RatingChange, Scoreboard, played_in, scoreboard_after
from model.record import Apart
from model.seats import Seat, new_id, person_key

VERSION = 2
FILE_NAME = "people.sqlite3"
_TURN_SECONDS = 5
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
_UPGRADES = (  # by the version that each leads from
    (
        "CREATE TABLE people (key TEXT PRIMARY KEY, name TEXT NOT NULL)",
        """CREATE TABLE games (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, game TEXT NOT NULL,
            date TEXT NOT NULL, apart TEXT NOT NULL, final INTEGER NOT NULL)""",
        """CREATE TABLE seats (number INTEGER NOT NULL, person TEXT NOT NULL, player TEXT NOT NULL,
            place INTEGER NOT NULL, side INTEGER NOT NULL, mu REAL, sigma REAL)""",
        "CREATE INDEX seats_by_game ON seats (number)",
        "CREATE INDEX seats_by_person ON seats (person, number)",
    ),
    (
        "CREATE TABLE identities (identity TEXT PRIMARY KEY, person TEXT NOT NULL)",
        "ALTER TABLE seats ADD identity TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE seats ADD own_apart TEXT NOT NULL DEFAULT ''",
    ),
)
_ROWS = """SELECT number, id, game, date, apart, final, person, player, place, side, identity, own_apart,
    mu, sigma FROM games JOIN seats USING (number) WHERE {} ORDER BY number"""


class _Kept(NamedTuple):
    number: int
    result: Result  # whose seats have keys for names
    ratings: dict[str, Rating]


class PeopleStore:
    """Every method reads or writes the file, and raises InputError if it cannot."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._waiting = path.with_name(path.stem + "-waiting")

    def names(self) -> list[str]:
        with naming(self.path):
            if not (self.path.exists() or self._waiting.exists()):
                return []
        with self._transaction() as db:
            return [name for (name,) in db.execute("SELECT name FROM people ORDER BY key")]

    def add(self, people: Iterable[Seat]) -> None:
        with self._transaction() as db:
            for seat in people:
                _key_of(db, seat.person, seat.name)

    def keep(self, *results: Result) -> None:
        """A game is kept once, and its final result stands.

        It goes into a file of its own first, and waits there for as long as the records cannot be used.
        """
        with naming(self._waiting):
            self._waiting.mkdir(parents=True, exist_ok=True)
        text = json.dumps(
            results, default=lambda odd: odd.isoformat() if isinstance(odd, datetime) else [*odd]
        )
        write_file(self._waiting / f"{time.time_ns():020}-{new_id()}.{VERSION}.json", text)
        with self._transaction():
            pass

    def scoreboard(self, game_id: str) -> Scoreboard | None:
        with self._transaction() as db:
            this = next(_read(db, "id = ?", game_id), None)
            return this and _scoreboard(db, this)

    def games_of(self, name: str) -> list[Played]:
        """The earliest first."""
        key = person_key(name)
        with self._transaction() as db:
            return [played_in(kept.result, key, kept.ratings.get(key)) for kept in _games_with(db, [key])]

    def rename(self, name: str, new_name: str) -> None:
        with self._transaction() as db:
            check_new_name(name, new_name, (key for (key,) in db.execute("SELECT key FROM people")))
            old, new = person_key(name), person_key(new_name)
            db.execute("UPDATE people SET key = ?, name = ? WHERE key = ?", (new, new_name.strip(), old))
            _hand_over(db, "person", old, new)

    def mend(self, identity: str, name: str) -> None:
        """That identity's games are this person's. Whoever it was taken for goes, if left with none."""
        with self._transaction() as db:
            old = db.execute("SELECT person FROM identities WHERE identity = ?", (identity,)).fetchone()
            first = _first_game(db, "identity", identity)
            if old or first:
                _hand_over(db, "identity", identity, new := _key_of(db, "", name))
                if old and old[0] != new and not _first_game(db, "person", old[0]):
                    db.execute("DELETE FROM people WHERE key = ?", old)
                    db.execute("DELETE FROM identities WHERE person = ?", old)
                _rate_from(db, first)

    def merge(self, name: str, into: str) -> None:
        """Ratings are worked out again, as if they had always been one person."""
        with self._transaction() as db:
            first = _first_game(db, "person", key := person_key(name))
            db.execute("DELETE FROM people WHERE key = ?", (key,))
            _hand_over(db, "person", key, _key_of(db, "", into))
            _rate_from(db, first)

    def delete(self, name: str) -> None:
        """Their seats become a nameless person's, and the others' ratings stay."""
        with self._transaction() as db:
            for statement in (
                "DELETE FROM people WHERE key = ?",
                "DELETE FROM identities WHERE person = ?",
                "UPDATE seats SET person = '', identity = '', mu = NULL, sigma = NULL WHERE person = ?",
            ):
                db.execute(statement, (person_key(name),))

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with naming(self.path.parent):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        if not (lock := try_lock(self.path.with_name(f".{self.path.name}.lock"), _TURN_SECONDS)):
            raise self._busy(_("Another Plyground has them."))
        try:
            with naming(self.path):
                if self.path.exists() and not self.path.stat().st_size:
                    raise InputError(keep_damaged(self.path, _("People's records were empty.")))
                if not self.path.exists():  # whole or not at all, so that an empty file is a damaged one
                    with closing(sqlite3.connect(":memory:")) as blank:
                        _upgrade(blank)
                        write_file(self.path, blank.serialize())
            with closing(sqlite3.connect(self.path, timeout=_TURN_SECONDS, isolation_level=None)) as db:
                with db:
                    db.execute("BEGIN IMMEDIATE")
                    with naming(self.path):
                        _upgrade(db)
                    taken = self._take_waiting(db)
                    yield db
                with naming(self._waiting):
                    for path in taken:
                        path.unlink(missing_ok=True)
        except InputError:
            raise
        except (sqlite3.DatabaseError, ValueError, TypeError) as error:  # the last two, from a bad value
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF not in _DAMAGE:
                raise self._busy(error) from None
            cause = _("People's records are damaged: {cause}").format(cause=quoted(str(error)))
            raise InputError(keep_damaged(self.path, cause)) from None
        finally:
            lock.release()

    def _busy(self, cause: object) -> InputError:
        message = _(
            "People's records in {path} cannot be used just now. Results wait until they can. ({cause})"
        )
        return FileAccessError(message.format(path=self.path, cause=cause))

    def _take_waiting(self, db: sqlite3.Connection) -> list[Path]:
        with naming(self._waiting):
            files = {path: path.read_bytes() for path in sorted(self._waiting.glob(f"*.{VERSION}.json"))}
        results: list[Result] = []
        for path, content in files.items():
            try:
                results += [_result_from(*row) for row in json.loads(content)]
            except (ValueError, TypeError) as error:
                raise InputError(keep_damaged(path, error)) from None
        _rate_from(db, min(filter(None, [_keep(db, result) for result in results]), default=None))
        return list(files)


def check_new_name(name: str, new_name: str, everyone: Iterable[str]) -> None:
    if not person_key(new_name):
        raise InputError(_("Type a name."))
    if person_key(new_name) in set(map(person_key, everyone)) - {person_key(name)}:
        message = _("{name} is here already. If they are one person, use Merge.")
        raise InputError(message.format(name=quoted(new_name)))


def _upgrade(db: sqlite3.Connection) -> None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    check_version(version, VERSION)
    for reached, statements in enumerate(_UPGRADES[version:], version + 1):
        for statement in (*statements, f"PRAGMA user_version = {reached}"):
            db.execute(statement)


# Reading


@cache
def _reasons(*words: str) -> frozenset[Apart]:
    return frozenset(map(Apart, words))


def _result_from(game_id: str, game: str, date: str, apart: list[str], final: bool, seats: Any) -> Result:
    places = tuple(SeatResult._make((*seat[:-1], _reasons(*seat[-1]))) for seat in seats)
    reasons = _reasons(*apart)
    return Result(game_id, game, datetime.fromisoformat(date).astimezone(), reasons, bool(final), places)


def _read(db: sqlite3.Connection, condition: str, *values: object) -> Iterator[_Kept]:
    rows = db.execute(_ROWS.format(condition), values).fetchall()
    for (number, game_id, game, date, apart, final), group in groupby(rows, itemgetter(slice(6))):
        own = list(group)
        seats = [(*row[6:11], row[11].split()) for row in own]
        ratings = {row[6]: Rating(float(row[12]), float(row[13])) for row in own if row[12] is not None}
        yield _Kept(number, _result_from(game_id, game, date, apart.split(), final, seats), ratings)


def _games_with(db: sqlite3.Connection, keys: list[str]) -> Iterator[_Kept]:
    marks = ", ".join("?" * len(keys))
    return _read(db, f"number IN (SELECT number FROM seats WHERE person IN ({marks}))", *keys)


def _scoreboard(db: sqlite3.Connection, this: _Kept) -> Scoreboard:
    result = this.result
    games = [kept.result for kept in _games_with(db, [seat.person for seat in result.seats if seat.person])]
    ratings = {
        seat.identity: RatingChange(_rating_before(db, seat.person, result.game, this.number), after)
        for seat in result.seats
        if (after := this.ratings.get(seat.person))
    }
    return scoreboard_after(result, games, dict(db.execute("SELECT key, name FROM people")), ratings)


def _first_game(db: sqlite3.Connection, column: str, value: str) -> int | None:
    (number,) = db.execute(f"SELECT MIN(number) FROM seats WHERE {column} = ?", (value,)).fetchone()
    return cast(int | None, number)


def _rating_before(db: sqlite3.Connection, key: str, game: str, number: int) -> Rating:
    query = """SELECT mu, sigma FROM seats JOIN games USING (number)
        WHERE person = ? AND game = ? AND number < ? AND mu NOT NULL ORDER BY number DESC LIMIT 1"""
    return Rating(*map(float, db.execute(query, (key, game, number)).fetchone() or ()))


# Writing


def _key_of(db: sqlite3.Connection, identity: str, name: str) -> str:
    """An identity that is met for the first time is the person of its name, who is added if need be."""
    known = db.execute("SELECT person FROM identities WHERE identity = ?", (identity,)).fetchone()
    if (key := person_key(name)) and known:
        return str(known[0])
    if key:
        db.execute("INSERT OR IGNORE INTO people VALUES (?, ?)", (key, name))
    if key and identity:
        db.execute("INSERT INTO identities VALUES (?, ?)", (identity, key))
    return key


def _hand_over(db: sqlite3.Connection, column: str, value: str, key: str) -> None:
    for table in ("seats", "identities"):
        db.execute(f"UPDATE {table} SET person = ? WHERE {column} = ?", (key, value))


def _keep(db: sqlite3.Connection, result: Result) -> int | None:
    """The game's number, unless its result was final already."""
    known = db.execute("SELECT number, final FROM games WHERE id = ?", (result.id,)).fetchone()
    number, final = known or (None, False)
    if final:
        return None
    date, apart = result.date.isoformat(timespec="seconds"), " ".join(sorted(result.apart))
    row = number, result.id, result.game, date, apart, result.final
    number = db.execute("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?)", row).lastrowid
    db.execute("DELETE FROM seats WHERE number = ?", (number,))
    for name, player, place, side, identity, reasons in result.seats:
        seat = number, _key_of(db, identity, name), player, place, side, identity, " ".join(sorted(reasons))
        db.execute("INSERT INTO seats VALUES (?, ?, ?, ?, ?, NULL, NULL, ?, ?)", seat)
    return number


def _rate_from(db: sqlite3.Connection, first: int | None) -> None:
    """Each seat holds its person's rating after the game, so a new result needs no earlier one."""
    if first is None:
        return
    db.execute("UPDATE seats SET mu = NULL, sigma = NULL WHERE number >= ?", (first,))
    latest: dict[str, dict[str, Rating]] = {}
    for number, result, _ratings in _read(db, "number >= ? AND apart = ''", first):
        ratings = latest.setdefault(result.game, {})
        for key in {seat.person for seat in result.seats if seat.person} - ratings.keys():
            ratings[key] = _rating_before(db, key, result.game, first)
        after = rated(result.seats, ratings)
        ratings |= after
        changes = ((*rating, number, key) for key, rating in after.items())
        db.executemany("UPDATE seats SET mu = ?, sigma = ? WHERE number = ? AND person = ?", changes)
