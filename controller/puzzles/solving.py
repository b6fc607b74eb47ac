"""One attempt at a puzzle, on a stage: the solver's move, the word on it, and what follows by itself."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QObject, QTimer, Signal

from model.puzzles.puzzle import Attempt, Feedback, Puzzle, Result
from view.paint.theme import look
from view.puzzles.pages import PuzzleStage

_WRONG_MS, _REPLY_MS = 1100, 500  # how long a move stays before it is taken back, or answered


class Solving(QObject):
    changed = Signal()
    ended = Signal(object)  # the Result

    def __init__(self, stage: PuzzleStage, always_hints: bool = False) -> None:
        super().__init__(stage)
        self.attempt: Attempt | None = None
        self.awaits_move = False
        self._stage, self._always_hints = stage, always_hints
        self._next: tuple[int, Callable[[Attempt], None]] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._go_on)
        stage.move_chosen.connect(self._play)
        stage.settled.connect(self._wait)

    @property
    def has_ended(self) -> bool:
        return self.attempt is not None and not self.awaits_move and not self._next

    def begin(self, puzzle: Puzzle) -> None:
        self.attempt = Attempt(puzzle)
        self._stage.begin_game(puzzle.game)
        self._stage.say(puzzle.task, puzzle.detail)
        self._await_move(self.attempt)

    def drop(self) -> None:
        """Leave the position to look at, until the next puzzle."""
        if self.attempt:
            self._stage.show_attempt(self.attempt, interactive=False)
        self.attempt, self.awaits_move, self._next = None, False, None
        self.changed.emit()

    def undo(self) -> None:
        if attempt := self.attempt:
            attempt.take_back()
            self._stage.say(
                attempt.puzzle.task, attempt.score() if attempt.puzzle.par else attempt.puzzle.detail
            )
            self._await_move(attempt)

    def show_hint(self, move: str) -> None:
        if self.attempt and self.awaits_move:
            self._stage.show_attempt(self.attempt, interactive=True, hint=move)

    def _play(self, move: Hashable) -> None:
        if not (attempt := self.attempt) or not self.awaits_move:
            return
        feedback = attempt.play(move)
        if feedback.result is Result.ALLOWED:
            self._stage.say(attempt.puzzle.task, feedback.text)
            self._await_move(attempt, animate=True)
        else:
            self._show_feedback(attempt, feedback)

    def _show_feedback(self, attempt: Attempt, feedback: Feedback) -> None:
        self.awaits_move = False
        self._next = {Result.WRONG: (_WRONG_MS, self._take_back), Result.RIGHT: (_REPLY_MS, self._reply)}.get(
            feedback.result
        )
        self._stage.show_feedback(feedback, attempt.puzzle.task if self._next else "")
        self._stage.show_attempt(attempt, interactive=False, feedback=feedback, animate=True)
        self.changed.emit()
        if not self._next:
            self.ended.emit(feedback.result)
        elif not self._stage.board.motion.running:
            self._wait()

    def _wait(self) -> None:
        if self._next:
            self._timer.start(round(self._next[0] * look.tempo))

    def _go_on(self) -> None:
        if self._next and self.attempt:
            self._next[1](self.attempt)

    def _take_back(self, attempt: Attempt) -> None:
        attempt.take_back()
        self._await_move(attempt)

    def _reply(self, attempt: Attempt) -> None:
        self._await_move(attempt, animate=attempt.play_reply())

    def _await_move(self, attempt: Attempt, animate: bool = False) -> None:
        self._timer.stop()
        self.awaits_move, self._next = True, None
        hint = attempt.answer if self._always_hints else None
        self._stage.show_attempt(attempt, interactive=True, hint=hint, animate=animate)
        self._stage.board.setFocus()
        self.changed.emit()
