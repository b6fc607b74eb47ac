"""A tree, and a place in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import isfinite
from typing import NamedTuple

# These keep a tree within what a saved game can hold.
MOST_NODES = 100_000
MOST_LEVELS = 32
MOST_NAMED_LEVELS = 16
MOST_PLAYERS = 6
LARGEST_VALUE = 1e12

MAX, MIN, CHANCE = "max", "min", "chance"
USUAL_LEVELS = (MAX, MIN)


@dataclass(frozen=True, slots=True, repr=False)
class Tree:
    digest: int  # first, so that unequal trees are told apart at once
    children: "tuple[Tree, ...]"
    scores: tuple[float, ...]  # by player; above the leaves an estimate, the average of the children's
    size: int
    height: int = 0
    name: str = ""
    odds: tuple[float, ...] = ()  # of the children of a chance node, unless they are equal

    def __hash__(self) -> int:
        return self.digest

    def walk(self) -> "Iterator[tuple[Tree, int]]":
        """Every node with its depth, parents first and from left to right."""
        waiting = [(self, 0)]
        while waiting:
            node, depth = waiting.pop()
            yield node, depth
            waiting += [(child, depth + 1) for child in reversed(node.children)]

    def leaves(self) -> "list[Tree]":
        return [node for node, _depth in self.walk() if not node.children]


def leaf(*values: float, name: str = "") -> Tree:
    """One value, which Max wins from Min; or one for each of three or more players."""
    scores = (values[0], 0 - values[0]) if len(values) == 1 else values
    return Tree(hash(scores), (), scores, 1, name=name)


def fork(children: Sequence[Tree], name: str = "", odds: tuple[float, ...] = ()) -> Tree:
    by_player = zip(*(child.scores for child in children), strict=True)
    scores = tuple(_estimate(values, odds) for values in by_player)
    size, height = 1 + sum(child.size for child in children), 1 + max(child.height for child in children)
    return Tree(hash(tuple(children)), tuple(children), scores, size, height, name, odds)


def _estimate(values: Sequence[float], odds: Sequence[float]) -> float:
    """Of the finite values, since an estimate must not pass for a sure win."""
    if odds:
        return sum(value * chance for value, chance in zip(values, odds, strict=True) if isfinite(value))
    finite = [value for value in values if isfinite(value)]
    return sum(finite) / len(finite) if finite else 0.0


class State(NamedTuple):
    root: Tree
    here: Tree
    path: tuple[int, ...] = ()  # from `root` to `here`, children counted from 0
    levels: tuple[str, ...] = USUAL_LEVELS  # with two players: who acts at each depth, repeated

    @staticmethod
    def at_root(tree: Tree, levels: tuple[str, ...] = USUAL_LEVELS) -> "State":
        return State(tree, tree, (), levels)

    @property
    def players(self) -> int:
        return len(self.root.scores)

    @property
    def turn(self) -> int:
        """The player who moves next, once chance has acted."""
        depth = len(self.path)
        if self.players > 2:
            return depth % self.players
        while self.level(depth) == CHANCE:
            depth += 1
        return USUAL_LEVELS.index(self.level(depth))

    @property
    def is_chance(self) -> bool:
        return bool(self.here.children) and self.level(len(self.path)) == CHANCE

    def level(self, depth: int) -> str:
        return self.levels[depth % len(self.levels)]

    def child(self, index: int) -> "State":
        return State(self.root, self.here.children[index], (*self.path, index), self.levels)
