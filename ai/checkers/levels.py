"""The five levels, and which search a position calls for."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from ai.checkers.alphabeta.search import search_pvs
from ai.checkers.evaluation.network import FINISHED
from ai.checkers.evaluation.selection import is_race
from ai.checkers.evaluation.stored import MOVE
from ai.checkers.expected_line import first_leads
from ai.checkers.mcts.search import search_mcts
from ai.checkers.multiplayer.search import search_minimax
from ai.checkers.race.lookahead import search_lookahead
from ai.checkers.race.search import search_race
from ai.checkers.request import RankedRequest, SearchRequest
from ai.readable.deepening import USUAL_SECONDS
from ai.runtime.control import Control
from model.analysis import Analysis, Limits
from model.checkers import GAME
from model.checkers.state import State
from model.lab.experiment import experiment_of
from model.language import _
from model.people.pacing import paced
from model.player import MATCH_ME, TREE_SEARCHES, Player
from model.record import History


class Level(NamedTuple):
    nodes: int | None  # the most that it searches, whatever it is allowed
    noise: float = 0  # if set, it does not search, and may overrate a move by this many moves


LEVELS = {
    "beginner": Level(5_000, noise=20),
    "easy": Level(5_000, noise=2.5),
    "medium": Level(5_000, noise=0.8),
    "hard": Level(20_000),
    "master": Level(None),
}


def analyse(
    state: State, player: Player, limits: Limits, control: Control, history: History = ()
) -> Analysis:
    if player.name == MATCH_ME.name:
        return _keep_pace(state, player, limits, control)
    level = LEVELS.get(player.name)
    if level and level.nodes:
        limits = replace(limits, nodes=min(level.nodes, limits.nodes or level.nodes), threads=1)
    elif player.name != "lookahead" and not limits.bounded:
        limits = replace(limits, seconds=USUAL_SECONDS)
    with control.within(limits.seconds) as timed:
        if player.name in TREE_SEARCHES:
            plain = SearchRequest(state, replace(limits, threads=1), timed)
            return plain.stamped(search_minimax(plain, experiment_of(GAME, state, player, limits)))
        request = RankedRequest(state, limits, timed, history)
        if level is None:
            result = (
                search_mcts(request) if player.name == "mcts" else search_lookahead(request, player.epsilon)
            )
        else:
            result = (_play_noisily(request, level.noise) if level.noise else None) or _search(request)
    winners = GAME.outcome(GAME.apply(state, GAME.parse_move(state, result.move))).winners
    return request.stamped(replace(result, proven=not state.finished and GAME.to_move(state) in winners))


def _keep_pace(state: State, player: Player, limits: Limits, control: Control) -> Analysis:
    """Play as `hard` while behind, and more gently while ahead."""
    found = analyse(state, replace(player, name="hard"), limits, control)
    best = GAME.parse_move(state, found.move)
    move = paced(GAME, state, best, player.rivals, Random(limits.seed))
    if move == best:
        return found
    text, note = GAME.format_move(state, move), _("It is ahead, so it holds its best move back.")
    return replace(found, move=text, line=(text,), proven=False, feared=None, note=note)


def _search(request: RankedRequest) -> Analysis:
    if request.network == "race" or is_race(request.state):
        return search_race(request)
    return search_pvs(request) if request.network == "two-lead" else search_mcts(request)


def _play_noisily(request: RankedRequest, noise: float) -> Analysis | None:
    """A decent-looking move that takes the colour farther than it has ever been, so it never shuffles."""
    estimates, choices = request.estimates, request.progressing(noise * MOVE)
    if not choices or max(estimates.values()) == FINISHED:
        return None
    move = max(choices, key=lambda move: estimates[move] + request.random.uniform(0, noise * MOVE))
    leads = first_leads(request)
    result = request.report([move], 1, leads)
    tree = tuple(request.searched(each, leads[each]) for each in choices)
    return replace(result, tree=tree, method=_("One move ahead by the network, with deliberate slips"))
