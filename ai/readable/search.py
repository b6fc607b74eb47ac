"""The bookkeeping that the tree searches share, so that each can be read on its own."""

from collections.abc import Hashable
from math import inf

from ai.readable.budget import Budget
from ai.readable.nodes import Branch, Found, Node, Past
from ai.readable.observer import Observer
from ai.readable.transposition import TranspositionTable
from model.lab.experiment import Experiment
from model.searched import Bound


class Search:
    """One pass, to one depth, for the seat to move in the experiment. Subclasses reshape the tree."""

    def __init__(self, experiment: Experiment, budget: Budget, observer: Observer) -> None:
        game, root, switches = experiment.game, experiment.state, experiment.switches
        self.game, self.switches, self.budget, self.observer = game, switches, budget, observer
        self.evaluation, self.selection, self.strict = (
            experiment.scoring,
            experiment.selection,
            experiment.strict,
        )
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
        return self.moves_in(node, node.state)

    def follow(self, branch: Branch) -> Node:
        return Node(self.game.apply(branch.origin, branch.move), branch)

    def gain(self, branch: Branch) -> float:
        """With a limited width, the evaluation ranks the searcher's own moves."""
        is_own = self.selection and self.game.to_move(branch.origin) == self.seat
        gain = self.evaluation.gain(branch.origin, branch.move) if is_own else None
        return self.game.gain(branch.origin, branch.move) if gain is None else gain

    def moves_in(self, node: Node, state: Hashable) -> list[Branch]:
        """Every move of whoever is to move in `state`; with a limited width, the most promising."""
        if not self.selection:
            return [Branch(state, move) for move in self.game.moves(state)]
        self.certain = False
        past = self._past_below(node, self.selection.early_weight)
        is_own = self.game.to_move(state) == self.seat
        counts = self.selection.widths if is_own else self.selection.replies
        count = counts[min(past.own_moves - (not is_own), len(counts) - 1)]
        branches = [Branch(state, move, past=past) for move in self.game.forward_moves(state)]
        kept = sorted(branches, key=self.gain, reverse=True)[:count]
        return [branch for branch in branches if branch in kept]

    def branches(self, node: Node) -> list[Branch]:
        """The moves to search, in the order to search them."""
        branches = self.candidates(node)
        if self.switches.symmetry:
            branches = self._without_mirror_images(branches)
        return sorted(branches, key=self.gain, reverse=True) if self.switches.ordering else branches

    def evaluate(self, node: Node) -> Found:
        """An early gain counts for more than a late one, which the others have more time to spoil."""
        past = node.past
        return Found(past.settled + past.open_share * self.evaluation.score(node.state, self.seat))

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

    def _past_below(self, node: Node, early_weight: float) -> Past:
        past, branch = node.past, node.branch
        if not branch or self.game.to_move(branch.origin) != self.seat or self.game.is_chance(branch.origin):
            return past
        share = past.open_share * early_weight
        settled = past.settled + share * self.evaluation.score(node.state, self.seat)
        return Past(past.own_moves + 1, settled, past.open_share - share)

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
