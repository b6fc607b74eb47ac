"""The register of games.

A built-in game is `model.<name>.GAME`. A large one has a sub-package of its name in each layer that it
needs: `ai.<name>.ENGINE`, `view.<name>.VIEW` and `controller.<name>.TOOLS`, and the first two layers
may offer `EVALUATIONS`. A game with rules alone gets the stock levels and board.

Plug-ins are not registered here. Whatever reads a game's name is handed them, as `Games`.
"""

from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from itertools import chain
from typing import Any

from model.errors import InputError, quoted, suggestion
from model.evaluation import AnyEvaluation
from model.files.field import fold
from model.game import AnyGame
from model.language import _
from model.plugins.evaluation import FileEvaluation

_WITH_PACKAGES = ("checkers", "triad", "blocks", "tree")
GAME_NAMES: tuple[str, ...] = (*_WITH_PACKAGES, "tictactoe")

Games = Sequence[AnyGame]  # to be found by name, before the built-in ones


def part_of(name: str, layer: str, attribute: str) -> Any:
    """What a game's sub-package in `layer`, or a module in it, offers as `attribute`; or None."""
    module = f"{layer}.{name}"
    if name.partition(".")[0] not in _WITH_PACKAGES or not find_spec(module):
        return None
    return getattr(import_module(module), attribute, None)


def game_names(games: Games = ()) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*GAME_NAMES, *(game.name for game in games))))


def game_named(name: str, games: Games = ()) -> AnyGame:
    if given := next((game for game in games if game.name == fold(name)), None):
        return given
    if fold(name) not in GAME_NAMES:
        message = _(
            "There is no game called {name}. {hint} For a plug-in, give --plugin FILE.py, "
            "or add it under Tools > Plug-ins."
        )
        raise InputError(message.format(name=quoted(name), hint=suggestion(name, game_names(games))))
    game: AnyGame = import_module(f"model.{fold(name)}").GAME
    return game


def evaluations_of(game: AnyGame) -> dict[str, AnyEvaluation]:
    """By name: the game's own evaluation, any others that it or its engine offers, and the user's."""
    offered = (part_of(game.name, layer, "EVALUATIONS") or () for layer in ("model", "ai"))
    users = (FileEvaluation(name, game) for name in game.evaluation_files)
    return {each.name: each for each in (game.evaluation, *chain(*offered), *users)}
