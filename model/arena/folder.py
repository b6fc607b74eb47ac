"""The folder of one tournament: its terms, each game's moves, and each result as it comes."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from model.arena.result import Result, read_result, write_result
from model.arena.terms import read_terms, write_terms
from model.arena.tournament import Tournament
from model.errors import InputError
from model.files import saved_game
from model.files.document import load_document
from model.files.journal import JournalWriter, journal_line, read_journal, read_journal_line
from model.files.locking import try_lock
from model.files.saved_game import read_record
from model.files.text import naming
from model.files.writing import format_document, write_file
from model.language import _
from model.record import AnyRecord

TERMS = "tournament.yaml"
RESULTS = "results.jsonl"
GAMES = "games.jsonl"
START = "start.yaml"  # a copy of the position in the terms, to hand to someone else
_SYNC_SECONDS = 1.0


def load_tournament(folder: Path) -> Tournament:
    return load_document(folder / TERMS, read_terms)


def stored_results(folder: Path, tournament: Tournament) -> Iterator[Result]:
    """In the order in which they ended."""
    return read_journal(folder / RESULTS, partial(read_result, tournament))


def counted_results(folder: Path, tournament: Tournament, games: int) -> Iterator[Result]:
    """The results of the first so many games, in the order of their numbers."""
    waiting: dict[int, Result] = {}
    number = 0
    for result in stored_results(folder, tournament):
        if number <= result.number < games:
            waiting.setdefault(result.number, result)
        while number in waiting:
            yield waiting.pop(number)
            number += 1


def load_record(folder: Path, record_at: int) -> AnyRecord:
    return read_journal_line(folder / GAMES, record_at, read_record)


class ResultStore:
    def __init__(self, tournament: Tournament, games: JournalWriter, results: JournalWriter) -> None:
        self._tournament = tournament
        self._games = games
        self._results = results
        self._synced = time.monotonic()

    def add(self, result: Result, record: bytes) -> Result:
        """The moves go first, so that no result is ever without them."""
        result = replace(result, record_at=self._games.append(record))
        self._results.append(journal_line(write_result(self._tournament, result)))
        if time.monotonic() - self._synced > _SYNC_SECONDS:
            self.sync()
        return result

    def sync(self) -> None:
        self._games.sync()
        self._results.sync()
        self._synced = time.monotonic()


@contextmanager
def claim_folder(folder: Path, tournament: Tournament, *, extend: bool = False) -> Iterator[ResultStore]:
    """Begin or resume the tournament in `folder`, which no other process may use meanwhile."""
    with naming(folder):
        if folder.exists() and not folder.is_dir():
            raise InputError(_("This is a file. Choose a folder for the tournament."))
        folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        if not (lock := try_lock(folder / ".lock")):
            message = _("{folder}: A tournament is running here. Stop it first, or choose another folder.")
            raise InputError(message.format(folder=folder))
        stack.callback(lock.release)
        _settle_terms(folder, tournament, extend)
        writers = [stack.enter_context(closing(JournalWriter(folder / name))) for name in (GAMES, RESULTS)]
        store = ResultStore(tournament, *writers)
        stack.callback(store.sync)
        yield store


def _settle_terms(folder: Path, tournament: Tournament, extend: bool) -> None:
    wanted = write_terms(tournament)
    if (folder / TERMS).exists():
        held = write_terms(load_tournament(folder))
        differing = [key for key in held | wanted if held.get(key) != wanted.get(key)]
        if not differing:
            return
        longer = differing == ["games"] and wanted["games"] > held["games"]
        if not (longer and extend):
            message = _("{folder} holds another tournament, which differs in: {keys}. Choose another folder.")
            if longer:
                message = _("{folder} holds a tournament of {games} games. Add --extend to play more.")
            raise InputError(message.format(folder=folder, keys=", ".join(differing), games=held["games"]))
    elif (folder / RESULTS).exists() or (folder / GAMES).exists():
        message = _(
            "{folder} holds the games of another tournament, without its {terms}. Choose another folder."
        )
        raise InputError(message.format(folder=folder, terms=TERMS))
    if "start" in wanted and not (folder / START).exists():
        write_file(folder / START, format_document({"version": saved_game.VERSION, **wanted["start"]}))
    write_file(folder / TERMS, format_document(wanted))
