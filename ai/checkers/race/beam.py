"""Beam search over one colour's own moves, while the others stand still."""

from typing import Annotated, Any

import numpy as np

from ai.checkers.core.board import copy_board, play
from ai.checkers.core.geometry import ZOBRIST
from ai.checkers.core.layouts import BOARD, MOST_PLIES, Search, layout, records, spend
from ai.checkers.evaluation.network import FINISHED, valued_moves
from ai.checkers.evaluation.stored import MOVE
from ai.runtime.kernels import Flag, kernel

_PATIENCE = 8  # moves without a better value, after which the goal is taken to be out of reach
_RETREAT = 1  # rows; a way round blockers may start backwards
_EMPTY = -1 << 62
_LOST = MOST_PLIES * MOVE  # less this is the value of having no move at all

# A beam is an array of slots. A pick is `value << 40 | parent's slot << 16 | move`.
SLOT = layout(boards=(BOARD, 2), picks=(np.int64, MOST_PLIES), seen=(np.int64, 8))
Beam = Annotated[Any, [SLOT]]


def new_beam(width: int) -> Beam:
    return records(SLOT, width)


def had_room(beam: Beam, levels: int) -> bool:
    """Whether the last search kept every position that it met, so that a wider one would add nothing."""
    return bool((beam[0]["picks"][:levels] == _EMPTY).all())


@kernel
def _replace_worst(beam: Beam, level: int, pick: int) -> None:
    """The picks of a level are a heap, with the worst in slot 0."""
    slot, child = 0, 1
    while child < len(beam):
        if child + 1 < len(beam) and beam[child + 1].picks[level] < beam[child].picks[level]:
            child += 1
        if beam[child].picks[level] >= pick:
            break
        beam[slot].picks[level] = beam[child].picks[level]
        slot, child = child, 2 * child + 1
    beam[slot].picks[level] = pick


@kernel
def _is_new(beam: Beam, key: int) -> bool:
    seen = beam[(((key >> 8) & 0xFFFFFFFF) * len(beam)) >> 32].seen
    new: bool = seen[key & 7] != key
    seen[key & 7] = key
    return new


@kernel
def _offer_moves(search: Search, flag: Flag, beam: Beam, level: int, slot: int, corner: int) -> int:
    """Offer the moves from one slot's board to the level's picks, and return the best of them."""
    board, out = beam[slot].boards[level & 1], search.plies[0]
    count = valued_moves(board, search.rules, search.network, corner, _RETREAT, out)
    spend(search, flag, count)
    best = _EMPTY
    for index in range(count):
        move = out.moves[index]
        pick = (np.int64(out.values[index]) << 40) | (slot << 16) | move
        best = max(best, pick)
        if pick > beam[0].picks[level]:
            key = board.key ^ ZOBRIST[corner, move >> 8] ^ ZOBRIST[corner, move & 255]
            if _is_new(beam, key):
                _replace_worst(beam, level, pick)
    return best


@kernel
def _write_line(search: Search, beam: Beam, level: int, pick: int) -> None:
    search.line_length = level + 1
    for earlier in range(level, -1, -1):
        search.line[earlier] = pick & 0xFFFF
        if earlier:
            pick = beam[(pick >> 16) & 0xFFFFFF].picks[earlier - 1]


@kernel
def _clear(search: Search, flag: Flag, beam: Beam) -> None:
    for slot in range(len(beam)):
        beam[slot].seen[:] = 0
        if not spend(search, flag, 0):  # touching a wide beam's memory for the first time takes a while
            return


@kernel
def _set_board(search: Search, beam: Beam, level: int, slot: int, corner: int) -> bool:
    """Play out a slot's pick of the level before. False if there was none."""
    board = beam[slot].boards[level & 1]
    if level == 0:
        copy_board(board, search.board)
        return slot == 0
    pick = beam[slot].picks[level - 1]
    if pick == _EMPTY:
        return False
    copy_board(board, beam[(pick >> 16) & 0xFFFFFF].boards[(level - 1) & 1])
    play(board, corner, pick & 0xFFFF)
    return True


@kernel
def _empty_level(beam: Beam, level: int) -> None:
    for slot in range(len(beam)):
        beam[slot].picks[level] = _EMPTY


@kernel
def race(search: Search, flag: Flag, beam: Beam, corner: int, horizon: int) -> int:
    """Minus the moves that a colour needs while the others stand still. The line is left in `search`."""
    _clear(search, flag, beam)
    best, search.line_length = -_LOST, 0
    for level in range(horizon):
        _empty_level(beam, level)
        top = _EMPTY
        for slot in range(len(beam)):
            if search.halted:
                return 0
            if _set_board(search, beam, level, slot, corner):
                top = max(top, _offer_moves(search, flag, beam, level, slot, corner))
        if (top >> 40) > best or (level == 0 and top != _EMPTY):
            best = top >> 40
            _write_line(search, beam, level, top)
        if best == FINISHED or level >= search.line_length + _PATIENCE:
            break
    moves: int = search.line_length
    return (0 if best == FINISHED else min(best, -MOVE)) - moves * MOVE
