"""What a game's sub-package offers as `ENGINE`: the five levels, and its fast paths."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import Any, Generic

from ai.runtime.control import Control
from ai.stock_levels import play_stock_level
from model.analysis import Analysis, Limits
from model.errors import InputError
from model.game import AnyGame, Game, M, S
from model.games import offered, registration_of
from model.language import _
from model.player import ALGORITHMS, GREEDY, LEVELS, Kind, Player, algorithm
from model.record import History


class Engine(ABC, Generic[S]):
    """Importing an engine is quick: it imports NumPy, Numba and its kernels only when used."""

    kernels: tuple[str, ...] = ()  # modules whose import compiles, or loads from the cache
    algorithm = "alphabeta"  # what its levels run, unless an analysis says otherwise
    values_as_it_chooses = False  # asking for every value leaves its move and its proof as they are
    models_opponents = False  # its levels heed the limit `against`
    _loaded = False

    @property
    def is_ready(self) -> bool:
        """Whether `analyse` would start at once in this process."""
        return self._loaded or not self.kernels

    def load(self) -> None:
        """Get ready, so that no later call waits for the compiler."""
        for module in self.kernels:
            import_module(module)
        self._loaded = True

    def plays(self, player: Player) -> bool:
        """Whether the player is this engine's to run. Any other algorithm is a readable one."""
        return player.kind is Kind.LEVEL or (player.kind is Kind.ALGORITHM and player.name not in ALGORITHMS)

    @abstractmethod
    def analyse(
        self, state: S, player: Player, limits: Limits, control: Control, history: History = ()
    ) -> Analysis:
        """Search an unfinished game as a level, or as another player that it `plays`.

        Long work releases the GIL, polls `control` and reports to it. Several threads may call at
        once. Even when stopped before it starts, it returns a legal move.
        """

    def stand_in(self, player: Player) -> Player:
        """The algorithm whose readable search plays while the kernels compile."""
        if player.name in ALGORITHMS:
            return player
        return GREEDY if player.name in LEVELS[:2] else algorithm("opps").limited(Limits(seconds=0.5))

    def perft(self, state: S, depth: int) -> int | None:
        """The number of move sequences, if the engine counts them faster than the model does."""
        return None

    def shortcut(self, start: S, players: Sequence[Player]) -> Any:
        """For the Arena, a quicker way to the very moves of all these players, if there is one."""
        return None

    def bench(self) -> Iterator[str]:
        """The lines that `plyground bench` prints for this game."""
        return iter(())


class StockEngine(Engine[Any]):
    """For a game that has only rules."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game

    def plays(self, player: Player) -> bool:
        """Its levels are readable searches, which hold the GIL and so belong in a child process."""
        return False

    def analyse(
        self, state: Any, player: Player, limits: Limits, control: Control, history: History = ()
    ) -> Analysis:
        return play_stock_level(self._game, state, player, limits, control)


def engine_of(game: AnyGame) -> Engine[Any]:
    return offered(registration_of(game).engine) or StockEngine(game)


def perft(game: Game[S, M], state: S, depth: int, control: Control) -> int:
    """The sequences of exactly `depth` moves. A chance event branches, but is not counted as a move."""
    counted = engine_of(game).perft(state, depth) if depth else None
    return _count(game, state, depth, control) if counted is None else int(counted)


def _count(game: Game[S, M], state: S, depth: int, control: Control) -> int:
    if depth == 0 or control.stopped:
        return 1
    if game.is_chance(state):
        if not (events := game.chances(state)):
            raise InputError(_("Chance can act in too many ways within this depth. Count less deep."))
        return sum(_count(game, game.apply(state, event), depth, control) for event, _chance in events)
    moves = game.moves(state)
    if depth == 1:
        return len(moves)
    return sum(_count(game, game.apply(state, move), depth - 1, control) for move in moves)
