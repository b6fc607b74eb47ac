"""The review's page: a move on the board, the graph of standings, and the worst moves."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QListWidget, QListWidgetItem, QProgressBar, QWidget

from model.analysis import Analysis
from model.language import _
from model.review import Judgement, Review
from model.wording import signed
from view.board import Picture
from view.controls.chart import Axis, Chart, Series
from view.controls.widgets import (
    ActionButton,
    Button,
    Card,
    Choice,
    Label,
    Line,
    column,
    make_action,
    row,
    tooltip,
)
from view.game_view import Advice, view_of
from view.paint.marbles import SeatStyle, marble_icon

_MOST_LISTED = 20
_NUMBER = Qt.ItemDataRole.UserRole


class ReviewPage(QWidget):
    move_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._review: Review
        self._styles: Mapping[str, SeatStyle] = {}
        self.number = 0  # of the move on the board; 0 for none
        self.previous = make_action(self, _("Previous Move"), "Left", "previous")
        self.next = make_action(self, _("Next Move"), "Right", "next")
        self.headline, self.detail, self._marble = Line(role="title"), Label(role="muted", wrap=True), Label()
        self.picture = Picture()
        self.better, self.played = Button(_("Best Move"), role="tab"), Button(_("As Played"), role="tab")
        self.retry = Button(_("Try Again from Here"), None, "primary", "undo")
        self.status, self.progress = Line(), QProgressBar(textVisible=False)
        self.progress.setAccessibleName(_("Moves reviewed"))
        self.toggle = Button(_("Stop"), icon_name="stop")
        self.thoroughness = Choice(_("Thoroughness"), [(_("Quick"), 1), (_("Thorough"), 8)])
        self.chart = Chart(_("Standing of each seat, move by move"))
        self.whose = Choice(_("Whose moves"))
        self.worst, self._none_found = QListWidget(), Label(role="muted", wrap=True)
        self.worst.setAccessibleName(_("Worst moves"))
        self.worst.setIconSize(QSize(16, 16))
        self.worst.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusProxy(self.worst)
        self._lay_out()
        self._connect()

    def show_review(self, review: Review) -> None:
        record = review.record
        self._review, self.number = review, 0
        self._styles = view_of(record.game).styles(record.state, record.seats)
        groups = [(style.title, (seat,)) for seat, style in self._styles.items()]
        people = [(_("People"), tuple(review.people))] if 1 < len(review.people) < len(groups) else []
        self.whose.blockSignals(True)
        self.whose.offer([(_("Everyone"), tuple(self._styles)), *people, *groups])
        self.whose.value = tuple(review.people or self._styles)
        self.whose.blockSignals(False)
        self.show_judgements()

    def show_status(self, running: bool, left: int) -> None:
        done = len(self._review.judgements)
        if running and not done:
            words = _("Getting the search ready…")
        elif running:
            words = _("Reviewing: {done} of {moves} moves")
        else:
            words = _("Stopped at {done} of {moves} moves") if left else _("All moves reviewed: {done}")
        self.status.setText(words.format(done=done, moves=done + left))
        self.progress.setRange(0, max(1, done + left))
        self.progress.setValue(done)
        self.toggle.relabel(*((_("Stop"), "stop") if running else (_("Go On"), "play")))
        self.toggle.setEnabled(running or left > 0)

    def show_judgements(self) -> None:
        curves = self._review.curves()
        series = [Series(s.title, curves.points[seat], s.colour_name) for seat, s in self._styles.items()]
        moves = len(self._review.turns)
        ticks = {float(number): str(number) for number in range(moves + 1)} if moves <= 12 else {}
        self.chart.show_series(series, Axis(_("Move"), ticks=ticks), Axis(curves.measure))
        self._list_worst()
        self.show_move(self.number)

    def top_mistake(self) -> int:
        return self.worst.item(0).data(_NUMBER) if self.worst.count() else 0

    def show_move(self, number: int) -> None:
        review, view = self._review, view_of(self._review.record.game)
        self.number, judgement = number, review.judgements.get(number)
        advice, node = None, review.turns.get(number, review.record.root)
        if judgement and self.better.isChecked():
            move = judgement.best if judgement.loss else node.text
            advice, node = (
                Advice(Analysis(move, judgement.best_value, judgement.proven)),
                review.before(number),
            )
        self.picture.show_scene(view, view.scene(review.record, node, review.viewers), advice)
        self.chart.mark(number or None)
        self._show_words(number, judgement)
        self.previous.setEnabled(number > 1)
        self.next.setEnabled(number < len(review.turns))
        self.retry.setEnabled(number > 0)
        self._select_listed(number)

    def _show_words(self, number: int, judgement: Judgement | None) -> None:
        review = self._review
        self._marble.setVisible(number > 0)
        if not number:
            self.headline.setText(_("Review") if review.turns else _("Nothing to review yet"))
            self.detail.setText("" if review.turns else _("Play some moves, or open a game, and come back."))
            return
        style = self._styles[review.mover(number)]
        self._marble.setPixmap(marble_icon(style.colour_name).pixmap(38, 38))
        headline = _("Move {number}: {name} played {move}")
        self.headline.setText(
            headline.format(number=number, name=style.title, move=review.turns[number].text)
        )
        self.detail.setText(self._verdict(number, judgement))

    def _verdict(self, number: int, judgement: Judgement | None) -> str:
        if not judgement:
            secret = self._review.is_secret(number)
            return _("This move is reviewed once the game is over.") if secret else _("Not reviewed yet.")
        if not judgement.loss:
            return _("No move was better.") if judgement.proven else _("The search found nothing better.")
        if swing := self._review.swing(judgement):
            words = _("It {swing}. {best} was better: {high} against {low}, proven.")
        elif judgement.proven:
            words = _("{best} was better: {high} against {low}, proven.")
        else:
            words = _("{best} looks better: {high} against {low}, by the search's estimate.")
        high, low = signed(judgement.best_value), signed(judgement.played_value)
        return words.format(swing=swing, best=judgement.best, high=high, low=low)

    def _list_worst(self) -> None:
        review = self._review
        mistakes = review.worst(self.whose.value)[:_MOST_LISTED]
        scrolled = self.worst.verticalScrollBar().value()
        self.worst.blockSignals(True)
        self.worst.clear()
        for one in mistakes:
            style = self._styles[review.mover(one.number)]
            cost = review.swing(one) or _("cost {loss}").format(loss=signed(one.loss).lstrip("+"))
            text = _("Move {number}: {move} {cost}; better {best}").format(
                number=one.number, move=review.turns[one.number].text, cost=cost, best=one.best
            )
            item = QListWidgetItem(marble_icon(style.colour_name), text, self.worst)
            item.setData(_NUMBER, one.number)
            item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{style.title}: {text}")
            item.setToolTip(tooltip(f"{style.title}: {text}"))
        self.worst.blockSignals(False)
        self._select_listed(self.number)
        self.worst.verticalScrollBar().setValue(scrolled)
        self._none_found.setText(_("No mistake found.") if review.judgements else "")
        self._none_found.setVisible(not mistakes)

    def _select_listed(self, number: int) -> None:
        rows = (row for row in range(self.worst.count()) if self.worst.item(row).data(_NUMBER) == number)
        self.worst.blockSignals(True)
        self.worst.setCurrentRow(next(rows, -1))
        self.worst.blockSignals(False)

    def _choose(self, number: float) -> None:
        if self._review.turns:
            self.move_chosen.emit(min(len(self._review.turns), max(1, round(number))))

    def _connect(self) -> None:
        sides = QButtonGroup(self)
        for button in (self.better, self.played):
            button.setCheckable(True)
            sides.addButton(button)
        self.better.setChecked(True)
        self.better.toggled.connect(lambda: self.show_move(self.number))
        self.previous.triggered.connect(lambda: self._choose(self.number - 1))
        self.next.triggered.connect(lambda: self._choose(self.number + 1))
        self.chart.clicked.connect(self._choose)
        self.worst.itemSelectionChanged.connect(self._choose_listed)
        self.whose.currentIndexChanged.connect(self._list_worst)

    def _choose_listed(self) -> None:
        for item in self.worst.selectedItems():
            self._choose(item.data(_NUMBER))

    def _lay_out(self) -> None:
        banner = row(self._marble, column(self.headline, self.detail, spacing=0), spacing=12)
        banner.setStretch(1, 1)
        steps = (ActionButton(action, icon_only=True) for action in (self.previous, self.next))
        stage = column(banner, self.picture, row(*steps, None, self.better, self.played, None, self.retry))
        stage.setStretch(1, 1)
        running = row(self.status, self.thoroughness, self.toggle)
        running.setStretch(0, 1)
        listing = Card(
            "", row(Label(_("Worst moves"), "caption"), None, self.whose), self._none_found, self.worst
        )
        side = column(Card("", running, self.progress), Card("", self.chart), listing)
        side.setStretch(1, 5)
        side.setStretch(2, 4)
        layout = row(stage, side, margin=12, spacing=16)
        layout.setStretch(0, 5)
        layout.setStretch(1, 4)
        self.setLayout(layout)
