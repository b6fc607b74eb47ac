"""The folder of one tournament: its terms, each game's moves, and each result as it comes."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from model.arena.games_file import GAMES, RESULTS, GamesFile, line_hash
from model.arena.standings import Result, read_result, write_result
from model.arena.terms import VERSION, read_terms, write_terms
from model.arena.tournament import Tournament, content_key
from model.errors import InputError
from model.files.document import load_document
from model.files.journal import JournalWriter, journal_line, read_journal
from model.files.saved_game import load_game
from model.files.stores import keep_damaged, try_lock
from model.files.text import naming
from model.files.upgrades import under_former_defaults
from model.files.writing import check_outputs, write_document, write_file
from model.games import Games, write_position
from model.language import _, ngettext
from model.plugins.fingerprint import code_part
from model.record import AnyRecord

TERMS = "tournament.yaml"
REPLACED = "replaced.jsonl"  # the results of games that were played again
START = "start.yaml"  # a copy of the position in the terms, to hand to someone else
STANDINGS_CSV, GAMES_CSV = "standings.csv", "games.csv"
PLAYERS_CHANGED = _(
    "The built-in players have changed since this tournament was begun, so its earlier games may not compare "
    "with games played now. To measure today's players alone, start a new one."
)
_FREE_TO_CHANGE = {"games", "late_games", "pairs", "contents", "students", "scores"}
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

    def check_contents(self, now: Mapping[str, str], notify: Callable[[str], None]) -> None:
        """After play. Code that was edited meanwhile is marked so that its games are played again."""
        before = self._tournament.contents
        changed = [key for key in now if now[key] != before[key]]
        edited = [key for key in changed if code_part(now[key]) != code_part(before[key])]
        if changed:
            contents = {**now, **dict.fromkeys(edited, "edited")}
            write_document(self._folder / TERMS, write_terms(replace(self._tournament, contents=contents)))
        if edited:
            message = _(
                "{code} was edited during play, so its games may be of two versions. Resume to replay them."
            )
            raise InputError(message.format(code=", ".join(edited)))
        if changed:
            message = _(
                "A file that {code} names changed during play. Unless it writes that itself, start afresh."
            )
            notify(message.format(code=", ".join(changed)))


def continued(folder: Path, asked: Tournament, extend: bool = False) -> Tournament:
    """The tournament to play in `folder`, given what that holds; or InputError. Nothing is written."""
    if folder.exists() and not folder.is_dir():
        raise InputError(
            _("{folder}: This is a file. Choose a folder for the tournament.").format(folder=folder)
        )
    if not (folder / TERMS).exists():
        if (folder / RESULTS).exists() or (folder / GAMES).exists():
            message = _(
                "{folder} holds the games of another tournament, without its {terms}. Choose another folder."
            )
            raise InputError(message.format(folder=folder, terms=TERMS))
        check_outputs([], unnamed=[folder / name for name in (STANDINGS_CSV, GAMES_CSV, REPLACED)])
        if (folder / START).exists() and not _is_start(folder / START, asked):
            message = _(
                "{path}: This is not where this tournament starts. Move it, or choose another folder."
            )
            raise InputError(message.format(path=folder / START))
        return asked
    begun = load_tournament(folder, [asked.game]).known_as_in(asked)
    asked = replace(asked, players_version=begun.players_version)
    is_older = begun.is_former and bool(asked.game.former_defaults)
    if is_older and begun.start == under_former_defaults(asked.game, asked.table):
        asked = replace(asked, start=begun.start)  # the command that began it meant the rules of its day
    held, wanted = write_terms(begun), write_terms(asked)
    is_same_class = any(one.is_bot and one.name in asked.students for one in begun.lineup)
    free = _FREE_TO_CHANGE | ({"players"} if is_same_class else set())
    differing = [key for key in held | wanted if key not in free and held.get(key) != wanted.get(key)]
    is_redrawn = not asked.sampled and set(asked.lineup) != set(begun.lineup)
    planned = asked.games if is_redrawn else begun.games - begun.late_games
    asked = replace(asked, games=planned) if asked.games == begun.games else asked
    if differing or asked.games < planned:
        message = _("{folder} holds another tournament, which differs in: {keys}. Choose another folder.")
        raise InputError(message.format(folder=folder, keys=", ".join(differing or ["games"])))
    if asked.games > planned and not extend:
        message = _("{folder} holds a tournament of {games} games. Add --extend to play more.")
        raise InputError(message.format(folder=folder, games=planned))
    return (
        asked.following(begun)
        if asked.sampled
        else asked
        if is_redrawn
        else replace(asked, lineup=begun.lineup)
    )


def restore_start(
    folder: Path, tournament: Tournament, notify: Callable[[str], None] = lambda _sentence: None
) -> None:
    """See that START is the tournament's start. Any other file of that name is set aside."""
    if (path := folder / START).exists() and not _is_start(path, tournament):
        notify(keep_damaged(path, _("It is not where this tournament starts.")))
    if tournament.start is not None and not path.exists():
        write_document(path, write_position(tournament.game, tournament.start))


@contextmanager
def claim_folder(
    folder: Path,
    tournament: Tournament,
    *,
    replay_forfeits: bool = False,
    notify: Callable[[str], None] = lambda _sentence: None,
) -> Iterator[ResultStore]:
    """Begin or resume the tournament that `continued` gave. No other process may use `folder` meanwhile."""
    with naming(folder):
        folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        if not (lock := try_lock(folder / ".lock")):
            message = _("{folder}: A tournament is running here. Stop it first, or choose another folder.")
            raise InputError(message.format(folder=folder))
        stack.callback(lock.release)
        continued(folder, tournament, extend=True)  # another may have come and gone meanwhile
        begun = load_tournament(folder, [tournament.game]) if (folder / TERMS).exists() else None
        if not begun:
            write_document(folder / TERMS, write_terms(tournament))
        games = stack.enter_context(closing(JournalWriter(folder / GAMES)))
        if begun:  # the results go first, so that none is ever left under terms that are not its own
            _withdraw_results(folder, begun.known_as_in(tournament), tournament, replay_forfeits, notify)
            if write_terms(begun) != write_terms(tournament):
                write_document(folder / TERMS, write_terms(tournament))
        restore_start(folder, tournament, notify)
        if tournament.players_have_changed:
            notify(PLAYERS_CHANGED)
        results = stack.enter_context(closing(JournalWriter(folder / RESULTS)))
        store = ResultStore(folder, tournament, games, results)
        stack.callback(store.sync)
        yield store


def _is_start(path: Path, tournament: Tournament) -> bool:
    with suppress(InputError):
        return bool(load_game(path, [tournament.game]).state == tournament.start)
    return False


def _withdraw_results(
    folder: Path, begun: Tournament, now: Tournament, forfeits: bool, notify: Callable[[str], None]
) -> None:
    """Move the results of the games to be played again into a file of their own."""
    changed = {key for key, content in now.contents.items() if begun.contents.get(key, content) != content}
    is_redrawn = not now.sampled and now.lineup != begun.lineup
    games, again = GamesFile(folder, begun), set()
    has_moves, causes = not games.is_left_out, Counter[str]()
    for result in stored_results(folder, begun):
        players = set(begun.seating(result.number).values())
        own = [_changed_words(key, now) for key in changed & {"game", *map(content_key, players)}]
        own += [_("{player} has left").format(player=one) for one in players.difference(now.lineup)]
        with naming(folder / GAMES):
            if is_redrawn:
                own = [_("The players are not the same")]
            elif not own and has_moves and not games.holds(result):
                own = [_("Moves are missing from {file}").format(file=GAMES)]
        causes.update(own)
        if own or (forfeits and result.forfeits):
            again.add(result.number)
    if again:
        _move_results(folder, begun, again)
    for cause, count in sorted(causes.items()):
        message = ngettext(
            "{cause}, so {count:,} game is played again. Its old result is in {file}.",
            "{cause}, so {count:,} games are played again. Their old results are in {file}.",
            count,
        )
        notify(message.format(cause=cause, count=count, file=REPLACED))
    for player in (one for one in now.entrants if one not in begun.lineup):
        notify(_("{player} joins the tournament.").format(player=player))
    if now.contents and not begun.contents:
        notify(
            _("An earlier Plyground began this, and did not note your code. If it is edited, start afresh.")
        )


def _changed_words(key: str, tournament: Tournament) -> str:
    name = tournament.game.title if key == "game" else key.removeprefix("evaluation:")
    words = (
        _("The evaluation {name} has changed") if key.startswith("evaluation:") else _("{name} has changed")
    )
    return words.format(name=name)


def _move_results(folder: Path, tournament: Tournament, numbers: set[int]) -> None:
    def lines(withdrawn: bool) -> Iterator[bytes]:
        results = (one for one in stored_results(folder, tournament) if (one.number in numbers) == withdrawn)
        return (journal_line(write_result(tournament, one)) for one in results)

    with closing(JournalWriter(folder / REPLACED)) as replaced:
        for line in lines(withdrawn=True):
            replaced.append(line)
        replaced.sync()
    write_file(folder / RESULTS, lines(withdrawn=False))
