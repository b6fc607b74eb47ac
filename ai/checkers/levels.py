"""Which compiled search a player and a position call for."""

from dataclasses import replace
from random import Random

from ai.checkers.alphabeta import search_pvs
from ai.checkers.core.layouts import Search
from ai.checkers.core.packing import pack_move, unpack_move
from ai.checkers.evaluation.network import FINISHED, ranked_moves
from ai.checkers.evaluation.selection import is_race, is_stuck
from ai.checkers.lookahead import search_lookahead
from ai.checkers.mcts.search import search_mcts
from ai.checkers.minimax.search import search_minimax
from ai.checkers.race import isolate, search_race
from ai.checkers.request import RankedRequest, SearchRequest, leads, rival_corners, rival_moves
from ai.readable.deepening import USUAL_SECONDS
from ai.runtime.control import Control
from model.analysis import Analysis, Limits
from model.checkers import GAME
from model.checkers.board import CORNERS
from model.checkers.ladders import steps_gained
from model.checkers.state import State
from model.language import _
from model.player import MATCH_ME, STRONGEST, TREE_SEARCHES, Kind, Player, experiment_of, level
from model.record import History

_MARGINS = -2.2, 1.8  # between which lies the lead, in moves, that Match Me aims to end a game with
_IN_HAND = 0.1  # and more for each move to go, since a move is easier to give up than to win back
_PLIES_OF_LUCK = 32  # the opening, which decides that margin; by then no two games are alike
_NODES_FOR_A_WAY_ROUND = 20_000
_MOST_GIVEN_UP = 3  # moves at once; more would be a marble shut in


def analyse(
    state: State, player: Player, limits: Limits, control: Control, history: History = ()
) -> Analysis:
    if player.name == MATCH_ME.name:
        return _keep_pace(state, player, limits, control, history)
    if not (limits.bounded or player.name == "lookahead" or player.name in GAME.levels):
        limits = replace(limits, seconds=USUAL_SECONDS)
    if player.name in GAME.levels and is_stuck(state):  # minimax cannot see the long way round a blocker
        player, limits = STRONGEST, replace(limits, nodes=_NODES_FOR_A_WAY_ROUND, threads=1)
    if player.name in GAME.levels and limits.seconds:  # a clock would only make a short search unrepeatable
        limits = replace(limits, seconds=None)
    with control.within(limits.seconds) as timed:
        if player.name in TREE_SEARCHES or player.name in GAME.levels:
            request = SearchRequest(state, limits, timed, threads=1)
            found = search_minimax(
                request, experiment_of(GAME, state, player, limits), player.kind is Kind.LEVEL
            )
        else:
            request = RankedRequest(state, limits, timed, history, may_retreat=player.name == "lookahead")
            found = _search_by_network(request, player)
    if player.name not in TREE_SEARCHES and _is_nearly_in(state, state.turn):
        winners = GAME.outcome(GAME.apply(state, GAME.parse_move(state, found.move))).winners
        found = replace(found, proven=not state.finished and GAME.to_move(state) in winners)
    return request.stamped(found)


def _is_nearly_in(state: State, colour: int) -> bool:
    """Whether one more marble would give it the half of its goal that any finish needs."""
    return (
        2 * (state.marbles[colour] & state.table.goals[colour]).bit_count() + 2 >= state.table.rules.marbles
    )


def _search_by_network(request: RankedRequest, player: Player) -> Analysis:
    if player.name == "lookahead":
        return search_lookahead(request, player.epsilon)
    if player.name != "mcts" and (request.network == "race" or is_race(request.state)):
        return search_race(request)
    return (
        search_pvs(request)
        if player.name != "mcts" and request.network == "two-lead"
        else search_mcts(request)
    )


def _keep_pace(state: State, player: Player, limits: Limits, control: Control, history: History) -> Analysis:
    """Play as `hard` while behind. While ahead, keep the race even with any move but a retreat."""
    found = analyse(state, level("hard"), limits, control)
    request = SearchRequest(state, limits, control)
    search, seats = request.new_search("race"), player.rivals or CORNERS
    racing = [corner for corner in rival_corners(state, state.turn) if CORNERS[corner] in seats]

    def alone(corner: int) -> Search:
        """Until a colour is nearly in, the marbles in its goal are on their way out, and not parked."""
        return isolate(request, search, corner, _is_nearly_in(state, state.table.corners.index(corner)))

    values, best = (
        ranked_moves(alone(request.corner), request.corner),
        pack_move(GAME.parse_move(state, found.move)),
    )
    if not racing or values[best] == FINISHED:
        return found
    to_beat = min(rival_moves(alone(corner), corner) for corner in racing)
    # A margin drawn afresh at each move would favour it against a dawdler, who gives it more draws.
    luck = Random(repr(history[:_PLIES_OF_LUCK])) if len(history) >= _PLIES_OF_LUCK else request.random
    lead, pace = leads(values, to_beat), luck.uniform(*_MARGINS) + _IN_HAND * min(to_beat, 10)
    sound = (
        move
        for move in values
        if lead[move] > lead[best] - _MOST_GIVEN_UP and steps_gained(state, unpack_move(move)) >= 0
    )
    chosen = min((best, *sound), key=lambda move: abs(lead[move] - pace))
    if lead[best] <= pace or chosen == best:
        return found
    text, note = (
        GAME.format_move(state, unpack_move(chosen)),
        _("It is ahead, so it holds its best move back."),
    )
    return replace(found, move=text, line=(text,), proven=False, feared=None, note=note)
