"""A table with no window: the computers' turns, and the loop that waits for them and for the phones."""

import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ai.players import analyse
from ai.runtime.bots import Bots
from ai.runtime.child import Child, ChildError
from ai.runtime.control import Control
from ai.runtime.loading import load_player
from controller.phones.host import Host
from model.analysis import Analysis, Limits
from model.errors import InputError
from model.game import Game, M, S
from model.language import _
from model.phones.guests import GuestList
from model.player import STRONGEST, Player
from model.record import AnyNode, AnyRecord, History
from model.seats import Seat
from model.session import STAND_IN, Session, Turn

_POLL_SECONDS = 0.1  # on Windows, a wait without a timeout is deaf to Ctrl-C


class HeadlessTable:
    """Searches run one at a time in a child process, so that neither they nor the compiler delay a phone."""

    def __init__(self, record: AnyRecord, guests: GuestList, limits: Limits, bots: Bots) -> None:
        self.session = Session(record)
        self.on_change: Callable[[], object] = lambda: None  # of the game or the guests
        self.on_trouble: Callable[[str], object] = lambda _message: None
        self._limits, self._bots = limits, bots
        self._calls: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._child: Child | None = None
        self._control = Control()  # of a computer's turn
        self._searching = threading.Lock()
        self.host = Host(self, guests, self.post, self._advise, lambda: self.on_change())

    def run(self) -> None:
        """Until it is interrupted."""
        self._changed()
        while True:
            with suppress(queue.Empty):
                self._calls.get(timeout=_POLL_SECONDS)()

    def post(self, call: Callable[[], None]) -> None:
        """From any thread: have `run` make the call."""
        self._calls.put(call)

    def close(self) -> None:
        self.host.close()
        self._control.stop()
        if self._child:
            self._child.close()

    def play_elsewhere(self, text: str) -> None:
        self.session.play(text)
        self._changed()

    def go_to(self, node: AnyNode | None) -> None:
        if node:
            self.session.go_to(node)
            self._changed()

    def change_seat(self, name: str, seat: Seat) -> None:
        self.session.change_seat(name, seat)
        self._changed()

    def _changed(self) -> None:
        self.host.update()
        self.on_change()
        self._control.stop()
        if (turn := self.session.turn) and not turn.player.is_person:
            self._control = self._search(
                turn, lambda analysis: self.play_elsewhere(analysis.move), partial(self._replace_player, turn)
            )

    def _advise(self, turn: Turn, on_found: Callable[[Analysis | None], None]) -> Callable[[], object]:
        return self._search(turn._replace(player=STRONGEST), on_found, lambda _error: on_found(None)).stop

    def _replace_player(self, turn: Turn, error: Exception) -> None:
        if turn.player == STAND_IN:
            raise error
        message = _("{seat} cannot move, so {player} plays on for it. {cause}")
        self.on_trouble(
            message.format(seat=self.session.game.seat_title(turn.seat), player=STAND_IN, cause=error)
        )
        self.change_seat(turn.seat, replace(self.session.record.seats[turn.seat], player=STAND_IN))

    def _search(
        self, turn: Turn, on_found: Callable[[Analysis], None], on_error: Callable[[Exception], None]
    ) -> Control:
        control = Control()
        request = self.session.game, turn.view, turn.player, turn.player.limits_within(self._limits)
        if turn.player.is_bot:
            search = partial(self._bots.analyse, *request, control)
        else:
            self._child = self._child if self._child and self._child.alive else Child()
            history = self.session.record.history
            search = partial(self._child.call, _load_and_analyse, *request, history, control=control)

        def work() -> None:
            try:
                with self._searching:
                    answer = partial(on_found, search())
            except (InputError, ChildError) as error:
                answer = partial(on_error, error)
            self.post(lambda: None if control.stopped else answer())

        threading.Thread(target=work, name="search", daemon=True).start()
        return control


def _load_and_analyse(
    game: Game[S, M], state: S, player: Player, limits: Limits, history: History, control: Control
) -> Analysis:
    load_player(game, player)
    return analyse(game, state, player, limits, control, history)
