"""The compiled Chinese Checkers players. docs/checkers-engine.md says how they work."""

from collections.abc import Iterator

from ai.checkers.evaluation.learned import Learned
from ai.engine import Engine
from ai.runtime.control import Control
from model.analysis import Analysis, Limits
from model.checkers.state import State
from model.player import Player
from model.record import History


class CheckersEngine(Engine[State]):
    kernels = ("ai.checkers.levels", "ai.checkers.core.perft")

    def analyse(
        self, state: State, player: Player, limits: Limits, control: Control, history: History = ()
    ) -> Analysis:
        from ai.checkers.levels import analyse

        return analyse(state, player.name, limits, control, history)

    def perft(self, state: State, depth: int) -> int | None:
        from ai.checkers.core.perft import perft

        return perft(state, depth)

    def bench(self) -> Iterator[str]:
        from ai.checkers.bench import lines

        return lines()


ENGINE = CheckersEngine()
EVALUATIONS = (Learned(),)
