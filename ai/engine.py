"""What a game's sub-package offers as `ENGINE`: the five levels, and its fast paths."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from importlib import import_module
from typing import Any, Generic

from ai.control import Control
from model.analysis import Analysis, Limits
from model.game import AnyGame, S
from model.games import part_of


class Engine(ABC, Generic[S]):
    """Importing an engine is quick: it imports NumPy, Numba and its kernels only when used."""

    kernels: tuple[str, ...] = ()  # modules whose import compiles, or loads from the cache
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

    @abstractmethod
    def analyse(self, state: S, player: str, limits: Limits, control: Control) -> Analysis:
        """Search an unfinished game as a level, or as one of the game's `own_players`.

        Long work releases the GIL, polls `control` and reports to it. Several threads may call at
        once. Even when stopped before it starts, it returns a legal move.
        """

    def stand_in(self, level: str) -> tuple[str, Limits]:
        """The readable algorithm that plays for a level while the kernels compile."""
        return ("greedy", Limits()) if level in ("beginner", "easy") else ("brs", Limits(seconds=0.5))

    def perft(self, state: S, depth: int) -> int | None:
        """The number of move sequences, if the engine counts them faster than the model does."""
        return None

    def bench(self) -> Iterator[str]:
        """The lines that `plyground bench` prints for this game."""
        return iter(())


def engine_of(game: AnyGame) -> Engine[Any]:
    engine: Engine[Any] = part_of(game.name, "ai", "ENGINE")
    return engine
