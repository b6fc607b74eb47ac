"""Running a tournament: a worker process for each core, each fed by a thread that waits on it."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from ai.arena.cluster import connect
from ai.arena.entry import check_bots, check_terms
from ai.arena.scoreboard import Scoreboard
from ai.arena.worker import Worker
from ai.runtime.bots import BotCommands
from ai.runtime.child import Child, ChildError
from ai.runtime.control import Control
from ai.runtime.threads import usable_cores
from model.arena.folder import ResultStore, claim_folder, stored_results
from model.arena.result import Result
from model.arena.standings import Standings
from model.arena.tournament import Tournament
from model.arena.web_report import write_web_report

_REPORT_SECONDS = 0.25
_PLAY_TO_REPORT = 10  # a large field's standings take a while, and must not hold up its games


def read_standings(
    folder: Path, tournament: Tournament, on_result: Callable[[Result], None], control: Control
) -> Standings:
    """What a folder holds, without playing on."""
    return _read_scoreboard(folder, tournament, control, on_result).standings()


def write_report(
    path: Path, folder: Path, tournament: Tournament, standings: Standings, _control: Control
) -> None:
    """In the form that a child process calls."""
    write_web_report(path, folder, tournament, standings)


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
        cluster: str = "",  # the address of a Dask scheduler, whose workers then play in place of ours
        extend: bool = False,
        replay_forfeits: bool = False,
        watched: bool = False,
        notify: Callable[[str], None] = lambda _sentence: None,  # of anything unusual
        on_result: Callable[[Result], None] | None = None,  # for each one, old or new, on any thread
    ) -> None:
        self._tournament, self._folder, self._bots = tournament, folder, bots or BotCommands()
        self._workers, self._cluster = workers or usable_cores(), cluster
        self._claim = partial(
            claim_folder, folder, tournament, extend=extend, replay_forfeits=replay_forfeits, notify=notify
        )
        self._watched, self._notify, self._on_result = watched, notify, on_result
        self._lock = threading.Lock()
        self._next_report = 0.0

    def run(self, control: Control) -> Standings:
        """Play what is still to play. A stop drops the games under way, and a later run plays them."""
        check_terms(self._tournament, self._bots)
        with ExitStack() as stack:
            if self._cluster:
                cluster = stack.enter_context(connect(self._cluster, self._tournament, self._bots))
                cluster.check(control)
            else:
                check_bots(self._tournament, self._bots, control)
            if control.stopped:
                return Standings()
            store = stack.enter_context(self._claim())
            self._scoreboard = _read_scoreboard(self._folder, self._tournament, control, self._on_result)
            self._unplayed = (n for n in range(self._tournament.games) if not self._scoreboard.has(n))
            control.report(self._scoreboard.standings())
            playing = stack.enter_context(control.within(None))
            if self._cluster:
                keep = partial(self._keep, store, playing)
                cluster.play(partial(self._next, playing), keep, self._notify, playing)
            else:
                self._play_here(store, playing)
        return self._scoreboard.standings()

    def _play_here(self, store: ResultStore, control: Control) -> None:
        with ThreadPoolExecutor(self._workers, "arena") as threads:
            jobs = [threads.submit(self._work, n == 0, store, control) for n in range(self._workers)]
        for job in jobs:
            job.result()

    def _work(self, first: bool, store: ResultStore, control: Control) -> None:
        try:
            if (number := self._next(control)) is None:
                return
            with closing(Child()) as child, control.on_stop(child.kill):
                relay = Control(control.report)  # a stop kills the child, so that no cut-off search is played
                child.keep(Worker, self._tournament, self._bots, self._watched and first, control=relay)
                while number is not None:
                    self._keep(store, control, *child.call(Worker.play, number, control=relay))
                    number = self._next(control)
        except Exception as error:
            if not (control.stopped and isinstance(error, ChildError)):
                control.stop()
                raise

    def _next(self, control: Control) -> int | None:
        with self._lock:
            return None if control.stopped or self._scoreboard.finished else next(self._unplayed, None)

    def _keep(self, store: ResultStore, control: Control, result: Result, record: bytes) -> None:
        with self._lock:
            result = store.add(result, record)
            self._scoreboard.add(result)
            if self._on_result:
                self._on_result(result)
            if self._scoreboard.finished:
                control.stop()
            elif (began := time.monotonic()) > self._next_report:
                control.report(self._scoreboard.standings())
                self._next_report = began + max(_REPORT_SECONDS, _PLAY_TO_REPORT * (time.monotonic() - began))
