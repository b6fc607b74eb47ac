"""The bookkeeping that the tree searches share, so that each can be read on its own."""

from collections.abc import Callable, Hashable, Sequence
from itertools import zip_longest
from math import inf
from random import Random
from time import perf_counter
from typing import Any, NamedTuple

from ai.runtime.control import Control
from model.analysis import Bound, Limits
from model.game import AnyGame
from model.search import Experiment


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


class OutOfBudgetError(Exception):
    """Unwinds a search that has been stopped, or has used up its time or its nodes."""


class Budget:
    def __init__(self, limits: Limits, control: Control) -> None:
        self.nodes = 0
        self._started = perf_counter()
        self._deadline = inf if limits.seconds is None else self._started + limits.seconds
        self._most_nodes = inf if limits.nodes is None else limits.nodes
        self._control = control

    @property
    def seconds(self) -> float:
        return perf_counter() - self._started

    def spend(self) -> None:
        """Count one position, if there is room for it. There is always room for the root."""
        spent = self.nodes >= self._most_nodes or self._control.stopped or perf_counter() >= self._deadline
        if spent and self.nodes:
            raise OutOfBudgetError
        self.nodes += 1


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


_MOST_ENTRIES = 300_000


class TranspositionTable:
    """An entry serves only at the depth it was made for, so the table never changes a value.

    Values are kept as the mover sees them (`sign` is -1 where an opponent moves): in a game such as
    block cutting, both seats can meet the same position.
    """

    def __init__(self, game: AnyGame, symmetry: bool) -> None:
        self._game = game
        self._name = game.canonical if symmetry else game.identity
        self._entries: dict[Hashable, tuple[Hashable, int, Found, Bound]] = {}

    def store(self, node: Node, depth: float, sign: int, found: Found, bound: Bound) -> None:
        if len(self._entries) < _MOST_ENTRIES:
            self._entries[self._key(node, depth)] = (node.state, sign, found, bound)

    def look_up(self, node: Node, depth: float, sign: int) -> tuple[Found, Bound] | None:
        if not (entry := self._entries.get(self._key(node, depth))):
            return None
        state, stored_sign, found, bound = entry
        if state == node.state:
            return found, bound
        # The stored line belongs to a mirror image, or to the other seat.
        if sign == stored_sign:
            return Found(found.value, (), found.scores), bound
        return Found(-found.value, (), found.scores[::-1]), Bound(-bound)

    def _key(self, node: Node, depth: float) -> Hashable:
        return self._name(node.state), node.deviations, node.past, depth


class Search:
    """One pass, to one depth, for the seat to move in the experiment. Subclasses reshape the tree."""

    def __init__(
        self, experiment: Experiment, budget: Budget, observer: Observer, seed: int | None = None
    ) -> None:
        game, root, switches = experiment.game, experiment.state, experiment.switches
        self.game, self.switches, self.budget, self.observer = game, switches, budget, observer
        self.evaluation, self.selection, self.strict = (
            experiment.scoring,
            experiment.selection,
            experiment.strict,
        )
        self.luck = Random(seed) if experiment.ties_by_seed else None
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
        forward_only = self.selection.forward_only and not (is_own and self.evaluation.is_users)
        moves = self.game.forward_moves(state) if forward_only else self.game.moves(state)
        branches = [Branch(state, move, past=past) for move in moves]
        in_tie_order = (
            self.luck.sample(branches, len(branches)) if self.luck and not node.branch else branches
        )
        kept = sorted(in_tie_order, key=self.gain, reverse=True)[:count]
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


def expectation(search: Search, node: Node, search_child: Callable[[Node], Found]) -> Found:
    """Each child needs its exact value, so no window of alpha and beta passes through."""
    search.certain = False
    total = Found(0.0)
    for event, chance in search.game.chances(node.state):
        state = search.game.apply(node.state, event)
        found = search_child(Node(state, Branch(node.state, event, node.deviations, node.past)))
        pairs = zip_longest(total.scores, found.scores, fillvalue=0.0)
        total = Found(total.value + chance * found.value, (), tuple(a + chance * b for a, b in pairs))
        search.observer.compared(total, False, -inf, inf)
    return total
