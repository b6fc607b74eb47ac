"""How each of the other seats plays, judged by its moves so far, so that a search can foresee the next."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.checkers.core.board import play
from ai.checkers.core.geometry import CELL, CORNERS
from ai.checkers.core.layouts import Search
from ai.checkers.evaluation.styles import HOLE_GAIN, LEARNED, LEARNED_SPREAD, STYLES, styled_moves
from ai.runtime.kernels import Ints, kernel
from model.checkers.board import CORNERS as CORNER_NAMES
from model.record import History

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
    moves = np.array([(CELL[start] << 8) | CELL[end] for _seat, (start, end) in recent], np.int64)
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
