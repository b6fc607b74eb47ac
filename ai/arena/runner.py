"""Running a tournament: a worker process for each core, each fed by a thread that waits on it."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from ai.arena.cluster import connect
from ai.arena.referee import Referee, check_bots, contents_of
from ai.arena.scoreboard import Scoreboard
from ai.runtime.bots import BotCommands
from ai.runtime.child import ChildError
from ai.runtime.control import Control, usable_cores
from model.arena.folder import TERMS, ResultStore, claim_folder, continued, stored_results
from model.arena.standings import Result, Standings
from model.arena.tournament import Tournament

_REPORT_SECONDS = 0.25
_PLAY_TO_REPORT = 10  # a large field's standings take a while, and must not hold up its games

_Next = Callable[[], int | None]  # the number of a game to play, while there is one
_Keep = Callable[[Result, bytes], None]


def read_standings(
    folder: Path, tournament: Tournament, on_result: Callable[[Result], None], control: Control
) -> Standings:
    """What a folder holds, without playing on."""
    return _read_scoreboard(folder, tournament, on_result, control).standings()


def _read_scoreboard(
    folder: Path, tournament: Tournament, on_result: Callable[[Result], None], control: Control
) -> Scoreboard:
    scoreboard = Scoreboard(tournament)
    for result in stored_results(folder, tournament):
        if control.stopped:
            break
        if not scoreboard.has(result.number):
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
        bots_were_tried: bool = False,
        notify: Callable[[str], None] = lambda _sentence: None,  # of anything unusual
        on_result: Callable[[Result], None] = lambda _result: None,  # old or new, on any thread
    ) -> None:
        self.tournament = tournament  # once it runs, as the folder holds it
        self._folder, self._bots = folder, bots or BotCommands()
        self._workers, self._cluster = min(workers or usable_cores(), tournament.games), cluster
        self._extend, self._replay_forfeits = extend, replay_forfeits
        self._watched, self._bots_were_tried = watched, bots_were_tried
        self._notify, self._on_result = notify, on_result
        self._doubts: list[str] = []
        self._lock = threading.Lock()
        self._next_report = 0.0

    def run(self, control: Control) -> Standings:
        """Play what is still to play. A stop drops the games under way, and a later run plays them."""
        asked = replace(self.tournament, contents=contents_of(self.tournament, self._bots))
        self.tournament = continued(self._folder, asked, self._extend)
        with ExitStack() as stack:
            playing = stack.enter_context(control.within(None))
            play = self._gather(stack, playing)
            if control.stopped:
                return Standings()
            store = stack.enter_context(
                claim_folder(
                    self._folder, self.tournament, replay_forfeits=self._replay_forfeits, notify=self._notify
                )
            )
            self._scoreboard = _read_scoreboard(self._folder, self.tournament, self._on_result, control)
            self._unplayed = (n for n in range(self.tournament.games) if not self._scoreboard.has(n))
            control.report(self._standings())
            try:
                play(partial(self._next, playing), partial(self._keep, store, playing))
            finally:
                store.check_contents(contents_of(self.tournament, self._bots), self._notify)
        return self._standings()

    def _gather(self, stack: ExitStack, control: Control) -> Callable[[_Next, _Keep], None]:
        """Start those who will play the games, and have them try the players. Returns how to play."""
        if self._cluster:
            cluster = stack.enter_context(connect(self._cluster, self.tournament, self._bots))
            self._doubts = cluster.check(control)
            return partial(cluster.play, notify=self._notify, control=control)
        threads = stack.enter_context(ThreadPoolExecutor(self._workers, "arena"))
        referees = [
            Referee(self.tournament, self._bots, self._watched and not n) for n in range(self._workers)
        ]
        for referee in referees:
            stack.callback(referee.close)
            stack.enter_context(control.on_stop(referee.kill))  # so that no search that was cut off is played
        checked = threads.submit(referees[0].check)
        if not (self._folder / TERMS).exists():  # a resumed one may be finished
            for referee in referees[1:]:
                threads.submit(referee.get_ready)
        if not self._bots_were_tried:
            check_bots(self.tournament, self.tournament.entrants, self._bots, control)
        with _unless_stopped(control):
            self._doubts = checked.result()

        def work(referee: Referee, next_game: _Next, keep: _Keep) -> None:
            with _unless_stopped(control):
                while (number := next_game()) is not None:
                    keep(*referee.play(number, Control(control.report)))

        def play(next_game: _Next, keep: _Keep) -> None:
            for job in wait([threads.submit(work, referee, next_game, keep) for referee in referees]).done:
                job.result()

        return play

    def _standings(self) -> Standings:
        return replace(self._scoreboard.standings(), doubts=tuple(self._doubts))

    def _next(self, control: Control) -> int | None:
        with self._lock:
            return None if control.stopped or self._scoreboard.finished else next(self._unplayed, None)

    def _keep(self, store: ResultStore, control: Control, result: Result, record: bytes) -> None:
        with self._lock:
            result = store.add(result, record)
            self._scoreboard.add(result)
            self._on_result(result)
            if self._scoreboard.finished:
                control.stop()
            elif (began := time.monotonic()) > self._next_report:
                control.report(self._standings())
                self._next_report = began + max(_REPORT_SECONDS, _PLAY_TO_REPORT * (time.monotonic() - began))


@contextmanager
def _unless_stopped(control: Control) -> Iterator[None]:
    """A fault stops the others too. A worker that was killed by a stop is no fault."""
    try:
        yield
    except Exception as error:
        if not (control.stopped and isinstance(error, ChildError)):
            control.stop()
            raise
