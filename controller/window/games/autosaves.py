"""The folder of autosaves: one file a game, locked by the window that has it. Used on the file thread."""

import uuid
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLockFile

from ai.runtime.folders import data_folder
from model.errors import InputError, LaterVersionError
from model.files.document import load_document
from model.files.saved_game import load_game
from model.files.text import naming
from model.files.writing import format_document, set_aside, write_file
from model.language import _
from model.record import AnyRecord

_LISTED = 15


@dataclass(frozen=True)
class Autosave:
    path: Path
    game: str
    moves: int
    saved_at: float


class AutosaveStore:
    def __init__(self) -> None:
        self.folder = data_folder() / "games"
        self._locks: dict[Path, QLockFile] = {}

    def new_slot(self, game: str) -> Path:
        return self.folder / f"{game}-{uuid.uuid4().hex[:12]}.yaml"

    def store(self, slot: Path, data: dict[str, Any]) -> None:
        with naming(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        self._claim(slot)
        write_file(slot, format_document(data))

    def take(self, slot: Path) -> AnyRecord:
        """Open an autosave, and keep it from other windows."""
        if not self._claim(slot):
            raise InputError(_("That game is open in another Plyground window."))
        try:
            return load_game(slot)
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
        if record.game.is_over(record.state):
            self.let_go(slot)
            return None, ""
        return (slot, record), ""

    def let_go(self, slot: Path, delete: bool = False) -> None:
        if delete:
            with suppress(OSError):
                slot.unlink()
        if lock := self._locks.pop(slot, None):
            lock.unlock()

    def close(self) -> None:
        for slot in list(self._locks):
            self.let_go(slot)

    def earlier(self) -> list[Autosave]:
        """The latest games that this window does not have open."""
        found = []
        for slot in [slot for slot in self._newest_first("*.yaml") if slot not in self._locks][:_LISTED]:
            with suppress(InputError, OSError):
                game, moves = load_document(
                    slot, lambda d: (d.peek("game").text(), len(d.peek("moves").items()))
                )
                found.append(Autosave(slot, game, moves, slot.stat().st_mtime))
        return found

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
            lock = QLockFile(f"{slot}.lock")
            lock.setStaleLockTime(0)  # stale only when its process is gone
            if not lock.tryLock(0):
                return lock.error() != QLockFile.LockError.LockFailedError
            self._locks[slot] = lock
        return True
