"""From one frame to the next, and a frame's score: the model's turns and evaluations, compiled."""

import numpy as np

from ai.checkers.core.board import has_finished, play
from ai.checkers.core.geometry import CORNER_ROW, CORNERS, HOLE, ROW, ZONE
from ai.checkers.core.layouts import Search, origin_of, target_of
from ai.checkers.core.moves import can_move
from ai.checkers.evaluation.network import sum_features, value_after
from ai.checkers.evaluation.stored import MOVE
from ai.checkers.minimax.layouts import UNPLACED, Frame, Minimax
from ai.checkers.minimax.ranking import ladders, own_ladders
from ai.runtime.kernels import count_bits, inlined_kernel, inner_kernel, kernel, lowest_bit
from model.checkers.board import STEPS_TO_GO
from model.checkers.state import QUIET_ROUNDS

UNKNOWN = 1 << 30  # in place of the network's value

_STEPS = np.array(STEPS_TO_GO, np.int8)[:, HOLE].copy()
# By cell, the corners for which a marble there can fill, seal or unseal a hole of the goal.
_NEAR_GOALS = ((ROW >= CORNER_ROW - 2) << np.arange(CORNERS)[:, None]).sum(axis=0)


@kernel
def begin(search: Search, minimax: Minimax) -> None:
    """Get ready to search for the colour whose turn it is in the first frame."""
    frame = minimax.frames[0]
    minimax.searcher, minimax.allies = frame.turn, minimax.sides[minimax.side_of[frame.turn]]
    frame.settled, frame.open_share, frame.own_moves, frame.deviations = 0.0, 1.0, 0, 0
    for corner in range(CORNERS):
        frame.costs[corner] = 0
        for word in range(4 if (frame.playing >> corner) & 1 else 0):
            own = search.board.marbles[corner, word]
            differing = own ^ ZONE[corner, search.rules.goal, word]
            while differing:
                bit = lowest_bit(differing)
                differing &= differing - 1
                frame.costs[corner] += minimax.costs[corner, 64 * word + bit] * (
                    1 if (own >> bit) & 1 else -1
                )


@inner_kernel
def _note_finishes(search: Search, minimax: Minimax, frame: Frame, first: int, suspects: int) -> None:
    for offset in range(CORNERS):
        corner = (first + offset) % CORNERS
        if (suspects >> corner) & 1 and has_finished(search.board, search.rules, corner):
            frame.playing ^= 1 << corner
            frame.costs[corner] = 0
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
    frame, origin, target = minimax.frames[ply], np.uint8(origin_of(move)), np.uint8(target_of(move))
    play(search.board, corner, move)
    frame.costs[corner] += minimax.costs[corner, target] - minimax.costs[corner, origin]
    frame.steps[corner] += _STEPS[corner, target] - _STEPS[corner, origin]
    frame.quiet = 0 if frame.steps[corner] < frame.fewest_steps[corner] else frame.quiet + 1
    frame.fewest_steps[corner] = min(frame.fewest_steps[corner], frame.steps[corner])
    is_close = int(frame.steps[corner] <= minimax.finishing_steps)
    frame.close = frame.close & ~(1 << corner) | is_close << corner
    suspects = (_NEAR_GOALS[origin] | _NEAR_GOALS[target] | 1 << corner) & frame.playing & frame.close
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
    if not members & (members - 1):  # a division is slow, and most sides are one colour
        return float(frame.costs[lowest_bit(members)])
    while members:
        total += frame.costs[lowest_bit(members)]
        members &= members - 1
    return total / count_bits(minimax.sides[side])


@inlined_kernel
def _lead(search: Search, minimax: Minimax, frame: Frame, corner: int) -> float:
    side, theirs = minimax.side_of[corner], 0.0
    for other in range(minimax.side_count):
        theirs += _side_cost(minimax, frame, other) if other != side else 0.0
    next_moves = own_ladders(search, minimax, corner) if (frame.playing >> corner) & 1 else 0.0
    rivals = frame.playing & ~minimax.sides[side] if minimax.rivals_ladders else 0
    while rivals:
        next_moves -= minimax.rivals_ladders * ladders(search, minimax, lowest_bit(rivals), False)[0]
        rivals &= rivals - 1
    return float(theirs / max(1, minimax.side_count - 1) - _side_cost(minimax, frame, side) + next_moves)


@inner_kernel
def network_value_of(search: Search, corner: int) -> int:
    direct = sum_features(search.board, search.network, corner, search.plies[0])
    return direct + value_after(search.network, search.plies[0], 0, 0)


@inner_kernel
def score(search: Search, minimax: Minimax, frame: Frame, corner: int, network_value: int) -> float:
    """The same sums in the same order as the readable evaluations, so that equal scores stay equal."""
    side = minimax.side_of[corner]
    total = minimax.share_by_hand * _lead(search, minimax, frame, corner) if minimax.share_by_hand else 0.0
    if minimax.learned and (frame.playing >> corner) & 1:
        total += (network_value_of(search, corner) if network_value == UNKNOWN else network_value) / MOVE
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
