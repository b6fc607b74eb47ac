"""What a command was given. The values are checked as those in files are."""

import argparse
import os
from collections.abc import Hashable, Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from random import Random

from ai.runtime.bots import BotCommands
from controller.plugins import Plugins
from controller.settings import Settings
from controller.terminal import warn
from model import limits as most
from model.analysis import LIMIT_KEYS, Limits, read_limits, write_limits
from model.errors import InputError, quoted, suggestion
from model.files.field import Field, fold
from model.files.saved_game import load_game
from model.game import AnyGame
from model.games import Games, game_named, game_names
from model.language import _
from model.player import Player, bot_name, heeds, read_player
from model.plugins.evaluation import evaluation_name
from model.record import AnyRecord, Record
from view.text.analysis import foresight

_LONGEST_LIST = 20_000


class Options(argparse.Namespace):
    def field(self, name: str) -> Field:
        """An option's text, so that an error in it names the option."""
        field = Field(getattr(self, name, None), "--" + name.replace("_", "-"))
        if field.value == "":
            raise field.error(_("A value is missing here."))
        return field

    @cached_property
    def known_games(self) -> Games:
        """Every game, plug-ins included, each offering the user's evaluations."""
        settings = Settings()
        plugins = Plugins(settings, getattr(self, "plugin", ()), getattr(self, "evaluation", ()))
        for problem in filter(None, (settings.problem, *plugins.problems)):
            warn(problem)
        return plugins.games

    @cached_property
    def bots(self) -> BotCommands:
        commands = Settings().bots
        for text in self.bot:
            name, _equals, command = text.partition("=")
            if not command.strip():
                raise Field(text, "--bot").error(_('Write it as NAME=COMMAND, such as "mine=python bot.py".'))
            commands[Field(name, "--bot").parse(bot_name)] = command
        return BotCommands(commands, self.field("patience").number(0.1, most.SEARCH_SECONDS))

    @cached_property
    def limits(self) -> Limits:
        return read_search_limits({key: self.field(key) for key in (*LIMIT_KEYS, "threads", "seed")})

    @property
    def evaluation_names(self) -> list[str]:
        return [evaluation_name(text.partition("=")[0]) for text in getattr(self, "evaluation", ())]

    def player_at(self, game: AnyGame) -> Player:
        return read_player(game, self.field("player"))

    @property
    def player_names(self) -> list[Field]:
        field = self.field("players")
        return (
            [Field(name.strip(), field.path) for name in field.text(_LONGEST_LIST).split(",")]
            if field
            else []
        )

    @cached_property
    def named_game(self) -> AnyGame | None:
        """The game that the FILE-or-GAME argument names, or None if it names a file."""
        source, names = self.source, game_names(self.known_games)
        if fold(source) in names:
            return game_named(source, self.known_games)
        if source.isalnum() and not os.path.lexists(source):
            message = _(
                "There is no game or file called {name}. {hint} For a plug-in, give --plugin FILE.py."
            )
            raise InputError(message.format(name=quoted(source), hint=suggestion(source, names)))
        if source.lower().endswith(".py"):
            message = _(
                "{path}: This is Python, not a position. Give it with --plugin, and name its game here."
            )
            raise InputError(message.format(path=source))
        return None

    def open_record(self, rng: Random) -> AnyRecord:
        """The game in the file, or the opening of a game given by name."""
        game = self.named_game
        return Record(game, game.opening(rng)) if game else load_game(Path(self.source), self.known_games)

    def point_out_unused(self, game: AnyGame, state: Hashable, players: Iterable[Player]) -> None:
        """Say on standard error which options none of the players takes any notice of."""
        players, remarks = [player for player in players if not player.is_person], []
        for key, value in write_limits(self.limits).items():
            if not any(heeds(game, state, player, key, self.limits) for player in players):
                words = _("--{key} {value:g} changes nothing for {players}.")
                remarks.append(words.format(key=key, value=value, players=_described(game, players)))
        for player in players:
            for key in write_limits(player.limits):
                if not heeds(game, state, player.bare, key, player.limits):
                    words = _("In {player}, '{key}' changes nothing for {players}.")
                    remarks.append(words.format(player=player, key=key, players=_described(game, [player])))
        named = {player.evaluation.name for player in players if player.evaluation}
        words = _("--evaluation {name} is not used: no player names it. Try opps:ahead=2:evaluation={name}.")
        remarks += [words.format(name=name) for name in self.evaluation_names if name not in named]
        for remark in dict.fromkeys(remarks):
            warn(remark)


def read_search_limits(fields: dict[str, Field]) -> Limits:
    """The limits of a seat, plus `threads` and `seed`."""
    threads, seed = fields["threads"], fields["seed"]
    return replace(
        read_limits(fields),
        threads=threads.integer(1, most.SEARCH_THREADS) if threads else None,
        seed=seed.integer(-most.SEED, most.SEED) % (most.SEED + 1) if seed else None,
    )


def _described(game: AnyGame, players: Iterable[Player]) -> str:
    looks = {player.written_name: foresight(game, player.bare) for player in players}
    return ", ".join(f"{name} ({words})" if words else name for name, words in looks.items()) or _("people")
