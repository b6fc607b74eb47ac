"""What is shown beside a move: the line expected after it, and how the rivals stand."""

from collections.abc import Callable

from ai.checkers.core.board import has_finished, next_corner, play
from ai.checkers.core.layouts import Search
from ai.checkers.evaluation.lead import WIDEST_LEAD
from ai.checkers.evaluation.network import ranked_moves
from ai.checkers.evaluation.stored import MOVE
from ai.checkers.request import RankedRequest
from model.checkers.state import QUIET_ROUNDS, State

Foresight = Callable[[int], int | None]  # from the corner to move: its move, or None for the network's


def expected_line(
    request: RankedRequest, first: int, plies: int, foresee: Foresight = lambda _corner: None
) -> list[int]:
    """Everyone's moves in turn, as far as they are legal and nobody finishes or passes."""
    board, rules, state = request.search["board"], request.search["rules"], request.state
    playing = [corner for corner in state.table.corners if (board["playing"] >> corner) & 1]
    before, corner, line = board.copy(), request.corner, [first]
    while len(line) < plies and _is_sure_to_go_on(state, len(line), len(playing)):
        play(board, corner, line[-1])
        if any(has_finished(board, rules, each) for each in playing):
            break
        corner = next_corner(board, corner)
        legal, foreseen = ranked_moves(request.search, corner), foresee(corner)
        move = next(iter(legal), 0) if foreseen is None else foreseen
        if move not in legal:
            break
        line.append(move)
    request.search["board"] = before
    return line


def _is_sure_to_go_on(state: State, plies: int, playing: int) -> bool:
    """Whether the no-progress rule cannot yet have ended the game."""
    seats = len(state.marbles)
    return state.quiet + -(-plies // playing) * seats < QUIET_ROUNDS * seats


def rival_corners(state: State, colour: int) -> list[int]:
    gone = (*state.table.side_of[colour], *state.finished)
    return [corner for other, corner in enumerate(state.table.corners) if other not in gone]


def rival_moves(search: Search, corner: int) -> float:
    """The moves that a rival needs by a network that counts them, and half a move for moving later."""
    values = ranked_moves(search, corner).values()
    return 1.5 - min(0, max(values, default=0)) / MOVE


def leads(estimates: dict[int, int], to_beat: float) -> dict[int, float]:
    """Each move's lead over a rival who needs `to_beat` moves, from a network that counts moves."""
    return {move: to_beat - 1 + min(0, value) / MOVE for move, value in estimates.items()}


def first_leads(request: RankedRequest) -> dict[int, float]:
    """Each move's lead before any search, whichever network the table has."""
    if request.search["gives_lead"]:
        return {move: min(value, WIDEST_LEAD) / MOVE for move, value in request.estimates.items()}
    rivals = (
        rival_moves(request.search, corner) for corner in rival_corners(request.state, request.state.turn)
    )
    return leads(request.estimates, min(rivals, default=0.0))
