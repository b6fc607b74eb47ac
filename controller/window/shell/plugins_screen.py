"""The dialog in which the user lists their evaluations and games."""

from controller.plugins import read_evaluations, read_games
from controller.window.tools import Screen
from model.games import game_names
from model.language import _
from view.controls.dialogs import FormDialog
from view.shell.plugins_form import PluginsForm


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
        if new := [game.title for game in games if game.name not in game_names(plugins.games)]:
            self.workspace.notify(_("Start Plyground again to play {games}.").format(games=", ".join(new)))
