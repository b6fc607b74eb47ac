"""From limits to passes: one pass to a given depth, or ever deeper ones while the budget lasts."""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import replace
from math import inf
from random import Random

from ai.readable import brs
from ai.readable.alphabeta import alphabeta
from ai.readable.maxn import EverySeat, maxn
from ai.readable.minimax import minimax
from ai.readable.opps import OpponentPruning
from ai.readable.root import Choice, Root, SearchChild, check_chances
from ai.readable.search import Budget, Node, Observer, OutOfBudgetError, Search
from ai.readable.simple import play_greedy
from ai.runtime.control import Control
from model.analysis import Analysis, Limits
from model.game import AnyGame
from model.language import _
from model.player import GREEDY, Player, experiment_of
from model.search import Experiment, Switches

USUAL_SECONDS = 1.0
_GUESSES = 6
_TREES: dict[str, type[Search]] = {"maxn": EverySeat, "brs": brs.BestReply, "opps": OpponentPruning}


def play_tree(game: AnyGame, state: Hashable, player: Player, limits: Limits, control: Control) -> Analysis:
    """Given no limit, solve a small game and give any other about a second."""
    experiment = experiment_of(game, state, player, limits)
    if not limits.bounded and not game.is_small(state):
        limits = replace(limits, seconds=USUAL_SECONDS)
    found, rng = search_tree(experiment, limits, control), Random(limits.seed)
    return _slip(game, state, found, rng) if rng.random() < experiment.slips else found


def _slip(game: AnyGame, state: Hashable, found: Analysis, rng: Random) -> Analysis:
    """Any move that gains, unless the best one wins a place."""
    if game.is_chance(state) or game.guess(state, rng) != state:
        return found
    best = game.parse_move(state, found.move)
    gainful = [move for move in game.moves(state) if game.gain(state, move) > 0]
    if not gainful or game.outcome(game.apply(state, best)) != game.outcome(state):
        return found
    return slipped(found, game.format_move(state, rng.choice(gainful)))


def slipped(found: Analysis, move: str, value: float | None = None) -> Analysis:
    if move == found.move:
        return found
    value = found.values.get(move, found.value) if value is None else value
    note = _("It slipped, as it sometimes does: its search liked {move} best.").format(move=found.move)
    return replace(found, move=move, value=value, line=(move,), proven=False, feared=None, note=note)


def search_tree(
    experiment: Experiment, limits: Limits, control: Control, observer: Observer | None = None
) -> Analysis:
    """With no limit of time or nodes, it makes a single pass, to the experiment's depth."""
    game, state, algorithm = experiment.game, experiment.state, experiment.algorithm
    check_chances(game, state)
    if algorithm == "brs":
        brs.check_fit(game, state)
    if algorithm == "maxn":
        experiment = replace(experiment, switches=experiment.switches._replace(pruning=False))
    budget, guesses = Budget(limits, control), _guesses(game, state, Random(limits.seed))
    result: Analysis | None = None
    for depth in depths(experiment, limits):
        search = _TREES.get(algorithm, Search)(experiment, budget, observer or Observer(), limits.seed)
        root = Root(search, _recursion(algorithm, experiment.switches), depth or inf, limits.all_moves)
        choice = Choice()
        with suppress(OutOfBudgetError):
            if guesses:
                root.choose_over_guesses(guesses, choice)
            else:
                root.choose(Node(state), choice)
            result = _result(root, choice, depth, _note(game, state, bool(guesses)))
            control.report(result)
            if search.met_horizon:
                continue
        result = result or _unfinished(game, state, limits, control, choice)
        break
    assert result
    is_one_pass = limits.seconds is None and limits.nodes is None
    ran = experiment if is_one_pass else replace(experiment, depth=max(1, result.depth))
    return replace(result, nodes=budget.nodes, seconds=budget.seconds, search=ran)


def depths(experiment: Experiment, limits: Limits) -> Iterable[int | None]:
    if limits.seconds is None and limits.nodes is None:
        return [experiment.depth]
    return experiment.depths()


def _recursion(algorithm: str, switches: Switches) -> SearchChild:
    if switches.pruning:
        return alphabeta
    unpruned = maxn if algorithm == "maxn" else minimax
    return lambda search, node, depth, _alpha: unpruned(search, node, depth)


def _guesses(game: AnyGame, state: Hashable, rng: Random) -> list[Hashable]:
    """Some ways in which the unknown cards might lie; none if all are known."""
    first = game.guess(state, rng)
    return [] if first == state else [first, *(game.guess(state, rng) for _ in range(_GUESSES - 1))]


def _result(root: Root, choice: Choice, depth: int | None, note: str) -> Analysis:
    search = root.search
    return Analysis(
        choice.line[0],
        choice.value,
        proven=search.certain and not search.met_horizon,
        line=choice.line,
        depth=depth or len(choice.line),
        nodes=search.budget.nodes,
        seconds=search.budget.seconds,
        values=choice.values if root.all_moves else {},
        note=note,
        weighed=choice.weighed,
        feared=choice.feared,
    )


def _note(game: AnyGame, state: Hashable, guessed: bool) -> str:
    if guessed:
        return _("Some cards are unknown, so this is an average over {count} guesses.").format(count=_GUESSES)
    if game.is_chance(state):
        return _("Chance acts first. The value is an average, and the move is for the luckiest event.")
    return ""


def unfinished_note() -> str:
    return _("The search ended before it had looked at every move.")


def _unfinished(game: AnyGame, state: Hashable, limits: Limits, control: Control, choice: Choice) -> Analysis:
    """No pass was completed: the best of the moves that were, or else the greedy one."""
    note = unfinished_note()
    if choice.line:
        return Analysis(choice.line[0], choice.value, line=choice.line, note=note)
    return replace(play_greedy(game, state, GREEDY, limits, control), depth=0, note=note)
