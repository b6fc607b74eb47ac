"""A player in a tournament, written as `master`, `alphabeta:depth=3` or `bot:mine:seconds=0.1`."""

import re
from dataclasses import dataclass, field

from model.analysis import Limits
from model.errors import InputError, quoted
from model.files.field import Field
from model.game import AnyGame
from model.language import _
from model.seats import LIMIT_KEYS, player_named, read_limits, write_limits


@dataclass(frozen=True)
class Entrant:
    player: str
    limits: Limits = field(default_factory=Limits)  # if bounded, in place of the tournament's

    def __str__(self) -> str:
        return self.label

    @property
    def label(self) -> str:
        limits = (f"{key}={value:.16g}" for key, value in write_limits(self.limits).items())
        return ":".join((self.player, *limits))


def parse_entrant(game: AnyGame, text: str) -> Entrant:
    player, *settings = re.split(r":(?=[^:]*=)", text)
    given: dict[str, str] = {}
    for setting in settings:
        key, _equals, value = (part.strip() for part in setting.partition("="))
        if not value or key in given:
            message = _("{player} is not clear. Give each limit once, as in master:seconds=0.1")
            raise InputError(message.format(player=quoted(text)))
        given[key] = value
    return Entrant(player_named(game, player), read_limits(Field.of(given).mapping(LIMIT_KEYS)))
