"""Sampling the future of each candidate move at a table of three or more."""

from ai.checkers.beam import Beam, foresee
from ai.checkers.bits import scramble
from ai.checkers.board import play
from ai.checkers.budget import spend
from ai.checkers.records import Search
from ai.checkers.typed import Flag, Ints, compiled


@compiled
def sample_moves(
    search: Search,
    flag: Flag,
    beam: Beam,
    corner: int,
    moves: Ints,
    totals: Ints,
    horizon: int,
    sweeps: int,
    seed: int,
) -> int:
    """Add to each move's total one value a sweep, and return the sweeps completed.

    Within a sweep all moves meet the same luck, so their differences settle far sooner than their values.
    """
    values = search.plies[2].values
    for sweep in range(sweeps):
        luck = scramble(seed + sweep) | 1
        for index, move in enumerate(moves):
            play(search.board, corner, move)
            values[index] = foresee(search, flag, beam, corner, horizon, luck)
            play(search.board, corner, move)
            if not spend(search, flag, 1):
                return sweep
        for index in range(len(moves)):
            totals[index] += values[index]
    return sweeps
