"""One search with its trace. These hold the GIL, so the window calls them in a child process."""

from collections.abc import Hashable
from dataclasses import replace
from math import inf

from ai.lab.recorder import Recorder, ways_on
from ai.readable import search_tree
from ai.readable.budget import OutOfBudgetError
from ai.readable.nodes import Found, Node
from ai.readable.observer import Observer
from ai.runtime.control import Control
from model.analysis import Analysis, Limits
from model.errors import InputError
from model.game import AnyGame
from model.lab.experiment import Experiment
from model.lab.outline import Outline
from model.lab.trace import LARGEST_WHOLE_TREE, MOST_NODES, Trace
from model.language import _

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
