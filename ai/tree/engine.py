"""A written tree is small, so its levels are the readable searches, looking more or less deep."""

from dataclasses import replace

from ai.control import Control
from ai.engine import Engine
from ai.readable import run_algorithm
from model.analysis import Analysis, Limits
from model.tree import GAME
from model.tree.state import State

_DEPTHS = {"easy": 1, "medium": 2, "hard": 4}


class TreeEngine(Engine[State]):
    def analyse(self, state: State, player: str, limits: Limits, control: Control) -> Analysis:
        algorithm = "random" if player == "beginner" else "alphabeta" if state.players == 2 else "maxn"
        depth = limits.depth or _DEPTHS.get(player)
        return run_algorithm(GAME, state, algorithm, replace(limits, depth=depth), control)
