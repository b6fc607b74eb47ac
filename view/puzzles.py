"""The puzzles' pages, and the offer of the tutorial."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from model.analysis import Analysis
from model.coach.coach import Verdict
from model.language import _
from model.puzzles import Attempt, Difficulty, Feedback, Result
from view.controls.panels import one_of
from view.controls.widgets import ActionButton, Button, Card, Label, column, make_action, row, set_role
from view.game_view import view_of
from view.review.marks import Annotations, Stage
from view.scene import Advice

_VERDICTS = {
    Result.WRONG: Verdict.MISTAKE,
    Result.RIGHT: Verdict.GOOD,
    Result.SOLVED: Verdict.BEST,
    Result.OVER_PAR: Verdict.GOOD,
}


class PuzzleStage(Stage):
    def show_attempt(
        self,
        attempt: Attempt,
        *,
        interactive: bool,
        feedback: Feedback | None = None,
        hint: str | None = None,
        animate: bool = False,
    ) -> None:
        """`feedback` is on the last move, and puts its badge there."""
        scene = view_of(attempt.puzzle.game).scene(attempt.record)
        scene = replace(
            scene,
            recent=scene.recent[-1:],
            interactive=interactive,
            viewer=attempt.seat,
            subject=attempt.seat,
            shows_destinations=attempt.puzzle.shows_moves,
        )
        annotations = Annotations(verdict=_VERDICTS.get(feedback.result) if feedback else None)
        if (mistake := attempt.puzzle.mistake) and not attempt.moves_played:
            move = attempt.puzzle.game.parse_move(attempt.puzzle.start, mistake)
            annotations = Annotations(verdict=Verdict.MISTAKE, unplayed=move)
        self.show_scene(
            scene, annotations, Advice(Analysis(hint, 0.0, proven=True)) if hint else None, animate
        )

    def show_feedback(self, feedback: Feedback, detail: str = "") -> None:
        self.say(feedback.text, detail, _VERDICTS.get(feedback.result))


class _KindButton(Button):
    """A title with its tally, over a line that says what the kind is."""

    def __init__(self, title: str, summary: str) -> None:
        super().__init__("")
        self.setAccessibleName(title)
        self.setAccessibleDescription(summary)
        self.tally = Label(role="good")
        self._lines = column(
            row(Label(title, "heading"), None, self.tally), Label(summary, "muted"), spacing=1
        )
        self._lines.setContentsMargins(14, 9, 14, 9)
        self.setLayout(self._lines)
        for label in self.findChildren(Label):
            label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def sizeHint(self) -> QSize:
        return self._lines.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._lines.sizeHint()


class PuzzlesPage(QWidget):
    kind_chosen = Signal(str)

    def __init__(self, kinds: dict[str, tuple[str, str]], captions: dict[str, str]) -> None:
        """`kinds` gives a title and a summary by name, and `captions` what stands above some of them."""
        super().__init__()
        self.undo = make_action(self, _("Undo"), QKeySequence.StandardKey.Undo, "undo")
        self.hint = make_action(self, _("Hint"), "Ctrl+I", "hint")
        self.restart = Button(_("Start Again"))
        self.next = Button(_("Next Puzzle"))
        self.next.setAutoDefault(True)  # it gets the keyboard after a move, and Enter should serve here too
        self.learn = Button(_("Learn Chinese Checkers"), role="flat", icon_name="help")
        self.kinds = {name: _KindButton(*words) for name, words in kinds.items()}
        one_of(self, self.kinds.values()).idClicked.connect(
            lambda place: self.kind_chosen.emit([*kinds][place])
        )
        tabs = [Button(difficulty.title, role="tab") for difficulty in Difficulty]
        self.difficulties = one_of(self, tabs)
        self.stage = PuzzleStage(
            ActionButton(self.undo), self.restart, ActionButton(self.hint), None, self.next
        )
        side = column(*self.kinds.values(), row(*tabs, spacing=3), None, self.learn)
        for name, caption in captions.items():
            side.insertWidget(side.indexOf(self.kinds[name]), Label(caption, "caption"))
        layout = row(self.stage, side, margin=12, spacing=16)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.stage)

    @property
    def difficulty(self) -> Difficulty:
        return Difficulty(self.difficulties.checkedId())

    def show_kind(self, name: str, has_difficulty: bool) -> None:
        self.kinds[name].setChecked(True)
        for tab in self.difficulties.buttons():
            tab.setVisible(has_difficulty)

    def show_progress(self, has_moved: bool, awaits_move: bool, has_ended: bool) -> None:
        self.undo.setEnabled(has_moved)
        self.restart.setEnabled(has_moved)
        self.hint.setEnabled(awaits_move)
        set_role(self.next, "primary" if has_ended else "")
        self.next.relabel(_("Next Puzzle"), "next")


class TutorialPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.skip = Button(_("Skip the Tutorial"), role="flat")
        self.next = Button(_("Next"), None, "primary", "next")
        self.next.setAutoDefault(True)
        self.stage = PuzzleStage(self.skip, None, self.next)
        layout = row(None, self.stage, None, margin=12)
        layout.setStretch(1, 6)
        self.setLayout(layout)
        self.setFocusProxy(self.stage)


class TutorialOffer(Card):
    def __init__(self, board: QWidget, on_accept: Callable[[], object]) -> None:
        accept = Button(_("Learn in a Minute"), on_accept, "primary")
        decline = Button(_("No, Thanks"), None, "flat", "close", icon_only=True)
        super().__init__("", row(Label(_("New here?"), "heading"), None, decline), accept)
        self._board = board
        self.setParent(board)
        for button in (accept, decline):
            button.clicked.connect(self.hide)
        board.installEventFilter(self)
        self._place()
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
            self._place()
        return False

    def _place(self) -> None:
        self.adjustSize()
        self.move(0, self._board.height() - self.height())
