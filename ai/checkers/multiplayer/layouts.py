"""What a minimax search keeps besides the board: a frame for each ply, and its settings."""

from typing import Annotated, Any

import numpy as np

from ai.checkers.core.geometry import CELLS, CORNERS
from ai.checkers.core.layouts import MOST_MOVES, MOST_PLIES, layout

EVERYONE, BEST_REPLY, OPPONENT_PRUNING = range(3)  # which of the others' moves are searched
NATURAL, BY_GAIN, BY_COST, BY_NETWORK = range(4)  # how moves are ranked
UNPLACED = -1
OUT_OF_TURN, DEVIATES = 1 << 20, 1 << 21  # marks on a step of a line, which is `corner << 16 | move`
LOG_ROOM = 48  # nodes kept below each move of the root

# All of a state but its marbles, as in the model. Colours go by their corner.
FRAME = layout(
    to_go=(np.float64, CORNERS),  # by the evaluation's costs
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
    turn=np.int16,
    over=np.bool_,
)
LOGGED = np.dtype(
    [
        ("scores", np.float64, CORNERS),
        ("value", np.float64),
        ("alpha", np.float64),
        ("beta", np.float64),
        ("nodes", np.int64),
        ("step", np.int64),
        ("ply", np.int64),
        ("cut", np.int64),
    ],
    align=True,
)
MINIMAX = layout(
    frames=(FRAME, MOST_PLIES),
    ranked=(np.int64, (MOST_PLIES, (CORNERS - 1) * MOST_MOVES)),  # by ply; see `ranking.py`
    lines=(np.int32, (MOST_PLIES, MOST_PLIES)),  # by ply, the best line from there, ended by 0
    scores=(np.float64, (MOST_PLIES, CORNERS)),  # by ply, in max^n
    log=(LOGGED, LOG_ROOM),
    logged=np.int64,
    logged_plies=np.int64,
    # The table
    next_seat=(np.int64, CORNERS),
    side_of=(np.int64, CORNERS),
    sides=(np.int64, CORNERS),  # each a set of corners
    side_count=np.int64,
    seat_count=np.int64,
    places_wanted=np.int64,
    # The evaluation
    costs=(np.float64, (CORNERS, CELLS)),
    cost_unit=np.float64,
    place_bonus=np.float64,
    runaway=np.float64,
    learned=np.bool_,
    cost_weight=np.float64,
    early_weight=np.float64,
    # The algorithm
    searcher=np.int64,
    allies=np.int64,
    replying=np.int64,
    free_opponents=np.int64,
    hair=np.float64,
    own_ranking=np.int64,
    others_ranking=np.int64,
    selective=np.bool_,
    widths=(np.int64, MOST_PLIES),  # by round
    replies=(np.int64, MOST_PLIES),
    pruning=np.bool_,
    strict=np.bool_,
    met_horizon=np.bool_,
)

Frame = Annotated[Any, FRAME]
Minimax = Annotated[Any, MINIMAX]
