"""Options that several commands take. Their values are checked as those in files are."""

import argparse
import os
import sys
from collections.abc import Hashable, Iterable
from dataclasses import replace
from pathlib import Path
from random import Random

from ai.runtime.bots import USUAL_PATIENCE, BotCommands
from controller.commands.plugin_options import add_plugins
from controller.plugins import Plugins
from controller.settings import Settings
from model import limits as most
from model.analysis import LIMIT_KEYS, Limits, read_limits, write_limits
from model.errors import InputError, quoted, suggestion
from model.files.field import Field, fold
from model.files.saved_game import load_game
from model.game import AnyGame
from model.games import Games, game_named, game_names
from model.language import _
from model.player import STRONGEST, Player, bot_name, heeds, read_player
from model.record import AnyRecord, Record
from view.text.analysis import foresight


def option(options: argparse.Namespace, name: str) -> Field:
    """An option's text as a field, so that an error in it names the option."""
    field = Field(getattr(options, name, None), "--" + name.replace("_", "-"))
    if field.value == "":
        raise field.error(_("A value is missing here."))
    return field


def add_limits(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seconds", metavar="S", help=_("think for at most S seconds a move"))
    parser.add_argument("--depth", metavar="N", help=_("search N plies deep; a ply is one seat's move"))
    parser.add_argument("--ahead", metavar="N", help=_("look N of its own moves ahead"))
    parser.add_argument("--nodes", metavar="N", help=_("visit at most N positions a move"))
    parser.add_argument("--seed", metavar="N", help=_("make the random choices repeatable"))


def add_player(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--player",
        metavar="P",
        default=STRONGEST.name,
        help=_("a level, an algorithm or bot:NAME (default: %(default)s)"),
    )
    add_limits(parser)
    parser.add_argument("--threads", metavar="N", help=_("search on at most N threads"))


def add_bots(parser: argparse.ArgumentParser) -> None:
    """A command that takes bots takes the user's other code too."""
    bot = _("the command behind the player bot:NAME; the window's bots are known too")
    parser.add_argument("--bot", metavar="NAME=COMMAND", action="append", default=[], help=bot)
    patience = _("how long a bot may take to start, or to move with no time limit (default: %(default)s)")
    parser.add_argument("--patience", metavar="S", default=f"{USUAL_PATIENCE:g}", help=patience)
    add_plugins(parser)


def games_of(options: argparse.Namespace) -> Games:
    """Every game, plug-ins included, each offering the user's evaluations."""
    settings = Settings()
    plugins = Plugins(settings, getattr(options, "plugin", ()), getattr(options, "evaluation", ()))
    for problem in filter(None, (settings.problem, *plugins.problems)):
        print(f"plyground: {problem}", file=sys.stderr)
    return plugins.games


def bots_of(options: argparse.Namespace) -> BotCommands:
    commands = Settings().bots
    for text in options.bot:
        name, _equals, command = text.partition("=")
        if not command.strip():
            raise Field(text, "--bot").error(_('Write it as NAME=COMMAND, such as "mine=python bot.py".'))
        commands[Field(name, "--bot").parse(bot_name)] = command
    return BotCommands(commands, option(options, "patience").number(0.1, most.SEARCH_SECONDS))


def limits_of(options: argparse.Namespace) -> Limits:
    return read_search_limits({key: option(options, key) for key in (*LIMIT_KEYS, "threads", "seed")})


def read_search_limits(fields: dict[str, Field]) -> Limits:
    """The limits of a seat, plus `threads` and `seed`."""
    threads, seed = fields["threads"], fields["seed"]
    return replace(
        read_limits(fields),
        threads=threads.integer(1, most.SEARCH_THREADS) if threads else None,
        seed=seed.integer(-most.SEED, most.SEED) % (most.SEED + 1) if seed else None,
    )


def point_out_unused(
    options: argparse.Namespace, game: AnyGame, state: Hashable, players: Iterable[Player]
) -> None:
    """Say on standard error which of a command's options none of its players takes any notice of."""
    players, limits = [player for player in players if not player.is_person], limits_of(options)
    remarks = []
    for key, value in write_limits(limits).items():
        if not any(heeds(game, state, player, key, limits) for player in players):
            words = _("--{key} {value:g} changes nothing for {players}.")
            remarks.append(words.format(key=key, value=value, players=_described(game, players)))
    for player in players:
        for key in write_limits(player.limits):
            if not heeds(game, state, player.bare, key, player.limits):
                words = _("In {player}, '{key}' changes nothing for {players}.")
                remarks.append(words.format(player=player, key=key, players=_described(game, [player])))
    named = {player.evaluation.name for player in players if player.evaluation}
    for name in (text.partition("=")[0].strip().lower() for text in getattr(options, "evaluation", ())):
        if name not in named:
            words = _(
                "--evaluation {name} is not used: no player names it. Try opps:ahead=2:evaluation={name}."
            )
            remarks.append(words.format(name=name))
    for remark in dict.fromkeys(remarks):
        print(f"plyground: {remark}", file=sys.stderr)


def _described(game: AnyGame, players: Iterable[Player]) -> str:
    looks = {player.written_name: foresight(game, player.bare) for player in players}
    return ", ".join(f"{name} ({words})" if words else name for name, words in looks.items()) or _("people")


def player_of(options: argparse.Namespace, game: AnyGame) -> Player:
    return read_player(game, option(options, "player"))


def game_meant(source: str, games: Games = ()) -> AnyGame | None:
    """The game that a FILE-or-GAME argument names, or None if it names a file."""
    if fold(source) in game_names(games):
        return game_named(source, games)
    if source.isalnum() and not os.path.lexists(source):
        message = _("There is no game or file called {name}. {hint} For a plug-in, give --plugin FILE.py.")
        raise InputError(message.format(name=quoted(source), hint=suggestion(source, game_names(games))))
    if source.lower().endswith(".py"):
        message = _("{path}: This is Python, not a position. Give it with --plugin, and name its game here.")
        raise InputError(message.format(path=source))
    return None


def open_record(source: str, rng: Random, games: Games = ()) -> AnyRecord:
    """The game in a file, or the opening of a game given by name."""
    game = game_meant(source, games)
    return Record(game, game.opening(rng)) if game else load_game(Path(source), games)
