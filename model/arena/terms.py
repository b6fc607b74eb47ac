"""A tournament's terms written out, as `tournament.yaml` and as a command. Both only name bots."""

import re
import shlex
import sys
from functools import partial
from typing import Any

from model import limits
from model.analysis import LIMIT_KEYS, read_limits, write_limits
from model.arena.tournament import MARGINS, MOST_GAMES, MOST_RANDOM_ROUNDS, Tournament
from model.files.field import Field
from model.files.saved_game import read_record
from model.games import Games
from model.language import _
from model.player import parse_player
from model.position import game_of, write_position

VERSION = 2  # of the whole folder
OVERTIME = ("count", "forfeit")
FLAGS = ("round_robin", "sampled", "every_seating", "first_place_only")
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
    "overtime",
    "players_version",
    "start",
)


def write_terms(tournament: Tournament) -> dict[str, Any]:
    optional = {
        **{flag: getattr(tournament, flag) for flag in FLAGS},
        "sprt": tournament.margin,
        "overtime": "forfeit" if tournament.overtime_forfeits else None,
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
        "players_version": tournament.players_version,
        **{key: value for key, value in optional.items() if value},
    }


def read_terms(document: Field, games: Games = ()) -> Tournament:
    document.check_version(VERSION)
    game, fields = game_of(document, games), document.mapping(_KEYS)
    start = read_record(fields["start"], games) if fields["start"] else None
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
        overtime_forfeits=bool(fields["overtime"]) and fields["overtime"].word(OVERTIME) == "forfeit",
        players_version=fields["players_version"].integer(1, 10**9) if fields["players_version"] else 1,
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
        "overtime": "forfeit" if tournament.overtime_forfeits else None,
        "out": out,
    }
    words = ["plyground", "arena", tournament.game.name if tournament.start is None else start_file]
    words += [word for key, value in values.items() if value is not None for word in (f"--{key}", str(value))]
    words += ["--" + flag.replace("_", "-") for flag in FLAGS if getattr(tournament, flag)]
    return " ".join(map(_quoted_for_windows if sys.platform == "win32" else shlex.quote, words))


def _quoted_for_windows(word: str) -> str:
    """As both cmd and PowerShell read it. No name or path there holds a double quote."""
    return word if re.fullmatch(r"[\w\\/:-]+", word) else f'"{word}"'
