"""The Fill In tab: a student's answers go into the tree, and are marked."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent

from model.lab.trace import ROOT, Trace
from view.lab.page import LabPage
from view.text.marking import AnswerSheet

_TYPED = frozenset("0123456789-+./<>=inf∞−≤≥\b")


class Answers(QObject):
    step_wanted = Signal(int)

    def __init__(self, page: LabPage) -> None:
        super().__init__(page)
        self._canvas, self._bar = page.canvas, page.answers
        self.sheet: AnswerSheet | None = None
        self._titles: Mapping[str, str] = {}
        self._is_fresh = True  # the next key replaces the selected node's value
        self._canvas.node_chosen.connect(self._show_node)
        self._canvas.installEventFilter(self)
        self._bar.edited.connect(self._write)
        self._bar.entered.connect(self._go_on)
        self._bar.mark.clicked.connect(self._mark)
        self._bar.show_slip.clicked.connect(self._show_slip)

    def begin(self, trace: Trace, titles: Mapping[str, str]) -> None:
        """The answers to a trace are kept while the student looks at the other tabs."""
        if not (self.sheet and self.sheet.trace is trace):
            self.sheet, self._titles = AnswerSheet(trace), titles
            self._bar.begin(trace.experiment.switches.pruning)
        self._canvas.sheet = self.sheet
        self._canvas.follow_line(False)
        slip = self.sheet.marks and self.sheet.marks.first_slip
        self._select(slip.node if slip else self.sheet.next_blank(ROOT))

    def end(self) -> None:
        self._canvas.sheet = None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Keys pressed on the tree go to the selected node."""
        if not (event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and self._canvas.sheet):
            return False
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._go_on()
        elif event.key() == Qt.Key.Key_X:
            self._bar.cut.click()
        elif event.text() in _TYPED or event.key() == Qt.Key.Key_Backspace:
            self._bar.type_value(event, self._is_fresh)
            self._is_fresh = False
        else:
            return False
        return True

    def _select(self, node: int) -> None:
        self._canvas.select(node)
        self._show_node(node)

    def _show_node(self, node: int) -> None:
        if self.sheet and self._canvas.sheet:
            self._is_fresh = True
            self._bar.show_answer(self.sheet.answer(node), self.sheet.takes_value(node), node != ROOT)

    def _write(self) -> None:
        if self.sheet:
            self.sheet.write(self._canvas.selected, self._bar.answer())
            self._canvas.update()

    def _go_on(self) -> None:
        if self.sheet:
            self._select(self.sheet.next_blank(self._canvas.selected))
            self._canvas.setFocus()

    def _mark(self) -> None:
        if self.sheet:
            marks = self.sheet.mark(self._titles)
            self._bar.show_marks(marks.summary, marks.first_slip is None)
            self._select(marks.first_slip.node if marks.first_slip else ROOT)

    def _show_slip(self) -> None:
        if slip := self.sheet and self.sheet.marks and self.sheet.marks.first_slip:
            self.step_wanted.emit(slip.step)
