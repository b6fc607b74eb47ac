"""The race for the goal, once the others no longer matter: beam search, wider and wider."""

from model.analysis import Analysis
from model.checkers.board import opposite

from ai.checkers.beam import FROZEN, Beam, beam_search, new_beam
from ai.checkers.board import play
from ai.checkers.geometry import FROM_ROW
from ai.checkers.job import Job, ranked_moves
from ai.checkers.network import FINISHED, MOVE
from ai.checkers.packing import pack_board
from ai.checkers.records import Search
from ai.checkers.standing import moves_to_go, rival_corners

_WIDTHS = (1, 8, 64, 256, 1024, 4096, 16384, 32768)  # the last takes 40 MB


def search_race(job: Job) -> Analysis:
    search = job.new_search("race")
    rivals = []
    for corner in rival_corners(job.state):
        _isolate(job, search, corner)
        rivals.append(moves_to_go(search, corner) + 0.5)
    _isolate(job, search, job.corner)
    lead = min(rivals, default=0.0)
    looks = ranked_moves(search, job.corner)
    values = {move: lead + min(0, value) / MOVE - 1 for move, value in looks.items()}
    first = next(iter(looks))
    result = job.analysis([first], values[first], 1, values)
    if job.deepest == 1 or (looks[first] == FINISHED and not job.limits.all_moves):
        return result
    best = None
    for width in _WIDTHS:
        beam = new_beam(width)
        if job.limits.all_moves:
            plans = [_plan_after(job, search, beam, move, looks[move]) for move in looks]
        else:
            plans = [_plan(job, search, beam, job.deepest)]
        if search["halted"]:
            break
        value, line = max(plans, key=lambda plan: plan[0])
        if best is None or value >= best or job.limits.all_moves:
            best = value
            values = {line[0]: lead + value / MOVE for value, line in plans}
            result = job.analysis(line, values[line[0]], len(line), values)
        if beam[0]["picks"][: len(line)].max() < -1 << 61 and width > 1:
            break
    return result


def _plan(job: Job, search: Search, beam: Beam, horizon: int) -> tuple[int, list[int]]:
    value = beam_search(search, job.flag, beam, job.corner, horizon, FROZEN)
    return value, search["line"][: search["line_length"]].tolist()


def _plan_after(job: Job, search: Search, beam: Beam, move: int, looks: int) -> tuple[int, list[int]]:
    if looks == FINISHED:
        return -MOVE, [move]
    play(search["board"], job.corner, move)
    value, line = _plan(job, search, beam, job.deepest - 1)
    play(search["board"], job.corner, move)
    return value - MOVE, [move, *line]


def _isolate(job: Job, search: Search, corner: int) -> None:
    """Show the network one colour, and what is parked by its goal. Other marbles still block and bridge."""
    board = pack_board(job.state)
    own = board["marbles"][corner].copy()
    board["marbles"] = 0
    board["marbles"][corner] = own
    board["marbles"][opposite(corner)] = (
        board["occupied"] & ~own & FROM_ROW[corner, search["rules"]["goal_row"]]
    )
    search["board"] = board
