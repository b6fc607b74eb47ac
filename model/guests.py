"""Who sits at the phones' table, and the links that lead to their seats."""

import re
import secrets
import unicodedata
from dataclasses import dataclass, field, replace
from typing import Any

from model.driver import Driver
from model.errors import InputError, quoted
from model.files.field import Field
from model.language import _
from model.limits import NAME_LENGTH
from model.player import PERSON
from model.record import AnyRecord
from model.seats import Seat, new_id, person_key
from model.session import STAND_IN

# A guest is a person, and sits wherever the record has that person.

MOST_GUESTS = 12
TOKEN_PATTERN = r"[A-Za-z0-9_-]{22}"
_TOKEN_BYTES = 16


class NotNowError(InputError):
    """A request that is well formed, but does not fit how the table stands."""


def new_token() -> str:
    """The secret part of a link."""
    return secrets.token_urlsafe(_TOKEN_BYTES)


@dataclass
class Guest:
    name: str
    person: str


@dataclass
class GuestList:
    invitation: str = field(default_factory=new_token)  # the token in the QR code
    guests: dict[str, Guest] = field(default_factory=dict)  # by token
    awaited: set[str] = field(default_factory=set)  # the people whose seats wait for a phone
    allows_hints: bool = False
    allows_undo: bool = False
    claims: dict[tuple[str, str], str] = field(default_factory=dict)  # format 1's: by game and seat, a person

    def seated(self, record: AnyRecord) -> dict[str, str]:
        """By seat, the token of its guest."""
        tokens = {guest.person: token for token, guest in self.guests.items()}
        return {name: tokens[seat.person] for name, seat in record.sitting.items() if seat.person in tokens}

    def seat_of(self, token: str, record: AnyRecord) -> str | None:
        """Of a guest who has several, the one to move."""
        own = [seat for seat, holder in self.seated(record).items() if holder == token]
        return max(own, key=record.game.to_move(record.head.state).__eq__, default=None)


class Seating:
    """What the host and the guests may do about seats. Each method raises InputError if they may not."""

    def __init__(self, driver: Driver, guests: GuestList) -> None:
        self.guests = guests
        self.want_rematch: set[str] = set()  # tokens
        self._driver = driver
        self._record_seen: AnyRecord | None = None
        self.follow()
        driver.refresh()

    def follow(self) -> None:
        """Call it after each change of the driver's, before anything is shown."""
        record, guests = self._driver.record, self.guests
        if record is not self._record_seen:
            self._record_seen, self.want_rematch = record, set()
            for name, seat in record.seats.items():
                if person := guests.claims.pop((record.game.name, name), None):
                    record.seats[name] = replace(seat, person=person)
            for guest in guests.guests.values():
                record.rename(guest.person, guest.name) if guest.name else None
        for name, token in guests.seated(record).items():
            guests.guests[token].name = record.sitting[name].name
        self._note_remote()

    def free_seats(self) -> list[str]:
        """Those that the host offers, a computer's with no hidden cards, and an unused one with no name."""
        live = self._driver.live
        moved, taken = {seat for seat, _move in live.record.history}, self.guests.seated(live.record)

        def is_free(name: str, seat: Seat) -> bool:
            if not seat.player.is_person:
                return not live.has_secrets([name])
            return not seat.name and (
                name not in moved or (live.mover is None and not live.has_secrets([name]))
            )

        return [
            name
            for name, seat in live.record.sitting.items()
            if name not in taken and (seat.person in self.guests.awaited or is_free(name, seat))
        ]

    def may_reseat(self, seat: str) -> bool:
        """Until they have moved or seen hidden cards, and again once the game is over."""
        live = self._driver.live
        record, own = live.record, replace(live.record.sitting[seat], player=PERSON).chooser
        moved = any(node.mover == seat and record.chooser(node) == own for node in record.current.path())
        return not live.has_secrets([seat]) and not (moved and live.mover)

    # What a guest may ask

    def join(self, token: str, seat: str, name: str = "") -> str:
        """Returns their token, which is a new one if they came by the invitation."""
        record, guests = self._driver.record, self.guests
        if guests.seat_of(token, record):
            raise NotNowError(_("You have a seat already."))
        self._check_free(seat)
        if token == guests.invitation:
            if len(guests.guests) >= MOST_GUESTS:
                raise InputError(_("The table is full. Ask the host to remove someone who has left."))
            name, expected = parse_name(name), record.sitting[seat].person
            self._check_name(name, expected)
            known = (each.person for each in record.everyone if person_key(each.name) == person_key(name))
            guest, token = Guest(name, next(filter(None, known), None) or new_id()), new_token()
        else:
            guest = guests.guests[token]
        self._driver.live.check_hands(seat, guest.person)
        guests.guests[token] = guest
        self._seat(seat, guest)
        return token

    def reseat(self, token: str, seat: str) -> None:
        """The seat that they leave goes back to whoever had it, or else to the one whose seat they take."""
        record, guest = self._driver.record, self.guests.guests[token]
        old = self.guests.seat_of(token, record)
        if not old or not self.may_reseat(old):
            raise NotNowError(_("You have played in this seat, or seen its cards. Ask the host to move you."))
        self._check_free(seat)
        before = [record.seats[old], *(entry.who for entry in reversed(record.log) if entry.seat == old)]
        others = {each.person for each in record.sitting.values() if each.name}
        others |= {each.person for each in self.guests.guests.values()}
        heir = next((each for each in before if each.person not in others - {""}), record.sitting[seat])
        self._driver.put(old, replace(heir, colour=record.sitting[old].colour))
        self._seat(seat, guest)

    def rename(self, token: str, name: str) -> None:
        guest, name = self.guests.guests[token], parse_name(name)
        self._check_name(name, guest.person)
        guest.name = name
        self._driver.rename(guest.person, name)

    def ask_rematch(self, token: str) -> None:
        """It begins once all who play have asked. People at the screen begin it themselves."""
        if self._driver.live.mover:
            raise NotNowError(_("The game is not over yet."))
        self.want_rematch.add(token)
        record = self._driver.record
        seated = self.guests.seated(record)
        playing = (name for name, seat in record.sitting.items() if seat.player.is_person)
        if all(seated.get(name) in self.want_rematch for name in playing):
            self._driver.rematch()

    def stand_in(self, seat: str, wanted: bool = True) -> None:
        """The computer that last had the seat plays it, or gives it back. Its guest keeps their link."""
        record = self._driver.record
        old = record.sitting[seat]
        earlier = [
            *(entry.who.player for entry in record.log if entry.seat == seat),
            record.seats[seat].player,
        ]
        computer = next((player for player in reversed(earlier) if not player.is_person), STAND_IN)
        if old.player.is_person == wanted:
            self._driver.put(
                seat, replace(old, player=computer if wanted else PERSON, person=old.person or new_id())
            )

    # What only the host may do

    def admit_all(self) -> None:
        """Give each person at the table a link."""
        for seat in self._driver.record.sitting.values():
            if seat.person and seat.person not in self._driver.remote:
                self.guests.guests[new_token()] = Guest(seat.name, seat.person)
                self._note_remote()

    def remove(self, token: str) -> None:
        """Their seats wait for another phone. The invitation changes too, as their browser remembers it."""
        seats = [seat for seat, holder in self.guests.seated(self._driver.record).items() if holder == token]
        self.guests.awaited.add(self.guests.guests.pop(token).person)
        self.guests.invitation = new_token()
        for seat in seats:
            self._await(seat, replace(self._driver.record.sitting[seat], name="", person=new_id()))

    def revoke_links(self) -> None:
        """Everyone keeps their seat and their name, and may scan the code again."""
        self.guests.awaited |= {guest.person for guest in self.guests.guests.values()}
        self.guests.guests.clear()

    def offer(self, seat: str) -> None:
        """The seat waits for a phone."""
        self._await(seat, self._as_person(seat))

    def bring_to_screen(self, seat: str) -> None:
        """Of a seat that has no guest."""
        person = self._as_person(seat)
        self.guests.awaited.discard(person.person)
        self._driver.put(seat, person)

    def _as_person(self, seat: str) -> Seat:
        old = self._driver.record.sitting[seat]
        return replace(old, player=PERSON) if old.person else Seat(colour=old.colour, person=new_id())

    def _await(self, name: str, seat: Seat) -> None:
        self.guests.awaited.add(seat.person)
        self._note_remote()
        self._driver.put(name, seat)

    def _seat(self, seat: str, guest: Guest) -> None:
        old = self._driver.record.sitting[seat]
        self.guests.awaited -= {guest.person, old.person if old.name else ""}
        self._note_remote()
        self._driver.put(seat, Seat(PERSON, guest.name, old.colour, guest.person))

    def _note_remote(self) -> None:
        self._driver.remote = frozenset(
            {*self.guests.awaited, *(g.person for g in self.guests.guests.values())}
        )

    def _check_free(self, seat: str) -> None:
        if seat not in self.free_seats():
            raise NotNowError(_("That seat is taken. Choose another."))

    def _check_name(self, name: str, own: str) -> None:
        here: list[Seat | Guest] = [*self._driver.record.sitting.values(), *self.guests.guests.values()]
        if any(person_key(each.name) == person_key(name) and each.person != (own or None) for each in here):
            message = _("{name} is already at the table. Use another name, or ask the host for that seat.")
            raise InputError(message.format(name=quoted(name)))


def parse_name(text: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    letters = name.replace("\u200d", "").replace("\u200c", "")  # joiners, within emoji and some scripts
    if not letters.strip():
        raise InputError(_("Type your name first."))
    if len(name) > NAME_LENGTH or not letters.isprintable():
        raise InputError(_("Keep your name to {limit} printable characters.").format(limit=NAME_LENGTH))
    return name


def write_guest_list(guests: GuestList) -> dict[str, Any]:
    return {
        "invitation": guests.invitation,
        "guests": [
            {"token": t, "name": guest.name, "id": guest.person} for t, guest in guests.guests.items()
        ],
        "awaited": sorted(guests.awaited),
        "offered": [{"game": game, "seat": seat, "id": id_} for (game, seat), id_ in guests.claims.items()],
        "hints": guests.allows_hints,
        "undo": guests.allows_undo,
    }


def read_guest_list(document: Field) -> GuestList:
    """Format 1 seated guests by corner. Each claims that seat once, when its game is next on the table."""
    fields = document.mapping(("invitation", "guests", "awaited", "offered", "hints", "undo"))
    awaited = {item.text(NAME_LENGTH) for item in fields["awaited"].items()}
    guests = GuestList(
        _read_token(fields["invitation"]), {}, awaited, fields["hints"].flag(), fields["undo"].flag()
    )
    for parts in (item.mapping(("game", "seat", "id")) for item in fields["offered"].items()):
        person = guests.claims[parts["game"].text(), parts["seat"].text()] = _read_id(parts["id"])
        guests.awaited |= set() if parts["id"] else {person}
    for parts in (
        item.mapping(("token", "name", "id", "seats", "left")) for item in fields["guests"].items()
    ):
        guest = Guest(parts["name"].text(NAME_LENGTH) if parts["name"] else "", _read_id(parts["id"]))
        guests.guests[_read_token(parts["token"])] = guest
        guests.claims |= {(game.text(), seat.text()): guest.person for game, seat in parts["seats"].entries()}
    return guests


def _read_id(identity: Field) -> str:
    return identity.text(NAME_LENGTH) if identity else new_id()


def _read_token(token: Field) -> str:
    if not re.fullmatch(TOKEN_PATTERN, token.text()):
        raise token.error(_("This is not the secret of a link."))
    return token.text()
