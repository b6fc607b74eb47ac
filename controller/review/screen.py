"""Reviews the game on the table, in a child process, for as long as its page is shown."""

from dataclasses import replace

from PySide6.QtCore import QTimer

from ai.review import judge_all, limits_for
from controller.window.background.jobs import Job
from controller.window.tools import Screen, Workspace
from model.errors import InputError
from model.player import PERSON
from model.review import Judgement, Review
from view.review.page import ReviewPage

_REDRAW_MS = 300


class ReviewScreen(Screen):
    widget: ReviewPage

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.review = Review(workspace.record)
        self.widget = ReviewPage()
        self._job: Job | None = None
        self._left = 0
        self._follows_worst = True  # until the user picks a move
        self._redraw = QTimer(self, singleShot=True, interval=_REDRAW_MS)
        self._redraw.timeout.connect(self._show)
        self.widget.move_chosen.connect(self._choose)
        self.widget.toggle.clicked.connect(lambda: self._stop() if self.running else self._start())
        self.widget.thoroughness.activated.connect(self._start_afresh)
        self.widget.retry.clicked.connect(self._try_again)

    @property
    def running(self) -> bool:
        return self._job is not None and self._job.active

    def enter(self) -> None:
        self.review, self._follows_worst = Review(self.workspace.record, self.review), True
        self.widget.show_review(self.review)
        self._start()

    def leave(self) -> None:
        self._stop()

    def close(self) -> None:
        self._redraw.stop()

    def _start(self) -> None:
        if self._job:
            self._job.cancel()
        played_moves = self.review.played_moves()
        self._left = len(played_moves)
        if played_moves:
            limits = limits_for(len(self.review.turns), self.widget.thoroughness.value)
            self._job = self.workspace.jobs.start_in_child(
                judge_all,
                (self.review.record.game, played_moves, limits),
                self._ended,
                self._judged,
                self._ended,
            )
        self._show()

    def _start_afresh(self) -> None:
        self.review.judgements.clear()
        self._start()

    def _stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._show()

    def _judged(self, judgement: Judgement) -> None:
        self.review.judgements[judgement.number] = judgement
        self._left -= 1
        self.widget.show_status(self.running, self._left)
        if not self._redraw.isActive():
            self._redraw.start()

    def _ended(self, error: Exception | None) -> None:
        if isinstance(error, InputError):
            self.workspace.notify(str(error), error=True)
        self._show()

    def _show(self) -> None:
        self._redraw.stop()
        self.widget.show_status(self.running, self._left)
        self.widget.show_judgements()
        if self._follows_worst:
            self.widget.show_move(self.widget.top_mistake() or len(self.review.turns))

    def _choose(self, number: int) -> None:
        self._follows_worst = False
        self.widget.show_move(number)

    def _try_again(self) -> None:
        """The seat becomes a person's, and the line that was played stays as a variation."""
        record, seat = self.review.record, self.review.mover(self.widget.number)
        record.seats[seat] = replace(record.seats[seat], player=PERSON)
        record.go_to(self.review.before(self.widget.number))
        self.workspace.play(record)
