"""The race for the goal, once the others no longer matter: beam search, wider and wider."""

from typing import NamedTuple

from ai.checkers.beam import Beam, had_room, new_beam, race
from ai.checkers.board import play
from ai.checkers.geometry import ZONE
from ai.checkers.job import Job
from ai.checkers.network import FINISHED, MOVE, ranked_moves
from ai.checkers.outlook import expected_line, leads, rival_corners, rival_moves
from ai.checkers.packing import pack_board
from ai.checkers.records import Search
from model.analysis import Analysis
from model.checkers.board import opposite

_WIDTHS = (1, 8, 64, 256, 1024, 4096, 16384, 32768)  # the last takes 40 MB


class _Plan(NamedTuple):
    value: int
    moves: list[int]


def search_race(job: Job) -> Analysis:
    search = job.new_search("race")
    rivals = rival_corners(job.state, job.state.turn)
    to_beat = min((rival_moves(_isolate(job, search, corner), corner) for corner in rivals), default=0.0)
    ranked = ranked_moves(_isolate(job, search, job.corner), job.corner)
    looks = {move: value for move, value in ranked.items() if move in job.looks}
    first = next(iter(looks))
    result = job.report([first], 1, leads(looks, to_beat))
    if job.deepest == 1 or (looks[first] == FINISHED and not job.limits.all_moves):
        return result
    best = None
    for width in _WIDTHS:
        beam = new_beam(width)
        if job.limits.all_moves or job.has_barred_moves:
            plans = [_plan_after(job, search, beam, move, value) for move, value in looks.items()]
        else:
            plans = [_plan(job, search, beam, job.deepest)]
        if search["halted"]:
            break
        plan = max(plans, key=lambda plan: plan.value)
        if best is None or plan.value >= best.value:
            best, values = plan, {moves[0]: to_beat + value / MOVE for value, moves in plans}
            result = job.report(_with_replies(job, plan.moves), len(plan.moves), values)
        if len(plans) == 1 and had_room(beam, len(plan.moves) - 1):
            break
    return result


def _plan(job: Job, search: Search, beam: Beam, horizon: int) -> _Plan:
    value = race(search, job.flag, beam, job.corner, horizon)
    return _Plan(value, search["line"][: search["line_length"]].tolist())


def _plan_after(job: Job, search: Search, beam: Beam, move: int, look: int) -> _Plan:
    if look == FINISHED:
        return _Plan(-MOVE, [move])
    play(search["board"], job.corner, move)
    value, moves = _plan(job, search, beam, job.deepest - 1)
    play(search["board"], job.corner, move)
    return _Plan(value - MOVE, [move, *moves])


def _with_replies(job: Job, plan: list[int]) -> list[int]:
    later = iter(plan[1:])
    plies = len(plan) * len(job.state.marbles)
    return expected_line(job, plan[0], plies, lambda corner: next(later, 0) if corner == job.corner else None)


def _isolate(job: Job, search: Search, corner: int) -> Search:
    """Show the network one colour, and what is parked in its goal. Other marbles still block and bridge."""
    board = pack_board(job.state)
    own, goal = board["marbles"][corner].copy(), ZONE[corner, search["rules"]["goal"]]
    board["marbles"] = 0
    board["marbles"][corner] = own
    board["marbles"][opposite(corner)] = board["occupied"] & ~own & goal
    search["board"] = board
    return search
