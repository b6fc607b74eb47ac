"""What a minimax search keeps besides the board, and how an experiment is packed into that."""

from functools import lru_cache
from math import isqrt, sqrt
from typing import Annotated, Any

import numpy as np

from ai.checkers.core.geometry import CELL, CELLS, CORNERS, HOLE, NEIGHBOUR, NOWHERE, VIEW
from ai.checkers.core.layouts import MOST_MOVES, MOST_PLIES, STEP_BITS, layout, move_between, record, step_by
from ai.checkers.evaluation.learned import RUNAWAY, Learned
from ai.readable.opps import FREE_CHOICES, FREE_OPPONENTS
from ai.readable.root import HAIR
from model.checkers.board import LINE_TO_GO, STEPS_TO_GO, holes_in
from model.checkers.score import COST_UNIT, PLACE_BONUS, Score
from model.checkers.state import State, Table
from model.checkers.turns import placed_sides
from model.search import Experiment

EVERYONE, BEST_REPLY, OPPONENT_PRUNING = range(3)  # which of the others' moves are searched
BY_GAIN, BY_SCORE, BY_NETWORK, NATURAL = range(4)  # how moves are ranked
UNPLACED = -1
STEP_MASK = (1 << STEP_BITS) - 1
OUT_OF_TURN, DEVIATES = 2 << STEP_BITS, 4 << STEP_BITS  # marks on a step of a line
LOG_ROOM = 48  # nodes kept below each move of the root
LOGGED_IN_FULL = 64  # moves of the root; the rest are kept without what is below them
DEEPEST = MOST_PLIES - 2

# All of a state but its marbles, as in the model. Colours go by their corner.
FRAME = layout(
    costs=(np.float64, CORNERS),
    settled=np.float64,  # these three are the readable search's `Past`
    open_share=np.float64,
    own_moves=np.int16,
    deviations=np.int16,
    steps=(np.int16, CORNERS),
    fewest_steps=(np.int16, CORNERS),
    places=(np.int8, CORNERS),  # by side
    placed=np.int16,
    quiet=np.int16,
    playing=np.int16,
    close=np.int16,  # the corners that have few enough steps to go to have finished
    turn=np.int16,
    over=np.bool_,
)
LOGGED = np.dtype(
    [
        ("scores", np.float64, CORNERS),
        *((name, np.float64) for name in ("value", "alpha", "beta")),
        *((name, np.int64) for name in ("nodes", "step", "ply", "cut")),
    ],
    align=True,
)
# A ranking in which a move's merit is the height that it descends. Moves are ranked as in `ranking.py`.
SLOPE = layout(
    starts=(np.int64, (CORNERS, CELLS)),  # a ranked move is its origin's start less its target's end
    ends=(np.int64, (CORNERS, CELLS)),
    best_steps=(np.int64, (CORNERS, CELLS)),  # the best ranked step from each cell
    best_step=np.int64,  # the greatest merit of any step
)
MINIMAX = layout(
    frames=(FRAME, MOST_PLIES),
    ranked=(np.int64, (MOST_PLIES, (CORNERS - 1) * MOST_MOVES)),  # by ply; see `ranking.py`
    lines=(np.int32, (MOST_PLIES, MOST_PLIES)),  # by ply, the best line from there, ended by 0
    scores=(np.float64, (MOST_PLIES, CORNERS)),  # by ply, in max^n
    log=(LOGGED, LOGGED_IN_FULL * LOG_ROOM + MOST_MOVES),  # the first plies, in the order visited
    logged=np.int64,
    log_end=np.int64,
    logged_plies=np.int64,
    # The root
    root_moves=(np.int64, MOST_MOVES),
    root_values=(np.float64, MOST_MOVES),
    root_count=np.int64,
    searched=np.int64,  # of the root's moves, in the last pass
    # The table
    next_seat=(np.int64, CORNERS),
    side_of=(np.int64, CORNERS),
    sides=(np.int64, CORNERS),  # each a set of corners
    side_count=np.int64,
    seat_count=np.int64,
    places_wanted=np.int64,
    finishing_steps=np.int64,  # the most steps to go with which a colour can finish
    # The score
    costs=(np.float64, (CORNERS, CELLS)),
    slopes=(SLOPE, 2),  # for BY_GAIN and BY_SCORE
    own_ladder=np.float64,
    spare_ladder=np.float64,
    rivals_ladders=np.float64,
    merit_unit=np.float64,
    place_bonus=np.float64,
    share_by_hand=np.float64,
    early_weight=np.float64,
    runaway=np.float64,
    learned=np.bool_,
    # The algorithm
    plies=np.int64,
    searcher=np.int64,
    allies=np.int64,
    replying=np.int64,
    free_opponents=np.int64,
    hair=np.float64,
    slips=np.float64,
    own_ranking=np.int64,
    others_ranking=np.int64,
    widths=(np.int64, MOST_PLIES),  # by round
    replies=(np.int64, MOST_PLIES),
    selective=np.bool_,
    own_forward_only=np.bool_,
    others_forward_only=np.bool_,
    is_maxn=np.bool_,
    pruning=np.bool_,
    strict=np.bool_,
    ties_by_seed=np.bool_,
    every_move=np.bool_,
    met_horizon=np.bool_,
)

Frame = Annotated[Any, FRAME]
Minimax = Annotated[Any, MINIMAX]
Slope = Annotated[Any, SLOPE]

_REPLYING = {"brs": BEST_REPLY, "opps": OPPONENT_PRUNING}


def _height(length: float) -> int:
    """A length is a multiple of a square root. Rounding the root alone keeps equal gains equal."""
    square = round(length**2)
    multiple = max((each for each in range(1, isqrt(square) + 1) if square % each**2 == 0), default=1)
    return multiple * round(sqrt(square / multiple**2) * (1 << 30))


def _slope(heights: Any) -> Slope:
    slope, corners = record(SLOPE), np.array([[step_by(corner, 0)] for corner in range(CORNERS)])
    slope["starts"] = (heights << STEP_BITS) + STEP_MASK - corners - move_between(1, 0) * HOLE
    slope["ends"] = (heights << STEP_BITS) + HOLE
    steps = slope["starts"][:, :, None] - slope["ends"][:, NEIGHBOUR]
    slope["best_steps"] = steps.max(axis=2, where=NEIGHBOUR != NOWHERE, initial=0)
    slope["best_step"] = slope["best_steps"][0, CELL].max() >> STEP_BITS
    return slope


GAIN_HEIGHTS = np.array([*map(_height, LINE_TO_GO[0])])[VIEW]
_GAIN_SLOPE = _slope(GAIN_HEIGHTS)


def pack_experiment(experiment: Experiment, state: State, minimax: Minimax | None = None) -> Minimax:
    """All but what `begin` works out from the board."""
    minimax = record(MINIMAX) if minimax is None else minimax
    _pack_table(minimax, state)
    pack_frame(minimax["frames"][0], state)
    _pack_score(minimax, experiment, state)
    _pack_algorithm(minimax, experiment, state)
    return minimax


def _corner_set(state: State, colours: tuple[int, ...]) -> int:
    return sum(1 << state.table.corners[colour] for colour in colours)


def _pack_table(minimax: Minimax, state: State) -> None:
    table, corners = state.table, list(state.table.corners)
    minimax["next_seat"][corners] = [*corners[1:], corners[0]]
    minimax["side_of"][corners] = [table.sides.index(side) for side in table.side_of]
    minimax["sides"][: len(table.sides)] = [_corner_set(state, side) for side in table.sides]
    minimax["side_count"], minimax["seat_count"] = len(table.sides), len(corners)
    minimax["places_wanted"] = max(1, len(table.sides) - 1) if table.rules.play_on else 1
    minimax["finishing_steps"] = _finishing_steps(table)


@lru_cache(maxsize=64)
def _finishing_steps(table: Table) -> int:
    steps = STEPS_TO_GO[table.corners[0]]
    return table.rules.marbles * max(steps[hole] for hole in holes_in(table.finishing_holes[0]))


def pack_frame(frame: Frame, state: State) -> None:
    table, corners = state.table, list(state.table.corners)
    placed = [table.sides.index(side) for side in placed_sides(state)]
    frame["steps"][corners], frame["fewest_steps"][corners] = state.distances, state.best
    frame["places"], frame["placed"] = UNPLACED, len(placed)
    frame["places"][placed] = range(len(placed))
    frame["playing"] = sum(1 << corner for corner in corners) - _corner_set(state, state.finished)
    close = (colour for colour, steps in enumerate(state.distances) if steps <= _finishing_steps(table))
    frame["close"] = _corner_set(state, tuple(close))
    frame["quiet"], frame["turn"] = state.quiet, corners[state.turn]


def _pack_score(minimax: Minimax, experiment: Experiment, state: State) -> None:
    scoring = experiment.scoring
    assert isinstance(scoring, Score | Learned)
    score, share = (scoring.by_hand, scoring.share_by_hand) if isinstance(scoring, Learned) else (scoring, 1)
    minimax["costs"], minimax["slopes"][BY_SCORE] = _costs(score, state.table.rules.marbles)
    minimax["slopes"][BY_GAIN] = _GAIN_SLOPE
    minimax["own_ladder"], minimax["spare_ladder"], minimax["rivals_ladders"] = score.ladder_weights
    minimax["learned"], minimax["share_by_hand"] = score is not scoring, share
    minimax["place_bonus"] = score.place_bonus if score is scoring else PLACE_BONUS
    minimax["merit_unit"], minimax["runaway"] = COST_UNIT**2, RUNAWAY


@lru_cache(maxsize=32)
def _costs(score: Score, marbles: int) -> tuple[Any, Slope]:
    costs = np.array([score.costs(corner, marbles) for corner in range(CORNERS)])[:, HOLE]
    return costs, _slope((costs / COST_UNIT**2).astype(np.int64))


def _pack_algorithm(minimax: Minimax, experiment: Experiment, state: State) -> None:
    selection, switches = experiment.selection, experiment.switches
    minimax["plies"], minimax["is_maxn"] = min(experiment.plies, DEEPEST), experiment.algorithm == "maxn"
    minimax["replying"] = (
        _REPLYING.get(experiment.algorithm, EVERYONE) if len(state.marbles) > 2 else EVERYONE
    )
    minimax["pruning"], minimax["strict"] = switches.pruning, experiment.strict
    minimax["ties_by_seed"], minimax["slips"] = experiment.ties_by_seed, experiment.slips
    minimax["own_ranking"] = minimax["others_ranking"] = BY_GAIN if switches.ordering else NATURAL
    minimax["free_opponents"], minimax["hair"] = FREE_OPPONENTS, HAIR
    minimax["widths"] = MOST_MOVES
    minimax["replies"] = FREE_CHOICES if minimax["replying"] == OPPONENT_PRUNING else MOST_MOVES
    minimax["logged_plies"] = 3 if selection else 2
    if selection:
        minimax["selective"], minimax["early_weight"] = True, selection.early_weight
        minimax["others_forward_only"] = selection.forward_only
        minimax["own_forward_only"] = selection.forward_only and not experiment.scoring.is_users
        minimax["own_ranking"] = BY_NETWORK if minimax["learned"] else BY_SCORE
        for field, counts in (("widths", selection.widths), ("replies", selection.replies)):
            minimax[field] = counts[-1]
            minimax[field][: len(counts)] = counts
