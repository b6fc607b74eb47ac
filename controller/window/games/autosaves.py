"""What the window keeps by itself: each game's autosaves, and the table at which it was last begun."""

import uuid
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from controller.settings import Settings, data_folder
from controller.window.background.jobs import Writes
from model.errors import InputError
from model.files.field import Field
from model.files.saved_game import VERSION, load_game, read_record, write_record
from model.files.stores import recall, store, try_lock
from model.files.text import naming
from model.files.writing import write_document
from model.game import AnyGame
from model.games import GAME_NAMES, Games
from model.language import _
from model.record import AnyRecord, Record
from view.game_view import view_of

if TYPE_CHECKING:
    from filelock import BaseFileLock


class AutosaveStore:
    def __init__(self, games: Games = ()) -> None:
        self._games = games
        self.folder = data_folder() / "games"
        self._locks: dict[Path, BaseFileLock] = {}

    def new_slot(self, game: str) -> Path:
        return self.folder / f"{game}-{uuid.uuid4().hex[:12]}.yaml"

    def store(self, slot: Path, data: dict[str, Any]) -> None:
        with naming(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        self._claim(slot)
        write_document(slot, data)

    def take(self, slot: Path) -> AnyRecord:
        """Open an autosave, and keep it from other windows."""
        if not self._claim(slot):
            raise InputError(_("That game is open in another Plyground window."))
        try:
            return load_autosave(slot, self._games)
        except InputError:
            self.let_go(slot)
            raise

    def resume(self, game: str) -> tuple[tuple[Path, AnyRecord] | None, str]:
        """The latest game of this kind that no window has, if it is unfinished; and any trouble met."""
        slot = next((slot for slot in self._newest_first(f"{game}-*.yaml") if self._claim(slot)), None)
        if slot is None:
            return None, ""
        record, trouble = recall(slot, self.take)
        if record is None or record.live.is_over:
            self.let_go(slot)
            return None, trouble
        return (slot, record), ""

    def let_go(self, slot: Path, delete: bool = False) -> None:
        if delete:
            with suppress(OSError):
                slot.unlink()
        if lock := self._locks.pop(slot, None):
            lock.release()

    def close(self) -> None:
        for slot in list(self._locks):
            self.let_go(slot)

    def earlier(self) -> dict[Path, str]:
        """Every slot that this window does not have open, the latest first, with its game. None is read."""
        slots = self._newest_first("*.yaml")
        return {slot: slot.stem.rpartition("-")[0] for slot in slots if slot not in self._locks}

    def latest(self, count: int) -> list[Path]:
        """Open games too."""
        return self._newest_first("*.yaml")[:count]

    def _newest_first(self, pattern: str) -> list[Path]:
        dated = []
        with suppress(OSError):
            for slot in self.folder.glob(pattern):
                with suppress(OSError):
                    dated.append((slot.stat().st_mtime_ns, slot))
        return [slot for _time, slot in sorted(dated, reverse=True)]

    def _claim(self, slot: Path) -> bool:
        """False only if a living window has it. Where no lock can be written, nobody can clobber either."""
        if slot not in self._locks:
            try:
                lock = try_lock(self.folder / ".locks" / slot.stem)
            except InputError:
                return True
            if lock is None:
                return False
            self._locks[slot] = lock
        return True


def load_autosave(slot: Path, games: Games) -> AnyRecord:
    """The first format has no date, so the file's own stands in."""
    record = load_game(slot, games)
    if record.has_moves and not record.date:
        with naming(slot):
            record.date = datetime.fromtimestamp(slot.stat().st_mtime).astimezone()
    return record


class LastTables:
    def __init__(self, writes: Writes, settings: Settings) -> None:
        self.known: dict[str, AnyRecord | None] = {}  # by game, once it has been looked for
        self._writes, self._folder = writes, data_folder() / "tables"
        # The first release kept them in the settings, where they stay until their files are written.
        self._in_settings = {name: settings.get(f"{name}_table", Field.plain, None) for name in GAME_NAMES}
        for name, data in self._in_settings.items():
            if isinstance(data, dict):
                self._write(name, data, partial(_drop_setting, settings, f"{name}_table"))

    def load(self, game: AnyGame) -> str:
        """Read it if it is not yet known, on the file thread. Returns any trouble met."""
        if game.name in self.known:
            return ""
        table, trouble = recall(self._path(game.name), partial(load_game, games=[game]))
        if data := self._in_settings.get(game.name):
            with suppress(InputError):  # it has been written to its file, which has said what is wrong
                table = read_record(Field.of(data), [game])
        table = Record(table.game, table.next_start, table.seats) if table else None
        self.known.setdefault(game.name, table if table and table.game == game else None)
        return trouble

    def last(self, game: AnyGame) -> AnyRecord:
        """Or else the table that a new user finds."""
        return self.known.get(game.name) or Record(game, *view_of(game).first_table(Random()))

    def keep(self, record: AnyRecord) -> None:
        table = self.known[record.game.name] = Record(record.game, record.root.state, record.seats)
        self._write(record.game.name, write_record(table))

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.yaml"

    def _write(
        self, name: str, data: dict[str, Any], on_tried: Callable[[bool], object] = lambda _written: None
    ) -> None:
        write = partial(store, self._path(name), data, VERSION)
        self._writes.write(
            self._path(name), write, _("This table could not be remembered. {cause}"), on_tried
        )


def _drop_setting(settings: Settings, key: str, written: bool) -> None:
    if written:
        settings.put(key, None)
