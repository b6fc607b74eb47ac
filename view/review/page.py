"""The review's page: a move on the board with the coach's word on it, or a second try at that move."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from model.analysis import Analysis
from model.coach.coach import Verdict
from model.coach.review import Report, Review
from model.language import _
from model.record import AnyNode, AnyRecord
from view.controls.panels import one_of
from view.controls.widgets import ActionButton, Button, make_action, row
from view.game_view import view_of
from view.review.marks import Annotations, Stage
from view.review.summary import Summary
from view.scene import Advice, Scene


class ReviewPage(QWidget):
    move_chosen = Signal(int)  # its number

    def __init__(self) -> None:
        super().__init__()
        self._review: Review
        self._viewer: str | None = None
        self.number = 0  # of the move on the board; 0 for none
        self.previous = make_action(self, _("Previous Move"), "Left", "previous")
        self.next = make_action(self, _("Next Move"), "Right", "next")
        self.played, self.better = Button(_("As Played"), role="tab"), Button(_("Best Move"), role="tab")
        self.retry = Button(_("Try Again"), None, "primary", "undo")
        self.retry.setAutoDefault(True)  # it gets the keyboard after a try, and Enter should serve here too
        self.back = Button(_("Back to the Review"), icon_name="previous")
        self.play_on = Button(_("Play On from Here"), icon_name="play")
        self.play_on.setToolTip(_("As a new game. This one stays as it is, under Earlier Games."))
        steps = [ActionButton(action, icon_only=True) for action in (self.previous, self.next)]
        self._for_reviewing = (*steps, self.played, self.better)
        self.stage = Stage(*steps, self.back, None, self.played, self.better, None, self.play_on, self.retry)
        self.summary = Summary()
        self.setFocusProxy(self.summary.listed)
        layout = row(self.stage, self.summary, margin=12, spacing=16)
        layout.setStretch(0, 8)
        layout.setStretch(1, 5)
        self.setLayout(layout)
        self._connect()

    def show_review(self, review: Review, viewer: str | None) -> None:
        record = review.record
        self._review, self._viewer = review, viewer
        self._styles = view_of(record.game).styles(record.state, record.seats)
        self.stage.begin_game(record.game)
        self.summary.show_review(review, self._styles)
        self.show_move(0)

    def show_move(self, number: int) -> None:
        """From the side that the coach's sentence speaks of."""
        self.number, report = number, self._review.report(number)
        (self.better if report and report.remark.is_of_best else self.played).setChecked(True)
        self.summary.point_at(number)
        self._show_buttons(trying=False)
        self._show_words(report)
        self._show_board()

    def show_try(self) -> None:
        """The position before the move, for a person to choose another."""
        review, seat = self._review, self._review.mover(self.number)
        self._show_buttons(trying=True)
        self.retry.hide()
        self.stage.show_headline(_("Move {number}: try again").format(number=self.number), self._styles[seat])
        report = review.report(self.number)
        is_faulty = report and report.judgement.verdict is not Verdict.BEST
        words = (
            _("Can you find a better move for {name}?") if is_faulty else _("Try another move for {name}.")
        )
        self.stage.say(words.format(name=review.names[seat]), self.stage.board.prompt)
        self.stage.show_scene(
            replace(self._scene(review.record, review.before(self.number), seat), interactive=True)
        )
        self.stage.board.setFocus()

    def show_tried(self, line: AnyRecord, report: Report | None, comparison: str, animate: bool) -> None:
        """`line` ends with the second try. Its sentence is kept back if it would give the best move away."""
        self.retry.show()
        scene, annotations = self._scene(line, line.current, self._review.mover(self.number)), Annotations()
        if report:
            verdict, remark = report.judgement.verdict, report.remark
            gives_away = verdict.is_fault and (remark.is_of_best or report.judgement.best in remark.text)
            annotations = Annotations(() if gives_away else remark.marks, verdict)
            detail = _("There is a better move still to find.") if gives_away else remark.text
            self.stage.say(comparison, _judged(verdict, detail), verdict)
        else:
            self.stage.say(_("Looking at that move…"))
        self.stage.show_scene(scene, annotations, animate=animate)

    def _scene(self, record: AnyRecord, node: AnyNode, trier: str | None = None) -> Scene[Any, Any]:
        """Only the last move leaves a trail. Someone who tries again sees no more than the mover did."""
        scene = view_of(record.game).scene(record, node, (trier,) if trier else self._review.viewers)
        subject = self._review.mover(self.number) if self.number else None
        return replace(scene, recent=scene.recent[-1:], viewer=self._viewer, subject=subject)

    def _show_board(self) -> None:
        review, report = self._review, self._review.report(self.number)
        node = review.turns.get(self.number, review.record.root)
        if not report:
            self.stage.show_scene(self._scene(review.record, node))
            return
        judgement, remark = report.judgement, report.remark
        marks = remark.marks if remark.is_of_best == self.better.isChecked() else ()
        if self.played.isChecked():
            before, best = review.before(self.number).state, review.best_as_recorded(self.number)
            better = (
                None if judgement.verdict is Verdict.BEST else review.record.game.parse_move(before, best)
            )
            annotations = Annotations(marks, judgement.verdict, better=better)
            self.stage.show_scene(self._scene(review.record, node), annotations)
            return
        scene = replace(self._scene(review.record, review.before(self.number)), recent=())
        verdict = None if judgement.verdict is Verdict.BEST else judgement.verdict
        advice = Advice(Analysis(review.best_as_recorded(self.number), 0.0, proven=True))
        self.stage.show_scene(scene, Annotations(marks, verdict, node.move), advice)

    def _show_words(self, report: Report | None) -> None:
        review, number = self._review, self.number
        if not number:
            self.stage.show_headline(_("Review") if review.turns else _("Nothing to review yet"))
            waiting = _("Choose a move to hear what the coach says of it.")
            self.stage.say(waiting if review.turns else _("Play some moves, or open a game, and come back."))
            return
        seat = review.mover(number)
        headline = _("Move {number}: {name} played {move}")
        self.stage.show_headline(
            headline.format(number=number, name=review.names[seat], move=review.move_name(number)),
            self._styles[seat],
        )
        if report:
            verdict = report.judgement.verdict
            self.stage.say(report.remark.text, _judged(verdict, report.figures), verdict)
        elif review.is_secret(number):
            self.stage.say(_("This move is reviewed once the game is over."))
        else:
            self.stage.say(_("Not reviewed yet."))

    def _show_buttons(self, trying: bool) -> None:
        review, number = self._review, self.number
        for button in self._for_reviewing:
            button.setVisible(not trying)
        for button in (self.back, self.play_on):
            button.setVisible(trying)
        self.summary.cover(trying)
        self.retry.show()
        self.retry.setEnabled(number > 0 and not review.is_secret(number))
        self.better.setEnabled(review.report(number) is not None)
        self.previous.setEnabled(number > 1 and not trying)  # the board needs the arrow keys
        self.next.setEnabled(number < len(review.turns) and not trying)

    def _choose(self, number: int) -> None:
        if self._review.turns:
            self.move_chosen.emit(min(len(self._review.turns), max(1, number)))

    def _connect(self) -> None:
        one_of(self, (self.played, self.better)).buttonClicked.connect(self._show_board)
        self.previous.triggered.connect(lambda: self._choose(self.number - 1))
        self.next.triggered.connect(lambda: self._choose(self.number + 1))
        self.back.clicked.connect(lambda: self._choose(self.number))
        self.summary.move_chosen.connect(self._choose)


def _judged(verdict: Verdict, sentence: str) -> str:
    return _("{verdict}. {sentence}").format(verdict=verdict.title, sentence=sentence)
