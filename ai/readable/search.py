"""The bookkeeping that the tree searches share, so that each can be read on its own."""

from collections.abc import Hashable
from math import inf

from ai.readable.budget import Budget
from ai.readable.nodes import Branch, Found, Node
from ai.readable.observer import Observer
from ai.readable.transposition import TranspositionTable
from model.lab.experiment import Experiment
from model.searched import Bound


class Search:
    """One pass, to one depth, for the seat to move in the experiment. Subclasses reshape the tree."""

    def __init__(self, experiment: Experiment, budget: Budget, observer: Observer) -> None:
        game, root, switches = experiment.game, experiment.state, experiment.switches
        self.game, self.switches, self.budget, self.observer = game, switches, budget, observer
        self.evaluation = experiment.scoring
        self.seat = game.to_move(root)
        self.seats = game.seats(root)
        self.allies = game.allies(root, self.seat)
        self.met_horizon = False  # so a deeper search might know better
        self.certain = True  # nothing was left to chance, and no move was left out on a guess
        self._table = TranspositionTable(game, switches.symmetry) if switches.table else None

    # The shape of the tree

    def maximises(self, node: Node) -> bool:
        return self.game.to_move(node.state) in self.allies

    def candidates(self, node: Node) -> list[Branch]:
        return [Branch(node.state, move) for move in self.game.moves(node.state)]

    def follow(self, branch: Branch) -> Node:
        return Node(self.game.apply(branch.origin, branch.move), branch)

    def gain(self, branch: Branch) -> float:
        return self.game.gain(branch.origin, branch.move)

    def branches(self, node: Node) -> list[Branch]:
        """The moves to search, in the order to search them."""
        branches = self.candidates(node)
        if self.switches.symmetry:
            branches = self._without_mirror_images(branches)
        return sorted(branches, key=self.gain, reverse=True) if self.switches.ordering else branches

    def evaluate(self, node: Node) -> Found:
        return Found(self.evaluation.score(node.state, self.seat))

    # Entering and leaving a node

    def enter(self, node: Node, alpha: float = -inf, beta: float = inf) -> None:
        self.budget.spend()
        self.observer.entered(node, alpha, beta)

    def at_once(self, node: Node, depth: float, alpha: float = -inf, beta: float = inf) -> Found | None:
        """The node's result if it needs no search: it is a leaf, or the table settles it."""
        if self._is_leaf(node, depth):
            found = self.evaluate(node)
            self.observer.scored(found)
            return found
        if self._table and (known := self._table.look_up(node, depth, self._sign(node))):
            found, bound = known
            if bound in (Bound.EXACT, Bound.of(found.value, alpha, beta)):
                self.observer.recalled(found, bound)
                return found
        return None

    def conclude(self, node: Node, depth: float, found: Found, bound: Bound = Bound.EXACT) -> Found:
        if self._table:
            self._table.store(node, depth, self._sign(node), found, bound)
        self.observer.concluded(found, bound)
        return found

    def _is_leaf(self, node: Node, depth: float) -> bool:
        if self.game.is_over(node.state):
            return True
        if depth <= 0:
            self.met_horizon = True
            return True
        if self.game.is_chance(node.state) and not self.game.chances(node.state):
            self.certain = False  # a deal with too many outcomes to list
            return True
        return False

    def _sign(self, node: Node) -> int:
        return 1 if self.maximises(node) else -1

    def _without_mirror_images(self, branches: list[Branch]) -> list[Branch]:
        distinct: dict[Hashable, Branch] = {}
        mirrored = []
        for branch in branches:
            key = self.game.canonical(self.follow(branch).state), branch.deviations
            if distinct.setdefault(key, branch) is not branch:
                mirrored.append(branch)
        if mirrored:
            self.observer.mirrored(mirrored)
        return list(distinct.values())
