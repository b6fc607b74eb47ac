"""The five levels, and which search a position calls for."""

from dataclasses import replace
from typing import NamedTuple

from ai.checkers.crowd import search_crowd
from ai.checkers.duel import search_duel
from ai.checkers.job import Job
from ai.checkers.lookahead import search_lookahead
from ai.checkers.network import FINISHED, MOVE
from ai.checkers.outlook import first_values
from ai.checkers.packing import unpack_move
from ai.checkers.race import search_race
from ai.checkers.standing import is_race
from ai.control import Control
from model.analysis import Analysis, Limits
from model.checkers import GAME
from model.checkers.board import STEPS_TO_GO
from model.checkers.state import State


class Level(NamedTuple):
    nodes: int | None  # the most that it searches, whatever it is allowed
    haste: float = 0  # if set, it plays at sight, and may overrate a move by this many moves


LEVELS = {
    "beginner": Level(5_000, haste=20),
    "easy": Level(5_000, haste=2.5),
    "medium": Level(5_000, haste=0.8),
    "hard": Level(20_000),
    "master": Level(None),
}
_USUAL_SECONDS = 1.0
_RUIN = 6 * MOVE  # even a beginner sees a loss this large, such as a marble about to be shut in


def analyse(state: State, player: str, limits: Limits, control: Control) -> Analysis:
    level = LEVELS.get(player)
    if level and level.nodes:
        limits = replace(limits, nodes=min(level.nodes, limits.nodes or level.nodes), threads=1)
    elif level and not limits.bounded:
        limits = replace(limits, seconds=_USUAL_SECONDS)
    with control.within(limits.seconds) as timed:
        job = Job(state, limits, timed)
        if level is None:
            result = search_lookahead(job)
        else:
            result = (_play_at_sight(job, level.haste) if level.haste else None) or _search(job)
    winners = GAME.outcome(GAME.apply(state, GAME.parse_move(state, result.move))).winners
    return job.stamped(replace(result, proven=not state.finished and GAME.to_move(state) in winners))


def _search(job: Job) -> Analysis:
    if job.network == "race" or is_race(job.state):
        return search_race(job)
    return search_duel(job) if job.network == "duel" else search_crowd(job)


def _play_at_sight(job: Job, haste: float) -> Analysis | None:
    """A decent-looking move that takes the colour farther than it has ever been, so it never shuffles."""
    state, looks, steps = job.state, job.looks, STEPS_TO_GO[job.corner]
    best = max(looks.values())

    def is_new_best(move: int) -> bool:
        start, end = unpack_move(move)
        return state.distances[state.turn] + steps[end] - steps[start] < state.best[state.turn]

    choices = [
        move
        for move, value in looks.items()
        if value >= best - min(haste * MOVE, _RUIN) and is_new_best(move)
    ]
    if not choices or best == FINISHED:
        return None
    move = max(choices, key=lambda move: looks[move] + job.random.uniform(0, haste * MOVE))
    return job.report([move], 1, first_values(job))
