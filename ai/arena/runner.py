"""Running a tournament: a worker process for each core, each fed by a thread that waits on it."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager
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
        cluster: str = "",  # the address of a Dask scheduler, whose workers then play in place of ours
        extend: bool = False,
        replay_forfeits: bool = False,
        watched: bool = False,
        bots_were_tried: bool = False,
        notify: Callable[[str], None] = lambda _sentence: None,  # of anything unusual
        on_result: Callable[[Result], None] | None = None,  # for each one, old or new, on any thread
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
            self._scoreboard = _read_scoreboard(self._folder, self.tournament, control, self._on_result)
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
        early = 1 if (self._folder / TERMS).exists() else self._workers  # a resumed one may be finished
        referees = [self._referee(stack, control, self._watched and not n) for n in range(early)]
        checked, *others = (
            threads.submit(referees[0].check),
            *(threads.submit(r.get_ready) for r in referees[1:]),
        )
        if not self._bots_were_tried:
            check_bots(self.tournament, self.tournament.entrants, self._bots, control)
        with _unless_stopped(control):
            self._doubts = checked.result()

        def work(place: int, next_game: _Next, keep: _Keep) -> None:
            with _unless_stopped(control), ExitStack() as own:
                if 0 < place < early:
                    others[place - 1].result()
                referee = referees[place] if place < early else None
                while (number := next_game()) is not None:
                    referee = referee or self._referee(own, control)
                    keep(*referee.play(number, Control(control.report)))

        def play(next_game: _Next, keep: _Keep) -> None:
            jobs = [threads.submit(work, place, next_game, keep) for place in range(self._workers)]
            wait(jobs)
            for job in jobs:
                job.result()

        return play

    def _referee(self, stack: ExitStack, control: Control, watched: bool = False) -> Referee:
        """A stop kills it, so that no search that was cut off is played."""
        referee = stack.enter_context(closing(Referee(self.tournament, self._bots, watched)))
        stack.enter_context(control.on_stop(referee.kill))
        return referee

    def _standings(self) -> Standings:
        return replace(self._scoreboard.standings(), doubts=tuple(self._doubts))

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
