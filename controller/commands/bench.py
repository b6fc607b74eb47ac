"""`plyground bench`: the speed figures that the docs quote."""

import argparse
import platform

from ai.engine import engine_of
from ai.runtime.control import Control, usable_cores
from ai.runtime.loading import load_games
from controller.commands.waiting import interruptibly
from model import __version__
from model.files.field import Field
from model.game import AnyGame
from model.games import GAME_NAMES, game_named
from model.language import _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("games", metavar="GAME", nargs="*", help=_("the games to measure (default: all)"))


def run(options: argparse.Namespace) -> int:
    games = [game_named(Field(name).word(GAME_NAMES)) for name in options.games or GAME_NAMES]
    heading = _("Plyground {version}, Python {python}, {system} {machine}, {cores} cores").format(
        version=__version__,
        python=platform.python_version(),
        system=platform.system(),
        machine=platform.machine(),
        cores=usable_cores(),
    )
    print(heading, flush=True)
    interruptibly(lambda control: _measure(games, control))
    return 0


def _measure(games: list[AnyGame], control: Control) -> None:
    load_games(games)
    for game in games:
        for number, line in enumerate(engine_of(game).bench()):
            if control.stopped:
                return
            print(f"  {line}" if number else f"\n{game.title}\n  {line}", flush=True)
