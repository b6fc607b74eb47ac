"""Playing the games that show how effective minimax is, on a worker process for each core."""

import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from math import sqrt

from ai.arena.intervals import Mean
from ai.arena.worker import TournamentGame
from ai.runtime.bots import BotCommands, Bots
from ai.runtime.child import Child, ChildError
from ai.runtime.control import Control
from ai.runtime.loading import load_engine
from ai.runtime.threads import usable_cores
from model.arena.result import SearchTotals
from model.checkers import GAME
from model.checkers.effectiveness import SEATS, TRIALS, Effectiveness, Measured, Trial

_REPORT_SECONDS = 0.5
_GUESSED_SECONDS = 0.1  # of a game, until one has been timed


def measure_effectiveness(seconds: float, seed: int, control: Control) -> Effectiveness:
    """Play for so long, once the kernels are loaded, and report the Effectiveness so far now and then."""
    tally = _Tally()
    with ExitStack() as stack, ThreadPoolExecutor(thread_name_prefix="effectiveness") as threads:
        children = [stack.enter_context(closing(Child())) for _ in range(usable_cores())]
        for child in children:
            stack.enter_context(control.on_stop(child.kill))
        try:
            children[0].call(load_engine, GAME, control=control)  # alone, in case it has to compile
        except ChildError:
            if not control.stopped:
                raise
        tally.start()
        with control.within(seconds) as timed:
            for job in [threads.submit(_work, child, tally, seed, timed) for child in children]:
                job.result()
    return tally.so_far()


def play_game(trial: Trial, seed: int, number: int, _control: Control) -> tuple[bool, SearchTotals]:
    """Whether the trial's seat came first, and what it searched."""
    tournament = trial.tournament(seed)
    game = TournamentGame(tournament, number, Bots(BotCommands()))
    while game.advance():
        pass
    seat = next(seat for seat, player in tournament.seating(number).items() if player == trial.player)
    result = game.result()
    return seat in result.winners(tournament.seats), result.totals[seat]


def _work(child: Child, tally: "_Tally", seed: int, control: Control) -> None:
    try:
        with control.on_stop(child.kill):
            child.call(load_engine, GAME, control=control)
            while not control.stopped:
                (trial, number), started = tally.next_game(), time.perf_counter()
                won, totals = child.call(play_game, trial, seed, number, control=Control())
                if tally.add(trial, number, won, totals, time.perf_counter() - started):
                    control.report(tally.so_far())
    except ChildError:
        if not control.stopped:
            control.stop()
            raise


class _Tally:
    """Shared by the threads that feed the workers."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._begun: Counter[Trial] = Counter()
        self._wins: dict[Trial, dict[int, bool]] = defaultdict(dict)  # by game
        self._totals: dict[Trial, SearchTotals] = defaultdict(SearchTotals)
        self._seconds: dict[Trial, float] = {}  # of its quickest game, which a busy machine delayed least
        self._results: dict[Trial, Measured] = {}
        self.start()

    def start(self) -> None:
        self._started = self._reported = time.monotonic()

    def next_game(self) -> tuple[Trial, int]:
        """Games in inverse proportion to the root of their cost give the least error in all."""
        with self._lock:
            trial = min(
                TRIALS, key=lambda one: self._begun[one] * sqrt(self._seconds.get(one, _GUESSED_SECONDS))
            )
            self._begun[trial] += 1
            return trial, self._begun[trial] - 1

    def add(self, trial: Trial, number: int, won: bool, totals: SearchTotals, seconds: float) -> bool:
        """Count a game, and say whether a report is due."""
        with self._lock:
            wins, share = self._wins[trial], Mean()
            wins[number] = won
            for each in sorted(wins):
                share.add(each // SEATS, wins[each])
            totals = self._totals[trial] = self._totals[trial].plus(totals)
            self._seconds[trial] = min(seconds, self._seconds.get(trial, seconds))
            self._results[trial] = Measured(
                len(wins), sum(wins.values()), share.estimate(), totals.nodes / totals.moves
            )
            if is_due := time.monotonic() - self._reported > _REPORT_SECONDS:
                self._reported = time.monotonic()
            return is_due

    def so_far(self) -> Effectiveness:
        with self._lock:
            return Effectiveness(dict(self._results), time.monotonic() - self._started)
