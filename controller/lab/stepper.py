"""Moving through a trace: stepping, playing, scrubbing and the quiz."""

from collections.abc import Mapping

from PySide6.QtCore import QObject, QTimer, Signal

from controller.window.background.jobs import Job, Jobs
from model.lab.trace import Outline, Trace
from model.language import _
from view.controls.widgets import announce
from view.lab.export import titles_of
from view.lab.page import LabPage
from view.paint.marbles import SeatStyle
from view.text.labels import score_parts, seat_values
from view.text.narration import Narrator, cut_rule, is_cut_next, is_question, pseudocode


class Stepper(QObject):
    moved = Signal()

    def __init__(self, page: LabPage, jobs: Jobs) -> None:
        super().__init__(page)
        self._jobs = jobs
        self._scoring = Job()
        self._page, self._bar = page, page.steps
        self.trace: Trace | None = None
        self.index = 0
        self.styles: Mapping[str, SeatStyle] = {}
        self._answers: dict[int, bool] = {}  # by step, whether the first answer was right
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._tick)
        bar = self._bar
        bar.first.clicked.connect(lambda: self.jump(0))
        bar.last.clicked.connect(lambda: self.jump(bar.slider.maximum()))
        bar.back.clicked.connect(lambda: self.jump(self.index - 1, close_up=True))
        bar.forward.clicked.connect(lambda: self.jump(self.index + 1, close_up=True))
        bar.slider.valueChanged.connect(self.jump)
        bar.play.clicked.connect(self._toggle_playing)
        bar.speed.activated.connect(lambda: self._timer.setInterval(bar.speed.value))
        bar.quiz.clicked.connect(self._toggle_quiz)
        bar.cut.clicked.connect(lambda: self._answer(True))
        bar.no_cut.clicked.connect(lambda: self._answer(False))
        page.canvas.node_chosen.connect(self._show_node)

    def begin(self, outline: Outline, styles: Mapping[str, SeatStyle], stepwise: bool) -> None:
        self.trace, self.styles, self._answers = outline.trace, styles, {}
        self._page.canvas.show_outline(outline, styles)
        self.jump(0 if stepwise or self._quizzing else outline.trace.last_step)
        self._page.arrange()

    def clear(self, message: str) -> None:
        self.pause()
        self.trace = None
        self._page.canvas.show_message(message)
        self._bar.show_nothing()
        if message:
            self._page.forget_position()
        self._page.arrange()

    def face(self, viewer: str | None) -> None:
        self._page.node.viewer = viewer
        self._show_node(self._page.canvas.selected)

    def pause(self) -> None:
        self._timer.stop()
        self._bar.show_playing(False)

    @property
    def titles(self) -> dict[str, str]:
        return titles_of(self.styles)

    @property
    def _quizzing(self) -> bool:
        return bool(self.trace and self.trace.experiment.switches.pruning and self._bar.quiz.isChecked())

    @property
    def _asking(self) -> bool:
        return bool(self.trace and self._quizzing and is_question(self.trace, self.index))

    def jump(self, index: int, close_up: bool = False) -> None:
        self.pause()
        self._show(index, close_up)
        announce(self._bar, self._bar.sentence.text())

    def _show(self, index: int, close_up: bool) -> None:
        if not (trace := self.trace):
            return
        self.index = min(max(index, 0), trace.last_step)
        step, sentence = trace.step(self.index), Narrator(trace, self.titles).step(self.index)
        self._bar.show_step(step, self.index, trace.last_step, sentence, trace.experiment.switches.pruning)
        self._bar.show_question(self._asking)
        self._bar.show_feedback("")
        self._page.code.show_lines(*pseudocode(trace, self.index))
        self._page.canvas.show_step(self.index, close_up)
        self._describe(trace, step.node, "")
        self.moved.emit()

    def _show_node(self, node: int) -> None:
        if self.trace and not self._page.canvas.sheet:
            verdict = Narrator(self.trace, self.titles).node(node, self.index)
            self._describe(self.trace, node, verdict)
            announce(self._page.node, f"{self._page.node.title.text()}. {verdict}")

    def _describe(self, trace: Trace, node: int, verdict: str) -> None:
        """Only the game's own evaluation is sure to be quick."""
        card, titles = self._page.node, self.titles
        card.show_node(trace, node, self.index, self.styles, verdict)
        values = seat_values(trace, node, self.index, titles)
        self._scoring.cancel()
        if trace.is_summary and (values or not trace.experiment.evaluation):
            card.show_rows(values, trace.seats.index(trace.searcher))
        elif trace.experiment.evaluation in (None, trace.experiment.game.evaluation):
            card.show_rows(values + score_parts(trace, node, titles))
        else:
            self._scoring = self._jobs.start(
                lambda _control: values + score_parts(trace, node, titles), card.show_rows
            )

    def _toggle_playing(self) -> None:
        if self._timer.isActive():
            self.pause()
        elif self.trace:
            self._show(0 if self.index == self.trace.last_step else self.index, close_up=True)
            self._timer.start(self._bar.speed.value)
            self._bar.show_playing(True)

    def _tick(self) -> None:
        if not self._asking:  # playing waits for the answer, and then goes on
            self._show(self.index + 1, close_up=True)
        if self.trace and self.index == self.trace.last_step:
            self.pause()

    def _toggle_quiz(self) -> None:
        self._answers = {}
        if self.trace:
            self.jump(0 if self._quizzing and self.index == self.trace.last_step else self.index)

    def _answer(self, cut: bool) -> None:
        if not (self.trace and self._asking):
            return
        is_cut = is_cut_next(self.trace, self.index)
        self._answers.setdefault(self.index, cut == is_cut)
        verdict = (
            _("Right: {rule}.")
            if cut == is_cut
            else _("It is cut: {rule}.")
            if is_cut
            else _("Not cut: {rule}.")
        )
        words = verdict.format(rule=cut_rule(self.trace, is_cut))
        tally = _("{right} of {asked} right").format(
            right=sum(self._answers.values()), asked=len(self._answers)
        )
        self._show(self.index + 1, close_up=True)
        self._bar.show_feedback(f"{words}\n{tally}", cut == is_cut)
        if self._timer.isActive():
            self._timer.start()
