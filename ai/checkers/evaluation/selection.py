"""Reading a position before the search: which network and which search fit it."""

from ai.checkers.core.geometry import CELL, ROW
from model.checkers.board import CORNER_HOLES, HEXAGON, STEPS_TO_GO, holes_in, mask_of, opposite
from model.checkers.state import Move, State
from model.checkers.turns import all_sealed

_THREE_SEATS = ((0, 2, 4), (1, 3, 5))
_STUCK_ROUNDS = 3


def _lane(corner: int, row: int) -> int:
    diamond = HEXAGON | CORNER_HOLES[10][corner] | CORNER_HOLES[10][opposite(corner)]
    return mask_of(hole for hole in holes_in(diamond) if ROW[corner, CELL[hole]] >= row)


# By corner, then the row of a colour's hindmost marble: the holes that it has yet to pass through.
_LANES = [[_lane(corner, row) for row in range(17)] for corner in range(6)]


def _is_head_to_head(state: State) -> bool:
    corners = state.table.corners
    return len(corners) == 2 and corners[1] == opposite(corners[0])


def moves_network(state: State) -> str:
    """The network that counts a colour's own moves to go at this table."""
    if len(state.marbles) == 1:
        return "race"
    is_sparse = state.table.corners in _THREE_SEATS or _is_head_to_head(state)
    return "three-moves" if is_sparse or state.table.rules.marbles == 15 else "six-moves"


def table_network(state: State) -> str:
    """The network that plays best here: one that plays to beat the others, where there is one."""
    if _is_head_to_head(state):
        return "two-lead"
    rules = state.table.rules
    if len(state.marbles) == 1 or state.table.teams or state.finished:
        return moves_network(state)
    if (rules.hops, rules.marbles) == ("long", 10):
        return "long-lead"
    return moves_network(state).replace("-moves", "-lead")


def is_race(state: State) -> bool:
    """Whether the others no longer matter: they are out of the mover's way, or have all stopped coming."""
    return is_blocked(state) or not _has_traffic(state)


def is_blocked(state: State) -> bool:
    return is_stuck(state) and _has_traffic(state)


def is_stuck(state: State) -> bool:
    """Whether nobody has made progress for some rounds."""
    return state.quiet >= _STUCK_ROUNDS * len(state.marbles)


def makes_progress(state: State, move: Move) -> bool:
    """Whether a move takes the mover nearer its goal than it has ever been."""
    steps = STEPS_TO_GO[state.table.corners[state.turn]]
    return state.distances[state.turn] + steps[move[1]] - steps[move[0]] < state.best[state.turn]


def _has_traffic(state: State) -> bool:
    others = (c for c in range(len(state.marbles)) if c != state.turn and c not in state.finished)
    ahead = _way_ahead(state, state.turn, 1)
    return any(ahead & _way_ahead(state, colour, 0) for colour in others)


def _way_ahead(state: State, colour: int, rows_behind: int) -> int:
    corner, marbles = state.table.corners[colour], state.marbles[colour]
    hindmost = int(ROW[corner, CELL[list(holes_in(marbles))]].min())
    return marbles | _LANES[corner][max(0, hindmost - rows_behind)]


def walls_in_own_goal(state: State, move: Move) -> bool:
    """Whether a move shuts a foreign marble in, where the rules ask for a goal full of one's own.

    The networks are trained under the usual finish, at which that does no harm.
    """
    if state.table.rules.finish != "all-marbles":
        return False
    own = state.marbles[state.turn]
    lodgers = state.table.goals[state.turn] & state.occupied & ~own
    return any(all_sealed(1 << hole, own ^ mask_of(move)) for hole in holes_in(lodgers))
