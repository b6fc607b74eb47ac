"""The dialogs in which the user lists their bots, evaluations and games."""

from ai.runtime.bots import split_command
from controller.plugins import read_evaluations, read_games
from controller.window.tools import Screen
from model.errors import InputError, quoted
from model.language import _
from model.player import bot_name
from view.controls.dialogs import FormDialog
from view.shell.plugins_form import BotsForm, PluginsForm


class PluginsScreen(Screen):
    def enter(self) -> None:
        plugins = self.workspace.plugins
        form = PluginsForm(plugins.stored_games, plugins.stored_evaluations)
        self.widget = dialog = FormDialog(
            self.workspace.window, _("Your plug-ins"), form, _("Save"), lambda: self._store(form)
        )
        dialog.open()

    def _store(self, form: PluginsForm) -> None:
        plugins = self.workspace.plugins
        evaluations = read_evaluations(form.evaluations.entries())
        games = read_games(file for _name, file in form.games.entries())
        plugins.store((game.rules.path for game in games), evaluations)


class BotsScreen(Screen):
    def enter(self) -> None:
        form = BotsForm(self.workspace.settings.bots)
        self.widget = dialog = FormDialog(
            self.workspace.window, _("Your bots"), form, _("Save"), lambda: self._store(form.bots.entries())
        )
        dialog.open()
        form.bots.rows[-1].name.setFocus()

    def _store(self, entries: list[tuple[str, str]]) -> None:
        bots: dict[str, str] = {}
        for text, command in entries:
            if (name := bot_name(text)) in bots:
                raise InputError(_("Two bots are called {name}. Rename one.").format(name=quoted(name)))
            split_command(command)
            bots[name] = command
        self.workspace.settings.bots = bots
