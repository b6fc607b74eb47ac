"""What the user has chosen, kept in settings.yaml. It needs no Qt, so commands can read it too."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from ai.runtime.folders import data_folder
from model.errors import InputError, LaterVersionError
from model.files.document import load_document
from model.files.field import Field
from model.files.locking import try_lock
from model.files.text import naming
from model.files.writing import format_document, set_aside, write_file
from model.language import _

T = TypeVar("T")

VERSION = 1
_TURN_SECONDS = 5
_log = logging.getLogger(__name__)


class Settings:
    """Plain data under top-level keys, each owned by one feature and read through its own schema."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "settings.yaml"
        self.problem = ""  # what was wrong with the file, if anything
        self.on_change: Callable[[], None] = lambda: None  # the window saves from here
        self._unsaved: dict[str, Any] = {}
        self._lock = threading.Lock()
        try:
            self._values = self._load()
        except InputError as error:
            self._values = {}
            self.problem = _("The settings could not be read, so the usual ones apply. {cause}").format(
                cause=error
            )

    def get(self, key: str, read: Callable[[Field], T], default: T) -> T:
        """The value under `key`; `default` if it is absent or `read` refuses it."""
        field = Field.of(self._values.get(key), key)
        try:
            return read(field) if field else default
        except InputError as error:
            _log.warning("Ignoring a setting: %s", error)
            with suppress(InputError):  # the value may be written over later
                set_aside(self.path, keep_original=True)
            del self._values[key]
            return default

    def put(self, key: str, data: Any) -> None:
        """Store plain data, which the caller must not change afterwards."""
        if Field.of(data).plain() != Field.of(self._values.get(key)).plain():
            self._values[key] = data
            with self._lock:
                self._unsaved[key] = data
            self.on_change()

    def save(self) -> None:
        """Write the changed keys over the file as it is now, so that two windows keep each other's."""
        with self._lock:
            changes = dict(self._unsaved)
        if not changes:
            return
        with naming(self.path.parent):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        turn = try_lock(self.path.with_name(".settings-turn"), _TURN_SECONDS)  # a hung window is not awaited
        try:
            self._merge(changes)
        finally:
            if turn:
                turn.release()
        with self._lock:
            self._unsaved = {key: data for key, data in self._unsaved.items() if changes.get(key) is not data}

    @property
    def bots(self) -> dict[str, str]:
        """The user's bots: a command line for each name."""
        return self.get("bots", lambda field: {k.text().lower(): v.text() for k, v in field.entries()}, {})

    @bots.setter
    def bots(self, bots: dict[str, str]) -> None:
        self.put("bots", dict(bots))

    def _merge(self, changes: dict[str, Any]) -> None:
        try:
            stored = self._load()
        except LaterVersionError:
            return  # the file is a later release's, and `problem` has said so
        except InputError:
            set_aside(self.path)
            stored = {}
        write_file(self.path, format_document({"version": VERSION, **stored, **changes}))

    def _load(self) -> dict[str, Any]:
        def read(document: Field) -> dict[str, Any]:
            document.check_version(VERSION)
            return {key.text(): value.plain() for key, value in document.entries() if key.text() != "version"}

        with naming(self.path):
            if not self.path.exists():
                return {}
        return load_document(self.path, read)
