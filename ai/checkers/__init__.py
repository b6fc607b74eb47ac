"""The compiled Chinese Checkers players. docs/checkers-engine.md says how they work."""

from collections.abc import Iterator

from ai.control import Control
from ai.engine import Engine
from model.analysis import Analysis, Limits
from model.checkers.state import State


class CheckersEngine(Engine[State]):
    kernels = ("ai.checkers.levels", "ai.checkers.perft")

    def analyse(self, state: State, player: str, limits: Limits, control: Control) -> Analysis:
        from ai.checkers.levels import analyse

        return analyse(state, player, limits, control)

    def perft(self, state: State, depth: int) -> int | None:
        from ai.checkers.perft import perft

        return perft(state, depth)

    def bench(self) -> Iterator[str]:
        from ai.checkers.bench import lines

        return lines()


ENGINE = CheckersEngine()
