"""Who has a link to the table, which seat each holds, and what the host allows them."""

import re
import secrets
import unicodedata
from dataclasses import dataclass, field
from typing import Any

from model.errors import InputError, quoted
from model.files.field import Field
from model.language import _
from model.limits import NAME_LENGTH
from model.record import AnyRecord

MOST_GUESTS = 12
TOKEN_PATTERN = r"[A-Za-z0-9_-]{22}"
_TOKEN_BYTES = 16


def new_token() -> str:
    """The secret part of a link."""
    return secrets.token_urlsafe(_TOKEN_BYTES)


@dataclass
class Guest:
    name: str
    seats: dict[str, str] = field(default_factory=dict)  # by the name of a game
    has_left: bool = False  # a computer stands in, and goes on doing so in the next game


@dataclass
class GuestList:
    invitation: str = field(default_factory=new_token)  # the token in the QR code
    guests: dict[str, Guest] = field(default_factory=dict)  # by token
    offered: set[tuple[str, str]] = field(default_factory=set)  # games, with seats that wait for a phone
    allows_hints: bool = False
    allows_undo: bool = False

    def seat_of(self, token: str, record: AnyRecord) -> str | None:
        seat = self.guests[token].seats.get(record.game.name) if token in self.guests else None
        return seat if seat in record.seats else None

    def seated(self, record: AnyRecord) -> dict[str, str]:
        """By seat, the token of its guest."""
        return {seat: token for token in self.guests if (seat := self.seat_of(token, record))}

    def elsewhere(self, record: AnyRecord) -> set[str]:
        """The seats that the host's screen neither plays nor shows the cards of."""
        return {*self.seated(record), *(s for s in record.seats if (record.game.name, s) in self.offered)}

    def admit(self, name: str) -> str:
        """A new guest's token."""
        if len(self.guests) >= MOST_GUESTS:
            raise InputError(_("The table is full. Ask the host to remove someone who has left."))
        if name and any(guest.name.casefold() == name.casefold() for guest in self.guests.values()):
            message = _("{name} is already at the table. Use another name, or ask the host to remove them.")
            raise InputError(message.format(name=quoted(name)))
        token = new_token()
        self.guests[token] = Guest(name)
        return token

    def seat(self, token: str, game: str, seat: str) -> None:
        self.guests[token].seats[game] = seat
        self.offered.discard((game, seat))

    def remove(self, token: str) -> None:
        """Their seats wait for another phone. The invitation changes too, as their browser remembers it."""
        self.offered |= set(self.guests.pop(token).seats.items())
        self.invitation = new_token()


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
            {"token": token, "name": guest.name, "seats": dict(guest.seats), "left": guest.has_left}
            for token, guest in guests.guests.items()
        ],
        "offered": [{"game": game, "seat": seat} for game, seat in sorted(guests.offered)],
        "hints": guests.allows_hints,
        "undo": guests.allows_undo,
    }


def read_guest_list(document: Field) -> GuestList:
    fields = document.mapping(("invitation", "guests", "offered", "hints", "undo"))
    offered = (item.mapping(("game", "seat")) for item in fields["offered"].items())
    return GuestList(
        _read_token(fields["invitation"]),
        dict(map(_read_guest, fields["guests"].items())),
        {(parts["game"].text(), parts["seat"].text()) for parts in offered},
        fields["hints"].flag(),
        fields["undo"].flag(),
    )


def _read_guest(item: Field) -> tuple[str, Guest]:
    parts = item.mapping(("token", "name", "seats", "left"))
    name = parts["name"].text(NAME_LENGTH) if parts["name"] else ""
    seats = {game.text(): seat.text() for game, seat in parts["seats"].entries()}
    return _read_token(parts["token"]), Guest(name, seats, parts["left"].flag())


def _read_token(token: Field) -> str:
    if not re.fullmatch(TOKEN_PATTERN, token.text()):
        raise token.error(_("This is not the secret of a link."))
    return token.text()
