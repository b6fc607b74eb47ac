"""The compiled Chinese Checkers players. docs/checkers-engine.md says how they work."""

from collections.abc import Iterator

from ai.checkers.evaluation.learned import Blended, Learned
from ai.engine import Engine
from ai.runtime.control import Control
from model.analysis import Analysis, Limits
from model.checkers.evaluations import Distance, Shaped
from model.checkers.state import State
from model.player import TREE_SEARCHES, Kind, Player
from model.record import History

_COMPILED = Distance, Shaped, Learned, Blended


class CheckersEngine(Engine[State]):
    kernels = ("ai.checkers.levels", "ai.checkers.core.perft", "ai.checkers.effectiveness")

    def plays(self, player: Player) -> bool:
        """The minimax family is compiled for our own evaluations, and Monte Carlo search for the network."""
        if player.kind is Kind.ALGORITHM and player.name in TREE_SEARCHES:
            return player.evaluation is None or type(player.evaluation) in _COMPILED
        return super().plays(player) or type(player.evaluation) is Learned

    def analyse(
        self, state: State, player: Player, limits: Limits, control: Control, history: History = ()
    ) -> Analysis:
        from ai.checkers.levels import analyse

        return analyse(state, player, limits, control, history)

    def perft(self, state: State, depth: int) -> int | None:
        from ai.checkers.core.perft import perft

        return perft(state, depth)

    def bench(self) -> Iterator[str]:
        from ai.checkers.bench import lines

        return lines()


ENGINE = CheckersEngine()
EVALUATIONS = Learned(), Blended()
