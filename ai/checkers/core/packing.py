"""From the model's states and moves to the kernels' records, and back."""

from functools import lru_cache

from ai.checkers.core.board import toggle_each
from ai.checkers.core.geometry import CELL, CORNER_ROW, HOLE, STAR, WIDE_GOAL, words
from ai.checkers.core.layouts import BOARD, RULES, Board, Rules, move_between, origin_of, record, target_of
from ai.runtime.kernels import Ints
from model.checkers.board import holes_in
from model.checkers.state import Move, State, Table

_HOLES: list[int] = HOLE.tolist()


@lru_cache(maxsize=64)
def _cells(marbles: int) -> Ints:
    """From one turn to the next, only one colour's change."""
    return CELL[list(holes_in(marbles))]


def pack_board(state: State) -> Board:
    board = record(BOARD)
    for colour, corner in enumerate(state.table.corners):
        toggle_each(board, corner, _cells(state.marbles[colour]))
        if colour not in state.finished:
            board["playing"] |= 1 << corner
    return board


@lru_cache(maxsize=64)
def pack_rules(table: Table) -> Rules:
    """Shared between callers, who copy it."""
    rules, chosen = record(RULES), table.rules
    rules["landings"] = rules["rests"] = STAR
    if chosen.corners != "open":
        for corner, foreign in zip(table.corners, table.foreign, strict=True):
            rules["rests"][corner] &= ~words(CELL[list(holes_in(foreign))])
    if chosen.corners == "closed":
        rules["landings"] = rules["rests"]
    rules["goal"] = CORNER_ROW if chosen.marbles == 10 else WIDE_GOAL
    rules["goal_size"] = chosen.marbles
    rules["long_hops"] = chosen.hops == "long"
    rules["goal_lock"] = chosen.goal_lock
    for corner, holes in zip(table.corners, table.finishing_holes, strict=True):
        rules["finishing"][corner] = words(CELL[list(holes_in(holes))])
    return rules


@lru_cache(maxsize=1 << 14)
def unpack_move(move: int) -> Move:
    return _HOLES[origin_of(move)], _HOLES[target_of(move)]


def pack_move(move: Move) -> int:
    return move_between(CELL[move[0]], CELL[move[1]])
