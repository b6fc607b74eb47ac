"""The menu bar."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from model.games import GAME_NAMES, game_named
from model.language import _
from view.controls.widgets import make_action
from view.shell.main_window import PLAY

if TYPE_CHECKING:
    from controller.window.shell.app import App

Keys = QKeySequence.StandardKey


class Menus(QObject):
    def __init__(self, app: "App") -> None:
        super().__init__(app.window)
        self._app, self._window = app, app.window
        titles = (_("&File"), _("&Edit"), _("&Game"), _("&View"), _("&Tools"), _("&Help"))
        self.menus = [self._window.menuBar().addMenu(title) for title in titles]
        file, edit, game, self._view, tools, help_menu = self.menus
        self._board_actions: list[QAction] = []
        self._fill_file(file)
        self._fill_edit(edit)
        self._fill_game(game)
        self._fill_view(self._view)
        self._fill_tools(tools)
        self._fill_help(help_menu)

    def show_board_actions(self, actions: list[QAction]) -> None:
        for action in self._board_actions:
            self._view.removeAction(action)
        self._board_actions = actions
        self._view.addActions(actions)

    def enable_table_actions(self, enabled: bool) -> None:
        """Other pages use the table's keys for their own ends."""
        for action in (*self._board_actions, *self._window.play.actions(), self._copy):
            action.setVisible(enabled)

    def _add(self, menu: QMenu, text: str, keys: Any, on_trigger: Callable[[], object]) -> QAction:
        action = make_action(self._window, text, keys)
        action.triggered.connect(lambda: on_trigger())
        menu.addAction(action)
        return action

    def _fill_file(self, menu: QMenu) -> None:
        files = self._app.files
        menu.addAction(self._window.new_game)
        self._add(menu, _("&Open…"), Keys.Open, files.ask_open)
        for title, fill in (
            (_("Open &Recent"), files.fill_recent),
            (_("&Earlier Games"), files.fill_earlier),
        ):
            submenu = menu.addMenu(title)
            submenu.aboutToShow.connect(partial(fill, submenu))
            fill(submenu)
        menu.addSeparator()
        self._add(menu, _("&Save"), Keys.Save, files.save)
        self._add(menu, _("Save &As…"), "Ctrl+Shift+S", files.ask_save)
        self._add(menu, _("Export &Picture…"), "Ctrl+E", files.ask_export)
        menu.addSeparator()
        leave = self._add(menu, _("&Quit"), "Ctrl+Q", self._app.quit)
        leave.setMenuRole(QAction.MenuRole.QuitRole)
        leave.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)

    def _fill_edit(self, menu: QMenu) -> None:
        menu.addActions([self._window.play.undo, self._window.play.redo])
        menu.addSeparator()
        self._copy = self._add(menu, _("&Copy Position"), Keys.Copy, self._app.files.copy)
        self._add(menu, _("&Paste Position"), Keys.Paste, self._app.files.paste)

    def _fill_game(self, menu: QMenu) -> None:
        page = self._window.play
        menu.addActions([page.hint, page.pause, page.step, page.move_now])
        self._add(menu, _("&Rematch"), "Ctrl+Shift+N", self._app.open_games.rematch)
        menu.addSeparator()
        for number, name in enumerate(GAME_NAMES, 1):
            self._add(menu, game_named(name).title, f"Ctrl+{number}", partial(self._app.show_game, name))

    def _fill_view(self, menu: QMenu) -> None:
        preferences = self._app.preferences
        menu.addMenu(_("&Theme")).addActions(preferences.themes.actions())
        menu.addAction(preferences.reduce_motion)
        self._add(menu, _("&Full Screen"), "F11", self._window.toggle_full_screen)
        menu.addSeparator()
        menu.addAction(self._window.play.show_line)

    def _fill_tools(self, menu: QMenu) -> None:
        self._add(menu, _("Back to the &Table"), "Ctrl+T", partial(self._app.show_tool, PLAY))
        for tool in self._app.tools.values():
            self._add(menu, tool.title, tool.keys or None, partial(self._app.show_tool, tool.name))

    def _fill_help(self, menu: QMenu) -> None:
        dialogs = self._app.dialogs
        menu.addAction(self._window.how_to_play)
        self._add(menu, _("&Keyboard Shortcuts"), "Ctrl+/", partial(dialogs.shortcuts, self.menus))
        self._add(menu, _("&About Plyground"), None, dialogs.about).setMenuRole(QAction.MenuRole.AboutRole)
