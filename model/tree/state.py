"""A tree with its limits and its written form, and a place in it."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import isfinite, isinf
from typing import NamedTuple

from model.errors import InputError
from model.language import _

# These keep a tree within what a saved game can hold.
MOST_NODES = 100_000
MOST_LEVELS = 32
MOST_NAMED_LEVELS = 16
MOST_PLAYERS = 6
LARGEST_VALUE = 1e12

MAX, MIN, CHANCE = "max", "min", "chance"
USUAL_LEVELS, LEVELS = (MAX, MIN), (MAX, MIN, CHANCE)

_NAME_COST = 2  # the further values that a name takes in a saved game
_LINE_WIDTH = 44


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

    @property
    def values(self) -> tuple[float, ...]:
        """As they are written: between two players, Max's alone."""
        return self.scores if len(self.scores) > 2 else self.scores[:1]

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


def grouped(leaves: Sequence[Tree], factors: Sequence[int]) -> Tree:
    for factor in reversed(factors):
        leaves = [fork(leaves[start : start + factor]) for start in range(0, len(leaves), factor)]
    return leaves[0]


def check_size(nodes: int, players: int) -> None:
    limit = MOST_NODES if players == 2 else MOST_NODES // (players + 1)
    if nodes > limit:
        message = _("This tree has {count:,} nodes, and the limit is {limit:,}. Make it smaller.")
        raise InputError(message.format(count=nodes, limit=limit))


def uniform_branching(leaves: int, factor: int) -> list[int]:
    """The factor once for each level; empty if the leaves do not fill such a tree."""
    return next(([factor] * depth for depth in range(1, MOST_LEVELS + 1) if factor**depth == leaves), [])


def check_limits(tree: Tree) -> None:
    names = sum(bool(node.name) for node, _depth in tree.walk())
    check_size(tree.size + _NAME_COST * names, len(tree.scores))
    if names and tree.height > MOST_NAMED_LEVELS:
        message = _("A tree with names may be at most {limit} moves deep.")
        raise InputError(message.format(limit=MOST_NAMED_LEVELS))


def leaf_values(tree: Tree) -> list[float | str]:
    """A leaf as it is written: one number for two players, whole numbers without a point."""
    return [str(one) if isinf(one) else int(one) if one == int(one) else one for one in tree.values]


def format_tree(tree: Tree, indent: str = "") -> str:
    """On one line if that is short, or else a child to a line."""
    name = f"{_format_name(tree.name)}: " if tree.name else ""
    if not tree.children:
        values = ", ".join(map(str, leaf_values(tree)))
        return name + (f"({values})" if len(tree.scores) > 2 else values)
    indent += " " * (len(name) + 1)
    parts = [format_tree(child, indent) for child in tree.children]
    line = ", ".join(parts)
    flat = len(line) <= _LINE_WIDTH or tree.height == 1
    return name + "[" + (line if flat else f",\n{indent}".join(parts)) + "]"


def _format_name(name: str) -> str:
    is_plain = re.fullmatch(r"(?i)(?!(?:null|none|nil)$)[^\W\d]\w*", name)
    return name if is_plain else json.dumps(name, ensure_ascii=False)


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
