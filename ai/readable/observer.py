"""What a search tells whoever watches it. The Search Lab draws from nothing else."""

from collections.abc import Sequence

from ai.readable.nodes import Branch, Found, Node
from model.searched import Bound


class Observer:
    """Ignores everything. Each `entered` is closed by one `scored`, `recalled` or `concluded`."""

    def entered(self, node: Node, alpha: float, beta: float) -> None:
        """The search has come down to a node."""

    def scored(self, found: Found) -> None:
        """The node is a leaf: the game is over, or the search looks no deeper."""

    def recalled(self, found: Found, bound: Bound) -> None:
        """The table already held the answer."""

    def mirrored(self, branches: Sequence[Branch]) -> None:
        """These moves are left out, since each mirrors an earlier one."""

    def compared(self, best: Found, improved: bool, alpha: float, beta: float) -> None:
        """A child has returned. At a chance node, `best` is the weighted sum so far."""

    def pruned(self, branches: Sequence[Branch]) -> None:
        """Alpha has met beta, so these moves, if any are left, are never searched."""

    def concluded(self, found: Found, bound: Bound) -> None:
        """The node is done."""
