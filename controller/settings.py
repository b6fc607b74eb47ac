"""What the user has chosen, kept in settings.yaml. It needs no Qt, so commands can read it too."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

from model.errors import InputError, LaterVersionError, quoted
from model.files.document import load_document
from model.files.field import Field
from model.files.stores import keep_damaged, recall, store, try_lock
from model.files.writing import format_document
from model.language import _

T = TypeVar("T")

VERSION = 1
_TURN_SECONDS = 5


def data_folder() -> Path:
    """Settings, autosaves, tournaments and the log. PLYGROUND_HOME moves it."""
    return Path(os.environ.get("PLYGROUND_HOME") or platformdirs.user_data_path("plyground", False))


class Settings:
    """Plain data under top-level keys, each owned by one feature and read through its own schema."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "settings.yaml"
        self.problem = ""  # what was wrong with the file, if anything
        self.on_change: Callable[[], None] = lambda: None  # the window saves from here
        self.on_problem: Callable[[str], None] = self._add_problem  # told what is set aside, on any thread
        self._values: dict[str, Any] = {}
        self._unsaved: dict[str, Any] = {}
        self._later: set[str] = set()  # the keys that hold a later release's data, which are never saved
        self._lock = threading.Lock()
        try:  # a damaged file stays until there is something to save, so that a slip in it can be mended
            self._values = _load(self.path) if os.path.lexists(self.path) else {}
        except InputError as error:
            self.problem = _("The settings could not be read, so the usual ones apply. {cause}").format(
                cause=error
            )

    def get(self, key: str, read: Callable[[Field], T], default: T) -> T:
        """The value under `key`; `default` if it is absent or `read` refuses it."""
        try:
            field = Field.of(self._values.get(key), key)
            return read(field) if field else default
        except LaterVersionError as error:
            self._later.add(key)
            self.on_problem(_about(key, error))
        except InputError as error:
            message = _("A setting could not be read, so the usual one applies. {cause}").format(cause=error)
            self.on_problem(keep_damaged(self.path, message, copy=True))
        del self._values[key]
        return default

    def put(self, key: str, data: Any) -> None:
        """Store plain data, which the caller must not change afterwards. None removes the key."""
        with suppress(InputError):  # too deeply nested, which `save` will say
            if Field.of(data).plain() == Field.of(self._values.get(key)).plain():
                return
        self._values[key] = data
        if key not in self._later:
            with self._lock:
                self._unsaved[key] = data
            self.on_change()

    def save(self) -> None:
        """Write the changed keys over the file as it is now, so that two windows keep each other's."""
        with self._lock:
            changes = dict(self._unsaved)
        if not changes:
            return
        turn = try_lock(self.path.with_name(".settings-turn"), _TURN_SECONDS)  # a hung window is not awaited
        try:
            self._merge(changes)
        finally:
            if turn:
                turn.release()
        with self._lock:
            self._unsaved = {
                k: v for k, v in self._unsaved.items() if k not in changes or changes[k] is not v
            }

    @property
    def bots(self) -> dict[str, str]:
        """The user's bots: a command line for each name."""
        return self.get("bots", lambda field: {k.text().lower(): v.text() for k, v in field.entries()}, {})

    @bots.setter
    def bots(self, bots: dict[str, str]) -> None:
        self.put("bots", dict(bots))

    def _add_problem(self, sentence: str) -> None:
        self.problem = f"{self.problem} {sentence}".strip()

    def _merge(self, changes: dict[str, Any]) -> None:
        stored, trouble = recall(self.path, _load)
        if trouble and trouble not in self.problem:
            self.on_problem(trouble)
        if trouble and os.path.lexists(self.path):
            return  # it is not ours to write over
        entries = {"version": VERSION, **(stored or {})}
        for key, data in changes.items():
            try:
                format_document(entries | {key: data})
                entries[key] = data
            except InputError as error:  # it lasts until the window closes, and costs no other change
                self.on_problem(_about(key, error))
        store(self.path, {key: data for key, data in entries.items() if data is not None}, VERSION)


def _load(path: Path) -> dict[str, Any]:
    def read(document: Field) -> dict[str, Any]:
        document.check_version(VERSION)
        return {key.text(): value.plain() for key, value in document.entries() if key.text() != "version"}

    return load_document(path, read)


def _about(key: str, cause: InputError) -> str:
    return _("The setting {key}: {cause}").format(key=quoted(key), cause=cause)
