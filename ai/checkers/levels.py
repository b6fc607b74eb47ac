"""The five levels, and which search a position calls for."""

from dataclasses import replace
from typing import NamedTuple

from model.analysis import Analysis, Limits
from model.checkers.board import STEPS_TO_GO
from model.checkers.state import State

from ai.checkers.duel import search_duel
from ai.checkers.job import Job, ranked_moves
from ai.checkers.lookahead import search_lookahead
from ai.checkers.network import MOVE
from ai.checkers.packing import unpack_move
from ai.checkers.race import search_race
from ai.checkers.sampling import search_by_sampling
from ai.checkers.standing import head_start, is_duel, is_race, table_network
from ai.control import Control


class Level(NamedTuple):
    nodes: int | None  # the most that it searches, whatever it is allowed
    haste: float = 0  # it plays at sight, and may overrate a move by this many moves


LEVELS = {
    "beginner": Level(5_000, haste=8),
    "easy": Level(5_000, haste=2.5),
    "medium": Level(5_000, haste=1),
    "hard": Level(20_000),
    "master": Level(None),
}
USUAL_SECONDS = 1.0
RUNAWAY = 8 * MOVE  # the duel network knows no leads much wider, so it would dawdle


def analyse(state: State, player: str, limits: Limits, control: Control) -> Analysis:
    level = LEVELS.get(player)
    if level and level.nodes:
        limits = replace(limits, nodes=min(level.nodes, limits.nodes or level.nodes), threads=1)
    elif level and not limits.bounded:
        limits = replace(limits, seconds=USUAL_SECONDS)
    with control.within(limits.seconds) as timed:
        job = Job(state, limits, timed)
        if level is None:
            return job.stamped(search_lookahead(job))
        return job.stamped((level.haste and _play_at_sight(job, level.haste)) or _search(job))


def _search(job: Job) -> Analysis:
    if is_race(job.state) or _is_runaway(job):
        return search_race(job)
    return search_duel(job) if is_duel(job.state) else search_by_sampling(job)


def _is_runaway(job: Job) -> bool:
    if not is_duel(job.state):
        return False
    return RUNAWAY < abs(next(iter(ranked_moves(job.new_search("duel"), job.corner).values()))) < 1 << 19


def _play_at_sight(job: Job, haste: float) -> Analysis | None:
    """A decent-looking move that takes the colour farther than it has ever been, so it never shuffles."""
    state, steps = job.state, STEPS_TO_GO[job.corner]
    search = job.new_search(table_network(state))
    looks = {move: value / MOVE for move, value in ranked_moves(search, job.corner).items()}
    to_beat = state.distances[state.turn] - state.best[state.turn]
    least = max(looks.values()) - haste

    def advances(move: int) -> bool:
        start, end = unpack_move(move)
        return steps[start] - steps[end] > to_beat

    choices = [move for move, value in looks.items() if value >= least and advances(move)]
    if not choices or least > 100:
        return None
    move = max(choices, key=lambda move: looks[move] + job.random.uniform(0, haste))
    lead = 0 if is_duel(state) else head_start(state, search) - 1
    return job.analysis([move], lead + looks[move], 1, {move: lead + value for move, value in looks.items()})
