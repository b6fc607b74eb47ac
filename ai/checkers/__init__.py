"""The compiled Chinese Checkers players. docs/checkers-engine.md says how they work."""

from collections.abc import Iterator, Sequence
from typing import Any

from ai.checkers.evaluation.learned import Blended, Learned
from ai.engine import Engine
from ai.runtime.control import Control
from ai.runtime.loading import load_if_cached
from model.analysis import Analysis, Limits
from model.checkers import GAME
from model.checkers.score import Score
from model.checkers.state import State
from model.player import GREEDY, TREE_SEARCHES, Kind, Player, spelt_out
from model.record import History


class CheckersEngine(Engine[State]):
    kernels = ("ai.checkers.levels", "ai.checkers.core.moves", "ai.checkers.matches")

    def plays(self, player: Player) -> bool:
        """Minimax is compiled for any score but a Python one, and Monte Carlo search for the network."""
        if player.kind is Kind.ALGORITHM and player.name in TREE_SEARCHES:
            return player.evaluation is None or isinstance(player.evaluation, Score | Learned)
        return super().plays(player) or type(player.evaluation) is Learned

    def analyse(
        self, state: State, player: Player, limits: Limits, control: Control, history: History = ()
    ) -> Analysis:
        from ai.checkers.levels import analyse

        return analyse(state, player, limits, control, history)

    def stand_in(self, player: Player) -> Player:
        """A level that is a minimax search has that very search in plain Python."""
        return spelt_out(GAME, player) if player.name in GAME.levels else super().stand_in(player)

    def perft(self, state: State, depth: int) -> int | None:
        from ai.checkers.core.moves import perft

        return perft(state, depth)

    def shortcut(self, start: State, players: Sequence[Player]) -> Any:
        is_worth_loading = all(player.bare == GREEDY for player in players)
        if not (self.is_ready or (is_worth_loading and load_if_cached(GAME))):
            return None
        from ai.checkers.matches import Shortcut

        return Shortcut(start, players) if all(Shortcut.serves(start, each) for each in players) else None

    def bench(self) -> Iterator[str]:
        from ai.checkers.bench import lines

        return lines()


ENGINE = CheckersEngine()
LEARNED, BLENDED = Learned(), Blended()
