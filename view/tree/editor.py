"""Where a tree is typed, pasted, generated and reordered."""

from random import Random

from PySide6.QtCore import Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from model.errors import InputError
from model.language import _
from model.tree.making import random_tree, reordered
from model.tree.state import MOST_PLAYERS, State, Tree
from model.tree.text import format_tree, parse_tree
from view.widgets import Button, Choice, Label, announce, column, row

_LONGEST_CHECKED_AS_TYPED = 5_000  # characters


class TreeEditor(QWidget):
    changed = Signal(object)  # the State, whenever a short text is a sound tree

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
        sorting = row(self.best_first, self.worst_first, None)
        self.setLayout(column(Label(hint, "muted", wrap=True), self.text, self.problem, making, sorting))
        self.text.textChanged.connect(self._check)

    def show_tree(self, tree: Tree) -> None:
        self.text.setPlainText(format_tree(tree))

    def state(self) -> State:
        """The tree as typed, or InputError with the place of its fault."""
        return parse_tree(self.text.toPlainText())

    def _check(self) -> None:
        self.problem.clear()
        if 0 < len(self.text.toPlainText().strip()) <= _LONGEST_CHECKED_AS_TYPED:
            try:
                self.changed.emit(self.state())
            except InputError as error:
                self.problem.setText(str(error))

    def _generate(self) -> None:
        try:
            self.show_tree(random_tree(self.branching.value, self.levels.value, self.players.value, Random()))
        except InputError as error:
            self._complain(error)

    def _reorder(self, best_first: bool) -> None:
        try:
            self.show_tree(reordered(self.state().root, best_first))
        except InputError as error:
            self._complain(error)

    def _complain(self, error: InputError) -> None:
        self.problem.setText(str(error))
        announce(self, str(error))
