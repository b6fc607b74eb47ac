"""The race for the goal, once the others no longer matter: beam search over a colour's own moves."""

from dataclasses import replace
from typing import Annotated, Any, NamedTuple

import numpy as np

from ai.checkers.core.board import copy_board, play
from ai.checkers.core.geometry import ZOBRIST, ZONE
from ai.checkers.core.layouts import (
    BOARD,
    MOST_PLIES,
    Search,
    layout,
    move_in,
    origin_of,
    records,
    spend,
    target_of,
)
from ai.checkers.core.packing import pack_board, unpack_move
from ai.checkers.evaluation.network import FINISHED, ranked_moves, valued_moves
from ai.checkers.evaluation.stored import MOVE
from ai.checkers.request import RankedRequest, SearchRequest, expected_line, leads, rival_corners, rival_moves
from ai.runtime.kernels import Flag, kernel
from model.analysis import Analysis, SearchedMove
from model.checkers import GAME
from model.checkers.board import opposite

_PATIENCE = 8  # moves without a better value, after which the goal is taken to be out of reach
_RETREAT = 1  # rows; a way round blockers may start backwards
_EMPTY = -1 << 62
_LOST = MOST_PLIES * MOVE  # less this is the value of having no move at all

# A beam is an array of slots. A pick is `value << 40 | parent's slot << 16 | move`.
SLOT = layout(boards=(BOARD, 2), picks=(np.int64, MOST_PLIES), seen=(np.int64, 8))
Beam = Annotated[Any, [SLOT]]


def new_beam(width: int) -> Beam:
    return records(SLOT, width)


def had_room(beam: Beam, levels: int) -> bool:
    """Whether the last search kept every position that it met, so that a wider one would add nothing."""
    return bool((beam[0]["picks"][:levels] == _EMPTY).all())


@kernel
def _replace_worst(beam: Beam, level: int, pick: int) -> None:
    """The picks of a level are a heap, with the worst in slot 0."""
    slot, child = 0, 1
    while child < len(beam):
        if child + 1 < len(beam) and beam[child + 1].picks[level] < beam[child].picks[level]:
            child += 1
        if beam[child].picks[level] >= pick:
            break
        beam[slot].picks[level] = beam[child].picks[level]
        slot, child = child, 2 * child + 1
    beam[slot].picks[level] = pick


@kernel
def _is_new(beam: Beam, key: int) -> bool:
    seen = beam[(((key >> 8) & 0xFFFFFFFF) * len(beam)) >> 32].seen
    new: bool = seen[key & 7] != key
    seen[key & 7] = key
    return new


@kernel
def _offer_moves(search: Search, flag: Flag, beam: Beam, level: int, slot: int, corner: int) -> int:
    """Offer the moves from one slot's board to the level's picks, and return the best of them."""
    board, out = beam[slot].boards[level & 1], search.plies[0]
    count = valued_moves(board, search.rules, search.network, corner, _RETREAT, out)
    spend(search, flag, count)
    best = _EMPTY
    for index in range(count):
        move = out.moves[index]
        pick = (np.int64(out.values[index]) << 40) | (slot << 16) | move
        best = max(best, pick)
        if pick > beam[0].picks[level]:
            key = board.key ^ ZOBRIST[corner, origin_of(move)] ^ ZOBRIST[corner, target_of(move)]
            if _is_new(beam, key):
                _replace_worst(beam, level, pick)
    return best


@kernel
def _write_line(search: Search, beam: Beam, level: int, pick: int) -> None:
    search.line_length = level + 1
    for earlier in range(level, -1, -1):
        search.line[earlier] = move_in(pick)
        if earlier:
            pick = beam[(pick >> 16) & 0xFFFFFF].picks[earlier - 1]


@kernel
def _clear(search: Search, flag: Flag, beam: Beam) -> None:
    for slot in range(len(beam)):
        beam[slot].seen[:] = 0
        if not spend(search, flag, 0):  # touching a wide beam's memory for the first time takes a while
            return


@kernel
def _set_board(search: Search, beam: Beam, level: int, slot: int, corner: int) -> bool:
    """Play out a slot's pick of the level before. False if there was none."""
    board = beam[slot].boards[level & 1]
    if level == 0:
        copy_board(board, search.board)
        return slot == 0
    pick = beam[slot].picks[level - 1]
    if pick == _EMPTY:
        return False
    copy_board(board, beam[(pick >> 16) & 0xFFFFFF].boards[(level - 1) & 1])
    play(board, corner, move_in(pick))
    return True


@kernel
def _empty_level(beam: Beam, level: int) -> None:
    for slot in range(len(beam)):
        beam[slot].picks[level] = _EMPTY


@kernel
def race(search: Search, flag: Flag, beam: Beam, corner: int, horizon: int) -> int:
    """Minus the moves that a colour needs while the others stand still. The line is left in `search`."""
    _clear(search, flag, beam)
    best, search.line_length = -_LOST, 0
    for level in range(horizon):
        _empty_level(beam, level)
        top = _EMPTY
        for slot in range(len(beam)):
            if search.halted:
                return 0
            if _set_board(search, beam, level, slot, corner):
                top = max(top, _offer_moves(search, flag, beam, level, slot, corner))
        if (top >> 40) > best or (level == 0 and top != _EMPTY):
            best = top >> 40
            _write_line(search, beam, level, top)
        if best == FINISHED or level >= search.line_length + _PATIENCE:
            break
    moves: int = search.line_length
    return (0 if best == FINISHED else min(best, -MOVE)) - moves * MOVE


_WIDTHS = (1, 8, 64, 256, 1024, 4096, 16384, 32768)  # the last takes 40 MB


class _Plan(NamedTuple):
    value: int
    moves: list[int]


def search_race(request: RankedRequest) -> Analysis:
    search = request.new_search("race")
    rivals = rival_corners(request.state, request.state.turn)
    to_beat = min((rival_moves(isolate(request, search, corner), corner) for corner in rivals), default=0.0)
    ranked = ranked_moves(isolate(request, search, request.corner), request.corner)
    estimates = {move: value for move, value in ranked.items() if move in request.estimates}
    first = next(iter(estimates))
    result = request.report([first], 1, leads(estimates, to_beat))
    if request.ahead > 1 and (estimates[first] != FINISHED or request.limits.all_moves):
        result = _widen(request, search, estimates, to_beat) or result
    values = {unpack_move(move): value for move, value in leads(estimates, to_beat).items()}
    seat, chosen = GAME.to_move(request.state), GAME.parse_move(request.state, result.move)
    tree = tuple(SearchedMove(seat, move, value) for move, value in values.items() if move != chosen)
    return replace(
        result,
        tree=(SearchedMove(seat, chosen, result.value, nodes=max(1, result.nodes - len(tree) - 1)), *tree),
        search=request.ran("beam", result.depth),
    )


def _widen(
    request: RankedRequest, search: Search, estimates: dict[int, int], to_beat: float
) -> Analysis | None:
    best = result = None
    for width in _WIDTHS:
        beam = new_beam(width)
        plans = [] if request.limits.all_moves else [_plan(request, search, beam, request.ahead)]
        if not (
            plans and plans[0].moves and plans[0].moves[0] in estimates
        ):  # it may begin with a barred move
            plans = [_plan_after(request, search, beam, move, value) for move, value in estimates.items()]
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
    value, moves = _plan(request, search, beam, request.ahead - 1)
    play(search["board"], request.corner, move)
    return _Plan(value - MOVE, [move, *moves])


def _with_replies(request: RankedRequest, plan: list[int]) -> list[int]:
    later = iter(plan[1:])
    plies = len(plan) * len(request.state.marbles)
    return expected_line(
        request, plan[0], plies, lambda corner: next(later, 0) if corner == request.corner else None
    )


def isolate(request: SearchRequest, search: Search, corner: int, with_parked: bool = True) -> Search:
    """Show the network one colour, and what is parked in its goal. Other marbles still block and bridge."""
    board = pack_board(request.state)
    own, goal = board["marbles"][corner].copy(), ZONE[corner, search["rules"]["goal"]]
    board["marbles"] = 0
    board["marbles"][corner] = own
    board["marbles"][opposite(corner)] = board["occupied"] & ~own & goal * with_parked
    search["board"] = board
    return search
