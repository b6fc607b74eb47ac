"""Dialogs that never block: each opens at once and calls back when it is accepted."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QFileDialog, QLineEdit, QWidget

from model.errors import InputError
from model.language import _
from view.controls.widgets import Button, Label, announce, column, row


class FormDialog(QDialog):
    """A title, a body and two buttons. If `on_accept` raises InputError, it shows why and stays open.

    The reason goes at the next edit.
    """

    def __init__(
        self,
        parent: QWidget,
        title: str,
        body: QWidget,
        verb: str,
        on_accept: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(parent)
        self.body = body
        self._on_accept = on_accept
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.problem = Label(role="bad", wrap=True)
        self.confirm = Button(verb, self.accept, "primary")
        self.confirm.setDefault(True)
        cancel = [Button(_("Cancel"), self.reject)] if on_accept else []
        self.buttons = row(self.problem, *cancel, self.confirm)
        self.buttons.setStretch(0, 1)
        self.rows = column(Label(title, "title"), body, self.buttons, margin=20, spacing=14)
        self.rows.setStretch(1, 1)
        self.setLayout(self.rows)
        self.confirm.setFocus()
        for choice in body.findChildren(QComboBox):
            choice.currentIndexChanged.connect(self.problem.clear)
        for entry in body.findChildren(QLineEdit):
            entry.textEdited.connect(self.problem.clear)

    def accept(self) -> None:
        try:
            if self._on_accept:
                self._on_accept()
        except InputError as error:
            self.problem.setText(str(error))
            announce(self, str(error))
        else:
            super().accept()


def choose_file(parent: QWidget, title: str, kinds: list[str], on_chosen: Callable[[Path], object]) -> None:
    """Ask for a file to open. `kinds` are filters such as "Games (*.yaml)"."""
    dialog = _file_dialog(parent, title, [*kinds, _("All files (*)")], on_chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def choose_target(
    parent: QWidget, title: str, kinds: list[str], suggested: str, on_chosen: Callable[[Path], object]
) -> None:
    """Ask where to save. A name typed with no ending gets that of the chosen kind."""
    dialog = _file_dialog(parent, title, kinds, on_chosen)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(suggested)

    def follow(kind: str) -> None:
        dialog.setDefaultSuffix(kind.partition("*.")[2].split()[0].rstrip(")"))

    follow(kinds[0])
    dialog.filterSelected.connect(follow)
    dialog.open()


def choose_folder(parent: QWidget, title: str, on_chosen: Callable[[Path], object]) -> None:
    dialog = _file_dialog(parent, title, [], on_chosen)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.open()


def picture_kinds() -> list[str]:
    return [_("PNG picture (*.png)"), _("SVG drawing (*.svg)")]


def _file_dialog(
    parent: QWidget, title: str, kinds: list[str], on_chosen: Callable[[Path], object]
) -> QFileDialog:
    dialog = QFileDialog(parent, title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setNameFilters(kinds)
    dialog.fileSelected.connect(lambda name: on_chosen(Path(name)))
    return dialog
