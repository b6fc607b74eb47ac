"""A seat at a game: its player, and the name and colour that it goes by."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from model.files.field import Field
from model.game import AnyGame
from model.limits import NAME_LENGTH
from model.player import OPTION_KEYS, PERSON, Player, parse_player, with_options, write_options


@dataclass(frozen=True)
class Seat:
    player: Player = PERSON
    name: str = ""
    colour: str = ""  # the name of a colour in the game's palette; empty for the seat's usual one


def read_seat(game: AnyGame, field: Field) -> Seat:
    if not field.is_mapping:
        return Seat(_read_player(game, field))
    fields = field.mapping(("player", "name", "colour", *OPTION_KEYS))
    return Seat(
        player=with_options(game, _read_player(game, fields["player"]), fields),
        name=fields["name"].text(NAME_LENGTH) if fields["name"] else "",
        colour=fields["colour"].text(NAME_LENGTH).lower() if fields["colour"] else "",
    )


def write_seat(seat: Seat) -> str | dict[str, Any]:
    details = {"name": seat.name, "colour": seat.colour, **write_options(seat.player)}
    details = {key: value for key, value in details.items() if value}
    return {"player": seat.player.written_name, **details} if details else seat.player.written_name


def _read_player(game: AnyGame, field: Field) -> Player:
    return field.parse(partial(parse_player, game, allow_person=True)) if field else PERSON
