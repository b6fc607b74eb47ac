"""From the model's states and moves to the kernels' records, and back."""

from typing import Any

from ai.checkers.core.board import toggle_each
from ai.checkers.core.geometry import CELL, CORNER_ROW, HOLE, STAR, WIDE_GOAL, words
from ai.checkers.core.layouts import BOARD, RULES, Board, Rules, record
from model.checkers.board import holes_in
from model.checkers.state import Move, State, Table


def pack_board(state: State) -> Board:
    board = record(BOARD)
    for colour, corner in enumerate(state.table.corners):
        toggle_each(board, corner, CELL[list(holes_in(state.marbles[colour]))])
        if colour not in state.finished:
            board["playing"] |= 1 << corner
    return board


def pack_rules(table: Table) -> Rules:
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
    rules["full_goal"] = chosen.finish == "full-goal"
    return rules


def unpack_move(move: Any) -> Move:
    return int(HOLE[move >> 8]), int(HOLE[move & 255])
