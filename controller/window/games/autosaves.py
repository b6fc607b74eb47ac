"""The folder of autosaves: one file a game, locked by the window that has it. Used on the file thread."""

import uuid
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ai.runtime.folders import data_folder
from model.errors import InputError, LaterVersionError
from model.files.locking import try_lock
from model.files.saved_game import load_game
from model.files.text import naming
from model.files.writing import set_aside, write_document
from model.games import Games
from model.language import _
from model.record import AnyRecord

if TYPE_CHECKING:
    from filelock import BaseFileLock


@dataclass(frozen=True)
class Autosave:
    path: Path
    game: str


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
        try:
            record = self.take(slot)
        except LaterVersionError as error:
            return None, str(error)
        except InputError as error:
            with suppress(InputError):
                slot = set_aside(slot)
            return None, _("The last game could not be read, and is kept as {name}. {cause}").format(
                name=slot.name, cause=error
            )
        if record.is_over:
            self.let_go(slot)
            return None, ""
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

    def earlier(self) -> list[Autosave]:
        """Every game that this window does not have open, the latest first. None of them is read."""
        slots = self._newest_first("*.yaml")
        return [Autosave(slot, slot.stem.rpartition("-")[0]) for slot in slots if slot not in self._locks]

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
