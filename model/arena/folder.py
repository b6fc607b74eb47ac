"""The folder of one tournament: its terms, each game's moves, and each result as it comes."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from model.arena.games_file import GAMES, RESULTS, GamesFile, line_hash
from model.arena.report import PLAYERS_CHANGED
from model.arena.result import Result, read_result, write_result
from model.arena.terms import VERSION, read_terms, write_terms
from model.arena.tournament import Tournament
from model.errors import InputError
from model.files.document import load_document
from model.files.journal import JournalWriter, journal_line, read_journal
from model.files.locking import try_lock
from model.files.text import naming
from model.files.writing import write_document, write_file
from model.games import Games
from model.language import _, ngettext
from model.record import AnyRecord

TERMS = "tournament.yaml"
REPLACED = "replaced.jsonl"  # the results of games that were played again
START = "start.yaml"  # a copy of the position in the terms, to hand to someone else
_SYNC_SECONDS = 1.0


def load_tournament(folder: Path, games: Games = ()) -> Tournament:
    return load_document(folder / TERMS, partial(read_terms, games=games))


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


def load_record(folder: Path, tournament: Tournament, number: int) -> AnyRecord:
    naming_it = rb'"game":\s*"?%d\b' % (number + 1)
    for result in read_journal(folder / RESULTS, partial(read_result, tournament), naming_it):
        return GamesFile(folder, tournament).load(result)
    raise InputError(_("Game {number:,} has not been played.").format(number=number + 1))


class ResultStore:
    def __init__(
        self, folder: Path, tournament: Tournament, games: JournalWriter, results: JournalWriter
    ) -> None:
        self._folder, self._tournament = folder, tournament
        self._games = games
        self._results = results
        self._synced = time.monotonic()
        self._is_current = load_document(folder / TERMS, lambda terms: terms.peek("version").value) == str(
            VERSION
        )

    def add(self, result: Result, record: bytes) -> Result:
        """The moves go first, so that no result is ever without them."""
        if not self._is_current:  # an older folder is upgraded only by its first new game
            write_document(self._folder / TERMS, write_terms(self._tournament))
            self._is_current = True
        result = replace(result, record_at=self._games.append(record), record_hash=line_hash(record))
        self._results.append(journal_line(write_result(self._tournament, result)))
        if time.monotonic() - self._synced > _SYNC_SECONDS:
            self.sync()
        return result

    def sync(self) -> None:
        self._games.sync()
        self._results.sync()
        self._synced = time.monotonic()


@contextmanager
def claim_folder(
    folder: Path,
    tournament: Tournament,
    *,
    extend: bool = False,
    replay_forfeits: bool = False,
    notify: Callable[[str], None] = lambda _sentence: None,
) -> Iterator[ResultStore]:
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
        tournament = _settle_terms(folder, tournament, extend)
        if tournament.players_have_changed:
            notify(PLAYERS_CHANGED)
        games = stack.enter_context(closing(JournalWriter(folder / GAMES)))
        _withdraw_results(folder, tournament, replay_forfeits, notify)
        results = stack.enter_context(closing(JournalWriter(folder / RESULTS)))
        store = ResultStore(folder, tournament, games, results)
        stack.callback(store.sync)
        yield store


def _settle_terms(folder: Path, tournament: Tournament, extend: bool) -> Tournament:
    """The tournament as the folder now holds it."""
    if (folder / TERMS).exists():
        begun = load_tournament(folder, [tournament.game])
        tournament = replace(tournament, players_version=begun.players_version)
        held, wanted = write_terms(begun), write_terms(tournament)
        differing = [key for key in held | wanted if held.get(key) != wanted.get(key)]
        if not differing:
            return tournament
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
    terms = write_terms(tournament)
    if "start" in terms and not (folder / START).exists():
        write_document(folder / START, {"version": 1, **terms["start"]})
    write_document(folder / TERMS, terms)
    return tournament


def _withdraw_results(
    folder: Path, tournament: Tournament, forfeits: bool, notify: Callable[[str], None]
) -> None:
    """Move the results of the games to be played again into a file of their own."""
    games, lost, forfeited = GamesFile(folder, tournament), set(), set()
    for result in stored_results(folder, tournament):
        with naming(folder / GAMES):
            is_kept = games.holds(result)
        if forfeits and result.forfeits:
            forfeited.add(result.number)
        elif not is_kept:
            lost.add(result.number)
    if games.is_left_out:
        lost.clear()
    if not (again := lost | forfeited):
        return

    def lines(withdrawn: bool) -> Iterator[bytes]:
        results = (one for one in stored_results(folder, tournament) if (one.number in again) == withdrawn)
        return (journal_line(write_result(tournament, one)) for one in results)

    with closing(JournalWriter(folder / REPLACED)) as replaced:
        for line in lines(withdrawn=True):
            replaced.append(line)
        replaced.sync()
    write_file(folder / RESULTS, lines(withdrawn=False))
    if lost:
        message = ngettext(
            "The moves of {count:,} game were missing, so it is played again. Its old result is in {file}.",
            "The moves of {count:,} games were missing, so they are played again. "
            "Their old results are in {file}.",
            len(lost),
        )
        notify(message.format(count=len(lost), file=REPLACED))
