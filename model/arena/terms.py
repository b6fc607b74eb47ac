"""A tournament's terms written out, as `tournament.yaml` and as a command. Both only name bots."""

import shlex
from functools import partial
from typing import Any

from model import limits
from model.analysis import LIMIT_KEYS, read_limits, write_limits
from model.arena.tournament import MARGINS, MOST_GAMES, MOST_RANDOM_ROUNDS, Tournament
from model.files.field import Field
from model.files.saved_game import read_record
from model.language import _
from model.player import parse_player
from model.position import game_of, write_position

VERSION = 1  # of the whole folder
FLAGS = ("round_robin", "every_seating", "first_place_only")
_KEYS = (
    "version",
    "game",
    "players",
    "games",
    "seed",
    *LIMIT_KEYS,
    "random_rounds",
    *FLAGS,
    "sprt",
    "start",
)


def write_terms(tournament: Tournament) -> dict[str, Any]:
    optional = {
        **{flag: getattr(tournament, flag) for flag in FLAGS},
        "sprt": tournament.margin,
        "start": tournament.start is not None and write_position(tournament.game, tournament.start),
    }
    return {
        "version": VERSION,
        "game": tournament.game.name,
        "players": [str(entrant) for entrant in tournament.lineup],
        "games": tournament.games,
        "seed": tournament.seed,
        **write_limits(tournament.limits),
        "random_rounds": tournament.random_rounds,
        **{key: value for key, value in optional.items() if value},
    }


def read_terms(document: Field) -> Tournament:
    document.check_version(VERSION)
    game, fields = game_of(document), document.mapping(_KEYS)
    start = read_record(fields["start"]) if fields["start"] else None
    if start and start.game != game:
        raise fields["start"].error(_("This position is of another game."))
    return Tournament(
        game,
        tuple(item.parse(partial(parse_player, game)) for item in fields["players"].items()),
        games=fields["games"].integer(1, MOST_GAMES),
        start=start.state if start else None,
        seed=fields["seed"].integer(0, limits.SEED) if fields["seed"] else 0,
        limits=read_limits(fields),
        random_rounds=fields["random_rounds"].integer(0, MOST_RANDOM_ROUNDS)
        if fields["random_rounds"]
        else 1,
        **{flag: fields[flag].flag() for flag in FLAGS if fields[flag]},
        margin=fields["sprt"].integer(*MARGINS) if fields["sprt"] else None,
    )


def command_line(tournament: Tournament, start_file: str, out: str) -> str:
    """`start_file` stands in for the game's name if the tournament has a position of its own."""
    values = {
        "players": ",".join(str(entrant) for entrant in tournament.lineup),
        "games": tournament.games,
        "seed": tournament.seed,
        **write_limits(tournament.limits),
        "random-rounds": tournament.random_rounds if tournament.random_rounds != 1 else None,
        "sprt": tournament.margin,
        "out": out,
    }
    words = ["plyground", "arena", tournament.game.name if tournament.start is None else start_file]
    words += [word for key, value in values.items() if value is not None for word in (f"--{key}", str(value))]
    return shlex.join(words + ["--" + flag.replace("_", "-") for flag in FLAGS if getattr(tournament, flag)])
