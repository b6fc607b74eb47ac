"""The one command that repeats a tournament."""

import shlex

from model.analysis import write_limits
from model.arena.terms_file import FLAGS
from model.arena.tournament import Tournament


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
