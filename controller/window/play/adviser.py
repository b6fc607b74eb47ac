"""Searches made for the person at the screen: a hint, and the value of every move."""

from PySide6.QtCore import QObject, Signal

from controller.window.background.jobs import Job
from controller.window.background.searcher import OnAnalysis, Searcher
from controller.window.play.turns import Turns
from model.analysis import Limits
from model.player import STRONGEST


class Adviser(QObject):
    """Always at full strength, and never with a look at what the rules hide from the mover."""

    hint_progressed = Signal(object)
    hint_found = Signal(object)
    values_found = Signal(object)

    def __init__(self, searcher: Searcher, turns: Turns) -> None:
        super().__init__(turns)
        self._searcher, self._turns = searcher, turns
        self._hint: Job | None = None
        self._values: Job | None = None

    @property
    def hinting(self) -> bool:
        return self._hint is not None and self._hint.active

    def ask_hint(self) -> None:
        if not self.hinting:
            self._hint = self._search(Limits(), self.hint_found.emit, self.hint_progressed.emit)

    def ask_values(self) -> None:
        self.cancel_values()
        self._values = self._search(Limits(all_moves=True), self.values_found.emit, self.values_found.emit)

    def finish_hint(self) -> None:
        if self._hint:
            self._hint.stop()

    def cancel_values(self) -> None:
        if self._values:
            self._values.cancel()

    def cancel(self) -> None:
        self.cancel_values()
        if self._hint:
            self._hint.cancel()

    def _search(self, limits: Limits, on_done: OnAnalysis, on_progress: OnAnalysis) -> Job | None:
        if (turn := self._turns.session.turn) is None:
            return None
        record = self._turns.record
        return self._searcher.search(
            record.game, turn.view, STRONGEST, limits, on_done, on_progress, history=record.history
        )
