"""The companion's search. Advice is given once for a position, and then it stays."""

from PySide6.QtCore import QObject, Signal

from ai.runtime.threads import threads_for
from controller.window.background.jobs import Job
from controller.window.background.searcher import Searcher
from model.analysis import Analysis, Limits
from model.player import STRONGEST
from model.triad import GAME
from model.triad.advice import Assessment, for_the_other_side
from model.triad.state import BLUE, State

SECONDS, LONG_SECONDS = 0.85, 10.0


def limits_for(state: State, seconds: float = SECONDS) -> Limits:
    """A proof is never cut short. Any search is over so soon that it may take every core."""
    is_open = not state.unknown_slots and "chaos" not in state.table.rules
    return Limits(None if is_open else seconds, threads=threads_for(Limits()), seed=0, all_moves=True)


class Adviser(QObject):
    advised = Signal()

    def __init__(self, searcher: Searcher) -> None:
        super().__init__(searcher)
        self.analysis: Analysis | None = None  # from the user's side, whoever is to move
        self._searcher = searcher
        self._state: State | None = None
        self._job: Job | None = None

    def consider(self, state: State | None, seconds: float = SECONDS) -> None:
        """No stand-in advises while the solver is prepared: its move would change."""
        if state == self._state and seconds == SECONDS:
            return
        if self._job:
            self._job.cancel()
        self._job = self._state = self.analysis = None
        if state and self._searcher.is_ready(GAME):
            self._state, limits = state, limits_for(state, seconds)
            self._job = self._searcher.search(GAME, state, STRONGEST, limits, self._take, self._progressed)

    def think_longer(self) -> None:
        self.consider(self._state, LONG_SECONDS)

    def _progressed(self, analysis: Analysis) -> None:
        if isinstance(analysis, Assessment) and analysis.settled:
            self._take(analysis)

    def _take(self, analysis: Analysis) -> None:
        assert self._state
        self.analysis = analysis if self._state.turn == BLUE else for_the_other_side(analysis)
        self.advised.emit()
