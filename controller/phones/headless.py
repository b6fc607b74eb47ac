"""A table with no window: the loop that waits for the phones, and for the computers' searches."""

import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ai.asking import ask
from ai.runtime.bots import Bots
from ai.runtime.child import Child, ChildError
from ai.runtime.control import Control
from controller.phones.host import Host
from model.analysis import Limits
from model.driver import Driver, OnAnswer, OnFailure
from model.errors import InputError
from model.guests import GuestList
from model.record import AnyRecord
from model.session import Turn

_POLL_SECONDS = 0.1  # on Windows, a wait without a timeout is deaf to Ctrl-C


class HeadlessTable:
    """Searches run one at a time in a child process, so that neither they nor the compiler delay a phone."""

    def __init__(self, record: AnyRecord, guests: GuestList, limits: Limits, bots: Bots) -> None:
        self.on_guests: Callable[[], object] = lambda: None
        self._limits, self._bots = limits, bots
        self._calls: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self.post = self._calls.put  # from any thread: have `run` make the call
        self._child: Child | None = None
        self._searching = threading.Lock()
        self.driver = Driver(record, OnFailure.STAND_IN, self._search)
        self.driver.rest(self, True)
        self.host = Host(self.driver, guests, self.post, self._search, lambda: self.on_guests())

    def run(self) -> None:
        """Until it is interrupted."""
        self.driver.rest(self, False)
        while True:
            with suppress(queue.Empty):
                self._calls.get(timeout=_POLL_SECONDS)()

    def close(self) -> None:
        self.host.close()
        self.driver.rest(self, True)
        if self._child:
            self._child.close()

    def _search(self, turn: Turn, done: OnAnswer, fail: Callable[[Exception], None]) -> Callable[[], object]:
        control, record = Control(), self.driver.record
        request = record.game, turn, self._limits, record.history
        if turn.player.is_bot:
            search = partial(ask, *request, self._bots, control)
        else:
            self._child = self._child if self._child and self._child.alive else Child()
            search = partial(self._child.call, ask, *request, None, control=control)

        def work() -> None:
            try:
                with self._searching:
                    answer = partial(done, search())
            except (InputError, ChildError) as error:
                answer = partial(fail, error)
            self.post(lambda: None if control.stopped else answer())

        threading.Thread(target=work, name="search", daemon=True).start()
        return control.stop
