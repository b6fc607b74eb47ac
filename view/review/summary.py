"""Beside the review's board: each seat's accuracy, the graph of standings, and the best and worst moves."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QListWidgetItem, QProgressBar, QWidget

from model.coach.review import Review
from model.language import _
from view.controls.chart import Axis, Chart, Series
from view.controls.panels import WrappingList, one_of
from view.controls.widgets import (
    Button,
    Card,
    Choice,
    Label,
    Line,
    SeatMarble,
    clear_layout,
    column,
    grid,
    row,
)
from view.paint.marbles import SeatStyle
from view.paint.theme import look
from view.review.marks import verdict_icon

_MOST_LISTED = 20
_MOST_TICKS = 12
_NUMBER = Qt.ItemDataRole.UserRole


class Summary(QWidget):
    move_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._review: Review
        self._styles: Mapping[str, SeatStyle] = {}
        self._number = 0
        self.status, self.progress = Line(role="muted"), QProgressBar(textVisible=False)
        self.progress.setAccessibleName(_("Moves reviewed"))
        self.toggle = Button(_("Stop"))
        self.thorough = Choice(_("Thoroughness"), [(_("Quick"), False), (_("Thorough"), True)])
        self.accuracy: dict[str, Label] = {}
        self._accuracies = grid(8, 2)
        self.turning_point = Button("", lambda: self.move_chosen.emit(self._review.turning_point() or 0))
        self.chart = Chart(_("Standing of each seat, move by move"))
        self.whose = Choice(_("Whose moves"))
        self.best, self.faults = Button(_("Best Moves"), role="tab"), Button(_("Mistakes"), role="tab")
        self._is_covered = False
        self.listed, self._none_found = WrappingList(), Label(role="muted", wrap=True)
        self.listed.setIconSize(QSize(look.pixels(22), look.pixels(22)))
        self._lay_out()
        self.chart.clicked.connect(lambda number: self.move_chosen.emit(round(number)))
        self.listed.itemSelectionChanged.connect(self._choose_listed)
        self.whose.activated.connect(self._fill_list)
        one_of(self, (self.best, self.faults)).buttonClicked.connect(self._open_list)

    def show_review(self, review: Review, styles: Mapping[str, SeatStyle]) -> None:
        self._review, self._styles = review, styles
        groups = [(style.title, (seat,)) for seat, style in styles.items()]
        people = [(_("People"), tuple(review.people))] if 1 < len(review.people) < len(groups) else []
        self.whose.offer([(_("Everyone"), tuple(styles)), *people, *groups])
        self.whose.value = tuple(review.people or styles)
        self.best.setChecked(True)
        self.listed.clear()
        self._list_seats()

    def show_status(self, running: bool, done: int, left: int) -> None:
        if running and not done:
            words = _("Getting ready…")
        elif running:
            words = _("{done} of {moves} moves")
        else:
            words = _("Stopped at {done} of {moves}") if left else _("All moves reviewed: {done}")
        self.status.setText(words.format(done=done, moves=done + left))
        self.progress.setRange(0, max(1, done + left))
        self.progress.setValue(done)
        self.toggle.relabel(_("Stop") if running else _("Go On"))
        for part in (self.toggle, self.progress):
            part.setVisible(left > 0)

    def show_judgements(self) -> None:
        review = self._review
        curves, accuracy, moves = review.curves(), review.accuracy(), len(review.turns)
        series = [Series(s.title, curves.points[seat], s.colour_name) for seat, s in self._styles.items()]
        ticks = {float(number): str(number) for number in range(moves + 1)} if moves <= _MOST_TICKS else {}
        self.chart.show_series(series, Axis(_("Move"), ticks=ticks), Axis(curves.measure))
        for seat, label in self.accuracy.items():
            label.setText(_("{accuracy}%").format(accuracy=accuracy[seat]) if seat in accuracy else "–")
        self._fill_list()

    def first_listed(self) -> int:
        return self.listed.item(0).data(_NUMBER) if self.listed.count() else 0

    def cover(self, is_covered: bool) -> None:
        """The list names better moves, which someone who tries again is to find."""
        if is_covered != self._is_covered:
            self._is_covered = is_covered
            self._fill_list()

    def point_at(self, number: int) -> None:
        self._number = number
        self.chart.mark(number or None)
        rows = (row for row in range(self.listed.count()) if self.listed.item(row).data(_NUMBER) == number)
        self.listed.blockSignals(True)
        self.listed.setCurrentRow(next(rows, -1))
        self.listed.blockSignals(False)

    def _list_seats(self) -> None:
        """People first, two to a line."""
        clear_layout(self._accuracies)
        seats = sorted(self._styles, key=lambda seat: seat not in self._review.people)
        self.accuracy = {seat: Label(role="heading") for seat in seats}
        for index, seat in enumerate(seats):
            marble, (line, side) = SeatMarble(self._styles[seat]), divmod(index, 2)
            for place, cell in enumerate((marble, self.accuracy[seat], Line(self._styles[seat].title))):
                self._accuracies.addWidget(cell, line, 3 * side + place)
            self._accuracies.setColumnStretch(3 * side + 2, 1)

    def _fill_list(self) -> None:
        review, scrolled = self._review, self.listed.verticalScrollBar().value()
        self.listed.blockSignals(True)
        self.listed.clear()
        tab = self.best if self.best.isChecked() else self.faults
        self.listed.setAccessibleName(tab.accessibleName())
        numbers = (review.best_moves if tab is self.best else review.faults)(self.whose.value)
        for number in () if self._is_covered else numbers[:_MOST_LISTED]:
            if report := review.report(number):
                verdict, name = report.judgement.verdict, review.names[review.mover(number)]
                text = _("Move {number}, {name}: {sentence}").format(
                    number=number, name=name, sentence=report.remark.text
                )
                item = QListWidgetItem(verdict_icon(verdict), text, self.listed)
                item.setData(_NUMBER, number)
                item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{verdict.title}. {text}")
        self.listed.blockSignals(False)
        self.point_at(self._number)
        self.listed.verticalScrollBar().setValue(scrolled)
        self._none_found.setText(self._why_none())
        self._none_found.setVisible(not self.listed.count())
        self._show_turning_point(tab is self.faults and not self._is_covered)

    def _why_none(self) -> str:
        review = self._review
        if self._is_covered:
            return _("The list is hidden while you try again, since it holds the answer.")
        if not review.judgements:
            return ""
        if self.best.isChecked():
            return _("No move stands out so far.")
        is_early = any(review.is_unjudged(n) for n in review.turns if review.mover(n) in self.whose.value)
        return _("No mistake so far.") if is_early else _("No mistake found.")

    def _show_turning_point(self, is_wanted: bool) -> None:
        self.turning_point.relabel(self._review.describe_turning_point().rstrip("."))
        self.turning_point.setVisible(is_wanted and self._review.turning_point() is not None)

    def _open_list(self) -> None:
        self._fill_list()
        if number := self.first_listed():
            self.move_chosen.emit(number)

    def _choose_listed(self) -> None:
        for item in self.listed.selectedItems():
            self.move_chosen.emit(item.data(_NUMBER))

    def _lay_out(self) -> None:
        running = row(self.status, self.toggle, self.thorough)
        running.setStretch(0, 1)
        scores = Card(_("Accuracy"), self._accuracies)
        heading = row(self.best, self.faults, None, self.whose, spacing=3)
        listing = Card("", heading, self.turning_point, self._none_found, self.listed)
        layout = column(scores, listing, Card("", self.chart), self.progress, running)
        layout.setStretch(1, 5)
        layout.setStretch(2, 4)
        self.setLayout(layout)
