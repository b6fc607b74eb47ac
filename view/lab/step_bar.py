"""Under the tree: the step's alpha, beta and sentence, the quiz, and the controls that move through time."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QSlider, QWidget

from model.lab.trace import Step
from model.language import _
from model.wording import number
from view.controls.widgets import Button, Choice, Label, announce, column, row, set_role, tooltip

_SPEEDS = ((_("Slow"), 1800), (_("Normal"), 800), (_("Fast"), 200), (_("Fastest"), 30))  # ms a step
_WIDE = 1150
_PROJECTED_PIXELS = 18  # of the sentence, before the projector's scale


class StepBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.alpha, self.beta = Label(role="heading"), Label(role="heading")
        self.sentence = Label(role="heading", wrap=True)
        self.feedback, self.place = Label(), Label(role="muted")
        self.cut, self.no_cut = Button(_("Cut (Y)"), role="primary"), Button(_("No Cut (N)"), role="primary")
        self.first = _transport(_("First step (Home)"), "step-back")
        self.back = _transport(_("Step back (Left)"), "previous")
        self.play = _transport("", "play")
        self.forward = _transport(_("Step forward (Right)"), "next")
        self.last = _transport(_("Last step (End)"), "step")
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName(_("Step"))
        self.speed = Choice(_("Speed"), _SPEEDS)
        self.speed.setCurrentIndex(1)
        self.quiz = QCheckBox(_("Quiz"))
        self.quiz.setToolTip(tooltip(_("Ask “is this cut?” before showing it.")))
        for control in (self.slider, self.speed, self.quiz):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        window = column(self.alpha, self.beta, spacing=0)
        words = row(window, self.sentence, self.feedback, self.cut, self.no_cut, spacing=14)
        words.setStretch(1, 1)
        buttons = row(self.first, self.back, self.play, self.forward, self.last, spacing=0)
        self.setLayout(
            column(words, row(buttons, self.slider, self.place, self.speed, self.quiz, spacing=10), spacing=4)
        )
        self._scale = 1.0
        self._fit()
        self.show_playing(False)
        self.show_nothing()

    def show_step(self, step: Step, index: int, last: int, sentence: str, has_window: bool) -> None:
        self.setEnabled(True)
        for label, name, value in ((self.alpha, "α", step.alpha), (self.beta, "β", step.beta)):
            label.setText(f"{name} = {number(value, (step.alpha, step.beta))}")
            label.setVisible(has_window)
        self.sentence.setText(sentence)
        self.place.setText(_("{step:,} of {steps:,}").format(step=index + 1, steps=last + 1))
        self.place.setMinimumWidth(self.fontMetrics().horizontalAdvance(f"{last:,} of {last:,}") + 10)
        self.slider.blockSignals(True)
        self.slider.setRange(0, last)
        self.slider.setPageStep(max(1, last // 20))
        self.slider.setValue(index)
        self.slider.blockSignals(False)
        for button in (self.first, self.back):
            button.setEnabled(index > 0)
        for button in (self.forward, self.last):
            button.setEnabled(index < last)
        self.quiz.setEnabled(has_window)

    def show_nothing(self) -> None:
        self.setEnabled(False)
        for label in (self.alpha, self.beta, self.sentence, self.feedback):
            label.clear()
        self.show_question(False)

    def show_playing(self, playing: bool) -> None:
        self.play.relabel(
            _("Pause (Space)") if playing else _("Play (Space)"), "pause" if playing else "play"
        )

    def show_question(self, asking: bool) -> None:
        self.cut.setVisible(asking)
        self.no_cut.setVisible(asking)
        if asking:
            self.sentence.setText(_("{step} Is the rest cut?").format(step=self.sentence.text()))

    def show_feedback(self, text: str, right: bool = True) -> None:
        self.feedback.setText(text)
        self.feedback.setVisible(bool(text))
        set_role(self.feedback, "good" if right else "bad")
        if text:
            announce(self, text)

    def enlarge(self, scale: float) -> None:
        self._scale = scale
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Room for two lines keeps the tree from jumping."""
        size = f"font-size: {round(_PROJECTED_PIXELS * self._scale)}px;" if self._scale > 1 else ""
        for label in (self.alpha, self.beta, self.sentence):
            set_role(label, "title" if self.width() >= _WIDE else "heading")
            label.setStyleSheet(size + "font-weight: 400" * (label is self.sentence))
            label.ensurePolished()
        metrics = self.sentence.fontMetrics()
        self.sentence.setMinimumHeight(2 * metrics.lineSpacing() + 6)
        self.alpha.setMinimumWidth(metrics.horizontalAdvance("α = +0000"))


def _transport(title: str, icon_name: str) -> Button:
    return Button(title, role="flat", icon_name=icon_name, icon_only=True)
