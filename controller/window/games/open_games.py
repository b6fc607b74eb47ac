"""Which game is on the table, which wait behind the other tabs, and their autosaves."""

from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from PySide6.QtCore import QObject, Signal

from controller.settings import Settings
from controller.window.background.jobs import Job, Jobs
from controller.window.background.searcher import Searcher
from controller.window.games.autosaves import Autosave, AutosaveStore
from controller.window.play.turns import Turns
from model.files.saved_game import read_record, write_record
from model.game import AnyGame
from model.language import _
from model.record import AnyRecord, Record
from view.game_view import view_of

_SAVING = "saving"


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
        return self.record.has_moves or not self.from_table


class OpenGames(QObject):
    """No game is ever dropped: one that is replaced stays among the earlier games."""

    switched = Signal()
    renamed = Signal()
    troubled = Signal(str)

    def __init__(self, jobs: Jobs, searcher: Searcher, settings: Settings, game: AnyGame) -> None:
        super().__init__(jobs)
        self.autosaves = AutosaveStore()
        self.earlier: list[Autosave] = []
        self.stranded: list[OpenGame] = []  # replaced while the disk refused them, so in memory only
        self._jobs, self._searcher, self._settings = jobs, searcher, settings
        self._open: dict[str, OpenGame] = {}
        self._loading: Job | None = None
        self._saves_pending = 0
        self.current = self._dealt(self._fresh(game))
        self.turns = Turns(searcher, self.current.record)
        self.turns.changed.connect(self.autosave)

    @property
    def has_unsaved(self) -> bool:
        return any(s.unsaved and s.worth_keeping for s in (*self._open.values(), *self.stranded))

    def begin(self, record: AnyRecord | None, file: Path | None) -> None:
        """Seat the first game. The window is not up yet, so this may wait for the autosave."""
        if record:
            self.open(record, file)
        else:
            self._resumed(self.current.record.game, self.autosaves.resume(self.current.record.game.name))

    def switch_to(self, game: AnyGame) -> None:
        self._stop_loading()
        if game.name in self._open:
            self._seat(self._open[game.name])
        else:
            self._loading = self._jobs.with_files(
                lambda: self.autosaves.resume(game.name), lambda found: self._resumed(game, found)
            )

    def open(self, record: AnyRecord, file: Path | None = None, paused: bool = False) -> None:
        known = next((s for s in (*self._open.values(), *self.stranded) if s.record is record), None)
        self._seat(known or OpenGame(record, self.autosaves.new_slot(record.game.name), file), paused)

    def open_earlier(self, slot: Path) -> None:
        if known := next((s for s in self._open.values() if s.slot == slot), None):
            self._seat(known)
        else:
            self._jobs.with_files(
                lambda: self.autosaves.take(slot), lambda record: self._seat(OpenGame(record, slot))
            )

    def start(self, record: AnyRecord) -> None:
        """Begin a new game, and remember its table."""
        self._settings.put(_table_key(record.game), write_record(record))
        self._seat(self._dealt(record))

    def rematch(self) -> None:
        self.start(_rematch_of(self.current.record))

    def last_table(self, game: AnyGame) -> AnyRecord:
        return self._remembered(game) or Record(game, *view_of(game).first_table(Random()))

    def autosave(self) -> None:
        """The next computer waits for it, so that a crash loses one move at most."""
        open_game = self.current
        data = write_record(open_game.record)
        self._saves_pending += 1
        self.turns.hold(_SAVING)
        self._jobs.with_files(
            lambda: self.autosaves.store(open_game.slot, data),
            on_done=lambda _nothing: self._saved(open_game, None),
            on_error=lambda error: self._saved(open_game, error),
        )

    def note_saved(self, open_game: OpenGame, file: Path) -> None:
        open_game.file, open_game.saved_by_us, open_game.unsaved = file, True, False
        self.renamed.emit()

    def _saved(self, open_game: OpenGame, error: Exception | None) -> None:
        if error and not open_game.unsaved:
            message = _("The game could not be saved. Use Save As to put it elsewhere. {cause}")
            self.troubled.emit(message.format(cause=error))
        open_game.unsaved = error is not None
        if error and open_game not in (*self._open.values(), *self.stranded) and open_game.worth_keeping:
            self.stranded.append(open_game)
        self._saves_pending -= 1
        if not self._saves_pending:
            self.turns.release(_SAVING)

    def _fresh(self, game: AnyGame) -> AnyRecord:
        remembered = self._remembered(game)
        return _rematch_of(remembered) if remembered else self.last_table(game)

    def _remembered(self, game: AnyGame) -> AnyRecord | None:
        table = self._settings.get(_table_key(game), read_record, None)
        return table if table and table.game == game else None

    def _dealt(self, record: AnyRecord) -> OpenGame:
        return OpenGame(record, self.autosaves.new_slot(record.game.name), from_table=True)

    def _resumed(self, game: AnyGame, result: tuple[Any, str]) -> None:
        found, trouble = result
        if found:
            slot, record = found
            as_dealt = record.root.state == self.last_table(game).root.state
            self._seat(OpenGame(record, slot, from_table=as_dealt))
        else:
            self._seat(self._dealt(self._fresh(game)))
        if trouble:
            self.troubled.emit(trouble)

    def _seat(self, open_game: OpenGame, paused: bool = False) -> None:
        self._stop_loading()
        game = open_game.record.game
        replaced = self._open.get(game.name)
        self.current = self._open[game.name] = open_game
        self.stranded = [other for other in self.stranded if other is not open_game]
        if replaced and replaced is not open_game:
            self._put_away(replaced)
        self._settings.put("game", game.name)
        self.turns.sit(open_game.record, paused)
        self._searcher.prepare(game)
        self._jobs.with_files(self.autosaves.earlier, self._listed)
        self.switched.emit()

    def _put_away(self, open_game: OpenGame) -> None:
        keep = open_game.worth_keeping
        if keep and open_game.unsaved:
            self.stranded.append(open_game)
        self._jobs.with_files(lambda: self.autosaves.let_go(open_game.slot, delete=not keep))

    def _listed(self, earlier: list[Autosave]) -> None:
        self.earlier = earlier

    def _stop_loading(self) -> None:
        if self._loading:
            self._loading.cancel()


def _rematch_of(record: AnyRecord) -> AnyRecord:
    return Record(record.game, record.game.rematch(record.root.state, Random()), record.seats)


def _table_key(game: AnyGame) -> str:
    return f"{game.name}_table"
