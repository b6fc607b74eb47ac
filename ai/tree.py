"""A written tree is small, so its levels are the readable searches, looking more or less deep."""

from dataclasses import replace

from ai.engine import Engine
from ai.readable import run_algorithm
from ai.runtime.control import Control
from model.analysis import Analysis, Limits
from model.player import Player, algorithm
from model.record import History
from model.tree import GAME
from model.tree.state import State

_DEPTHS = {"easy": 1, "medium": 2, "hard": 4}


class TreeEngine(Engine[State]):
    def analyse(
        self, state: State, player: Player, limits: Limits, control: Control, history: History = ()
    ) -> Analysis:
        name = "random" if player.name == "beginner" else "alphabeta" if state.players == 2 else "maxn"
        depth = limits.depth or _DEPTHS.get(player.name)
        return run_algorithm(GAME, state, algorithm(name), replace(limits, depth=depth), control)


ENGINE = TreeEngine()
