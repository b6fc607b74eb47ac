"""From one frame to the next, and a frame's score: the model's turns and evaluations, compiled."""

import numpy as np

from ai.checkers.core.board import has_finished, play
from ai.checkers.core.geometry import CORNER_ROW, CORNERS, HOLE, ROW
from ai.checkers.core.layouts import Search
from ai.checkers.core.moves import can_move
from ai.checkers.evaluation.network import sum_features, value_after
from ai.checkers.evaluation.stored import MOVE
from ai.checkers.multiplayer.layouts import UNPLACED, Frame, Minimax
from ai.runtime.bits import count_bits, lowest_bit
from ai.runtime.kernels import inlined_kernel, inner_kernel
from model.checkers.board import STEPS_TO_GO
from model.checkers.state import QUIET_ROUNDS

UNKNOWN = 1 << 30  # in place of the network's value

_STEPS = np.array(STEPS_TO_GO, np.int8)[:, HOLE].copy()
# By cell, the corners for which a marble there can fill, seal or unseal a hole of the goal.
_NEAR_GOALS = ((ROW >= CORNER_ROW - 2) << np.arange(CORNERS)[:, None]).sum(axis=0)


@inner_kernel
def _note_finishes(search: Search, minimax: Minimax, frame: Frame, first: int, suspects: int) -> None:
    for offset in range(CORNERS):
        corner = (first + offset) % CORNERS
        if (suspects >> corner) & 1 and has_finished(search.board, search.rules, corner):
            frame.playing ^= 1 << corner
            frame.to_go[corner] = 0
            if not minimax.sides[minimax.side_of[corner]] & frame.playing:
                frame.places[minimax.side_of[corner]] = frame.placed
                frame.placed += 1


@inlined_kernel
def _pass_turn(search: Search, minimax: Minimax, frame: Frame, corner: int) -> bool:
    """Skip the finished and let the blocked pass. False if the game is over."""
    if frame.placed >= minimax.places_wanted:
        return False
    for _ in range(minimax.seat_count):
        corner = minimax.next_seat[corner]
        if frame.quiet >= QUIET_ROUNDS * minimax.seat_count:
            return False
        if (frame.playing >> corner) & 1 and can_move(search, corner):
            frame.turn = corner
            return True
        frame.quiet += 1
    return False


@inlined_kernel
def make_move(search: Search, minimax: Minimax, ply: int, corner: int, move: int) -> None:
    """Fill this ply's frame from the one before. `play` takes the move back."""
    minimax.frames[ply] = minimax.frames[ply - 1]
    frame, origin, target = minimax.frames[ply], move >> 8, move & 255
    play(search.board, corner, move)
    frame.to_go[corner] += minimax.costs[corner, target] - minimax.costs[corner, origin]
    frame.steps[corner] += _STEPS[corner, target] - _STEPS[corner, origin]
    frame.quiet = 0 if frame.steps[corner] < frame.fewest_steps[corner] else frame.quiet + 1
    frame.fewest_steps[corner] = min(frame.fewest_steps[corner], frame.steps[corner])
    suspects = (_NEAR_GOALS[origin] | _NEAR_GOALS[target]) & frame.playing
    if suspects:
        _note_finishes(search, minimax, frame, corner, suspects)
    frame.over = not _pass_turn(search, minimax, frame, corner)


@inlined_kernel
def _places_score(minimax: Minimax, frame: Frame, side: int) -> float:
    rivals, place = max(1, minimax.side_count - 1), frame.places[side]
    return float(minimax.place_bonus * (-frame.placed if place == UNPLACED else rivals - 2 * place) / rivals)


@inlined_kernel
def _side_cost(minimax: Minimax, frame: Frame, side: int) -> float:
    members, total = minimax.sides[side], 0.0
    while members:
        total += frame.to_go[lowest_bit(members)]
        members &= members - 1
    return total / count_bits(minimax.sides[side])


@inlined_kernel
def _cost_lead(minimax: Minimax, frame: Frame, side: int) -> float:
    theirs = 0.0
    for other in range(minimax.side_count):
        theirs += _side_cost(minimax, frame, other) if other != side else 0.0
    return float(-_side_cost(minimax, frame, side) + theirs / max(1, minimax.side_count - 1))


@inner_kernel
def score(search: Search, minimax: Minimax, frame: Frame, corner: int, network_value: int) -> float:
    """The same sums in the same order as the readable evaluations, so that equal scores stay equal."""
    side = minimax.side_of[corner]
    total = minimax.cost_weight * _cost_lead(minimax, frame, side) if minimax.cost_weight else 0.0
    if minimax.learned and (frame.playing >> corner) & 1:
        if network_value == UNKNOWN:
            out = search.plies[0]
            network_value = sum_features(search.board, search.network, corner, out)
            network_value += value_after(search.network, out, 0, 0)
        total += network_value / MOVE
    return float(total + _places_score(minimax, frame, side) if frame.placed else total)


@inlined_kernel
def line_value(search: Search, minimax: Minimax, frame: Frame, network_value: int) -> float:
    """Of a line that ends here, for the searcher."""
    return float(
        frame.settled + frame.open_share * score(search, minimax, frame, minimax.searcher, network_value)
    )


@inlined_kernel
def settle_own_move(search: Search, minimax: Minimax, frame: Frame, network_value: int) -> None:
    """The line goes on from a move of the searcher's, and keeps a share of the score that it reached."""
    frame.own_moves += 1
    if minimax.early_weight:
        share = frame.open_share * minimax.early_weight
        frame.settled += share * score(search, minimax, frame, minimax.searcher, network_value)
        frame.open_share -= share
