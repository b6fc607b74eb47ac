"""The register of games.

A game named here has a sub-package of that name in each layer that it needs:
`model.<name>.GAME`, `ai.<name>.ENGINE`, `view.<name>.VIEW` and `controller.<name>.TOOLS`.
The first two may also offer `EVALUATIONS`.
"""

from importlib import import_module
from importlib.util import find_spec
from itertools import chain
from typing import Any

from model.errors import InputError, quoted, suggestion
from model.evaluation import AnyEvaluation
from model.game import AnyGame
from model.language import _

GAME_NAMES: tuple[str, ...] = ("checkers", "triad", "blocks", "tree")


def part_of(name: str, layer: str, attribute: str) -> Any:
    """What a game's sub-package in `layer` offers as `attribute`, or None. Imported on first use."""
    module = f"{layer}.{name}"
    return getattr(import_module(module), attribute, None) if find_spec(module) else None


def game_named(name: str) -> AnyGame:
    if name not in GAME_NAMES:
        raise InputError(
            _("There is no game called {name}. {hint}").format(
                name=quoted(name), hint=suggestion(name, GAME_NAMES)
            )
        )
    game: AnyGame = part_of(name, "model", "GAME")
    return game


def evaluations_of(game: AnyGame) -> dict[str, AnyEvaluation]:
    """By name, the game's own evaluation and any others that it or its engine offers."""
    offered = (part_of(game.name, layer, "EVALUATIONS") or () for layer in ("model", "ai"))
    return {each.name: each for each in (game.evaluation, *chain(*offered))}
