"""The Triple Triad solver and its five levels."""

from collections.abc import Iterator

from ai.control import Control
from ai.engine import Engine
from model.analysis import Limits
from model.triad.advice import Assessment
from model.triad.state import State


class TriadEngine(Engine[State]):
    kernels = ("ai.triad.kernels",)

    def analyse(self, state: State, player: str, limits: Limits, control: Control) -> Assessment:
        from ai.triad.levels import advise

        return advise(state, player, limits, control)

    def stand_in(self, level: str) -> tuple[str, Limits]:
        return ("greedy", Limits()) if level in ("beginner", "easy") else ("alphabeta", Limits(seconds=0.5))

    def bench(self) -> Iterator[str]:
        from ai.triad.bench import lines

        return lines()


ENGINE = TriadEngine()
