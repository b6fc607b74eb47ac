"""People's records, in SQLite: each change is atomic, and windows take turns."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from model.errors import InputError, LaterVersionError, quoted
from model.files.text import naming
from model.files.writing import set_aside
from model.language import _
from model.people.rating import Rating, rated
from model.people.results import Result, SeatResult, person_key
from model.record import Apart

VERSION = 1
_TURN_SECONDS = 5
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_SCHEMA = (
    "CREATE TABLE people (key TEXT PRIMARY KEY, name TEXT NOT NULL)",
    """CREATE TABLE games (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, game TEXT NOT NULL,
        date TEXT NOT NULL, apart TEXT NOT NULL, final INTEGER NOT NULL)""",
    """CREATE TABLE seats (number INTEGER NOT NULL, person TEXT NOT NULL, player TEXT NOT NULL,
        place INTEGER NOT NULL, side INTEGER NOT NULL, mu REAL, sigma REAL)""",
    "CREATE INDEX seats_by_game ON seats (number)",
    "CREATE INDEX seats_by_person ON seats (person, number)",
    f"PRAGMA user_version = {VERSION}",
)


class Played(NamedTuple):
    """One of a person's games."""

    game: str
    date: datetime
    place: int
    places: int  # how many were given: 1 for a draw
    apart: frozenset[Apart]
    rating: Rating | None  # after it, if it was rated

    @property
    def is_win(self) -> bool:
        return self.place == 1 and self.places > 1


class RatingChange(NamedTuple):
    before: Rating
    after: Rating


class PeopleStore:
    """Every method reads or writes the file, and raises InputError if it cannot."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def names(self) -> list[str]:
        with naming(self.path):
            if not self.path.exists():
                return []
        with self._transaction() as db:
            return [name for (name,) in db.execute("SELECT name FROM people ORDER BY key")]

    def add(self, names: Iterable[str]) -> None:
        with self._transaction() as db:
            _add(db, names)

    def keep(self, *results: Result) -> None:
        """A game is kept once. Its final result stands, whatever is played in it later."""
        with self._transaction() as db:
            if numbers := [number for result in results if (number := _keep(db, result))]:
                _rate_from(db, min(numbers))

    def rating_changes(self, game_id: str) -> dict[str, RatingChange]:
        """By `person_key`."""
        query = """SELECT person, game, number, mu, sigma FROM games JOIN seats USING (number)
            WHERE id = ? AND mu NOT NULL"""
        with self._transaction() as db:
            return {
                key: RatingChange(_rating_before(db, key, game, number), Rating(*after))
                for key, game, number, *after in db.execute(query, (game_id,)).fetchall()
            }

    def games_of(self, name: str) -> list[Played]:
        """The earliest first."""
        query = """SELECT game, date, MIN(place), (SELECT MAX(place) FROM seats WHERE number = own.number),
                apart, mu, sigma
            FROM seats AS own JOIN games USING (number) WHERE person = ? GROUP BY number ORDER BY number"""
        with self._transaction() as db:
            rows = db.execute(query, (person_key(name),)).fetchall()
        return [
            Played(
                game,
                datetime.fromisoformat(date),
                place,
                places,
                frozenset(map(Apart, apart.split())),
                None if mu is None else Rating(mu, sigma),
            )
            for game, date, place, places, apart, mu, sigma in rows
        ]

    def rename(self, name: str, new_name: str) -> None:
        old, new = person_key(name), person_key(new_name)
        with self._transaction() as db:
            check_new_name(name, new_name, (key for (key,) in db.execute("SELECT key FROM people")))
            db.execute("UPDATE people SET key = ?, name = ? WHERE key = ?", (new, new_name.strip(), old))
            db.execute("UPDATE seats SET person = ? WHERE person = ?", (new, old))

    def merge(self, name: str, into: str) -> None:
        """Ratings are worked out again, as if they had always been one person."""
        with self._transaction() as db:
            first = db.execute("SELECT MIN(number) FROM seats WHERE person = ?", (person_key(name),))
            (number,) = first.fetchone()
            _hand_over(db, name, into)
            _add(db, [into])
            if number:
                _rate_from(db, number)

    def delete(self, name: str) -> None:
        """Their seats become a nameless person's, and the others' ratings stay."""
        with self._transaction() as db:
            _hand_over(db, name, "")

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with naming(self.path.parent):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self.path, timeout=_TURN_SECONDS, isolation_level=None)) as db, db:
                db.execute("BEGIN IMMEDIATE")
                self._prepare(db)
                yield db
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF in _DAMAGE:
                message = _("People's records could not be read, and are kept as {path}. ({cause})")
                raise InputError(message.format(path=set_aside(self.path), cause=error)) from None
            message = _("People's records in {path} cannot be used just now. ({cause})")
            raise InputError(message.format(path=self.path, cause=error)) from None

    def _prepare(self, db: sqlite3.Connection) -> None:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            message = _("{path} is from a later Plyground, so no results are kept. Upgrade.")
            raise LaterVersionError(message.format(path=self.path))
        for statement in () if version else _SCHEMA:
            db.execute(statement)


def check_new_name(name: str, new_name: str, everyone: Iterable[str]) -> None:
    if not person_key(new_name):
        raise InputError(_("Type a name."))
    if person_key(new_name) in set(map(person_key, everyone)) - {person_key(name)}:
        message = _("{name} is here already. If they are one person, use Merge.")
        raise InputError(message.format(name=quoted(new_name)))


def _add(db: sqlite3.Connection, names: Iterable[str]) -> None:
    rows = ((key, name) for name in names if (key := person_key(name)))
    db.executemany("INSERT OR IGNORE INTO people VALUES (?, ?)", rows)


def _hand_over(db: sqlite3.Connection, name: str, to: str) -> None:
    db.execute("DELETE FROM people WHERE key = ?", (person_key(name),))
    query = "UPDATE seats SET person = ?, mu = NULL, sigma = NULL WHERE person = ?"
    db.execute(query, (person_key(to), person_key(name)))


def _keep(db: sqlite3.Connection, result: Result) -> int | None:
    """The game's number, unless its result was final already."""
    number, final = db.execute("SELECT number, final FROM games WHERE id = ?", (result.id,)).fetchone() or (
        None,
        False,
    )
    if final:
        return None
    date, apart = result.date.isoformat(timespec="seconds"), " ".join(sorted(result.apart))
    row = number, result.id, result.game, date, apart, result.final
    number = db.execute("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?)", row).lastrowid
    db.execute("DELETE FROM seats WHERE number = ?", (number,))
    seats = ((number, person_key(seat.person), seat.player, seat.place, seat.side) for seat in result.seats)
    db.executemany("INSERT INTO seats VALUES (?, ?, ?, ?, ?, NULL, NULL)", seats)
    _add(db, (seat.person for seat in result.seats))
    return number


def _rate_from(db: sqlite3.Connection, first: int) -> None:
    """Each seat holds its person's rating after the game, so a new result needs no earlier one."""
    query = """SELECT number, game, person, player, place, side FROM games JOIN seats USING (number)
        WHERE number >= ? AND apart = '' ORDER BY number"""
    rows = db.execute(query, (first,)).fetchall()
    db.execute("UPDATE seats SET mu = NULL, sigma = NULL WHERE number >= ?", (first,))
    latest: dict[str, dict[str, Rating]] = {}
    for (number, game), group in groupby(rows, itemgetter(0, 1)):
        seats, ratings = [SeatResult(*row[2:]) for row in group], latest.setdefault(game, {})
        for key in {seat.person for seat in seats if seat.person} - ratings.keys():
            ratings[key] = _rating_before(db, key, game, first)
        after = rated(seats, ratings)
        ratings |= after
        changes = ((*rating, number, key) for key, rating in after.items())
        db.executemany("UPDATE seats SET mu = ?, sigma = ? WHERE number = ? AND person = ?", changes)


def _rating_before(db: sqlite3.Connection, key: str, game: str, number: int) -> Rating:
    query = """SELECT mu, sigma FROM seats JOIN games USING (number)
        WHERE person = ? AND game = ? AND number < ? AND mu NOT NULL ORDER BY number DESC LIMIT 1"""
    return Rating(*db.execute(query, (key, game, number)).fetchone() or ())
