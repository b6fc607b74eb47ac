"""The list of the user's bots: a name and a command for each."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from model.language import _
from model.limits import COMMAND_LENGTH, NAME_LENGTH
from view.controls.widgets import Button, Label, column, row
from view.paint.theme import look

_ABOUT = _(
    "A bot is a program of yours that speaks the engine protocol, as examples/bot.py does. Once it is "
    "listed here it can take a seat at the table or in the Arena. It runs with your rights, so add "
    "only commands that you trust. Give files by their full path. For a Python file, its path is enough."
)


class BotRow(QWidget):
    def __init__(self, name: str, command: str) -> None:
        super().__init__()
        self.name = QLineEdit(name, maxLength=NAME_LENGTH, placeholderText=_("Name"))
        self.name.setAccessibleName(_("Name of the bot"))
        self.name.setFixedWidth(look.pixels(130))
        self.command = QLineEdit(command, maxLength=COMMAND_LENGTH, placeholderText=_("Command"))
        self.command.setAccessibleName(_("Command of the bot"))
        self.remove = Button(_("Remove this bot"), None, "flat", "close", icon_only=True)
        self.setLayout(row(self.name, self.command, self.remove, spacing=6))


class BotsForm(QWidget):
    def __init__(self, bots: Mapping[str, str]) -> None:
        super().__init__()
        self.rows: list[BotRow] = []
        self._rows = column(spacing=6)
        self.add = Button(_("Add a Bot"), partial(self._add, "", ""), "flat", "plus")
        self.setLayout(column(Label(_ABOUT, "muted", wrap=True), self._rows, row(self.add, None), None))
        self.setMinimumWidth(look.pixels(600))
        for name, command in (bots or {"": ""}).items():
            self._add(name, command)

    def entries(self) -> list[tuple[str, str]]:
        """Each name and command as typed, without the rows left empty."""
        typed = ((one.name.text().strip(), one.command.text().strip()) for one in self.rows)
        return [entry for entry in typed if any(entry)]

    def _add(self, name: str, command: str) -> None:
        added = BotRow(name, command)
        added.remove.clicked.connect(lambda: self._remove(added))
        self.rows.append(added)
        self._rows.addWidget(added)
        self.setFocusProxy(added.name)
        added.name.setFocus()

    def _remove(self, removed: BotRow) -> None:
        self.rows.remove(removed)
        self.setFocusProxy(self.add)
        removed.hide()
        removed.deleteLater()
