"""Exercises in the window: the bar in which a student fills in a tree, and the form for a worksheet."""

from random import Random

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from model.files.field import Field
from model.lab.worksheet import Worksheet, read_worksheet
from model.language import _
from view.controls.widgets import Button, Label, announce, column, grid, row, set_role
from view.paint.theme import look
from view.text.marking import Answer

_LONGEST_ANSWER = 12


class AnswerBar(QWidget):
    edited = Signal()
    entered = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.sentence = Label(wrap=True)
        self.value, self.alpha, self.beta = self._fields = tuple(map(_answer_field, (_("Value"), "α", "β")))
        self.cut = QCheckBox(_("Cut (X)"))
        self.mark = Button(_("Mark"), role="primary")
        self.show_slip, self.another = Button(_("Show That Step")), Button(_("Another Tree"))
        self._window = QWidget()
        self._window.setLayout(row(Label("α"), self.alpha, Label("β"), self.beta))
        fields = row(Label(_("Value")), self.value, self._window, self.cut, None, self.another, self.mark)
        words = row(self.sentence, self.show_slip)
        words.setStretch(0, 1)
        self.setLayout(column(words, fields))
        self.cut.clicked.connect(self.edited)
        for field in self._fields:
            field.textEdited.connect(self.edited)
            field.returnPressed.connect(self.entered)

    def begin(self, has_window: bool) -> None:
        self._window.setVisible(has_window)
        words = _(
            "Click a node and type its value; Enter goes on to the next. Press X on a node that is cut."
        )
        self.show_marks(words, None)

    def answer(self) -> Answer:
        return Answer(self.value.text(), self.alpha.text(), self.beta.text(), self.cut.isChecked())

    def show_answer(self, answer: Answer, takes_value: bool, can_be_cut: bool) -> None:
        for field, text in zip(self._fields, answer[:3], strict=True):
            if field.text() != text:
                field.setText(text)
            field.setEnabled(takes_value)
        self.cut.setChecked(answer.is_cut)
        self.cut.setEnabled(can_be_cut)

    def show_marks(self, sentence: str, is_right: bool | None) -> None:
        self.sentence.setText(sentence)
        self.sentence.setMinimumHeight(2 * self.sentence.fontMetrics().lineSpacing() + 6)
        set_role(self.sentence, "good" if is_right else "")
        self.show_slip.setVisible(is_right is False)
        announce(self, sentence)

    def type_value(self, event: QKeyEvent, afresh: bool) -> None:
        """A key pressed on the tree, which keeps the focus so that the arrows still walk it."""
        if self.value.isEnabled():
            if afresh:
                self.value.selectAll()
            self.value.keyPressEvent(event)


class WorksheetForm(QWidget):
    def __init__(self) -> None:
        super().__init__()
        rows = {
            "count": (_("Trees"), "30"),
            "depth": (_("Depth"), "3"),
            "branching": (_("Children of each node"), "3"),
            "pruned": (_("Leaves never visited"), ""),
            "seed": (_("Seed"), str(Random().randrange(1, 10_000))),
        }
        self.fields = {key: QLineEdit(text) for key, (_title, text) in rows.items()}
        self.fields["pruned"].setPlaceholderText(_("a fair number, or such as 6-12"))
        layout = grid(14)
        for place, (key, (title, _text)) in enumerate(rows.items()):
            self.fields[key].setAccessibleName(title)
            layout.addWidget(Label(title), place, 0)
            layout.addWidget(self.fields[key], place, 1)
        hint = _(
            "A PDF with a different tree on each page, and its key beside it. A seed always gives the same."
        )
        self.setLayout(column(Label(hint, "muted", wrap=True), layout))
        self.setMinimumWidth(look.pixels(440))

    def worksheet(self) -> Worksheet:
        return read_worksheet(
            {key: Field(one.text().strip(), one.accessibleName()) for key, one in self.fields.items()}
        )


def _answer_field(name: str) -> QLineEdit:
    field = QLineEdit(maxLength=_LONGEST_ANSWER)
    field.setAccessibleName(name)
    field.setFixedWidth(look.pixels(72))
    return field
