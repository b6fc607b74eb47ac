"""Watching how the other seats play, so that the search can foresee their moves.

A position does not say how it came about. So each search leaves a note of the board after its move, and
the same colour's next search finds it and sees from the difference what everyone has played since.
"""

import threading
from collections import OrderedDict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.checkers.geometry import CORNERS
from ai.checkers.packing import pack_board, unpack_move
from ai.checkers.records import Board, Search
from ai.checkers.styles import HOLE_GAIN, SHREWD, SHREWD_SPREAD, STYLES, styled_moves
from model.checkers.board import holes_in
from model.checkers.state import Move, State, Table
from model.checkers.turns import after_move

_NOTES_KEPT = 64
_FADING = 0.93  # a seat may change hands
_EVIDENCE = 4.0  # how much likelier a style becomes for each move that it foresaw
_FIRST_ODDS = (3.0, 1.0, 1.0)
_SPREADS = np.array([SHREWD_SPREAD, 1.5 * HOLE_GAIN, 4 * HOLE_GAIN])  # by style, if never foreseen
_AS_GOOD = 8  # values this close are a tie, which may have been broken either way


class Habits(NamedTuple):
    """By corner and style, the moves watched that the style foresaw, and those it did not."""

    hits: NDArray[np.float64] = np.zeros((CORNERS, len(STYLES)))
    misses: NDArray[np.float64] = hits

    def write_into(self, search: Search, seeker: int) -> None:
        """Give each corner its likeliest style, and a spread that grows with how often it has strayed."""
        styles = (_FIRST_ODDS * _EVIDENCE**self.hits).argmax(axis=1)
        styles[seeker] = SHREWD
        doubts = ((self.misses + 0.5) / (self.hits + self.misses + 1))[range(CORNERS), styles]
        search["styles"] = styles
        search["spreads"] = np.where(styles == SHREWD, 1, doubts) * _SPREADS[styles]


_notes: OrderedDict[tuple[Table, int, int], tuple[State, Habits]] = OrderedDict()
_lock = threading.Lock()


def leave_note(state: State, move: Move, habits: Habits) -> None:
    after = after_move(state, move)
    with _lock:
        _notes[state.table, state.turn, after.marbles[state.turn]] = after, habits
        if len(_notes) > _NOTES_KEPT:
            _notes.popitem(last=False)


def recall(state: State, search: Search) -> Habits:
    """What the mover knows of the others: nothing, unless its last move leads here in one round."""
    with _lock:
        note = _notes.get((state.table, state.turn, state.marbles[state.turn]))
    if note is None:
        return Habits()
    then, hits, misses = note[0], _FADING * note[1].hits, _FADING * note[1].misses
    while then.turn != state.turn and not then.over:
        before, now = then.marbles[then.turn], state.marbles[then.turn]
        if (before ^ now).bit_count() != 2:
            return Habits()
        move = next(holes_in(before & ~now)), next(holes_in(now & ~before))
        board, corner = pack_board(then), then.table.corners[then.turn]
        foreseen = np.array([_foresees(search, board, corner, style, move) for style in STYLES])
        hits[corner] += foreseen
        misses[corner] += ~foreseen
        then = after_move(then, move)
    return Habits(hits, misses) if then.marbles == state.marbles else Habits()


def _foresees(search: Search, board: Board, corner: int, style: int, move: Move) -> bool:
    out = search["plies"][0]
    count = styled_moves(search, board, corner, style)
    values = out["values"][:count]
    return count > 0 and move in map(unpack_move, out["moves"][:count][values >= values.max() - _AS_GOOD])
