"""Invite Phones: ties the window's table to a host, and shows who has joined."""

from collections.abc import Callable
from functools import partial
from ipaddress import ip_address
from typing import Any

from PySide6.QtCore import QTimer

from controller.phones.addresses import LOOPBACK, USUAL_PORT, Interface, home_interfaces
from controller.phones.host import Host
from controller.phones.kept_table import (
    KeptTable,
    forget_table,
    is_tonights,
    load_table,
    store_table,
    table_path,
)
from controller.window.tools import Screen, Workspace
from model.analysis import Limits
from model.driver import OnAnswer
from model.errors import InputError
from model.files.stores import recall
from model.guests import GuestList, Seating
from model.language import _
from model.record import AnyRecord
from model.seats import person_key
from model.session import Turn
from view.game_view import view_of
from view.paint.marbles import SeatStyle
from view.phones.dialog import GuestRow, InviteDialog
from view.text.analysis import player_title
from view.text.people import Scores

_SILENCE_MS = 40_000  # with no phone at all, after which the dialog says what to check
_ABSENCE_MS = 30_000  # of the mover's phone, after which the window offers a stand-in


class PhonesScreen(Screen):
    """Made at start-up too, if guests were at the table when the window last closed."""

    widget: InviteDialog

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._turns, self._path = workspace.turns, table_path("window")
        self.widget = dialog = InviteDialog(workspace.window)
        self._silence = QTimer(self, singleShot=True, interval=_SILENCE_MS)
        self._absence = QTimer(self, singleShot=True, interval=_ABSENCE_MS)
        self._stored: dict[str, Any] | None = None
        kept = self._load()
        self._place = (kept.address, kept.port) if kept else None  # where the guests' links lead
        guests = kept.guests if kept else GuestList()
        self.host = Host(self._turns, guests, workspace.jobs.call_soon, self._advise, self._guests_changed)
        self._seated = set(self.host.guests.seated(workspace.record).values())
        self._wanting: set[str] = set()  # a rematch
        self._turns.changed.connect(self._table_changed)
        workspace.people.scored.connect(self._show_scores)
        workspace.people.renamed.connect(self._rename)
        self._silence.timeout.connect(dialog.checks.show)
        self._absence.timeout.connect(self._offer_stand_in)
        dialog.network.activated.connect(lambda: self._listen(dialog.network.value))
        dialog.stop.clicked.connect(self._stop)
        for box in (dialog.hints, dialog.undo):
            box.clicked.connect(lambda: self.host.allow(dialog.hints.isChecked(), dialog.undo.isChecked()))
        if kept:
            self._resume(kept)
        self._guests_changed()

    def enter(self) -> None:
        interfaces, dialog = home_interfaces() or [Interface("", LOOPBACK)], self.widget
        addresses = [interface.address for interface in interfaces]
        address = self._place[0] if self._place and self._place[0] in addresses else addresses[0]
        dialog.network.offer((f"{each.address}  ({each.name})", each.address) for each in interfaces)
        dialog.network.value = address
        dialog.network.setVisible(len(interfaces) > 1)
        dialog.hints.setChecked(self.host.guests.allows_hints)
        dialog.undo.setChecked(self.host.guests.allows_undo)
        dialog.show()
        dialog.activateWindow()
        self._listen(address)

    def close(self) -> None:
        self._stored = None  # writing it again dates it
        self._store()
        self.host.close()
        self.widget.close()
        self._absence.stop()

    # Listening

    def _load(self) -> KeptTable | None:
        """Hands must be hidden before the first paint, so this small file is read at once."""
        kept, trouble = recall(self._path, lambda path: load_table(path) if is_tonights(path) else None)
        if trouble:
            message = _("The phones must be invited again. {cause}")
            self.workspace.notify(message.format(cause=trouble), error=True)
        return kept

    def _resume(self, kept: KeptTable) -> None:
        try:
            self.host.listen(kept.address, kept.port)
            self.workspace.notify(_("The phones can return to their seats. Invite Phones can stop that."))
        except InputError as error:
            message = _("The phones cannot return. Open Invite Phones. {cause}")
            self.workspace.notify(message.format(cause=error), error=True)

    def _listen(self, address: str) -> None:
        """At the port that the guests know, or the usual one, or else any."""
        old_place, problem = self._place, ""
        for port in (old_place[1] if old_place else USUAL_PORT, 0):
            try:
                self.host.listen(address, port)
            except InputError as error:
                problem = str(error)
            else:
                self._place, problem = self.host.listening_at, ""
                break
        if not problem and ip_address(address).is_loopback:
            problem = _("Only this computer can open the link. Connect it to Wi-Fi, and open this again.")
        self.widget.problem.setText(problem)
        if self._place != old_place:  # the old links lead nowhere, so their seats wait for a new scan
            self.host.seating.revoke_links()
            self.host.update()
        self._silence.start()
        self._guests_changed()

    def _stop(self) -> None:
        self._place = None
        self.host.dismiss()
        self._silence.stop()
        self.widget.close()

    # Between the table and the host

    def _table_changed(self, by_move: bool) -> None:
        if self._place:
            self._absence.stop()
            self._show() if by_move else self._guests_changed()

    def _guests_changed(self) -> None:
        self._store()
        self._greet()
        self._show()

    def _show_scores(self, record: AnyRecord, scores: Scores) -> None:
        self.host.show_scoreboard(record, lambda: scores.lines(record))

    def _rename(self, name: str, new_name: str) -> None:
        """For a guest who has no seat just now."""
        for guest in self.host.guests.guests.values():
            if new_name and person_key(guest.name) == person_key(name):
                guest.name = new_name

    def _advise(self, turn: Turn, done: OnAnswer, fail: Callable[[Exception], None]) -> Callable[[], object]:
        record = self._turns.record.live
        search = self.workspace.searcher.search
        return search(record.game, turn.view, turn.player, Limits(), done, None, fail, record.history).cancel

    def _store(self) -> None:
        guests = self.host.guests
        has_guests = guests.guests or guests.awaited
        data = KeptTable(*self._place, guests).as_data() if self._place and has_guests else {}
        if data != self._stored:
            self._stored = data
            self.workspace.settings.put("phones", bool(data) or None)
            self.workspace.jobs.with_files(
                lambda: store_table(self._path, data) if data else forget_table(self._path)
            )

    # Showing

    def _styles(self) -> dict[str, SeatStyle]:
        record = self._turns.record
        return view_of(record.game).styles(record.state, record.sitting)

    def _greet(self) -> None:
        guests = self.host.guests
        earlier, self._seated = self._seated, set(guests.seated(self._turns.record).values())
        for token in () if self.widget.isVisible() else self._seated - earlier:
            self.workspace.notify(_("{name} has joined from a phone.").format(name=guests.guests[token].name))
        earlier, self._wanting = self._wanting, self.host.seating.want_rematch & set(guests.guests)
        for token in self._wanting - earlier:
            self.workspace.notify(_("{name} asks for a rematch.").format(name=guests.guests[token].name))

    def _show(self) -> None:
        host, record = self.host, self._turns.record
        seated = host.guests.seated(record)
        if host.present:
            self._silence.stop()
        mover = self._turns.live.mover
        awaited = seated.get(mover or "") if mover in record.live.people else None
        if not awaited or awaited in host.present:
            self._absence.stop()
        elif not self._absence.isActive():
            self._absence.start()
        if self.widget.isVisible():
            rows = [self._seat_row(seat, style, seated.get(seat)) for seat, style in self._styles().items()]
            rows += [
                GuestRow(guest.name, None, _("No seat in this game"), "muted", (self._removal(token),))
                for token, guest in host.guests.guests.items()
                if token not in seated.values()
            ]
            self.widget.show_guests(rows, key=(record, *host.guests.guests))
            self.widget.hands.setVisible(self._turns.session.has_secrets(record.seats))
            self.widget.show_link(
                host.link(host.guests.invitation), self._place[1] if self._place else USUAL_PORT
            )

    def _seat_row(self, seat: str, style: SeatStyle, token: str | None) -> GuestRow:
        host, player = self.host, self._turns.record.sitting[seat].player
        row = partial(GuestRow, style.title, style)
        stand_in = (_("Let a Computer Stand In"), partial(host.seating.stand_in, seat))
        if token and not player.is_person:
            give_back = (_("Give the Seat Back"), partial(host.seating.stand_in, seat, wanted=False))
            return row(_("A computer stands in"), "muted", (give_back, self._removal(token)))
        if token:
            status = (_("On a phone"), "good") if token in host.present else (_("The phone is away"), "bad")
            return row(*status, (stand_in, self._removal(token)))
        at_screen = (_("Play at This Screen"), partial(host.arrange, Seating.bring_to_screen, seat))
        offer = (_("Keep for a Phone"), partial(host.arrange, Seating.offer, seat))
        if player.is_person and seat in self._turns.elsewhere:
            return row(_("Waiting for a phone"), "muted", (at_screen, stand_in))
        computer = _("Computer: {level}").format(level=player_title(player))
        who = _("At this screen") if player.is_person else computer
        is_free = seat in host.seating.free_seats()
        words = _("{who} · free to take").format(who=who) if is_free else who
        return row(words, "muted", (offer, stand_in if player.is_person else at_screen))

    def _removal(self, token: str) -> tuple[str, Callable[[], object]]:
        return _("Remove from the Table"), partial(self.host.arrange, Seating.remove, token)

    def _offer_stand_in(self) -> None:
        if seat := self._turns.live.mover:
            message = _("{name}'s phone is away. In Invite Phones, a computer can stand in.")
            self.workspace.notify(message.format(name=self._styles()[seat].title))
