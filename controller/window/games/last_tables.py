"""The table at which each game was last begun. Each has a file of its own, since a tree can be very large."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from ai.runtime.folders import data_folder
from controller.settings import Settings
from controller.window.background.writes import Writes
from model.errors import InputError, LaterVersionError
from model.files.field import Field
from model.files.saved_game import load_game, read_record, write_record
from model.files.text import naming
from model.files.writing import set_aside, write_document
from model.game import AnyGame
from model.games import GAME_NAMES
from model.language import _
from model.record import AnyRecord, Record
from view.game_view import view_of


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
        table, trouble, path = None, "", self._path(game.name)
        try:
            with naming(path):
                if data := self._in_settings.get(game.name):
                    table = read_record(Field.of(data), [game])
                found = not table and path.exists()
            table = load_game(path, [game]) if found else table
        except LaterVersionError as error:
            trouble = str(error)
        except InputError as error:
            with suppress(InputError):
                path = set_aside(path)
            message = _("The last table could not be read, and is kept as {name}. {cause}")
            trouble = message.format(name=path, cause=error)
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
        def write() -> None:
            with naming(self._folder):
                self._folder.mkdir(parents=True, exist_ok=True)
            write_document(self._path(name), data)

        self._writes.write(
            self._path(name), write, _("This table could not be remembered. {cause}"), on_tried
        )


def _drop_setting(settings: Settings, key: str, written: bool) -> None:
    if written:
        settings.remove(key)
