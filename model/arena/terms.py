"""A tournament's terms written out, as `tournament.yaml` and as a command. Both only name bots."""

import re
import shlex
import sys
from dataclasses import replace
from functools import partial
from typing import Any

from model import limits
from model.analysis import LIMIT_KEYS, read_limits, write_limits
from model.arena.tournament import MARGINS, MOST_GAMES, MOST_RANDOM_ROUNDS, Student, Tournament
from model.files.field import Field
from model.files.saved_game import read_record
from model.files.upgrades import is_former, under_former_defaults
from model.game import AnyGame
from model.games import Games, game_of, write_position
from model.language import _
from model.player import Player, parse_player
from model.plugins.evaluation import evaluation_name

VERSION = 3  # of the whole folder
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
    "rules",
    "start",
    "scores",
    "contents",
    "students",
    "pairs",
    "late_games",
)


def write_terms(tournament: Tournament) -> dict[str, Any]:
    numbers = {player: number for number, player in enumerate(tournament.lineup, 1)}
    students = {
        name: one._asdict() | {"score": one.score and one.score.weights()}
        for name, one in tournament.students.items()
    }
    scores = [one.evaluation for one in tournament.entrants if one.evaluation and one.evaluation.is_users]
    game = tournament.game
    optional = {
        **{flag: getattr(tournament, flag) for flag in FLAGS},
        "sprt": tournament.margin,
        "overtime": "forfeit" if tournament.overtime_forfeits else None,
        "rules": tournament.start is None
        and game.former_defaults
        and game.write_position(tournament.table)["rules"],
        "start": tournament.start is not None and write_position(game, tournament.start),
        "scores": {score.name: weights for score in scores if (weights := score.weights())},
        "contents": dict(tournament.contents),
        "students": {
            name: {key: value for key, value in one.items() if value} for name, one in students.items()
        },
        "pairs": [f"{numbers[first]}-{numbers[second]}" for first, second in tournament.pairs],
        "late_games": tournament.late_games,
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
    position = fields["start"]
    if is_former(document) and isinstance(position.value, dict):
        position = replace(position, value={**position.value, "version": document.peek("version")})
    start = read_record(position, games) if position else None
    if start and start.game != game:
        raise fields["start"].error(_("This position is of another game."))
    game = game.with_scores(
        [game.read_score(name.parse(evaluation_name), one) for name, one in fields["scores"].entries()]
    )
    lineup = tuple(item.parse(partial(parse_player, game)) for item in fields["players"].items())
    tournament = Tournament(
        game,
        lineup,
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
        contents={key.text(): content.text() for key, content in fields["contents"].entries()},
        students={
            name.text(): _read_student(game, name.text(), student)
            for name, student in fields["students"].entries()
        },
        pairs=tuple(_read_pair(pair, lineup) for pair in fields["pairs"].items()),
        late_games=fields["late_games"].integer(0, MOST_GAMES) if fields["late_games"] else 0,
    )
    if 0 < len(tournament.pairs) * tournament.games_per_opening < tournament.games:
        raise fields["pairs"].error(_("These are too few for the games."))
    if is_former(document) and (tournament.round_robin or tournament.sampled):
        tournament = replace(tournament, every_seating=False)  # pairs took no notice of it then
    return tournament if start else _under_its_rules(tournament, fields["rules"], is_former(document))


def _under_its_rules(tournament: Tournament, rules: Field, is_former: bool) -> Tournament:
    """If the game's opening had other rules than it has today, that opening becomes the start."""
    game, table = tournament.game, tournament.table
    if is_former:
        table = under_former_defaults(game, table)
    elif rules and game.former_defaults:
        table = game.read_position(
            Field.of(game.write_position(table)).mapping(game.position_keys) | {"rules": rules}
        )
    return tournament if table == tournament.table else replace(tournament, start=table)


def _read_student(game: AnyGame, bot_name: str, student: Field) -> Student:
    fields = student.mapping(Student._fields)
    texts = {key: fields[key].text(4096) for key in ("id", "file", "doubt", "search") if fields[key]}
    return Student(
        fields["name"].text(),
        late=bool(fields["late"]) and fields["late"].flag(),
        score=game.read_score(bot_name, fields["score"]) if fields["score"] else None,
        **texts,
    )


def _read_pair(pair: Field, lineup: tuple[Player, ...]) -> tuple[Player, ...]:
    first, _dash, second = pair.text().partition("-")
    return tuple(lineup[replace(pair, value=one).integer(1, len(lineup)) - 1] for one in (first, second))


def command_line(tournament: Tournament, start_file: str, out: str) -> str:
    """`start_file` stands in for the game's name if the tournament has a position of its own."""
    lineup = map(tournament.as_seated, tournament.lineup) if tournament.is_former else tournament.lineup
    values = {
        "players": ",".join(map(str, lineup)),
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
