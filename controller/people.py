"""The dialog that shows people's records."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget
from shiboken6 import isValid

from controller.window.tools import Screen
from model.language import _
from model.limits import NAME_LENGTH
from model.people.scoreboard import Played
from model.people.store import check_new_name
from view.controls.dialogs import FormDialog
from view.controls.widgets import Choice, Label, column
from view.people import PeoplePanel


class PeopleScreen(Screen):
    panel: PeoplePanel

    def enter(self) -> None:
        self._people, self._store = self.workspace.people, self.workspace.people.store
        panel = self.panel = PeoplePanel({game.name: game.title for game in self.workspace.plugins.games})
        panel.game.value = self.workspace.record.game.name
        panel.people.currentTextChanged.connect(self._read_games)
        panel.rename.clicked.connect(self._ask_rename)
        panel.merge.clicked.connect(self._ask_merge)
        panel.delete.clicked.connect(self._ask_delete)
        dialog = self.widget = FormDialog(self.workspace.window, _("People"), panel, _("Close"))
        panel.show_people(self._people.names, "")
        self._show_people()
        dialog.open()
        panel.setFocus()

    def _show_people(self, chosen: str = "") -> None:
        self._people.read_names(
            lambda: self.panel.show_people(self._people.names, chosen) if isValid(self.panel) else None
        )

    def _read_games(self, name: str) -> None:
        def read(games: list[Played]) -> None:
            if isValid(self.panel) and self.panel.person == name:
                self.panel.show_games(games)

        if name:
            self.workspace.jobs.with_files(partial(self._store.games_of, name), read)

    def _ask_rename(self) -> None:
        name, entry = self.panel.person, QLineEdit(self.panel.person, maxLength=NAME_LENGTH)
        entry.setAccessibleName(_("New name"))
        entry.selectAll()

        def rename() -> None:
            new_name = entry.text().strip()
            check_new_name(name, new_name, self._people.names)
            self._change(self._store.rename, name, new_name)

        self._ask(_("Rename {name}").format(name=name), entry, _("Rename"), rename)
        entry.setFocus()

    def _ask_merge(self) -> None:
        name = self.panel.person
        into = Choice(_("Merge into"), [(other, other) for other in self._people.names if other != name])
        body = QWidget()
        words = _(
            "Their games go to the person below, and ratings are worked out again. This cannot be undone."
        )
        body.setLayout(column(Label(words, wrap=True), into))
        title = _("Merge {name}").format(name=name)
        self._ask(title, body, _("Merge"), lambda: self._change(self._store.merge, name, into.value))

    def _ask_delete(self) -> None:
        name = self.panel.person
        words = _("Their results and rating go for good. The games themselves stay under Earlier Games.")

        def delete() -> None:
            self._change(lambda name, _nobody: self._store.delete(name), name, "")

        self._ask(_("Delete {name}?").format(name=name), Label(words, wrap=True), _("Delete"), delete)

    def _ask(self, title: str, body: QWidget, verb: str, on_accept: Callable[[], None]) -> None:
        body.setMinimumWidth(360)
        FormDialog(self.widget, title, body, verb, on_accept).open()

    def _change(self, change: Callable[[str, str], None], name: str, new_name: str) -> None:
        def changed(_nothing: None) -> None:
            self._people.renamed.emit(name, new_name)
            self._show_people(new_name)

        self.workspace.jobs.with_files(partial(change, name, new_name), changed)
