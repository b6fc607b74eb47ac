"""What each colour makes of the others' progress, where the network counts only its own moves."""

from ai.checkers.network import MOVE, ranked_moves
from ai.checkers.outlook import rival_corners
from ai.checkers.records import Search
from ai.checkers.tree import Walk
from model.checkers.state import State


def write_stakes(state: State, search: Search, walk: Walk) -> None:
    """A partner's moves count as one's own, and the rivals together weigh as much as one's side."""
    table = state.table
    playing = {colour: corner for colour, corner in enumerate(table.corners) if colour not in state.finished}
    for colour, corner in playing.items():
        walk["starts"][corner] = min(-1, max(ranked_moves(search, corner).values(), default=0) / MOVE)
        side = [playing[other] for other in playing if other in table.side_of[colour]]
        rivals = rival_corners(state, colour)
        walk["stakes"][corner, side] = 1
        walk["stakes"][corner, rivals] = -len(side) / max(1, len(rivals))
        walk["stakes"][corner, corner] = 0  # its own value is counted anyway
