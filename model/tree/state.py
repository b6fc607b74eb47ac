"""A tree, and a place in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

# These keep a tree within what a saved game can hold.
MOST_NODES = 100_000
MOST_LEVELS = 32
MOST_PLAYERS = 6
LARGEST_VALUE = 1e12


@dataclass(frozen=True, slots=True, repr=False)
class Tree:
    digest: int  # first, so that unequal trees are told apart at once
    children: "tuple[Tree, ...]"
    scores: tuple[float, ...]  # by player; above the leaves an estimate, the average of the children's
    size: int

    def __hash__(self) -> int:
        return self.digest


def leaf(*values: float) -> Tree:
    """One value, which Max wins from Min; or one for each of three or more players."""
    scores = (values[0], 0 - values[0]) if len(values) == 1 else values
    return Tree(hash(scores), (), scores, 1)


def fork(children: Sequence[Tree]) -> Tree:
    by_player = zip(*(child.scores for child in children), strict=True)
    scores = tuple(sum(values) / len(children) for values in by_player)
    return Tree(hash(tuple(children)), tuple(children), scores, 1 + sum(child.size for child in children))


class State(NamedTuple):
    root: Tree
    here: Tree
    path: tuple[int, ...] = ()  # from `root` to `here`, children counted from 0

    @staticmethod
    def at_root(tree: Tree) -> "State":
        return State(tree, tree)

    @property
    def players(self) -> int:
        return len(self.root.scores)

    @property
    def turn(self) -> int:
        return len(self.path) % self.players

    def child(self, index: int) -> "State":
        return State(self.root, self.here.children[index], (*self.path, index))
