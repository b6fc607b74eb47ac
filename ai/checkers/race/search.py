"""The race for the goal, once the others no longer matter: beam search, wider and wider."""

from dataclasses import replace
from typing import NamedTuple

from ai.checkers.core.board import play
from ai.checkers.core.geometry import ZONE
from ai.checkers.core.layouts import Search
from ai.checkers.core.packing import pack_board, unpack_move
from ai.checkers.evaluation.network import FINISHED, ranked_moves
from ai.checkers.evaluation.stored import MOVE
from ai.checkers.expected_line import expected_line, leads, rival_corners, rival_moves
from ai.checkers.race.beam import Beam, had_room, new_beam, race
from ai.checkers.request import RankedRequest
from model.analysis import Analysis
from model.checkers import GAME
from model.checkers.board import opposite
from model.language import _
from model.searched import SearchedMove

_WIDTHS = (1, 8, 64, 256, 1024, 4096, 16384, 32768)  # the last takes 40 MB


class _Plan(NamedTuple):
    value: int
    moves: list[int]


def search_race(request: RankedRequest) -> Analysis:
    search = request.new_search("race")
    rivals = rival_corners(request.state, request.state.turn)
    to_beat = min((rival_moves(_isolate(request, search, corner), corner) for corner in rivals), default=0.0)
    ranked = ranked_moves(_isolate(request, search, request.corner), request.corner)
    estimates = {move: value for move, value in ranked.items() if move in request.estimates}
    first = next(iter(estimates))
    result = request.report([first], 1, leads(estimates, to_beat))
    if request.deepest > 1 and (estimates[first] != FINISHED or request.limits.all_moves):
        result = _widen(request, search, estimates, to_beat) or result
    values = {unpack_move(move): value for move, value in leads(estimates, to_beat).items()}
    seat, chosen = GAME.to_move(request.state), GAME.parse_move(request.state, result.move)
    tree = tuple(SearchedMove(seat, move, value) for move, value in values.items() if move != chosen)
    return replace(
        result,
        tree=(SearchedMove(seat, chosen, result.value, nodes=max(1, result.nodes - len(tree) - 1)), *tree),
        method=_("Beam search for the shortest way in, as the others are out of the way"),
    )


def _widen(
    request: RankedRequest, search: Search, estimates: dict[int, int], to_beat: float
) -> Analysis | None:
    best = result = None
    for width in _WIDTHS:
        beam = new_beam(width)
        if request.limits.all_moves or request.has_barred_moves:
            plans = [_plan_after(request, search, beam, move, value) for move, value in estimates.items()]
        else:
            plans = [_plan(request, search, beam, request.deepest)]
        if search["halted"]:
            break
        plan = max(plans, key=lambda plan: plan.value)
        if best is None or plan.value >= best.value:
            best, values = plan, {moves[0]: to_beat + value / MOVE for value, moves in plans}
            result = request.report(_with_replies(request, plan.moves), len(plan.moves), values)
        if len(plans) == 1 and had_room(beam, len(plan.moves) - 1):
            break
    return result


def _plan(request: RankedRequest, search: Search, beam: Beam, horizon: int) -> _Plan:
    value = race(search, request.flag, beam, request.corner, horizon)
    return _Plan(value, search["line"][: search["line_length"]].tolist())


def _plan_after(request: RankedRequest, search: Search, beam: Beam, move: int, estimate: int) -> _Plan:
    if estimate == FINISHED:
        return _Plan(-MOVE, [move])
    play(search["board"], request.corner, move)
    value, moves = _plan(request, search, beam, request.deepest - 1)
    play(search["board"], request.corner, move)
    return _Plan(value - MOVE, [move, *moves])


def _with_replies(request: RankedRequest, plan: list[int]) -> list[int]:
    later = iter(plan[1:])
    plies = len(plan) * len(request.state.marbles)
    return expected_line(
        request, plan[0], plies, lambda corner: next(later, 0) if corner == request.corner else None
    )


def _isolate(request: RankedRequest, search: Search, corner: int) -> Search:
    """Show the network one colour, and what is parked in its goal. Other marbles still block and bridge."""
    board = pack_board(request.state)
    own, goal = board["marbles"][corner].copy(), ZONE[corner, search["rules"]["goal"]]
    board["marbles"] = 0
    board["marbles"][corner] = own
    board["marbles"][opposite(corner)] = board["occupied"] & ~own & goal
    search["board"] = board
    return search
