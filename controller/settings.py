"""What the user has chosen, kept in settings.yaml. It needs no Qt, so commands can read it too."""

import os
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from ai.runtime.folders import data_folder
from model.errors import InputError, LaterVersionError, quoted
from model.files.document import load_document, parse_document
from model.files.field import Field
from model.files.locking import try_lock
from model.files.text import decode, naming
from model.files.writing import format_document, set_aside, write_file
from model.language import _

T = TypeVar("T")

VERSION = 1
_TURN_SECONDS = 5
_MOST_SALVAGED, _MOST_SALVAGED_BYTES, _MOST_SALVAGED_ENTRY_BYTES = 200, 20_000_000, 200_000
_UNREADABLE = _("The settings could not be read, so the usual ones apply. {cause}")
_PARTLY_READABLE = _("Part of the settings could not be read. The rest still apply. {cause}")


class Settings:
    """Plain data under top-level keys, each owned by one feature and read through its own schema."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "settings.yaml"
        self.problem = ""  # what was wrong with the file, if anything
        self.on_change: Callable[[], None] = lambda: None  # the window saves from here
        self.on_problem: Callable[[str], None] = self._add_problem  # told what is set aside, on any thread
        self._unsaved: dict[str, Any] = {}
        self._lock = threading.Lock()
        try:
            self._values, self.problem = self._load()
        except LaterVersionError as error:
            self._values, self.problem = {}, _UNREADABLE.format(cause=error)

    def get(self, key: str, read: Callable[[Field], T], default: T) -> T:
        """The value under `key`; `default` if it is absent or `read` refuses it."""
        try:
            field = Field.of(self._values.get(key), key)
            return read(field) if field else default
        except InputError as error:
            del self._values[key]
            message = _("A setting could not be read, so the usual one applies. {cause}").format(cause=error)
            with suppress(InputError):  # the value may be written over later
                message += " " + self._keep_copy()
            self.on_problem(message)
            return default

    def put(self, key: str, data: Any) -> None:
        """Store plain data, which the caller must not change afterwards. None removes the key."""
        with suppress(InputError):  # too deeply nested, which `save` will say
            if Field.of(data).plain() == Field.of(self._values.get(key)).plain():
                return
        self._values[key] = data
        with self._lock:
            self._unsaved[key] = data
        self.on_change()

    def remove(self, key: str) -> None:
        self.put(key, None)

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

    def _keep_copy(self) -> str:
        return _("The settings as they were are kept as {name}.").format(
            name=set_aside(self.path, keep_original=True)
        )

    def _merge(self, changes: dict[str, Any]) -> None:
        try:
            stored, damage = self._load()
        except LaterVersionError:
            return  # the file is a later release's, and `problem` has said so
        if damage:
            self.on_problem(f"{damage} {self._keep_copy()}")
        try:
            text = _format({key: data for key, data in (stored | changes).items() if data is not None})
        except InputError:
            text = self._format_what_fits(stored, changes)
        write_file(self.path, text)

    def _format_what_fits(self, stored: dict[str, Any], changes: dict[str, Any]) -> str:
        """A change that the file cannot hold lasts until the window closes, and costs no other."""
        for key, data in changes.items():
            try:
                _format(changed := {k: v for k, v in (stored | {key: data}).items() if v is not None})
                stored = changed
            except InputError as error:
                self.on_problem(_("The setting {key}: {cause}").format(key=quoted(key), cause=error))
        return _format(stored)

    def _load(self) -> tuple[dict[str, Any], str]:
        """What can be read and, if that is not all, a sentence that says why."""
        if not os.path.lexists(self.path):
            return {}, ""
        try:
            return load_document(self.path, _read_entries), ""
        except LaterVersionError:
            raise
        except InputError as error:
            entries = self._salvage()
            return entries, (_PARTLY_READABLE if entries else _UNREADABLE).format(cause=error)

    def _salvage(self) -> dict[str, Any]:
        """Each top-level entry that can be read on its own."""
        entries: dict[str, Any] = {}
        with suppress(OSError), self.path.open("rb") as file:
            for entry in re.split(rb'(?m)^(?=["\w])', file.read(_MOST_SALVAGED_BYTES))[:_MOST_SALVAGED]:
                try:
                    if len(entry) <= _MOST_SALVAGED_ENTRY_BYTES:
                        entries = _read_entries(parse_document(decode(entry))) | entries
                except LaterVersionError:
                    raise
                except InputError:
                    continue
        return entries


def _read_entries(document: Field) -> dict[str, Any]:
    document.check_version(VERSION)
    return {key.text(): value.plain() for key, value in document.entries() if key.text() != "version"}


def _format(entries: dict[str, Any]) -> str:
    return format_document({"version": VERSION, **entries})
