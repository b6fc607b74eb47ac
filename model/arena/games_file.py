"""Finding a game's moves in `games.jsonl`, which an editor, git or a power cut may have changed.

A result holds the hash of its line, and where the line began. Results of format 1 hold only the place.
"""

import codecs
import hashlib
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from model.arena.standings import Result
from model.arena.tournament import Tournament
from model.errors import InputError
from model.files.journal import journal_lines, read_line
from model.files.saved_game import read_record
from model.files.text import naming
from model.language import _
from model.limits import FILE_BYTES
from model.record import AnyRecord

GAMES = "games.jsonl"
RESULTS = "results.jsonl"
_CLAIM = re.compile(rb'"game":\s*(\d{1,9})\b.*"record_at":\s*(\d{1,19})')


def line_hash(line: bytes) -> str:
    return hashlib.blake2b(_bare(line), digest_size=8).hexdigest()


class _Starts(NamedTuple):
    """Where each line begins now."""

    by_hash: dict[str, int]
    unconverted: set[int]  # the lines that still end as Plyground ends them
    by_first_place: dict[int, int]  # by where they began before any line end or mark was changed


class GamesFile:
    """It reads the file through at most once, so make another when the file has changed."""

    def __init__(self, folder: Path, tournament: Tournament) -> None:
        self._path, self._results, self._tournament = folder / GAMES, folder / RESULTS, tournament

    @property
    def is_left_out(self) -> bool:
        """As when only the results were handed on. Its games are then not played again."""
        return not any(map(_bare, journal_lines(self._path)))

    def holds(self, result: Result) -> bool:
        return any(True for _start in self._candidates(result))

    def load(self, result: Result) -> AnyRecord:
        """The game that ended in `result`, and never another."""
        with naming(self._path):
            for start in self._candidates(result):
                record = read_line(
                    self._line_at(start), lambda line: read_record(line, [self._tournament.game])
                )
                if result.record_hash or self._agrees(record, result):
                    return record
            message = _(
                "The moves of game {number:,} are missing, or were edited. "
                "Resume the tournament to play it again."
            )
            if self.is_left_out:
                message = _("The moves of game {number:,} are missing, since this file is absent or empty.")
            raise InputError(message.format(number=result.number + 1))

    def _candidates(self, result: Result) -> Iterator[int]:
        at = result.record_at
        if result.record_hash:
            if line_hash(self._line_at(at)) == result.record_hash:
                yield at
            elif result.record_hash in self._starts.by_hash:
                yield self._starts.by_hash[result.record_hash]
        elif self._last_claims.get(at) == result.number:
            if at in self._starts.unconverted:
                yield at
            if at in self._starts.by_first_place:
                yield self._starts.by_first_place[at]

    def _agrees(self, record: AnyRecord, result: Result) -> bool:
        seating = self._tournament.seating(result.number)
        places = record.game.outcome(record.state).places
        return {name: seat.player for name, seat in record.seats.items()} == {
            name: self._tournament.as_seated(entrant) for name, entrant in seating.items()
        } and (bool(result.forfeits) or places == result.places[: len(places)])

    def _line_at(self, start: int) -> bytes:
        if not self._path.exists():
            return b""
        with self._path.open("rb") as file:
            file.seek(min(start, self._path.stat().st_size))
            return file.readline(FILE_BYTES + 1)

    @cached_property
    def _starts(self) -> _Starts:
        starts, now, first = _Starts({}, set(), {}), 0, 0
        for line in journal_lines(self._path):
            if bare := _bare(line):
                starts.by_hash[line_hash(line)] = starts.by_first_place[first] = now
                if not line.endswith(b"\r\n"):
                    starts.unconverted.add(now)
                first += len(bare) + 1
            now += len(line)
        return starts

    @cached_property
    def _last_claims(self) -> dict[int, int]:
        """After a lost tail, later games were written in its place."""
        claims = filter(None, map(_CLAIM.search, journal_lines(self._results)))
        return {int(claim[2]): int(claim[1]) - 1 for claim in claims}


def _bare(line: bytes) -> bytes:
    return line.removeprefix(codecs.BOM_UTF8).strip()
