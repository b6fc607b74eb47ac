"""Where a tree is typed, pasted, generated and reordered."""

from collections.abc import Callable
from random import Random

from PySide6.QtCore import Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from model.errors import InputError
from model.language import _
from model.tree.making import random_tree, reordered
from model.tree.state import MOST_PLAYERS, State, Tree
from model.tree.text import format_tree, parse_tree
from view.controls.widgets import Button, Choice, Label, announce, column, row
from view.tree.errand import Errand

# Anything larger is worked on in the background.
_MOST_NODES_AT_ONCE = 1_000
_LONGEST_READ_AT_ONCE = 5_000  # characters


class TreeEditor(QWidget):
    changed = Signal(object)  # the State, whenever the text is a sound tree

    def __init__(self) -> None:
        super().__init__()
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setAccessibleName(_("The tree, as nested lists"))
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setMinimumSize(420, 150)
        self.problem = Label(role="bad", wrap=True)
        self.branching = Choice(
            _("Children of each node"), [(_("{count} children").format(count=n), n) for n in range(2, 9)]
        )
        self.levels = Choice(_("Depth"), [(_("depth {depth}").format(depth=n), n) for n in range(1, 13)])
        self.players = Choice(
            _("Players"), [(_("{count} players").format(count=n), n) for n in range(2, MOST_PLAYERS + 1)]
        )
        self.branching.value = self.levels.value = 3
        self.generate = Button(_("Generate"), self._generate)
        self.best_first = Button(_("Best Moves First"), lambda: self._reorder(best_first=True))
        self.worst_first = Button(_("Worst Moves First"), lambda: self._reorder(best_first=False))
        hint = _(
            "Nested lists, with numbers at the leaves. For three or more players, write a leaf as (1, 5, 2)."
        )
        making = row(self.branching, self.levels, self.players, self.generate, None)
        working = Label(_("Working…"), "muted")
        sorting = row(self.best_first, self.worst_first, None, working)
        self.setLayout(column(Label(hint, "muted", wrap=True), self.text, self.problem, making, sorting))
        self._reading: State | InputError
        self._errand = Errand(self)
        self._errand.running_changed.connect(working.setVisible)
        self.text.textChanged.connect(self._read)
        self._read()

    def show_tree(self, tree: Tree) -> None:
        self._write(lambda: tree, tree.size <= _MOST_NODES_AT_ONCE)

    def state(self) -> State:
        """The tree as typed, or InputError with the place of its fault."""
        if self._errand.running:
            raise InputError(_("The tree is still being read. Try again in a moment."))
        if isinstance(self._reading, InputError):
            raise self._reading
        return self._reading

    def _read(self) -> None:
        text = self.text.toPlainText()
        self.problem.clear()
        self._errand.run(lambda: parse_tree(text), self._was_read, at_once=len(text) <= _LONGEST_READ_AT_ONCE)

    def _was_read(self, reading: State | InputError) -> None:
        self._reading = reading
        if not isinstance(reading, InputError):
            self.changed.emit(reading)
        elif not self.text.document().isEmpty():
            self.problem.setText(str(reading))

    def _write(self, make: Callable[[], Tree], is_small: bool) -> None:
        self._errand.run(lambda: format_tree(make()), self._was_written, at_once=is_small)

    def _was_written(self, text: str | InputError) -> None:
        if isinstance(text, InputError):
            self._read()  # in case this errand displaced a reading
            self._complain(text)
        else:
            self.text.setPlainText(text)

    def _generate(self) -> None:
        shape = self.branching.value, self.levels.value, self.players.value
        self._write(lambda: random_tree(*shape, Random()), shape[0] ** shape[1] <= _MOST_NODES_AT_ONCE)

    def _reorder(self, best_first: bool) -> None:
        try:
            tree = self.state().root
        except InputError as error:
            self._complain(error)
        else:
            self._write(lambda: reordered(tree, best_first), tree.size <= _MOST_NODES_AT_ONCE)

    def _complain(self, error: InputError) -> None:
        self.problem.setText(str(error))
        announce(self, str(error))
