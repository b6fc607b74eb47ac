"""The record of one search: its tree, and every step that it took.

A trace may hold a quarter of a million nodes and must cross from a child process at once, so it is
kept in columns: one array for each property, indexed by node or by step.
"""

from array import array
from bisect import bisect_right
from collections.abc import Hashable, Iterator
from copy import deepcopy
from enum import IntEnum
from math import nan
from typing import Any, NamedTuple

from model.analysis import Analysis, Bound
from model.search import Experiment

MOST_NODES = 250_000
LARGEST_WHOLE_TREE = 400  # nodes
ROOT = 0
NONE = -1  # no node, or no seat: chance acts, or the game is over
NEVER = 2**31 - 1  # the step at which an unfinished node was left


class Kind(IntEnum):
    INNER = 0
    LEAF = 1
    RECALLED = 2  # answered by the table
    PRUNED = 3  # never visited, like the next
    MIRRORED = 4


class Act(IntEnum):
    ENTER = 0
    SCORE = 1
    RECALL = 2
    COMPARE = 3
    PRUNE = 4
    MIRROR = 5
    RETURN = 6


class Step(NamedTuple):
    act: Act
    node: int
    alpha: float
    beta: float
    value: float  # the node's best so far; NaN while it has none
    best: int  # the child that gave it


class Counts(NamedTuple):
    nodes: int = 0
    distinct: int = 0  # among the recorded nodes
    leaves: int = 0
    cuts: int = 0
    recalled: int = 0


class Trace:
    """Nodes are numbered in the order of a walk, so a subtree is the range from a node to its `end`."""

    def __init__(self, experiment: Experiment) -> None:
        game, state = experiment.game, experiment.state
        self.experiment = experiment
        self.seats = game.seats(state)
        self.searcher = game.to_move(state)
        self.viewpoint = game.viewpoint(state) or self.searcher  # every value here is this seat's
        self.sign = 1 if self.viewpoint == self.searcher else -1
        self.allies = {self.seats.index(seat) for seat in game.allies(state, self.viewpoint)}
        self.pools_replies = experiment.algorithm == "brs" and len(self.seats) > 2
        self.analysis = Analysis("", 0.0)
        self.totals = Counts()
        self.is_whole = False  # the skipped subtrees are here too, as for any tree small enough to show
        self.is_truncated = False
        self.is_stopped = False
        self.is_summary = False  # the top of a compiled search's tree, with no steps but the last
        self.moves: list[tuple[Any, str]] = []  # each distinct move, and its text
        self._move_numbers: dict[tuple[Any, str], int] = {}
        # By node
        self.parent, self.end, self.move = array("i"), array("i"), array("i")
        self.kind, self.bound = array("b"), array("b")
        self.mover, self.seat = array("b"), array("b")  # who moved to it, and who moves in it
        self.entered, self.left = array("i"), array("i")  # steps
        self.stands_for = array("i")  # more than 1 where one node stands for many skipped moves
        self.best = array("i")  # the child that gave a finished node its value
        self.value = array("d")
        self.scores = array("d")  # for max^n: by node, then by seat
        self.names: dict[int, str] = {}
        self.odds: dict[int, float] = {}  # of a chance node's children
        self.visits: dict[int, int] = {}  # in a Monte Carlo tree
        self.searched_below: dict[int, int] = {}  # in a summary
        # By step
        self.acts, self.step_nodes, self.step_bests = array("b"), array("i"), array("i")
        self.alphas, self.betas, self.step_values = array("d"), array("d"), array("d")
        self.counted = tuple(array("i") for _count in Counts._fields)  # the steps at which each count rose

    def add_node(self, parent: int, move: int, mover: int, seat: int, kind: Kind) -> int:
        self.parent.append(parent)
        self.end.append(len(self.parent))
        self.move.append(move)
        self.mover.append(mover)
        self.seat.append(seat)
        self.kind.append(kind)
        self.bound.append(Bound.EXACT)
        self.best.append(NONE)
        self.value.append(nan)
        self.entered.append(len(self.acts))
        self.left.append(NEVER)
        self.stands_for.append(1)
        return len(self.parent) - 1

    def add_step(self, step: Step) -> None:
        self.acts.append(step.act)
        self.step_nodes.append(step.node)
        self.step_bests.append(step.best)
        self.step_values.append(step.value)
        self.alphas.append(step.alpha)
        self.betas.append(step.beta)

    def move_number(self, move: Any, text: str) -> int:
        number = self._move_numbers.setdefault((move, text), len(self.moves))
        if number == len(self.moves):
            self.moves.append((move, text))
        return number

    def seat_at(self, state: Hashable) -> int:
        game = self.experiment.game
        return NONE if game.is_over(state) or game.is_chance(state) else self.seats.index(game.to_move(state))

    @property
    def last_step(self) -> int:
        return len(self.acts) - 1

    @property
    def is_complete(self) -> bool:
        return self.left[ROOT] != NEVER

    def step(self, index: int) -> Step:
        return Step(
            Act(self.acts[index]),
            self.step_nodes[index],
            self.alphas[index],
            self.betas[index],
            self.step_values[index],
            self.step_bests[index],
        )

    def counts(self, step: int) -> Counts:
        if step == self.last_step:
            return self.totals
        return Counts(*(bisect_right(steps, step) for steps in self.counted))

    def children(self, node: int) -> Iterator[int]:
        child, end = node + 1, self.end
        while child < end[node]:
            yield child
            child = end[child]

    def path(self, node: int) -> list[int]:
        """From the root to `node`, both included."""
        nodes = [node]
        while nodes[-1] != ROOT:
            nodes.append(self.parent[nodes[-1]])
        return nodes[::-1]

    def open_nodes(self, step: int) -> dict[int, Step]:
        """The nodes from the root to the search's place, each with the latest step that it took."""
        path = self.path(self.step_nodes[step])
        latest = [*(self.entered[child] - 1 for child in path[1:]), step]
        return {node: self.step(index) for node, index in zip(path, latest, strict=True)}

    def best_line(self, node: int = ROOT, step: int = NEVER - 1) -> list[int]:
        """The line that the search expects from `node` on, if it has finished there by `step`."""
        line = []
        while node != NONE and self.left[node] <= step:
            line.append(node)
            node = self.best[node]
        return line

    def was_skipped(self, node: int) -> bool:
        return self.kind[node] >= Kind.PRUNED

    def was_only_listed(self, node: int) -> bool:
        """In a summary: a move that the search never came to, so that its value is a first estimate."""
        return self.searched_below.get(node, 0) < 0 and node != ROOT

    def key_steps(self) -> list[int]:
        """The start, each cut, each node that ends without one, and each new best that comes from below."""

        def is_key(index: int) -> bool:
            act, before = self.acts[index], self.acts[index - 1]
            if act == Act.COMPARE:
                is_best = self.step_bests[index] == self.step_nodes[index - 1]
                return is_best and before == Act.RETURN and self.acts[index + 1] == Act.ENTER
            return act == Act.PRUNE or (act == Act.RETURN and before != Act.PRUNE)

        return sorted({0, *filter(is_key, range(1, self.last_step)), self.last_step})

    def is_chance(self, node: int) -> bool:
        return self.seat[node] == NONE and self.end[node] > node + 1

    def nodes_below(self, node: int) -> int:
        """How many the search visited under a finished node."""
        if self.is_summary:
            return max(0, self.searched_below.get(node, 0))
        visited = self.counted[0]
        return bisect_right(visited, self.left[node]) - bisect_right(visited, self.entered[node])

    def maximises(self, node: int) -> bool:
        return self.seat[node] in self.allies

    def is_pooled(self, node: int) -> bool:
        """Whether any opponent may move here, as in Best-Reply Search, and not just the next in turn."""
        return self.pools_replies and self.seat[node] != NONE and not self.maximises(node)

    def move_text(self, node: int) -> str:
        return self.moves[self.move[node]][1] if self.move[node] != NONE else ""

    def bound_of(self, node: int) -> Bound:
        return Bound(self.bound[node])

    def scores_of(self, node: int) -> tuple[float, ...]:
        return tuple(self.scores[node * len(self.seats) : (node + 1) * len(self.seats)])

    def state_of(self, node: int) -> Hashable:
        """Replayed from the root, since the states themselves would fill the memory."""
        state = self.experiment.state
        for child in self.path(node)[1:]:
            if self.move[child] == NONE:  # a summary only counts the moves that were cut
                break
            state = self.experiment.game.apply(self.turned(state, self.mover[child]), self.move_of(child))
            state = self.turned(state, self.seat[child])
        return state

    def move_of(self, node: int) -> Any:
        return self.moves[self.move[node]][0]

    def turned(self, state: Hashable, seat: int) -> Hashable:
        """Best-Reply Search gives the turn to seats out of order."""
        turned = None if seat == NONE else self.experiment.game.with_turn(state, self.seats[seat])
        return state if turned is None else turned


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
