"""The menu bar."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from controller.window.games.files import Files
from controller.window.shell.dialogs import Dialogs
from controller.window.shell.preferences import Preferences
from controller.window.tools import COMMON_TOOLS, Tool, tools_of
from model.game import AnyGame
from model.language import _
from view.controls.widgets import make_action
from view.shell.main_window import PLAY, MainWindow

Keys = QKeySequence.StandardKey
_TUTORIAL = "tutorial"  # the one tool that is under Help


class Menus(QObject):
    def __init__(
        self,
        window: MainWindow,
        files: Files,
        dialogs: Dialogs,
        preferences: Preferences,
        tools: Iterable[Tool],
    ) -> None:
        super().__init__(window)
        self._window = window
        titles = (_("&File"), _("&Edit"), _("&Game"), _("&View"), _("&Tools"), _("&Help"))
        self.menus = [self._window.menuBar().addMenu(title) for title in titles]
        file, edit, game, self._view, self._tools, help_menu = self.menus
        self._board_actions: list[QAction] = []
        self._fill_file(file, files)
        self._fill_edit(edit, files)
        self._fill_game(game, preferences)
        self._fill_view(self._view, preferences)
        show = window.page_chosen.emit
        self._back = self._add(self._tools, _("Back to the &Table"), "Ctrl+T", partial(show, PLAY))
        self._tool_actions = {
            tool: self._add(self._tools, tool.title, tool.keys, partial(show, tool.name)) for tool in tools
        }
        self._fill_help(help_menu, dialogs)

    def show_board_actions(self, actions: list[QAction]) -> None:
        for action in self._board_actions:
            self._view.removeAction(action)
        self._board_actions = actions
        self._view.addActions(actions)

    def show_tools_of(self, game: AnyGame) -> None:
        """Another game's tools leave the menu, and keep their keys."""
        for action in self._tools.actions():
            self._tools.removeAction(action)
        common = [tool for tool in COMMON_TOOLS if tool.name != _TUTORIAL]
        self._tools.addAction(self._back)
        for group in ([t for t in common if t.is_page], tools_of(game), [t for t in common if not t.is_page]):
            self._tools.addActions([self._tool_actions[tool] for tool in group])
            self._tools.addSeparator()

    def enable_table_actions(self, enabled: bool) -> None:
        """Other pages use the table's keys for their own ends."""
        for action in (*self._board_actions, *self._window.play.actions(), self._copy):
            action.setVisible(enabled)

    def _add(self, menu: QMenu, text: str, keys: Any, on_trigger: Callable[[], object]) -> QAction:
        action = make_action(self._window, text, keys)
        action.triggered.connect(lambda: on_trigger())
        menu.addAction(action)
        return action

    def _fill_file(self, menu: QMenu, files: Files) -> None:
        menu.addAction(self._window.new_game)
        self._add(menu, _("&Open…"), Keys.Open, files.ask_open)
        recent = menu.addMenu(_("Open &Recent"))
        recent.aboutToShow.connect(partial(files.fill_recent, recent))
        files.fill_recent(recent)
        self._add(menu, _("&Earlier Games…"), "Ctrl+Shift+O", files.show_earlier)
        menu.addSeparator()
        self._add(menu, _("&Save"), Keys.Save, files.save)
        self._add(menu, _("Save &As…"), "Ctrl+Shift+S", files.ask_save)
        self._add(menu, _("Export &Picture…"), "Ctrl+E", files.ask_export)
        menu.addSeparator()
        leave = self._add(menu, _("&Quit"), "Ctrl+Q", self._window.quit_wanted.emit)
        leave.setMenuRole(QAction.MenuRole.QuitRole)
        leave.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)

    def _fill_edit(self, menu: QMenu, files: Files) -> None:
        menu.addActions([self._window.play.undo, self._window.play.redo])
        menu.addSeparator()
        self._copy = self._add(menu, _("&Copy Position"), Keys.Copy, files.copy)
        self._add(menu, _("&Paste Position"), Keys.Paste, files.paste)

    def _fill_game(self, menu: QMenu, preferences: Preferences) -> None:
        page = self._window.play
        menu.addActions([page.hint, page.thinking.why])
        menu.addSeparator()
        menu.addActions([page.pause, page.step, page.thinking.move_now])
        menu.addMenu(_("&Speed")).addActions(preferences.speeds.actions())
        menu.addMenu(_("Turn T&imer")).addActions(preferences.turn_timer.actions())
        menu.addSeparator()
        menu.addActions([page.resign, page.end_here, page.rematch])
        menu.addSeparator()
        for number, tab in enumerate(self._window.game_tabs.values(), 1):
            self._add(menu, tab.text(), f"Ctrl+{number}" if number < 10 else None, tab.click)

    def _fill_view(self, menu: QMenu, preferences: Preferences) -> None:
        menu.addMenu(_("&Theme")).addActions(preferences.themes.actions())
        menu.addMenu(_("Te&xt Size")).addActions(preferences.text_sizes.actions())
        languages = menu.addMenu(_("Lan&guage"))
        languages.addActions(preferences.languages.actions())
        languages.addSeparator()
        languages.addAction(_("German and Chinese were translated by an AI model")).setEnabled(False)
        menu.addActions(
            [preferences.reduce_motion, preferences.sounds, self._window.full_screen, self._window.sofa]
        )
        menu.addSeparator()
        thinking = self._window.play.thinking
        menu.addActions([thinking.shown, thinking.on_board, thinking.show_line, self._window.play.show_moves])

    def _fill_help(self, menu: QMenu, dialogs: Dialogs) -> None:
        menu.addAction(self._window.how_to_play)
        menu.addActions([action for tool, action in self._tool_actions.items() if tool.name == _TUTORIAL])
        self._add(menu, _("&Keyboard Shortcuts"), "Ctrl+/", partial(dialogs.shortcuts, self.menus))
        self._add(menu, _("&About Plyground"), None, dialogs.about).setMenuRole(QAction.MenuRole.AboutRole)
