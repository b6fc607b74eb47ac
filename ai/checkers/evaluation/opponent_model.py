"""How each of the other seats plays, judged by its moves so far, so that a search can foresee the next."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.checkers.core.board import play
from ai.checkers.core.geometry import CORNERS, HOLE
from ai.checkers.core.layouts import Board, Moves, Rules, Search, origin_of, target_of
from ai.checkers.core.moves import generate
from ai.checkers.core.packing import pack_move
from ai.checkers.evaluation.network import valued_moves
from ai.checkers.evaluation.stored import MOVE
from ai.runtime.kernels import Ints, kernel
from model.checkers.board import CORNERS as CORNER_NAMES
from model.checkers.board import LINE_TO_GO
from model.record import History

LEARNED, GREEDY, PLANNING = STYLES = range(3)
LEARNED_SPREAD = 0.35 * MOVE  # a move this far short of the favourite is a third as likely
HOLE_GAIN = 1000  # the gain of coming one hole nearer

_TO_GO = np.rint(np.array(LINE_TO_GO) * HOLE_GAIN).astype(np.int64)[:, HOLE].copy()
_SACRIFICE = 3 * HOLE_GAIN  # the most that a planner gives up now to gain later


@kernel
def gain(corner: int, move: int) -> int:
    """How much nearer a move comes to the tip of the goal, in a straight line."""
    nearer: int = _TO_GO[corner, origin_of(move)] - _TO_GO[corner, target_of(move)]
    return nearer


@kernel
def _two_best_gains(out: Moves, count: int, corner: int) -> tuple[int, int]:
    """The best gain, and the best by another marble to another hole."""
    best = second = leader = 0
    for index in range(count):
        out.values[index] = gain(corner, out.moves[index])
        if out.values[index] > best:
            best, leader = out.values[index], out.moves[index]
    for index in range(count):
        differs = out.moves[index] ^ leader
        second = max(second, out.values[index] if (origin_of(differs) > 0) & (target_of(differs) > 0) else 0)
    return best, second


@kernel
def moves_by_distance(
    board: Board, rules: Rules, corner: int, planning: bool, out: Moves, after: Moves
) -> int:
    """Generate the moves that do not retreat, valued by their gain and, if planning, by what can follow."""
    count = generate(board, rules, corner, 0, out)
    best, _second = _two_best_gains(out, count, corner)
    for index in range(count if planning else 0):
        now = out.values[index]
        if now >= max(best - _SACRIFICE, HOLE_GAIN // 4):
            play(board, corner, out.moves[index])
            soon, later = _two_best_gains(after, generate(board, rules, corner, 0, after), corner)
            play(board, corner, out.moves[index])
            out.values[index] = 3 * now + 2 * soon + later
    return count


@kernel
def styled_moves(search: Search, board: Board, corner: int, style: int) -> int:
    """Fill the first ply with the moves that do not retreat, valued as this style would."""
    out = search.plies[0]
    if style == LEARNED:
        return valued_moves(board, search.rules, search.network, corner, 0, out)
    return moves_by_distance(board, search.rules, corner, style == PLANNING, out, search.plies[1])


_MOVES_WATCHED = 90
_FADING = 0.93  # a seat may change hands
_EVIDENCE = 4.0  # how much likelier a style becomes for each move that it foresaw
_FIRST_ODDS = (3.0, 1.0, 1.0)
_SPREADS = np.array([LEARNED_SPREAD, 1.5 * HOLE_GAIN, 4 * HOLE_GAIN])  # by style, if never foreseen
_UNLISTED = -(1 << 40)
_AS_GOOD = 8  # values this close are a tie, which may have been broken either way


class OpponentModel(NamedTuple):
    """By corner and style, the moves watched that the style foresaw, and those it did not."""

    hits: NDArray[np.float64] = np.zeros((CORNERS, len(STYLES)))
    misses: NDArray[np.float64] = hits

    def write_into(self, search: Search, searcher: int) -> None:
        """Give each corner its likeliest style, and a spread that grows with how often it has strayed."""
        styles = (_FIRST_ODDS * _EVIDENCE**self.hits).argmax(axis=1)
        styles[searcher] = LEARNED
        doubts = ((self.misses + 0.5) / (self.hits + self.misses + 1))[range(CORNERS), styles]
        search["styles"] = styles
        search["spreads"] = np.where(styles == LEARNED, 1, doubts) * _SPREADS[styles]


def model_opponents(search: Search, history: History) -> OpponentModel:
    """From the moves that led to the search's board."""
    recent = history[-_MOVES_WATCHED:]
    corners = np.array([CORNER_NAMES.index(seat) for seat, _move in recent], np.int64)
    moves = np.array([pack_move(move) for _seat, move in recent], np.int64)
    foreseen = np.zeros((len(recent), len(STYLES)), np.int64)
    _replay(search, corners, moves, foreseen.reshape(-1))
    by_corner = corners == np.arange(CORNERS)[:, None]
    weights = by_corner * _FADING ** (by_corner.sum(axis=1, keepdims=True) - by_corner.cumsum(axis=1))
    return OpponentModel(weights @ foreseen, weights @ (1 - foreseen))


@kernel
def _foresees(search: Search, corner: int, style: int, move: int) -> bool:
    out = search.plies[0]
    best = played = _UNLISTED
    for index in range(styled_moves(search, search.board, corner, style)):
        best = max(best, out.values[index])
        played = out.values[index] if out.moves[index] == move else played
    return played > _UNLISTED and played >= best - _AS_GOOD


@kernel
def _replay(search: Search, corners: Ints, moves: Ints, foreseen: Ints) -> None:
    """Take the moves back and make them again, noting for each which styles would have chosen it."""
    for index in range(len(moves)):
        play(search.board, corners[index], moves[index])
    for index in range(len(moves)):
        for style in range(len(_SPREADS)):
            foreseen[index * len(_SPREADS) + style] = _foresees(search, corners[index], style, moves[index])
        play(search.board, corners[index], moves[index])
