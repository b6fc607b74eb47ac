"""Where a trace's nodes lie across the page, in columns, with any subtrees folded away."""

from array import array
from copy import deepcopy

from model.lab.trace import ROOT, Trace


class Outline:
    """Each place is kept relative to its parent's, so a fold changes only the nodes above it."""

    def __init__(self, trace: Trace) -> None:
        count = len(trace.parent)
        self.trace = trace
        self.folded: set[int] = set()
        self._least_room = 1
        self.columns = array("i", [1]) * count  # the width of a node's subtree
        self.centre = array("d", [0.5]) * count  # the node's place, from the left of its subtree
        self.height = array("i", [0]) * count  # the rows below it
        for node in reversed(range(count)):
            if trace.end[node] > node + 1:
                self._measure(node)

    def snapshot(self) -> "Outline":
        """A copy for another thread, which later folds leave alone."""
        return deepcopy(self, {id(self.trace): self.trace})

    def place(self, node: int) -> tuple[float, int]:
        """The column and row of a node that is not folded away."""
        trace, path = self.trace, self.trace.path(node)
        before = (other for step in path[1:] for other in trace.children(trace.parent[step]) if other < step)
        margins = sum(self.room(step) - self.columns[step] for step in path) / 2
        return sum(map(self.room, before)) + margins + self.centre[node], len(path) - 1

    def room(self, node: int) -> int:
        """A node's columns, with a margin for a move of the root: one that was cut early must still show."""
        return max(self.columns[node], self._least_room if self.trace.parent[node] == ROOT else 1)

    def toggle(self, node: int) -> None:
        if self.trace.end[node] > node + 1:
            self._refold(self.folded ^ {node})

    def reveal(self, node: int) -> None:
        self._refold(self.folded.difference(self.trace.path(node)[:-1]))

    def fold_around(self, line: list[int]) -> None:
        """Fold everything that branches off a line of nodes."""
        trace = self.trace
        beside = {child for node in line or [ROOT] for child in trace.children(node)}.difference(line)
        self._refold({node for node in beside if trace.end[node] > node + 1})

    def unfold_all(self) -> None:
        self._refold(set())

    def _refold(self, folded: set[int]) -> None:
        changed, self.folded = self.folded ^ folded, folded
        for node in sorted({above for fold in changed for above in self.trace.path(fold)}, reverse=True):
            self._measure(node)

    def _measure(self, node: int) -> None:
        if node in self.folded:
            self.columns[node], self.centre[node], self.height[node] = 1, 0.5, 1
            return
        children = list(self.trace.children(node))
        columns, first, last = self.columns, children[0], children[-1]
        width, margins = sum(map(columns.__getitem__, children)), 0.0
        if node == ROOT:
            self._least_room = width // (2 * len(children))
            width = sum(map(self.room, children))
            margins = (self.room(first) - columns[first] - self.room(last) + columns[last]) / 2
        columns[node] = width
        self.centre[node] = (self.centre[first] + width - columns[last] + self.centre[last] + margins) / 2
        self.height[node] = 1 + max(map(self.height.__getitem__, children))
