"""Who sits at a seat: a person, a level, an algorithm or the user's own bot."""

import re
from dataclasses import dataclass
from typing import Any

from model import limits as most
from model.analysis import Limits
from model.errors import InputError, quoted, suggestion
from model.files.field import Field, fold
from model.game import AnyGame
from model.language import _

HUMAN = "human"
LEVELS = ("beginner", "easy", "medium", "hard", "master")
STRONGEST = LEVELS[-1]
ALGORITHMS = ("random", "greedy", "minimax", "alphabeta", "maxn", "paranoid", "brs", "opps", "mcts")
BOT_PREFIX = "bot:"  # files name a bot; its command comes from settings or the command line
LIMIT_KEYS = ("seconds", "depth", "nodes")
_BOT_NAME = rf"[\w-]{{1,{most.NAME_LENGTH}}}"


@dataclass(frozen=True)
class Seat:
    player: str = HUMAN
    name: str = ""
    colour: str = ""  # the name of a colour in the game's palette; empty for the seat's usual one
    limits: Limits = Limits()  # noqa: RUF009 - immutable

    @property
    def is_human(self) -> bool:
        return self.player == HUMAN


def computer_players(game: AnyGame) -> tuple[str, ...]:
    return (*LEVELS, *ALGORITHMS, *game.own_players)


def player_named(game: AnyGame, text: str, *, allow_human: bool = False) -> str:
    """The proper spelling of a player's name, or InputError with the nearest match."""
    if bot := re.fullmatch(rf"{BOT_PREFIX}\s*({_BOT_NAME})", text.strip(), re.IGNORECASE):
        return BOT_PREFIX + bot[1].lower()
    known = (HUMAN,) * allow_human + computer_players(game)
    if found := next((name for name in known if fold(name) == fold(text)), None):
        return found
    raise InputError(
        _("There is no player called {name}. {hint}").format(name=quoted(text), hint=suggestion(text, known))
    )


def bot_name(text: str) -> str:
    """The name under which a bot's command is kept: what follows BOT_PREFIX in its player."""
    name = text.strip().lower().removeprefix(BOT_PREFIX)
    if not re.fullmatch(_BOT_NAME, name):
        message = _("{name} cannot name a bot. Use up to {limit} letters, digits and hyphens.")
        raise InputError(message.format(name=quoted(text), limit=most.NAME_LENGTH))
    return name


def read_limits(fields: dict[str, Field]) -> Limits:
    """The limits under LIMIT_KEYS."""
    seconds, depth, nodes = (fields[key] for key in LIMIT_KEYS)
    return Limits(
        seconds=seconds.number(0.001, most.SEARCH_SECONDS) if seconds else None,
        depth=depth.integer(1, most.SEARCH_DEPTH) if depth else None,
        nodes=nodes.integer(1, most.SEARCH_NODES) if nodes else None,
    )


def write_limits(limits: Limits) -> dict[str, Any]:
    return {key: value for key in LIMIT_KEYS if (value := getattr(limits, key)) is not None}


def read_seat(game: AnyGame, field: Field) -> Seat:
    if not field.is_mapping:
        return Seat(_read_player(game, field))
    fields = field.mapping(("player", "name", "colour", *LIMIT_KEYS))
    return Seat(
        player=_read_player(game, fields["player"]),
        name=fields["name"].text(most.NAME_LENGTH) if fields["name"] else "",
        colour=fields["colour"].text(most.NAME_LENGTH).lower() if fields["colour"] else "",
        limits=read_limits(fields),
    )


def write_seat(seat: Seat) -> str | dict[str, Any]:
    details = {"name": seat.name, "colour": seat.colour, **write_limits(seat.limits)}
    details = {key: value for key, value in details.items() if value}
    return {"player": seat.player, **details} if details else seat.player


def _read_player(game: AnyGame, field: Field) -> str:
    return field.parse(lambda text: player_named(game, text, allow_human=True)) if field else HUMAN
