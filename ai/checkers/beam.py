"""Beam search over one colour's own moves, while the others reply by the network or stand still."""

from typing import Annotated, Any

import numpy as np

from ai.checkers.bits import scramble
from ai.checkers.board import copy_board, has_finished, next_corner, play
from ai.checkers.budget import spend
from ai.checkers.geometry import ZOBRIST
from ai.checkers.network import FINISHED, MOVE, best_index, valued_moves
from ai.checkers.records import BOARD, MOST_PLIES, Board, Search, layout, records
from ai.checkers.typed import Flag, compiled

FROZEN = 0  # in place of a seed: the other colours never move
PATIENCE = 8  # moves without a better value, after which the goal is taken to be out of reach
_EMPTY = -1 << 62

# A beam is an array of slots. A pick is `value << 40 | parent's slot << 16 | move`.
SLOT = layout(boards=(BOARD, 2), picks=(np.int64, MOST_PLIES), seen=(np.int64, 8))
Beam = Annotated[Any, [SLOT]]


def new_beam(width: int) -> Beam:
    return records(SLOT, width)


@compiled
def let_others_move(search: Search, flag: Flag, board: Board, corner: int, seed: int) -> int:
    """One turn of each other colour, each after its own ends as in max^n, with a little chance."""
    out, other = search.plies[0], next_corner(board, corner)
    total = 0
    while other != corner:
        count = 0
        if has_finished(board, search.rules, other):
            board.playing ^= 1 << other
        else:
            count = valued_moves(board, search.rules, search.network, other, 0, out)
        if count and spend(search, flag, count):
            index = best_index(out, count, search.tune[5], seed)
            play(board, other, out.moves[index])
            total += min(0, out.values[index])
        other = next_corner(board, other)
    return total


@compiled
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


@compiled
def _is_new(beam: Beam, key: int) -> bool:
    seen = beam[(key >> 8 & 0xFFFFFFFF) * len(beam) >> 32].seen
    new: bool = seen[key & 7] != key
    seen[key & 7] = key
    return new


@compiled
def _offer_moves(search: Search, flag: Flag, beam: Beam, level: int, slot: int, corner: int) -> int:
    """Offer the moves from one slot's board to the level's picks, and return the best of them."""
    board, out = beam[slot].boards[level & 1], search.plies[0]
    count = valued_moves(board, search.rules, search.network, corner, search.tune[6], out)
    spend(search, flag, count)
    best = _EMPTY
    for index in range(count):
        move = out.moves[index]
        pick = np.int64(out.values[index]) << 40 | slot << 16 | move
        best = max(best, pick)
        if pick > beam[0].picks[level]:
            key = board.key ^ ZOBRIST[corner, move >> 8] ^ ZOBRIST[corner, move & 255]
            if _is_new(beam, key):
                _replace_worst(beam, level, pick)
    return best


@compiled
def _write_line(search: Search, beam: Beam, level: int, pick: int) -> None:
    search.line_length = level + 1
    for earlier in range(level, -1, -1):
        search.line[earlier] = pick & 0xFFFF
        if earlier:
            pick = beam[pick >> 16 & 0xFFFFFF].picks[earlier - 1]


@compiled
def beam_search(search: Search, flag: Flag, beam: Beam, corner: int, horizon: int, seed: int) -> int:
    """Minus the moves that a colour needs, by the best line of up to `horizon` moves, left in `search`.

    With a seed, the other colours move before each move of the line.
    """
    for slot in range(len(beam)):
        beam[slot].seen[:] = 0
    best, search.line_length = _EMPTY, 0
    for level in range(horizon):
        top = _EMPTY
        for slot in range(len(beam)):
            beam[slot].picks[level] = _EMPTY
        for slot in range(len(beam) if level else 1):
            board = beam[slot].boards[level & 1]
            if level == 0:
                copy_board(board, search.board)
            else:
                pick = beam[slot].picks[level - 1]
                if pick == _EMPTY:
                    continue
                copy_board(board, beam[pick >> 16 & 0xFFFFFF].boards[level - 1 & 1])
                play(board, corner, pick & 0xFFFF)
            if seed != FROZEN:
                let_others_move(search, flag, board, corner, scramble(seed + level))
                if has_finished(board, search.rules, corner):
                    search.line_length = 0
                    return -level * MOVE
            top = max(top, _offer_moves(search, flag, beam, level, slot, corner))
            if search.halted:
                return 0
        if top >> 40 == FINISHED:
            _write_line(search, beam, level, top)
            return -(level + 1) * MOVE
        if top != _EMPTY and (top >> 40 > best >> 40 or seed != FROZEN):
            best = top
            _write_line(search, beam, level, top)
        if top == _EMPTY or level >= search.line_length + PATIENCE:
            break
    if best == _EMPTY:
        return -MOST_PLIES * MOVE
    value = min(best >> 40, -MOVE) - search.line_length * MOVE
    if search.tune[7] and seed != FROZEN and search.line_length == horizon:
        board = beam[best >> 16 & 0xFFFFFF].boards[horizon - 1 & 1]
        play(board, corner, best & 0xFFFF)
        value -= let_others_move(search, flag, board, corner, scramble(seed + horizon)) * search.tune[7] >> 8
    return value
