"""Holes, moves and the board as text."""

import re

from model.checkers.board import HOLE_NAMED, HOLES, NAMES, POINTS, ROW_WIDTHS
from model.checkers.movement import is_chain, objection
from model.checkers.state import Move, State
from model.errors import IllegalMoveError, quoted
from model.language import _

_LETTERS = "NEFSWV"  # by corner; the diagram's key explains them


def parse_hole(text: str) -> int:
    hole = HOLE_NAMED.get(text.strip().lower())
    if hole is None:
        message = _("{hole} is not a hole. Give a row from a to q, then the place in that row, such as e5.")
        raise IllegalMoveError(message.format(hole=quoted(text)))
    return hole


def format_move(move: Move) -> str:
    return f"{NAMES[move[0]]}-{NAMES[move[1]]}"


def parse_move(state: State, text: str) -> Move:
    names = re.split(r"[\s\-‐-―−>]+", text.strip())
    if len(names) < 2:
        message = _("{move} is not a move. Write it as from-to, such as d1-e5.")
        raise IllegalMoveError(message.format(move=quoted(text)))
    holes = [parse_hole(name) for name in names]
    move = holes[0], holes[-1]
    if reason := objection(state, move):
        raise IllegalMoveError(reason)
    if len(holes) > 2 and not is_chain(state, holes):
        message = _("The landings in {move} are not a chain of hops. Leave them out: {ends}.")
        raise IllegalMoveError(message.format(move=quoted(text), ends=format_move(move)))
    return move


def diagram(state: State) -> str:
    rows = [[" "] * 25 for _width in ROW_WIDTHS]
    for hole in HOLES:
        (x, y), colour = POINTS[hole], state.colour_at(hole)
        rows[y + 8][x + 12] = "." if colour is None else _LETTERS[state.table.corners[colour]]
    lines = [f"{chr(ord('a') + number)}  {''.join(row)}".rstrip() for number, row in enumerate(rows)]
    seats = zip(state.table.corners, state.table.seats, strict=True)
    return "\n".join([*lines, "", "  ".join(f"{_LETTERS[corner]} {seat}" for corner, seat in seats)])
