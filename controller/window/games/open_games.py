"""Which game is on the table, which wait behind the other tabs, and their autosaves."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from PySide6.QtCore import QObject, Signal

from controller.settings import Settings
from controller.window.background.jobs import Job, Jobs, Writes
from controller.window.background.searcher import Searcher
from controller.window.games.autosaves import AutosaveStore, LastTables
from controller.window.play.turns import Turns
from model.files.saved_game import write_record
from model.game import AnyGame
from model.games import Games, game_named
from model.language import _
from model.record import AnyRecord, Apart
from model.seats import identified, new_id, person_key


@dataclass(eq=False)
class OpenGame:
    record: AnyRecord
    slot: Path  # its autosave
    file: Path | None = None  # where the user opened or saved it
    saved_by_us: bool = False  # `file` was written here, so Save may write it again
    from_table: bool = False  # just dealt from the remembered table, so worth keeping only once played
    unsaved: bool = False  # the last autosave failed

    @property
    def worth_keeping(self) -> bool:
        return self.record.has_moves or self.record.can_resume or not self.from_table


class OpenGames(QObject):
    """No game is ever dropped: one that is replaced stays among the earlier games."""

    switched = Signal()
    renamed = Signal()

    def __init__(
        self, jobs: Jobs, writes: Writes, searcher: Searcher, settings: Settings, games: Games, game: AnyGame
    ) -> None:
        super().__init__(jobs)
        self._games, self.autosaves = games, AutosaveStore(games)
        self.tables = LastTables(writes, settings)
        self.stranded: list[OpenGame] = []  # replaced while the disk refused them, so in memory only
        self._jobs, self._writes, self._searcher, self._settings = jobs, writes, searcher, settings
        self._open: dict[str, OpenGame] = {}
        self._loading = Job()
        self.current = self._dealt(self.tables.last(game))
        self.turns = Turns(searcher, self.current.record)
        self.turns.begin = lambda record: (
            self._seat(self._in_new_slot(record)) if record.apart else self.start(record)
        )
        self.turns.changed.connect(self.autosave)
        self.turns.noted.connect(self.autosave)

    @property
    def has_unsaved(self) -> bool:
        return any(s.unsaved and s.worth_keeping for s in (*self._open.values(), *self.stranded))

    def begin(self, record: AnyRecord | None, file: Path | None) -> None:
        """Seat the first game. The window is not up yet, so this may wait for the autosave."""
        if record:
            self.open(record, file)
        else:
            self._resumed(self.current.record.game, self._look_for(self.current.record.game))

    def switch_to(self, game: AnyGame) -> None:
        self._loading.cancel()
        if game.name in self._open:
            self._seat(self._open[game.name])
        else:
            self._loading = self._jobs.with_files(partial(self._look_for, game), partial(self._resumed, game))

    def open(self, record: AnyRecord, file: Path | None = None, paused: bool = False) -> None:
        record.game = game_named(record.game.name, (*self._games, record.game))  # with the user's evaluations
        known = next((s for s in (*self._open.values(), *self.stranded) if s.record is record), None)
        if not known:  # a file may be opened again and again, and say what it likes
            record.id = ""
        self._seat(known or self._in_new_slot(record, file), paused)

    def open_earlier(self, slot: Path) -> None:
        if known := next((s for s in self._open.values() if s.slot == slot), None):
            self._seat(known)
        else:
            self._jobs.with_files(
                lambda: self.autosaves.take(slot), lambda record: self._seat(OpenGame(record, slot))
            )

    def start(self, record: AnyRecord) -> None:
        """Begin a new game, and remember its table."""
        if not record.id:  # its seats are as they were typed
            known = [*self.turns.record.everyone, *self.tables.last(record.game).everyone]
            record.seats = identified(record.seats, known, self.turns.remote)
        self.tables.keep(record)
        self._seat(self._dealt(record))

    def rename_person(self, name: str, new_name: str) -> None:
        """At every table that is open or remembered, so that a rematch does not bring the old name back."""
        for table in filter(None, list(self.tables.known.values())):
            if _rename(table, name, new_name):
                self.tables.keep(table)
        for open_game in self._open.values():
            if _rename(open_game.record, name, new_name):
                self._store(open_game)
        self.turns.refresh()

    def autosave(self) -> None:
        self._store(self.current)

    def note_saved(self, open_game: OpenGame, file: Path) -> None:
        open_game.file, open_game.saved_by_us, open_game.unsaved = file, True, False
        self.renamed.emit()

    def _store(self, open_game: OpenGame) -> None:
        """The next computer waits for the first try, so that a crash loses one move at most."""
        saving = object()
        self.turns.hold(saving)

        def tried(written: bool) -> None:
            self._saved(open_game, written)
            self.turns.release(saving)

        complaint = _("The game could not be saved. Plyground will keep trying; or use Save As. {cause}")
        store = partial(self.autosaves.store, open_game.slot, write_record(open_game.record))
        self._writes.write(open_game.slot, store, complaint, tried)

    def _saved(self, open_game: OpenGame, written: bool) -> None:
        open_game.unsaved = not written
        if open_game in self.stranded and written:
            self.stranded.remove(open_game)
            self._jobs.with_files(lambda: self.autosaves.let_go(open_game.slot))
        elif (
            not written
            and open_game not in (*self._open.values(), *self.stranded)
            and open_game.worth_keeping
        ):
            self.stranded.append(open_game)

    def _look_for(self, game: AnyGame) -> tuple[tuple[Path, AnyRecord] | None, str]:
        """On the file thread: the game to resume, and any trouble met."""
        trouble = self.tables.load(game)
        found, more_trouble = self.autosaves.resume(game.name)
        return found, f"{trouble} {more_trouble}".strip()

    def _in_new_slot(self, record: AnyRecord, file: Path | None = None) -> OpenGame:
        return OpenGame(record, self.autosaves.new_slot(record.game.name), file)

    def _dealt(self, record: AnyRecord) -> OpenGame:
        return replace(self._in_new_slot(record), from_table=True)

    def _resumed(self, game: AnyGame, result: tuple[Any, str]) -> None:
        (found, trouble), table = result, self.tables.last(game)
        if found:
            slot, record = found
            as_dealt = record.root.state == table.root.state
            self._seat(OpenGame(record, slot, from_table=as_dealt))
        else:
            self._seat(self._dealt(table.rematch(Random()) if self.tables.known[game.name] else table))
        self._report(trouble)

    def _report(self, trouble: str) -> None:
        if trouble:
            self._jobs.refused.emit(trouble)

    def _seat(self, open_game: OpenGame, paused: bool = False) -> None:
        self._loading.cancel()
        record, game = open_game.record, open_game.record.game
        if not record.id:
            record.id = new_id()
            if record.has_moves or not open_game.from_table:
                record.apart.add(Apart.SET_UP)
        replaced = self._open.get(game.name)
        self.current = self._open[game.name] = open_game
        self.stranded = [other for other in self.stranded if other is not open_game]
        if replaced and replaced is not open_game:
            self._put_away(replaced)
        self._settings.put("game", game.name)
        self.turns.sit(open_game.record, paused)
        self._searcher.prepare(game)
        self._jobs.with_files(lambda: self.tables.load(game), self._report)
        self.switched.emit()

    def _put_away(self, open_game: OpenGame) -> None:
        keep = open_game.worth_keeping
        if not keep:
            self._writes.forget(open_game.slot)
        elif open_game.unsaved:
            self.stranded.append(open_game)
        self._jobs.with_files(lambda: self.autosaves.let_go(open_game.slot, delete=not keep))


def _rename(record: AnyRecord, name: str, new_name: str) -> bool:
    """A table that was stored before people had identities knows them by name alone."""
    record.seats |= identified(
        {k: s for k, s in record.seats.items() if s.is_unknown_person}, record.everyone
    )
    theirs = {
        seat.person for seat in record.everyone if seat.person and person_key(seat.name) == person_key(name)
    }
    for person in theirs:
        record.rename(person, new_name)
    return bool(theirs)
