"""One search with its trace. These hold the GIL, so the window calls them in a child process."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from math import inf, nan
from typing import Any

from ai.readable import search_tree
from ai.readable.search import Branch, Found, Node, Observer, OutOfBudgetError
from ai.runtime.control import Control
from model.analysis import Analysis, Bound, Limits
from model.errors import InputError
from model.game import AnyGame
from model.lab.trace import LARGEST_WHOLE_TREE, MOST_NODES, NONE, Act, Counts, Kind, Outline, Step, Trace
from model.language import _
from model.search import Experiment
from model.tree.state import State as TreeState

_NODES, _DISTINCT, _LEAVES, _CUTS, _RECALLED = range(len(Counts._fields))
_REPORT_EVERY = 4096  # nodes


@dataclass(slots=True)
class _Open:
    """A node that the search is still inside."""

    node: int
    depth: float  # the moves left to the horizon
    alpha: float
    beta: float
    value: float = nan
    best: int = NONE
    mirrored: Sequence[Branch] = ()


def ways_on(game: AnyGame, state: Hashable) -> Sequence[Any]:
    """The moves, or the events where chance acts."""
    return [event for event, _odds in game.chances(state)] if game.is_chance(state) else game.moves(state)


class Recorder(Observer):
    """Past `most_nodes` it only counts. It reports the number of nodes now and then.

    A search's values are for the seat that searches. They are turned here to the trace's viewpoint.
    """

    def __init__(self, trace: Trace, most_nodes: int, report: Callable[[int], None]) -> None:
        self._trace, self._most_nodes, self._report = trace, most_nodes, report
        self._game = trace.experiment.game
        self._open: list[_Open] = []
        self._totals = list(Counts())
        self._seen: set[Hashable] = set()
        self._blank_scores = [nan] * len(trace.seats) if trace.experiment.algorithm == "maxn" else []

    def finish(self) -> None:
        trace = self._trace
        for frame in self._open:
            trace.end[frame.node] = len(trace.parent)
        trace.totals = Counts(*self._totals)

    def entered(self, node: Node, alpha: float, beta: float) -> None:
        trace = self._trace
        trace.is_truncated |= self._totals[_NODES] >= self._most_nodes
        self._count(_NODES)
        if self._totals[_NODES] % _REPORT_EVERY == 0:
            self._report(self._totals[_NODES])
        if trace.is_truncated:
            return
        name = (self._game.canonical if trace.experiment.switches.symmetry else self._game.identity)(
            node.state
        )
        if name not in self._seen:
            self._seen.add(name)
            self._count(_DISTINCT)
        above = self._open[-1] if self._open else None
        number = self._add_node(above.node if above else NONE, node, Kind.INNER)
        depth = above.depth - (trace.mover[number] != NONE) if above else trace.experiment.plies
        self._open.append(_Open(number, depth, *self._window(alpha, beta)))
        self._add_step(Act.ENTER)

    def scored(self, found: Found) -> None:
        self._count(_LEAVES)
        self._leave(Act.SCORE, Kind.LEAF, found, Bound.EXACT)

    def recalled(self, found: Found, bound: Bound) -> None:
        self._count(_RECALLED)
        self._leave(Act.RECALL, Kind.RECALLED, found, bound)

    def mirrored(self, branches: Sequence[Branch]) -> None:
        if not self._trace.is_truncated:
            self._open[-1].mirrored = branches  # shown last, to the right of the moves that they mirror

    def compared(self, best: Found, improved: bool, alpha: float, beta: float) -> None:
        if not self._trace.is_truncated:
            frame = self._open[-1]
            frame.alpha, frame.beta = self._window(alpha, beta)
            frame.value = self._trace.sign * best.value
            frame.best = self._trace.step_nodes[-1] if improved else frame.best
            self._add_step(Act.COMPARE)

    def pruned(self, branches: Sequence[Branch]) -> None:
        if branches:
            self._count(_CUTS)
        self._skip(Act.PRUNE, Kind.PRUNED, branches)

    def concluded(self, found: Found, bound: Bound) -> None:
        if not self._trace.is_truncated:
            self._skip(Act.MIRROR, Kind.MIRRORED, self._open[-1].mirrored)
            self._leave(Act.RETURN, Kind.INNER, found, bound if bound and self._is_loose() else Bound.EXACT)

    def _is_loose(self) -> bool:
        """A value outside the window is exact all the same, if nothing below was cut or left as a bound."""
        trace, node = self._trace, self._open[-1].node
        trace.end[node] = len(trace.parent)
        return any(trace.bound[child] or trace.kind[child] == Kind.PRUNED for child in trace.children(node))

    def _count(self, which: int) -> None:
        self._totals[which] += 1
        if not self._trace.is_truncated:
            self._trace.counted[which].append(len(self._trace.acts))

    def _leave(self, act: Act, kind: Kind, found: Found, bound: Bound) -> None:
        trace = self._trace
        if trace.is_truncated:
            return
        frame, node = self._open[-1], self._open[-1].node
        frame.value = trace.value[node] = trace.sign * found.value
        trace.kind[node], trace.bound[node], trace.best[node] = kind, trace.sign * bound, frame.best
        trace.left[node], trace.end[node] = len(trace.acts), len(trace.parent)
        self._set_scores(node, found.scores)
        self._add_step(act)
        self._open.pop()

    def _skip(self, act: Act, kind: Kind, branches: Sequence[Branch]) -> None:
        """In a small tree each skipped subtree is kept. In any other, one node stands for them all."""
        trace = self._trace
        if trace.is_truncated or not branches:
            return
        frame = self._open[-1]
        if trace.is_whole:
            for branch in branches:
                self._add_skipped(frame.node, branch, kind, frame.depth - 1)
        else:
            trace.stands_for[self._add_skipped(frame.node, branches[0], kind, 0)] = len(branches)
        self._add_step(act)

    def _add_skipped(self, parent: int, branch: Branch, kind: Kind, depth: float) -> int:
        trace, state = self._trace, self._game.apply(branch.origin, branch.move)
        node = self._add_node(parent, Node(state, branch), kind)
        moves = ways_on(self._game, state) if depth > 0 else ()
        for move in moves:
            self._add_skipped(node, Branch(state, move), kind, depth - (not self._game.is_chance(state)))
        if trace.is_whole and not moves:
            trace.value[node] = trace.experiment.scoring.score(state, trace.viewpoint)
        trace.left[node], trace.end[node] = trace.entered[node], len(trace.parent)
        return node

    def _add_node(self, parent: int, node: Node, kind: Kind) -> int:
        trace, move, mover = self._trace, NONE, NONE
        if branch := node.branch:
            move = trace.move_number(branch.move, self._game.format_move(branch.origin, branch.move))
            mover = trace.seat_at(branch.origin)
        number = trace.add_node(parent, move, mover, trace.seat_at(node.state), kind)
        trace.scores.extend(self._blank_scores)
        if branch and mover == NONE:
            trace.odds[number] = dict(self._game.chances(branch.origin))[branch.move]
        if isinstance(node.state, TreeState) and node.state.here.name:
            trace.names[number] = node.state.here.name
        return number

    def _add_step(self, act: Act) -> None:
        frame = self._open[-1]
        self._trace.add_step(Step(act, frame.node, frame.alpha, frame.beta, frame.value, frame.best))

    def _window(self, alpha: float, beta: float) -> tuple[float, float]:
        return (alpha, beta) if self._trace.sign > 0 else (-beta, -alpha)

    def _set_scores(self, node: int, scores: Sequence[float]) -> None:
        for place, score in enumerate(scores, node * len(scores)):
            self._trace.scores[place] = score


_COMFORTABLE_NODES = 4_000
_NARROW = 5  # a game whose trial gets this deep may be near enough to its end
_NODES_FOR_AN_ENDING = 25_000
_LONGEST_ENDING = 24


class _Impatient(Observer):
    """Ends a search that is too big, or that goes a long way down without meeting the end of the game."""

    def __init__(self) -> None:
        self._nodes = self._since_a_leaf = 0

    def entered(self, node: Node, alpha: float, beta: float) -> None:
        self._nodes, self._since_a_leaf = self._nodes + 1, self._since_a_leaf + 1
        if self._nodes > _NODES_FOR_AN_ENDING or self._since_a_leaf > _LONGEST_ENDING:
            raise OutOfBudgetError

    def scored(self, found: Found) -> None:
        self._since_a_leaf = 0


def trace_search(experiment: Experiment, control: Control, most_nodes: int = MOST_NODES) -> Outline:
    """The trace, laid out. The number of nodes so far is reported now and then."""
    trace = Trace(experiment)
    trace.is_whole = not experiment.selection and _is_tiny(
        experiment.game, experiment.state, experiment.depth or inf
    )
    recorder = Recorder(trace, most_nodes, control.report)
    trace.analysis = run_experiment(experiment, control, recorder)
    trace.is_stopped = trace.analysis.depth == 0
    recorder.finish()
    return Outline(trace)


def trace_at_a_glance(experiment: Experiment, control: Control) -> Outline:
    return trace_search(with_comfortable_depth(experiment, control), control)


def with_comfortable_depth(experiment: Experiment, control: Control) -> Experiment:
    """To the end if that takes a moment; otherwise as deep as a few thousand nodes reach."""
    endless = replace(experiment, depth=None)
    if experiment.game.is_small(experiment.state):
        return endless
    trial = run_experiment(endless, control, nodes=_COMFORTABLE_NODES)
    if trial.proven or (trial.depth >= _NARROW and run_experiment(endless, control, _Impatient()).depth):
        return endless
    return replace(experiment, depth=max(1, trial.depth))


def run_experiment(
    experiment: Experiment, control: Control, observer: Observer | None = None, nodes: int | None = None
) -> Analysis:
    """A search that was stopped before it finished has a depth of 0."""
    game, state = experiment.game, experiment.state
    if game.is_over(state):
        raise InputError(_("The game is over, so there is nothing to search."))
    limits, silent = Limits(nodes=nodes, seed=0), Control()
    try:
        with control.on_stop(silent.stop):
            return search_tree(experiment, limits, silent, observer)
    except RecursionError:
        raise InputError(_("This game lasts too long to search to its end. Choose a depth.")) from None


def _is_tiny(game: AnyGame, root: Hashable, depth: float) -> bool:
    """Whether the game's tree to this depth can be shown whole."""
    waiting, count = [(root, depth)], 1
    while waiting and count <= LARGEST_WHOLE_TREE:
        state, left = waiting.pop()
        moves = ways_on(game, state) if left > 0 else ()
        count += len(moves)
        waiting += [(game.apply(state, move), left - (not game.is_chance(state))) for move in moves]
    return count <= LARGEST_WHOLE_TREE
