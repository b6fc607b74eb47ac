"""Playing a tournament's games on a Dask cluster. The folder and the standings stay on this computer.

A game is one task on which no other depends, so Dask can run it again when its worker dies. It is played in
a process of its own, since the threads of a Dask worker share one GIL and would make each other late.
"""

import logging
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

from ai.arena.referee import Referee, check_bots, players_contents
from ai.runtime.bots import BotCommands
from ai.runtime.child import ChildError
from ai.runtime.control import Control, usable_cores
from model import __version__
from model.arena.standings import Result
from model.arena.tournament import PLAYERS_VERSION, Tournament
from model.errors import InputError, quoted
from model.language import _
from model.plugins.fingerprint import code_part

_CONNECT_SECONDS = 10
_POLL_SECONDS = 0.005
_RECOUNT_SECONDS = 1.0  # workers come and go
_TASKS_A_THREAD = 3  # so that none idles while its result travels
_IDLE_SECONDS = 5.0

# In each Dask worker:
_cores = threading.Semaphore(usable_cores())
_idle: dict[Referee, tuple[str, threading.Timer]] = {}  # between games: its run, and the timer that closes it


@contextmanager
def connect(address: str, tournament: Tournament, bots: BotCommands) -> Iterator["Cluster"]:
    try:
        import distributed
    except ImportError:
        raise InputError(
            _("A cluster needs Dask. Install it with: python3 run.py --install cluster")
        ) from None
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # tracebacks of what we put in words
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        message = _("No Dask scheduler answers at {address}. Give one that runs, such as tcp://host:8786.")
        raise InputError(message.format(address=quoted(address))) from None
    with closing(client):
        try:
            client.wait_for_workers(1, _CONNECT_SECONDS)
        except OSError:
            raise InputError(_("The cluster has no workers. Start some with 'dask worker'.")) from None
        yield Cluster(client, tournament, bots)


class Cluster:
    def __init__(self, client: Any, tournament: Tournament, bots: BotCommands) -> None:
        self._client = client
        self._run = _Run(uuid.uuid4().hex, (__version__, PLAYERS_VERSION), tournament, bots)

    def check(self, control: Control) -> list[str]:
        """Try the players on each computer, where a bot may lack what it has here. Returns any doubts."""
        doubts = []
        hosts = {address.rpartition(":")[0]: address for address in self._client.nthreads()}
        trials = [
            self._client.submit(self._run.check, workers=one, allow_other_workers=True, pure=False)
            for one in hosts.values()
        ]
        while not (control.stopped or all(trial.done() for trial in trials)):
            time.sleep(_POLL_SECONDS)
        for host, trial in zip(hosts, trials, strict=True):
            try:
                if trial.done():
                    doubts = _result_of(trial)
            except InputError as error:
                raise InputError(f"{host}: {error}") from None
        return doubts

    def play(
        self,
        next_game: Callable[[], int | None],
        keep: Callable[[Result, bytes], None],
        notify: Callable[[str], None],
        control: Control,
    ) -> None:
        from distributed import as_completed

        # Dask fetches the results, since one whose worker has just died would be awaited here for ever.
        tasks = as_completed(loop=self._client.loop, with_results=True, raise_errors=False)
        under_way, threads, counted = 0, 1, -_RECOUNT_SECONDS
        while not control.stopped:
            if time.monotonic() - counted > _RECOUNT_SECONDS:
                before, threads, counted = threads, self._threads(), time.monotonic()
                if before and not threads:
                    notify(_("The cluster has lost all its workers. The games go on when one joins."))
            while under_way < _TASKS_A_THREAD * max(1, threads) and (number := next_game()) is not None:
                tasks.add(self._client.submit(self._run.play, number, pure=False, priority=-number))
                under_way += 1
            if not under_way:
                return
            if not (done := tasks.next_batch(block=False)):
                time.sleep(_POLL_SECONDS)
            for task, fetched in done:
                is_played = isinstance(fetched, tuple) and isinstance(fetched[0], Result)
                keep(*(fetched if is_played else _result_of(task)))
            under_way -= len(done)

    def _threads(self) -> int:
        try:
            return sum(self._client.nthreads().values())
        except Exception as error:  # Dask's errors for a closed connection share no other base
            raise _lost(error) from None


def _result_of(task: Any) -> Any:
    try:
        return task.result()
    except InputError:
        raise
    except (Exception, CancelledError) as error:
        raise _lost(error) from None


def _lost(error: BaseException) -> ChildError:
    message = _("The cluster failed ({error}). Check that it runs, with Plyground on each worker.")
    return ChildError(message.format(error=f"{type(error).__name__}: {error}"[:200].splitlines()[0]))


@dataclass
class _Run:
    """What goes to a Dask worker with each task, and what is done there."""

    name: str
    release: tuple[str, int]
    tournament: Tournament
    bots: BotCommands

    def check(self) -> list[str]:
        with self._referee() as referee:
            check_bots(self.tournament, self.tournament.entrants, self.bots, Control())
            return referee.check()

    def play(self, number: int) -> tuple[Result, bytes]:
        with _cores, self._referee() as referee:
            return referee.play(number, Control())

    @contextmanager
    def _referee(self) -> Iterator[Referee]:
        """One that has just played in this run, if there is one."""
        idle = (one for one, (run, _timer) in _idle.copy().items() if run == self.name)
        referee = next(filter(_claim, idle), None) or self._new_referee()
        try:
            yield referee
        except BaseException:
            referee.close()
            raise
        timer = threading.Timer(_IDLE_SECONDS, lambda: referee.close() if _claim(referee) else None)
        timer.daemon = True
        _idle[referee] = self.name, timer
        timer.start()

    def _new_referee(self) -> Referee:
        """A late computer was not tried, and a bot's missing file there must not count as a forfeit."""
        if self.release != (__version__, PLAYERS_VERSION):
            message = _("A worker has another release of Plyground. Install {version} on all of them.")
            raise InputError(message.format(version=self.release[0]))
        for key, content in players_contents(self.tournament, self.bots).items():
            if code_part(content) != code_part(self.tournament.contents[key]):
                message = _("A worker has another version of {code}. Copy yours to it.")
                raise InputError(message.format(code=key))
        return Referee(self.tournament, self.bots)


def _claim(referee: Referee) -> bool:
    """Whether this thread was the first to ask for it."""
    if waiting := _idle.pop(referee, None):
        waiting[1].cancel()
    return bool(waiting)
