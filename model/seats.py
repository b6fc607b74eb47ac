"""A seat at a game: its player, the name and colour that it goes by, and which person sits there."""

import secrets
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from model.files.field import Field
from model.game import AnyGame
from model.limits import NAME_LENGTH
from model.player import OPTION_KEYS, PERSON, Player, parse_player, with_options, write_options

_PERSON_MARK = "@"


@dataclass(frozen=True)
class Seat:
    player: Player = PERSON
    name: str = ""
    colour: str = ""  # the name of a colour in the game's palette; empty for the seat's usual one
    person: str = ""  # an identity, which outlasts a change of name. With a computer: whom it stands in for

    @property
    def chooser(self) -> str:
        """How a record says who chose a move: a person's identity after an @, or else the player."""
        return _PERSON_MARK + self.person if self.player.is_person else str(self.player)

    @property
    def is_unknown_person(self) -> bool:
        return self.player.is_person and not self.person


def is_person(chooser: str) -> bool:
    return chooser.startswith(_PERSON_MARK)


def new_id() -> str:
    """For a person or a game."""
    return secrets.token_hex(8)


def person_key(name: str) -> str:
    """`Ann`, `ann` and `ANN ` are one name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def identified(
    seats: Mapping[str, Seat], known: Sequence[Seat], guests: Collection[str] = ()
) -> dict[str, Seat]:
    """Seats as typed, each with its person: the first of the `known` who has that name, or else a new one.

    A computer stands in only for one of the `guests`, and only while it bears their name.
    """
    named = {person_key(seat.name): seat.person for seat in reversed(known) if seat.person and seat.name}
    with_a_name = {seat.person for seat in known if seat.name}

    def person_at(seat: Seat) -> str:
        if key := person_key(seat.name):
            person = named.setdefault(key, new_id())
        else:
            person = seat.person if seat.person not in ("", *with_a_name) else new_id()
        return person if seat.player.is_person or person in guests else ""

    return {name: replace(seat, person=person_at(seat)) for name, seat in seats.items()}


def read_seat(game: AnyGame, field: Field) -> Seat:
    if not field.is_mapping:
        return Seat(_read_player(game, field))
    fields = field.mapping(("player", "name", "colour", "id", *OPTION_KEYS))
    return Seat(
        player=with_options(game, _read_player(game, fields["player"]), fields),
        name=fields["name"].text(NAME_LENGTH) if fields["name"] else "",
        colour=fields["colour"].text(NAME_LENGTH).lower() if fields["colour"] else "",
        person=fields["id"].text(NAME_LENGTH) if fields["id"] else "",
    )


def write_seat(seat: Seat) -> str | dict[str, Any]:
    details = {"name": seat.name, "colour": seat.colour, "id": seat.person, **write_options(seat.player)}
    details = {key: value for key, value in details.items() if value}
    return {"player": seat.player.written_name, **details} if details else seat.player.written_name


def _read_player(game: AnyGame, field: Field) -> Player:
    return field.parse(partial(parse_player, game, allow_person=True)) if field else PERSON
