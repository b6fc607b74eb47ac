"""The small values that pass up and down a search."""

from typing import Any, NamedTuple


class Past(NamedTuple):
    """What a search of limited width carries down a line."""

    own_moves: int = 0
    settled: float = 0.0  # the part of the line's value that its earlier positions gave
    open_share: float = 1.0  # and the weight that is left for its end


class Branch(NamedTuple):
    """A move or chance event that a search may follow."""

    origin: Any  # the state in which it is made
    move: Any
    deviations: int = 0  # for OPPS: the opponents that have left their first choice this round
    past: Past = Past()


class Node(NamedTuple):
    state: Any
    branch: Branch | None = None  # how it was reached; None at the root

    @property
    def deviations(self) -> int:
        return self.branch.deviations if self.branch else 0

    @property
    def past(self) -> Past:
        return self.branch.past if self.branch else Past()


class Found(NamedTuple):
    """What a search of one node returns."""

    value: float  # always for the seat that searches
    line: tuple[Branch, ...] = ()
    scores: tuple[float, ...] = ()  # for max^n: a value for each seat

    def after(self, branch: Branch) -> "Found":
        """The same result, seen from one move higher."""
        return Found(self.value, (branch, *self.line), self.scores)
