"""The review's page: moves are judged in the background, and can be tried again."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QTimer

from ai.review import analyse_all
from controller.window.background.jobs import Job
from controller.window.tools import Screen, Workspace
from model.analysis import Analysis
from model.coach.review import PlayedMove, Review
from model.errors import InputError
from model.player import PERSON
from model.record import AnyRecord
from view.game_view import view_of
from view.review.page import ReviewPage
from view.text.status import compare_tries

_REDRAW_MS = 400
_LINGER_MS = 300  # on a move, before it is taken out of turn
_MOST_KEPT = 5_000  # analyses of each thoroughness: some fifteen long games


class ReviewScreen(Screen):
    widget: ReviewPage

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.review: Review
        self.widget = page = ReviewPage()
        self._analyses: dict[tuple[str, bool], dict[Hashable, Analysis]] = defaultdict(dict)
        self._job = Job()
        self._follows_list = True  # until the user picks a move
        self._line: AnyRecord | None = None  # while a move is tried again: a copy of the game, up to there
        self._tried: PlayedMove | None = None
        self._shown: object = None  # the report on the board
        self._redraw = QTimer(self, singleShot=True, interval=_REDRAW_MS)
        self._redraw.timeout.connect(self._show)
        self._linger = QTimer(self, singleShot=True, interval=_LINGER_MS)
        self._linger.timeout.connect(self._put_shown_first)
        page.move_chosen.connect(self._choose)
        page.summary.toggle.clicked.connect(lambda: self._stop() if self.running else self._start())
        page.summary.thorough.activated.connect(self.enter)
        page.retry.clicked.connect(self._try_again)
        page.stage.move_chosen.connect(self._try)
        page.play_on.clicked.connect(self._play_on)

    @property
    def running(self) -> bool:
        return self._job.active

    def enter(self) -> None:
        record = self.workspace.record
        analyses = self._analyses[record.game.name, self.widget.summary.thorough.value]
        for seen in list(analyses)[:-_MOST_KEPT]:
            del analyses[seen]
        styles = view_of(record.game).styles(record.state, record.seats)
        self.review = Review(record, {seat: style.title for seat, style in styles.items()}, analyses)
        self._follows_list, self._line, self._tried = True, None, None
        self.widget.show_review(self.review, self.workspace.viewer or record.first_person)
        self._start()

    def leave(self) -> None:
        self._stop()

    def close(self) -> None:
        self._redraw.stop()
        self._linger.stop()

    def _start(self, first: Sequence[PlayedMove] = ()) -> None:
        self._job.cancel()
        if moves := [*first, *self.review.unjudged(self._number_to_show())]:
            arguments = self.review.record.game, moves, self.widget.summary.thorough.value
            self._job = self.workspace.jobs.start_in_child(
                analyse_all, arguments, self._ended, self._analysed, self._ended
            )
        self._show()

    def _put_shown_first(self) -> None:
        if self.running and self.review.is_unjudged(self.widget.number):
            self._start()

    def _number_to_show(self) -> int:
        """Until the user picks one, the first in the list: a person's best move so far."""
        return self.widget.summary.first_listed() if self._follows_list else self.widget.number

    def _stop(self) -> None:
        self._job.cancel()
        self._show()

    def _analysed(self, found: tuple[Hashable, Analysis]) -> None:
        self.review.add(*found)
        if not self._redraw.isActive():
            self._redraw.start()

    def _ended(self, error: Exception | None) -> None:
        if isinstance(error, InputError):
            self.workspace.notify(str(error), error=True)
        self._show()

    def _show(self) -> None:
        """The board is left alone unless there is news of its move."""
        self._redraw.stop()
        page, review = self.widget, self.review
        page.summary.show_status(self.running, len(review.judgements), len(review.unjudged()))
        page.summary.show_judgements()
        if self._tried and not self._shown:
            self._show_tried(animate=False)
        elif not self._line:
            number = self._number_to_show()
            if (number, review.report(number)) != (page.number, self._shown):
                self._show_move(number)

    def _choose(self, number: int) -> None:
        self._follows_list, self._line, self._tried = False, None, None
        self._show_move(number)
        self._linger.start()

    def _show_move(self, number: int) -> None:
        self._shown = self.review.report(number)
        self.widget.show_move(number)

    def _try_again(self) -> None:
        self._follows_list, self._tried = False, None
        self._line = self.review.copy_before(self.widget.number)
        self.widget.show_try()

    def _try(self, move: Any) -> None:
        if self._line and not self._tried:
            self._line.play(move)
            self._tried = self.review.attempt(self.widget.number, move)
            if unjudged := self.review.unjudged_try(self.widget.number, self._tried):
                self._start(first=unjudged)
            self._show_tried(animate=True)
            self.widget.retry.setFocus()

    def _show_tried(self, animate: bool) -> None:
        assert self._line
        assert self._tried
        first, second = self.review.report(self.widget.number), self.review.report_on(self._tried)
        self._shown = report = second if first else None
        comparison = compare_tries(first.judgement, second.judgement) if first and second else ""
        self.widget.show_tried(self._line, report, comparison, animate)

    def _play_on(self) -> None:
        """The copy becomes a game of its own, with a person in the seat."""
        if line := self._line:
            seat = self.review.mover(self.widget.number)
            line.seats[seat] = replace(line.seats[seat], player=PERSON)
            self._line = self._tried = None
            self.workspace.play(line)
