"""The phones' front on a session: it judges what guests ask for, and publishes what each may see.

All of it runs on the thread that owns the game.
"""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from secrets import token_hex
from typing import Protocol

from controller.phones.addresses import origin_of
from controller.phones.guards import RefusedError
from controller.phones.server import Server, dead_link
from model.analysis import Analysis
from model.coach.coach import explain_hint
from model.files.field import Field
from model.language import _
from model.limits import MOVES
from model.phones.briefing import Briefing, Hint, free_seats, undo_target
from model.phones.guests import GuestList, parse_name
from model.phones.pictures import Data
from model.player import PERSON, Player, level
from model.record import AnyNode, AnyRecord
from model.seats import Seat
from model.session import Session, Turn
from view.phones.files import seat_looks

STAND_IN = level("medium")

# Starts the search for a hint, and returns a way to cancel it. A search that fails reports None.
Advise = Callable[[Turn, Callable[[Analysis | None], None]], Callable[[], object]]


class GameOwner(Protocol):
    """The window's turn loop, or a table with no window. After any change it calls `Host.update`."""

    session: Session

    def play_elsewhere(self, text: str) -> None: ...

    def go_to(self, node: AnyNode | None) -> None: ...

    def change_seat(self, name: str, seat: Seat) -> None: ...


class Host:
    def __init__(
        self,
        owner: GameOwner,
        guests: GuestList,
        post: Callable[[Callable[[], None]], object],
        advise: Advise,
        on_change: Callable[[], object],
    ) -> None:
        """`post` runs a call on the game's thread, and `on_change` hears of guests."""
        self.guests = guests
        self.present: frozenset[str] = frozenset()  # the tokens whose phones are connected
        self.paused = False
        self._owner, self._post, self._advise, self._on_change = owner, post, advise, on_change
        self._server: Server | None = None
        self._states: dict[str, Data] = {}
        self._record_seen = self._record
        self._node_seen: AnyNode | None = None
        self._visit = ""  # tells this visit to a step from any other, after an undo or in the next game
        self._hint: Hint | None = None  # for the mover
        self._cancel_hint: Callable[[], object] | None = None  # while one is sought

    @property
    def listening_at(self) -> tuple[str, int] | None:
        return (self._server.address, self._server.port) if self._server else None

    def listen(self, address: str, port: int) -> None:
        """Listen there and nowhere else, or raise InputError and go on as before."""
        if (address, port) != self.listening_at:
            self.update()
            server = Server(
                address, port, self._ask, lambda now: self._post(partial(self._note_presence, now))
            )
            self.close()
            self._server = server
            server.start(self._states)

    def close(self) -> None:
        self._stop_hinting()
        if self._server:
            self._server.close()
            self._server, self.present = None, frozenset()

    def dismiss(self) -> None:
        """Revoke every link, tell the phones so, and stop listening."""
        if self._server:
            self._server.publish({})
        self.close()
        self.guests = GuestList(allows_hints=self.guests.allows_hints, allows_undo=self.guests.allows_undo)
        self._guests_changed()

    def link(self, token: str) -> str:
        return f"{origin_of(*self.listening_at)}/t/{token}" if self.listening_at else ""

    def update(self) -> None:
        """Tell the phones how the table stands."""
        record = self._record
        if record is not self._record_seen:
            self._record_seen = record
            self._seat_guests_again()
        if record.current is not self._node_seen:
            self._node_seen, self._visit, self._hint = record.current, token_hex(4), None
            self._stop_hinting()
        briefing = Briefing(self._owner.session, self.guests, seat_looks(record), self.paused)
        self._states = {self.guests.invitation: briefing.for_newcomer()}
        hint = self._hint if self.guests.allows_hints else None
        for token, guest in self.guests.guests.items():
            if seat := self.guests.seat_of(token, record):
                self._states[token] = briefing.for_seat(seat, hint) | {"visit": self._visit}
            else:
                self._states[token] = briefing.for_newcomer(guest.name)
        if self._server:
            self._server.publish(self._states)

    # What the host may do

    def allow(self, hints: bool, undo: bool) -> None:
        self.guests.allows_hints, self.guests.allows_undo = hints, undo
        self._guests_changed()

    def remove(self, token: str) -> None:
        seat = self.guests.seat_of(token, self._record)
        self.guests.remove(token)
        self._guests_changed()
        if seat:
            self._owner.change_seat(seat, replace(self._record.seats[seat], name=""))

    def offer(self, seat: str) -> None:
        """The seat waits for a phone."""
        self.guests.offered.add((self._record.game.name, seat))
        self._guests_changed()
        self._give(seat, PERSON)

    def bring_to_screen(self, seat: str) -> None:
        """Of a seat that has no guest."""
        self.guests.offered.discard((self._record.game.name, seat))
        self._guests_changed()
        self._give(seat, PERSON)

    def stand_in(self, seat: str, wanted: bool = True) -> None:
        """A computer plays the seat, or gives it back. Its guest keeps their link."""
        if token := self.guests.seated(self._record).get(seat):
            self.guests.guests[token].has_left = wanted
            self._guests_changed()
        self._give(seat, STAND_IN if wanted else PERSON)

    # What a guest may ask

    def _ask(self, token: str, action: str, body: Field) -> "Future[Data]":
        """Called on the server's thread. A request that is given up before its turn comes has no effect."""
        answer: Future[Data] = Future()

        def judge() -> None:
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(self._judge(token, action, body))
                except Exception as error:
                    answer.set_exception(error)

        self._post(judge)
        return answer

    def _judge(self, token: str, action: str, body: Field) -> Data:
        if not self._server or token not in self._states:
            raise dead_link()
        seat = self.guests.seat_of(token, self._record)
        if action == "join" and not seat:
            return {"link": f"/t/{self._join(token, body)}"}
        if action == "join" or not seat:
            raise _conflict(_("You have a seat already.") if seat else _("Take a seat first."))
        if action in ("leave", "return"):
            self.stand_in(seat, wanted=action == "leave")
        else:
            {"move": self._move, "hint": self._seek_hint, "undo": self._undo}[action](seat, body)
        return self._states[token]

    def _join(self, token: str, body: Field) -> str:
        record, fields = self._record, body.mapping(("name", "seat"))
        seat = fields["seat"].word(record.seats)
        if seat not in free_seats(self._owner.session, self.guests):
            raise _conflict(_("That seat is taken. Choose another."))
        if token == self.guests.invitation:
            token = self.guests.admit(parse_name(fields["name"].text() if fields["name"] else ""))
        self.guests.seat(token, record.game.name, seat)
        self.guests.guests[token].has_left = False
        self._guests_changed()
        self._seat_guest(seat, token)
        return token

    def _move(self, seat: str, body: Field) -> None:
        fields = body.mapping(("move", "step", "visit"))
        text = fields["move"].text()
        self._check_step(fields)
        game, seen = self._record.game, self._own_turn(seat).view
        before = self._record.current
        self._owner.play_elsewhere(game.format_move(seen, game.parse_move(seen, text)))
        if self._record.current is before:  # a fault in a plug-in's rules
            raise _conflict(_("The table could not make that move. Its screen says why."))

    def _seek_hint(self, seat: str, _body: Field) -> None:
        if not self.guests.allows_hints:
            raise RefusedError(HTTPStatus.FORBIDDEN, _("The host has not allowed hints."))
        turn = self._own_turn(seat)

        def found(analysis: Analysis | None) -> None:
            self._cancel_hint = None
            if analysis:
                titles = {name: look.title for name, look in seat_looks(self._record).items()}
                self._hint = Hint(analysis.move, explain_hint(self._record.game, turn.view, analysis, titles))
            else:
                self._hint = Hint(None, _("No hint could be found."))
            self.update()

        if not (self._cancel_hint or (self._hint and self._hint.move)):
            self._hint = Hint(None, _("Looking for the best move…"))
            self._cancel_hint = self._advise(turn, found)
            self.update()

    def _stop_hinting(self) -> None:
        if self._cancel_hint:
            self._cancel_hint()
        self._cancel_hint = None

    def _undo(self, seat: str, body: Field) -> None:
        if not self.guests.allows_undo:
            raise RefusedError(HTTPStatus.FORBIDDEN, _("The host has not allowed undo."))
        self._check_step(body.mapping(("step", "visit")))
        if not (target := undo_target(self._owner.session, seat)):
            raise _conflict(_("You can take back only your own move, before another person has moved."))
        self._owner.go_to(target)

    def _check_step(self, fields: dict[str, Field]) -> None:
        step, now = fields["step"].integer(0, MOVES), len(self._record.current.path())
        if step != now or (fields["visit"] and fields["visit"].text() != self._visit):
            raise _conflict(
                _("That was for an earlier position. The game is at step {step}.").format(step=now)
            )

    def _own_turn(self, seat: str) -> Turn:
        turn = self._owner.session.turn
        if not turn:
            raise _conflict(_("The game is over."))
        if turn.seat != seat or not turn.player.is_person:
            raise _conflict(_("It is not your turn."))
        return turn

    # Seats

    @property
    def _record(self) -> AnyRecord:
        return self._owner.session.record

    def _seat_guests_again(self) -> None:
        """A new game is set up at the screen, which may have put computers back in the guests' seats."""
        if not self._record.has_moves:
            for seat, token in self.guests.seated(self._record).items():
                self._seat_guest(seat, token)

    def _seat_guest(self, seat: str, token: str) -> None:
        guest, old = self.guests.guests[token], self._record.seats[seat]
        computer = STAND_IN if old.player.is_person else old.player
        new = replace(old, player=computer if guest.has_left else PERSON, name=guest.name)
        if new != old:
            self._owner.change_seat(seat, new)

    def _give(self, seat: str, player: Player) -> None:
        if self._record.seats[seat].player.is_person != player.is_person:
            self._owner.change_seat(seat, replace(self._record.seats[seat], player=player))

    def _guests_changed(self) -> None:
        self._on_change()
        self.update()

    def _note_presence(self, present: frozenset[str]) -> None:
        if self._server:
            self.present = present
            self._on_change()


def _conflict(message: str) -> RefusedError:
    return RefusedError(HTTPStatus.CONFLICT, message)
