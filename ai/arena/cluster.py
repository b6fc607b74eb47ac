"""Playing a tournament's games on a Dask cluster. The folder and the standings stay on this computer.

A game is one task that leaves nothing behind, so Dask can run it again when its worker dies.
"""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

from ai.arena.entry import check_bots, check_terms
from ai.arena.worker import Worker
from ai.runtime.bots import BotCommands
from ai.runtime.child import ChildError
from ai.runtime.control import Control
from model import __version__
from model.arena.result import Result
from model.arena.tournament import PLAYERS_VERSION, Tournament
from model.errors import InputError, quoted
from model.language import _

_CONNECT_SECONDS = 10
_POLL_SECONDS = 0.005
_RECOUNT_SECONDS = 1.0  # workers come and go
_TASKS_A_THREAD = 3  # so that none idles while its result travels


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
        self._terms = ((__version__, PLAYERS_VERSION), tournament, bots)

    def check(self, control: Control) -> None:
        """Try the players on each computer, where a bot may lack what it has here."""
        hosts = {address.rpartition(":")[0]: address for address in self._client.nthreads()}
        trials = [
            self._client.submit(
                partial(_check, *self._terms), workers=one, allow_other_workers=True, pure=False
            )
            for one in hosts.values()
        ]
        while not (control.stopped or all(trial.done() for trial in trials)):
            time.sleep(_POLL_SECONDS)
        for host, trial in zip(hosts, trials, strict=True):
            try:
                if trial.done():
                    _result_of(trial)
            except InputError as error:
                raise InputError(f"{host}: {error}") from None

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
        play = partial(_play, *self._terms)
        under_way, threads, counted = 0, 1, -_RECOUNT_SECONDS
        while not control.stopped:
            if time.monotonic() - counted > _RECOUNT_SECONDS:
                before, threads, counted = threads, self._threads(), time.monotonic()
                if before and not threads:
                    notify(_("The cluster has lost all its workers. The games go on when one joins."))
            while under_way < _TASKS_A_THREAD * max(1, threads) and (number := next_game()) is not None:
                tasks.add(self._client.submit(play, number, pure=False, priority=-number))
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


def _check(release: tuple[str, int], tournament: Tournament, bots: BotCommands) -> None:
    _check_release(release)
    check_terms(tournament, bots)
    check_bots(tournament, bots, Control())


def _play(
    release: tuple[str, int], tournament: Tournament, bots: BotCommands, number: int
) -> tuple[Result, bytes]:
    """A worker that joined late was not tried, and a bot's missing file there must not count as a forfeit."""
    _check_release(release)
    bots.check(tournament.seating(number).values())
    worker = Worker(tournament, bots, False, Control())
    with closing(worker.bots):
        return worker.play(number, Control())


def _check_release(release: tuple[str, int]) -> None:
    if release != (__version__, PLAYERS_VERSION):
        message = _("A worker has another release of Plyground. Install {version} on all of them.")
        raise InputError(message.format(version=release[0]))
