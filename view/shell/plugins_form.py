"""The lists of the user's evaluations and games: a Python file for each."""

from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QBoxLayout, QLineEdit, QWidget

from model.language import _
from model.limits import NAME_LENGTH
from view.controls.dialogs import choose_file
from view.controls.widgets import Button, Label, column, row

_RIGHTS = _("These files run with your rights, so add only code that you trust.")
_EVALUATIONS = _(
    "A file with a function evaluate(position, seat), as in examples/evaluation.py. Choose it in an "
    "algorithm's options, in the Search Lab or in the Arena. Edits count from the next search."
)
_GAMES = _(
    "A file with a game's rules, as in examples/connect_four.py. It joins the other games when Plyground "
    "next starts."
)


class FileRow(QWidget):
    def __init__(self, path: Path, name: str | None) -> None:
        """A game's file has no `name`, since the game names itself."""
        super().__init__()
        self.name = QLineEdit(name or "", maxLength=NAME_LENGTH, placeholderText=_("Name"))
        self.name.setAccessibleName(_("Name of the evaluation"))
        self.name.setFixedWidth(130)
        self.file = QLineEdit(str(path))
        self.file.setAccessibleName(_("Python file"))
        self.remove = Button(_("Remove this file"), None, "flat", "close", icon_only=True)
        self.setLayout(row(self.name, self.file, self.remove, spacing=6))
        self.name.setHidden(name is None)


class FileList(QWidget):
    def __init__(self, heading: str, about: str, verb: str, is_named: bool) -> None:
        super().__init__()
        self.rows: list[FileRow] = []
        self._is_named = is_named
        self._rows: QBoxLayout = column(spacing=6)
        ask = partial(choose_file, self, verb.rstrip("…"), [_("Python (*.py)")], self.add_file)
        self.add = Button(verb, ask, "flat", "plus")
        about_label = Label(about, "muted", wrap=True)
        self.setLayout(
            column(Label(heading, "heading"), about_label, self._rows, row(self.add, None), spacing=6)
        )

    def add_file(self, path: Path, name: str = "") -> None:
        added = FileRow(path, (name or "-".join(path.stem.split())) if self._is_named else None)
        added.remove.clicked.connect(lambda: self._remove(added))
        self.rows.append(added)
        self._rows.addWidget(added)

    def entries(self) -> list[tuple[str, str]]:
        return [(one.name.text(), one.file.text()) for one in self.rows]

    def _remove(self, removed: FileRow) -> None:
        self.rows.remove(removed)
        self.add.setFocus()
        removed.hide()
        removed.deleteLater()


class PluginsForm(QWidget):
    def __init__(self, games: Iterable[Path], evaluations: Mapping[str, Path]) -> None:
        super().__init__()
        self.evaluations = FileList(_("Evaluations"), _EVALUATIONS, _("Add an Evaluation…"), is_named=True)
        self.games = FileList(_("Games"), _GAMES, _("Add a Game…"), is_named=False)
        for name, path in evaluations.items():
            self.evaluations.add_file(path, name)
        for path in games:
            self.games.add_file(path)
        self.setLayout(
            column(self.evaluations, self.games, None, Label(_RIGHTS, "muted", wrap=True), spacing=14)
        )
        self.setMinimumWidth(600)
