"""The user's own files and the clipboard: open, save, export, copy and paste."""

from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from controller.window.games.earlier_games import EarlierGames
from controller.window.games.open_games import OpenGame, OpenGames
from controller.window.tools import Workspace, export, say_saved
from model.errors import InputError
from model.files.saved_game import load_game, parse_record, write_record
from model.files.writing import format_document, write_document
from model.games import write_position
from model.language import _
from model.record import AnyRecord
from model.session import view_for
from view.controls.dialogs import choose_file, choose_target, picture_kinds
from view.controls.widgets import no_mnemonic
from view.game_view import view_of
from view.paint.export import export_scene

_RECENT_FILES = 10


class Files(QObject):
    def __init__(self, workspace: Workspace, open_games: OpenGames) -> None:
        super().__init__(workspace.window)
        self._workspace, self._open_games = workspace, open_games
        self._jobs, self._window = workspace.jobs, workspace.window

    def ask_open(self) -> None:
        choose_file(self._window, _("Open a Game"), [_("Games (*.yaml *.yml *.json)")], self.open)

    def open(self, path: Path) -> None:
        self._jobs.with_files(
            lambda: load_game(path, self._workspace.plugins.games), partial(self._opened, path)
        )

    def save(self) -> None:
        open_game = self._open_games.current
        # An opened file may hold comments, or be another program's: ask before replacing it.
        if open_game.file and open_game.saved_by_us:
            self._save_to(open_game, open_game.file)
        else:
            self.ask_save()

    def ask_save(self) -> None:
        open_game = self._open_games.current
        suggested = open_game.file or f"{open_game.record.game.name}-{datetime.now():%Y-%m-%d}.yaml"
        choose_target(
            self._window,
            _("Save the Game"),
            [_("Games (*.yaml)")],
            str(suggested),
            partial(self._save_to, open_game),
        )

    def ask_export(self) -> None:
        record = self._workspace.record
        view = view_of(record.game)
        scene = replace(
            view.scene(record, viewers=self._open_games.turns.viewers), viewer=self._workspace.viewer
        )
        start = partial(export, self._workspace, partial(export_scene, view=view, scene=scene))
        choose_target(self._window, _("Export a Picture"), picture_kinds(), record.game.name, start)

    def copy(self) -> None:
        record = self._workspace.record
        state = view_for(record.game, record.state, self._open_games.turns.viewers)
        try:
            QGuiApplication.clipboard().setText(format_document(write_position(record.game, state)))
        except InputError as error:
            self._workspace.notify(str(error), error=True)
        else:
            self._workspace.notify(_("The position is on the clipboard."))

    def paste(self) -> None:
        text = QGuiApplication.clipboard().text()

        def refuse(error: Exception) -> None:
            self._workspace.notify(
                _("The clipboard holds no position. {cause}").format(cause=error), error=True
            )

        self._jobs.with_files(
            lambda: parse_record(text, self._workspace.plugins.games), self._workspace.play, refuse
        )

    def fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        for name in self._recent():
            menu.addAction(no_mnemonic(name)).triggered.connect(lambda *_a, name=name: self.open(Path(name)))
        if menu.isEmpty():
            menu.addAction(_("None yet")).setEnabled(False)

    def show_earlier(self) -> None:
        EarlierGames(self._workspace, self._open_games)

    def remember(self, path: Path) -> None:
        names = dict.fromkeys([str(path.absolute()), *self._recent()])
        self._workspace.settings.put("recent_files", list(names)[:_RECENT_FILES])

    def _recent(self) -> list[str]:
        return self._workspace.settings.get(
            "recent_files", lambda field: [i.text(4096) for i in field.items()], []
        )

    def _opened(self, path: Path, record: AnyRecord) -> None:
        self.remember(path)
        self._open_games.open(record, path)

    def _save_to(self, open_game: OpenGame, path: Path) -> None:
        data = write_record(open_game.record)

        def saved(_nothing: None) -> None:
            self.remember(path)
            self._open_games.note_saved(open_game, path)
            say_saved(self._workspace, path)

        self._jobs.with_files(lambda: write_document(path, data), saved)
