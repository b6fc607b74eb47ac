"""Running a tournament: a worker process for each core, each fed by a thread that waits on it."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from ai.arena.scoreboard import Scoreboard
from ai.arena.worker import Worker
from ai.players import analyse
from ai.runtime.bots import BotCommands
from ai.runtime.child import Child, ChildError
from ai.runtime.control import Control
from ai.runtime.threads import usable_cores
from model.analysis import Limits
from model.arena.folder import ResultStore, claim_folder, stored_results
from model.arena.result import Result
from model.arena.standings import Standings
from model.arena.tournament import Tournament
from model.errors import InputError
from model.player import ALGORITHMS

_REPORT_SECONDS = 0.25


def check_players(tournament: Tournament, bots: BotCommands) -> None:
    """Refuse a bot without a command, or an algorithm that does not fit the game."""
    bots.check(tournament.entrants)
    record = tournament.opening(0)
    record.settle_chance(tournament.random("chance", 0))
    for player in dict.fromkeys(entrant.limited(Limits()) for entrant in tournament.entrants):
        if player.name in ALGORITHMS and not player.is_bot:
            try:
                analyse(tournament.game, record.state, player, Limits(depth=1, nodes=1))
            except InputError as error:
                raise InputError(f"{player}: {error}") from None


def read_standings(
    folder: Path, tournament: Tournament, on_result: Callable[[Result], None], control: Control
) -> Standings:
    """What a folder holds, without playing on."""
    return _read_scoreboard(folder, tournament, control, on_result).standings()


def _read_scoreboard(
    folder: Path, tournament: Tournament, control: Control, on_result: Callable[[Result], None] | None = None
) -> Scoreboard:
    scoreboard = Scoreboard(tournament)
    for result in stored_results(folder, tournament):
        if control.stopped:
            break
        if on_result and not scoreboard.has(result.number):
            on_result(result)
        scoreboard.add(result)
    return scoreboard


class Runner:
    """It reports Standings as they change and, if `watched`, a LiveGame from the first worker."""

    def __init__(
        self,
        tournament: Tournament,
        folder: Path,
        bots: BotCommands | None = None,
        *,
        workers: int | None = None,
        extend: bool = False,
        watched: bool = False,
        on_result: Callable[[Result], None] | None = None,  # for each one, old or new, on any thread
    ) -> None:
        self._tournament, self._folder, self._bots = tournament, folder, bots or BotCommands()
        self._workers = workers or usable_cores()
        self._extend, self._watched, self._on_result = extend, watched, on_result
        self._lock = threading.Lock()
        self._reported = 0.0

    def run(self, control: Control) -> Standings:
        """Play what is still to play. A stop drops the games under way, and a later run plays them."""
        check_players(self._tournament, self._bots)
        with claim_folder(self._folder, self._tournament, extend=self._extend) as store:
            self._scoreboard = _read_scoreboard(self._folder, self._tournament, control, self._on_result)
            self._unplayed = (n for n in range(self._tournament.games) if not self._scoreboard.has(n))
            control.report(self._scoreboard.standings())
            with control.within(None) as playing, ThreadPoolExecutor(self._workers, "arena") as threads:
                jobs = [threads.submit(self._work, n == 0, store, playing) for n in range(self._workers)]
            for job in jobs:
                job.result()
        return self._scoreboard.standings()

    def _work(self, first: bool, store: ResultStore, control: Control) -> None:
        try:
            if (number := self._next(control)) is None:
                return
            with closing(Child()) as child, control.on_stop(child.kill):
                relay = Control(control.report)  # a stop kills the child, so that no cut-off search is played
                child.keep(Worker, self._tournament, self._bots, self._watched and first, control=relay)
                while number is not None:
                    self._keep(*child.call(Worker.play, number, control=relay), store, control)
                    number = self._next(control)
        except Exception as error:
            if not (control.stopped and isinstance(error, ChildError)):
                control.stop()
                raise

    def _next(self, control: Control) -> int | None:
        with self._lock:
            return None if control.stopped or self._scoreboard.finished else next(self._unplayed, None)

    def _keep(self, result: Result, record: bytes, store: ResultStore, control: Control) -> None:
        with self._lock:
            result = store.add(result, record)
            self._scoreboard.add(result)
            if self._on_result:
                self._on_result(result)
            if self._scoreboard.finished:
                control.stop()
            elif time.monotonic() - self._reported > _REPORT_SECONDS:
                control.report(self._scoreboard.standings())
                self._reported = time.monotonic()
