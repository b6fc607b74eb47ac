"""The Triple Triad solver and its five levels."""

from collections.abc import Iterator

from ai.engine import Engine
from ai.runtime.control import Control
from model.analysis import Limits
from model.player import GREEDY, LEVELS, Player, algorithm
from model.record import History
from model.triad.advice import Assessment
from model.triad.state import State


class TriadEngine(Engine[State]):
    kernels = ("ai.triad.kernels",)
    values_as_it_chooses = models_opponents = True

    def analyse(
        self, state: State, player: Player, limits: Limits, control: Control, history: History = ()
    ) -> Assessment:
        from ai.triad.levels import advise

        return advise(state, player.name, limits, control)

    def stand_in(self, player: Player) -> Player:
        return GREEDY if player.name in LEVELS[:2] else algorithm("alphabeta").limited(Limits(seconds=0.5))

    def bench(self) -> Iterator[str]:
        from ai.triad.bench import lines

        return lines()


ENGINE = TriadEngine()
