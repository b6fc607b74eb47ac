"""How good a position is for a seat: what a search is given, to score the positions where it stops."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from typing import Any, Generic, TypeVar

S = TypeVar("S", bound=Hashable)


class Evaluation(ABC, Generic[S]):
    """Every game has one. A search may be given another, which goes with it to a child process."""

    @abstractmethod
    def parts(self, state: S, seat: str) -> Mapping[str, float]:
        """Labelled terms that add up to the score."""

    def score(self, state: S, seat: str) -> float:
        """Higher is better for `seat`. A game's own is exact once it is over, and zero-sum with two seats."""
        return sum(self.parts(state, seat).values())


AnyEvaluation = Evaluation[Any]
