"""The dialog in which the user lists their bots."""

from ai.runtime.bots import split_command
from controller.window.tools import Screen
from model.errors import InputError, quoted
from model.language import _
from model.player import bot_name
from view.controls.dialogs import FormDialog
from view.shell.bots_form import BotsForm


class BotsScreen(Screen):
    def enter(self) -> None:
        form = BotsForm(self.workspace.settings.bots)
        self.widget = dialog = FormDialog(
            self.workspace.window, _("Your bots"), form, _("Save"), lambda: self._store(form.entries())
        )
        dialog.open()
        form.setFocus()

    def _store(self, entries: list[tuple[str, str]]) -> None:
        bots: dict[str, str] = {}
        for text, command in entries:
            if (name := bot_name(text)) in bots:
                raise InputError(_("Two bots are called {name}. Rename one.").format(name=quoted(name)))
            split_command(command)
            bots[name] = command
        self.workspace.settings.bots = bots
