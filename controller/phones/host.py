"""The phones' front on the driver: it passes on what guests ask for, and publishes what each may see.

All of it runs on the thread that owns the game.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from http import HTTPStatus
from secrets import token_hex

from controller.phones.addresses import origin_of
from controller.phones.guards import RefusedError
from controller.phones.server import LISTEN, Server, States, dead_link
from model.analysis import Analysis
from model.driver import Ask, Driver, Event
from model.errors import InputError
from model.files.field import Field
from model.guests import GuestList, NotNowError, Seating
from model.language import _, in_every_language, speaking, spoken
from model.limits import MOVES
from model.player import STRONGEST, Player
from model.record import AnyNode, AnyRecord
from model.session import Turn
from view.phones.files import seat_looks
from view.text.briefing import Briefing, Hint, Rights
from view.text.pictures import Data
from view.text.status import explain_hint


class Host:
    def __init__(
        self,
        driver: Driver,
        guests: GuestList,
        post: Callable[[Callable[[], None]], object],
        advise: Ask,
        on_change: Callable[[], object],
    ) -> None:
        """`post` runs a call on the game's thread, and `on_change` hears of guests."""
        self.seating = Seating(driver, guests)
        self.present: frozenset[str] = frozenset()  # the tokens whose phones are connected
        self._driver, self._post, self._advise, self._on_change = driver, post, advise, on_change
        self._server: Server | None = None
        self._states: States = {}
        self._languages = {spoken()}  # and those in which a phone has asked
        self._paused = False  # as last published
        self._node_seen: AnyNode | None = None
        self._visit = ""  # tells this visit to a step from any other, after an undo or in the next game
        self._hint: dict[str, Hint] = {}  # for the mover, by language
        self._cancel_hint: Callable[[], object] | None = None  # while one is sought
        self._scoreboard: dict[str, Sequence[str]] = {}  # by language
        driver.listeners.insert(0, self._hear)  # the phones have a move before the screen draws it

    @property
    def guests(self) -> GuestList:
        return self.seating.guests

    @property
    def listening_at(self) -> tuple[str, int] | None:
        return (self._server.address, self._server.port) if self._server else None

    def listen(self, address: str, port: int) -> None:
        """Listen there and nowhere else, or raise InputError and go on as before."""
        if (address, port) != self.listening_at:
            server = Server(
                address, port, self._ask, lambda now: self._post(partial(self._note_presence, now))
            )
            self.close()
            self._server = server
            server.start(self._brief())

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
        self.seating.guests = GuestList(
            allows_hints=self.guests.allows_hints, allows_undo=self.guests.allows_undo
        )
        self._driver.refresh()
        self._on_change()

    def link(self, token: str) -> str:
        return f"{origin_of(*self.listening_at)}/t/{token}" if self.listening_at else ""

    def update(self) -> None:
        """Tell the phones how the table stands."""
        if self._server:
            self._server.publish(self._brief())

    def show_scoreboard(self, record: AnyRecord, lines: Callable[[], Sequence[str]]) -> None:
        if record is self._driver.record:
            self._scoreboard = in_every_language(lines)
            self.update()

    # What the host may do

    def allow(self, hints: bool, undo: bool) -> None:
        self.guests.allows_hints, self.guests.allows_undo = hints, undo
        self._guests_changed()

    def arrange(self, change: Callable[[Seating, str], object], whom: str) -> None:
        """Make one of the seating's changes to a seat or a guest, and tell everyone."""
        change(self.seating, whom)
        self._guests_changed()

    # Telling the phones

    def _hear(self, event: Event) -> None:
        if event in (Event.MOVED, Event.CHANGED):
            self.seating.follow()
            self.update()
        elif event is Event.PACED and self._paused != self._driver.is_resting:
            self.update()

    def _brief(self) -> States:
        record, self._paused = self._driver.live.record, self._driver.is_resting
        if record.current is not self._node_seen:
            self._node_seen, self._visit, self._hint, self._scoreboard = record.current, token_hex(4), {}, {}
            self._stop_hinting()
        states: dict[str, dict[str, Data]] = {}
        for language in self._languages:
            with speaking(language):
                for token, state in self._spoken_states().items():
                    states.setdefault(token, {})[language] = state
        self._states = states
        return states

    def _spoken_states(self) -> dict[str, Data]:
        live, guests = self._driver.live, self.guests
        record, free = live.record, self.seating.free_seats()
        briefing = Briefing(
            record,
            seat_looks(record),
            live.mover,
            free=free,
            paused=self._paused,
            rematch=[
                seat for seat, token in guests.seated(record).items() if token in self.seating.want_rematch
            ],
            scoreboard=self._scoreboard.get(spoken(), ()),
        )
        states = {guests.invitation: briefing.for_newcomer()}
        for token, guest in guests.guests.items():
            if seat := guests.seat_of(token, record):
                can_undo = bool(live.take_back_target(seat)) if guests.allows_undo else None
                rights = Rights(
                    guests.allows_hints or None, can_undo, bool(free) and self.seating.may_reseat(seat)
                )
                state = briefing.for_seat(
                    seat, guest.name, rights, self._hint.get(spoken()) if guests.allows_hints else None
                )
                states[token] = state | {"visit": self._visit}
            else:
                states[token] = briefing.for_newcomer(guest.name)
        return states

    def _guests_changed(self) -> None:
        self._on_change()
        self.update()

    def _note_presence(self, present: frozenset[str]) -> None:
        if self._server:
            self.present = present
            self._on_change()

    # What a guest may ask

    def _ask(self, token: str, action: str, body: Field) -> "Future[Data]":
        """Called on the server's thread. A request that is given up before its turn comes has no effect."""
        answer: Future[Data] = Future()
        language = spoken()

        def judge() -> None:
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(self._reply(token, action, body, language))
                except NotNowError as error:
                    answer.set_exception(RefusedError(HTTPStatus.CONFLICT, str(error)))
                except Exception as error:
                    answer.set_exception(error)

        self._post(judge)
        return answer

    def _reply(self, token: str, action: str, body: Field, language: str) -> Data:
        """The screen hears of a wish in its own language. One that is refused has changed nothing, so it is
        judged again for the refusal in the guest's."""
        if not self._server or token not in self._states:
            raise dead_link()
        if language not in self._languages:
            self._languages.add(language)
            self.update()
        try:
            answer = None if action == LISTEN else self._judge(token, action, body)
        except InputError:
            if language != spoken():
                with speaking(language):
                    self._judge(token, action, body)
            raise
        return answer or self._states[token][language]

    def _judge(self, token: str, action: str, body: Field) -> Data | None:
        """None if the answer is the guest's new state."""
        record, seating = self._driver.record, self.seating
        if action == "join":
            fields = body.mapping(("name", "seat"))
            token = seating.join(token, fields["seat"].word(record.seats), _text(fields["name"]))
            self._on_change()
            return {"link": f"/t/{token}"}
        if not (seat := self.guests.seat_of(token, record)):
            raise NotNowError(_("Take a seat first."))
        match action:
            case "move" | "hint" | "undo":
                {"move": self._move, "hint": self._seek_hint, "undo": self._undo}[action](seat, body)
                return None
            case "rename":
                seating.rename(token, _text(body.mapping(("name",))["name"]))
            case "reseat":
                seating.reseat(token, body.mapping(("seat",))["seat"].word(record.seats))
            case "rematch":
                seating.ask_rematch(token)
            case _:
                seating.stand_in(seat, wanted=action == "leave")
        self._guests_changed()
        return None

    def _move(self, seat: str, body: Field) -> None:
        fields, record = body.mapping(("move", "step", "visit")), self._driver.record
        text = fields["move"].text()
        self._check_step(fields)
        game, seen, before = record.game, self._own_turn(seat).view, record.head
        self._driver.play_elsewhere(game.format_move(seen, game.parse_move(seen, text)))
        if record.head is before:  # a fault in a plug-in's rules
            message = _("The table could not make that move. Its screen says why.")
            raise RefusedError(HTTPStatus.CONFLICT, message)

    def _seek_hint(self, seat: str, _body: Field) -> None:
        if not self.guests.allows_hints:
            raise RefusedError(HTTPStatus.FORBIDDEN, _("The host has not allowed hints."))
        turn, record = self._own_turn(seat), self._driver.record

        def show(hint: Callable[[], Hint]) -> None:
            self._cancel_hint, self._hint = None, in_every_language(hint)
            self.update()

        def found(analysis: Analysis, by: Player | None = None) -> None:
            def hint() -> Hint:
                titles = {name: look.title for name, look in seat_looks(record).items()}
                return Hint(analysis.move, explain_hint(record.game, turn.view, analysis, titles).text)

            show(hint)

        if not (self._cancel_hint or any(hint.move for hint in self._hint.values())):
            show(lambda: Hint(None, _("Looking for the best move…")))
            self._driver.note_help([seat])
            self._cancel_hint = self._advise(
                turn._replace(player=STRONGEST),
                found,
                lambda _error: show(lambda: Hint(None, _("No hint could be found."))),
            )

    def _stop_hinting(self) -> None:
        if self._cancel_hint:
            self._cancel_hint()
        self._cancel_hint = None

    def _undo(self, seat: str, body: Field) -> None:
        if not self.guests.allows_undo:
            raise RefusedError(HTTPStatus.FORBIDDEN, _("The host has not allowed undo."))
        self._check_step(body.mapping(("step", "visit")))
        if not self._driver.take_back(seat):
            raise NotNowError(_("You can take back only your own move, before another person has moved."))

    def _check_step(self, fields: dict[str, Field]) -> None:
        step, now = fields["step"].integer(0, MOVES), len(self._driver.record.head.path())
        if step != now or (fields["visit"] and fields["visit"].text() != self._visit):
            raise NotNowError(
                _("That was for an earlier position. The game is at step {step}.").format(step=now)
            )

    def _own_turn(self, seat: str) -> Turn:
        turn = self._driver.live.turn
        if not turn:
            raise NotNowError(_("The game is over."))
        if turn.seat != seat or not turn.player.is_person:
            raise NotNowError(_("It is not your turn."))
        return turn


def _text(field: Field) -> str:
    return field.text() if field else ""
