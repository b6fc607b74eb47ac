"""Reading a position before the search: which network fits it, and how the rivals stand."""

from model.checkers.board import CORNER_HOLES, HEXAGON, holes_in, mask_of, opposite
from model.checkers.state import State

from ai.checkers.geometry import CELL, ROW
from ai.checkers.job import ranked_moves
from ai.checkers.network import MOVE
from ai.checkers.records import Search

_THREE_SEATS = ((0, 2, 4), (1, 3, 5))
_STALLED_ROUNDS = 3


def _lane(corner: int, row: int) -> int:
    diamond = HEXAGON | CORNER_HOLES[10][corner] | CORNER_HOLES[10][opposite(corner)]
    return mask_of(hole for hole in holes_in(diamond) if ROW[corner, CELL[hole]] >= row)


# By corner, then the row of a colour's hindmost marble: the holes that it has yet to pass through.
_LANES = [[_lane(corner, row) for row in range(17)] for corner in range(6)]


def is_duel(state: State) -> bool:
    corners = state.table.corners
    return len(corners) == 2 and corners[1] == opposite(corners[0])


def table_network(state: State) -> str:
    if len(state.marbles) == 1:
        return "race"
    if is_duel(state):
        return "duel"
    return "three" if state.table.corners in _THREE_SEATS or state.table.rules.marbles == 15 else "crowd"


def is_race(state: State) -> bool:
    """Whether the others no longer matter: they are out of the mover's way, or have all stopped coming."""
    if state.quiet >= _STALLED_ROUNDS * len(state.marbles):
        return True
    others = (c for c in range(len(state.marbles)) if c != state.turn and c not in state.finished)
    ahead = _way_ahead(state, state.turn, 1)
    return not any(ahead & _way_ahead(state, colour, 0) for colour in others)


def _way_ahead(state: State, colour: int, rows_behind: int) -> int:
    corner, marbles = state.table.corners[colour], state.marbles[colour]
    hindmost = int(ROW[corner, CELL[list(holes_in(marbles))]].min())
    return marbles | _LANES[corner][max(0, hindmost - rows_behind)]


def moves_to_go(search: Search, corner: int) -> float:
    """By a network that counts a colour's own moves, if it were to move now."""
    best = next(iter(ranked_moves(search, corner).values()), -MOVE * 64)
    return 1 - min(0, best) / MOVE


def rival_corners(state: State) -> list[int]:
    table = state.table
    gone = (*table.side_of[state.turn], *state.finished)
    return [corner for colour, corner in enumerate(table.corners) if colour not in gone]


def head_start(state: State, search: Search) -> float:
    """What turns "minus the moves to go" into a lead over the nearest rival, who moves later."""
    return min((moves_to_go(search, corner) + 0.5 for corner in rival_corners(state)), default=0.0)
