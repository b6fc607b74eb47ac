"""How good a position is for a seat: what a search is given, to score the positions where it stops."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from model.language import _

S = TypeVar("S", bound=Hashable)


class Evaluation(ABC, Generic[S]):
    """Every game has one. A search may be given another, which goes with it to a child process."""

    name = "usual"  # as the option `evaluation` gives it
    title = _("Usual")
    is_users = False  # then nothing but the score may choose a move, so that its results are its own

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.name)

    def load(self) -> None:
        """Get ready before a search's clock starts, or raise InputError."""

    def doubt(self, state: S) -> str:
        """A sentence, if it seems to be wrongly written."""
        return ""

    def weights(self) -> dict[str, Any]:
        """If the score is data: what its game's `read_score` turns back into it."""
        return {}

    @abstractmethod
    def parts(self, state: S, seat: str) -> Mapping[str, float]:
        """Labelled terms that add up to the score."""

    def score(self, state: S, seat: str) -> float:
        """Higher is better for `seat`. A game's own is exact once it is over, and zero-sum with two seats."""
        return sum(self.parts(state, seat).values())

    def gain(self, state: S, move: Any) -> float | None:
        """How promising a move is, for a search of limited width. None leaves that to the game."""
        return None

    def for_root(self, state: S) -> "Evaluation[S]":
        """The evaluation to use throughout one search, if that depends on where it starts."""
        return self


AnyEvaluation = Evaluation[Any]


class Tuning(NamedTuple):
    """How an algorithm plays a game best. Widths go by round, and the last serves for any later one."""

    evaluation: str
    widths: tuple[int, ...]  # how many of its own most promising moves it searches
    replies: tuple[int, ...] = ()  # and how many of another seat's, where there are several
    early_weight: float = 0.0  # the share of a line's value that is settled after each of its own moves
    forward_only: bool = True
