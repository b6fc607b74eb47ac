"""The lists of the user's own code: bots by their commands, and evaluations and games by their files."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSize, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QLineEdit, QWidget

from model.language import _, pgettext
from model.limits import COMMAND_LENGTH, NAME_LENGTH
from view.controls.dialogs import choose_file
from view.controls.panels import Scrolling
from view.controls.widgets import Button, Label, column, row
from view.paint.theme import look

_INSTALLED_EXAMPLES = Path(__file__).parents[2] / "plyground-examples"
EXAMPLES = _INSTALLED_EXAMPLES if _INSTALLED_EXAMPLES.is_dir() else _INSTALLED_EXAMPLES.with_name("examples")
_RIGHTS = _("This code runs with your rights, so add only what you trust.")
_BOTS = _(
    "A bot is a program of yours that speaks the engine protocol, as the example bot.py does. Once it is "
    "listed here it can take a seat at the table or in the Arena. Give files by their full path. For a "
    "Python file, its path is enough."
)
_EVALUATIONS = _(
    "A file with a function evaluate(position, seat), as in the example evaluation.py. Choose it in an "
    "algorithm's options, in the Search Lab or in the Arena. Edits count from the next search."
)
_GAMES = _(
    "A file with a game's rules, as in the example connect_four.py. After an edit, press Save here again."
)
_MOST_OF_THE_SCREEN = 0.7


class Entry(QWidget):
    def __init__(self, name: str | None, value: str, value_title: str) -> None:
        """A game's file has no `name`, since the game names itself."""
        super().__init__()
        self.name = QLineEdit(name or "", maxLength=NAME_LENGTH, placeholderText=_("Name"))
        self.name.setAccessibleName(_("Name"))
        self.name.setFixedWidth(look.pixels(130))
        self.value = QLineEdit(value, maxLength=COMMAND_LENGTH, placeholderText=value_title)
        self.value.setAccessibleName(value_title)
        self.remove = Button(_("Remove from the list"), None, "flat", "close", icon_only=True)
        self.setLayout(row(self.name, self.value, self.remove, spacing=6))
        self.name.setHidden(name is None)


class EntryList(QWidget):
    def __init__(self, about: str, value_title: str, verb: str, on_add: Callable[[], object]) -> None:
        super().__init__()
        self.rows: list[Entry] = []
        self._value_title, self._rows = value_title, column(spacing=6)
        self.add = Button(verb, on_add, "flat", "plus")
        self.setLayout(column(Label(about, "muted", wrap=True), self._rows, row(self.add, None), spacing=6))

    def append(self, name: str | None, value: object) -> Entry:
        added = Entry(name, str(value), self._value_title)
        added.remove.clicked.connect(lambda: self._remove(added))
        self.rows.append(added)
        self._rows.addWidget(added)
        return added

    def entries(self) -> list[tuple[str, str]]:
        """Each name and value as typed, without the rows left empty."""
        typed = ((one.name.text().strip(), one.value.text().strip()) for one in self.rows)
        return [entry for entry in typed if any(entry)]

    def _remove(self, removed: Entry) -> None:
        self.rows.remove(removed)
        self.add.setFocus()
        removed.hide()
        removed.deleteLater()


class _Form(Scrolling):
    """Its dialog grows with the lists, and they scroll once it fills most of the screen."""

    def __init__(self, *parts: QWidget) -> None:
        show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(str(EXAMPLES)))
        examples = Button(_("Show the Examples"), show, "flat")
        ending = row(Label(_RIGHTS, "muted", wrap=True), examples)
        ending.setStretch(0, 1)
        super().__init__(column(*parts, None, ending))
        self.setMinimumWidth(look.pixels(600))

    def sizeHint(self) -> QSize:
        most = int(_MOST_OF_THE_SCREEN * self.screen().availableSize().height())
        width = self.minimumWidth()
        return QSize(width, min(most, self._content.heightForWidth(width - 4) + 4))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible():
            self.updateGeometry()
            dialog = self.window()
            dialog.resize(dialog.width(), dialog.height() + max(0, self.sizeHint().height() - self.height()))
        return super().eventFilter(watched, event)


class BotsForm(_Form):
    def __init__(self, bots: Mapping[str, str]) -> None:
        listed = EntryList(_BOTS, _("Command"), _("Add a Bot"), lambda: listed.append("", "").name.setFocus())
        super().__init__(listed)
        self.bots: EntryList = listed
        for name, command in (bots or {"": ""}).items():
            listed.append(name, command)


class PluginsForm(_Form):
    def __init__(self, games: Iterable[Path], evaluations: Mapping[str, Path]) -> None:
        scores = _file_list(_EVALUATIONS, _("Add an Evaluation…"), lambda path: "-".join(path.stem.split()))
        rules = _file_list(_GAMES, _("Add a Game…"), lambda _path: None)
        super().__init__(
            Label(_("Evaluations"), "heading"),
            scores,
            Label(pgettext("kinds of game", "Games"), "heading"),
            rules,
        )
        self.evaluations, self.games = scores, rules
        for name, path in evaluations.items():
            scores.append(name, path)
        for path in games:
            rules.append(None, path)


def _file_list(about: str, verb: str, name_of: Callable[[Path], str | None]) -> EntryList:
    def ask() -> None:
        choose_file(
            listed,
            verb.rstrip("…"),
            [_("Python or a score (*.py *.yaml)")],
            lambda path: listed.append(name_of(path), path),
        )

    listed = EntryList(about, _("File"), verb, ask)
    return listed
