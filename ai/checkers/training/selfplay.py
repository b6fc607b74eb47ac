"""Games between one-move players, turned into positions with TD(lambda) targets."""

from typing import Annotated, Any

import numpy as np

from ai.checkers.core.board import copy_board, count_in_zone, has_finished, next_corner, play
from ai.checkers.core.geometry import CORNERS, OFF_CENTRE, ROW
from ai.checkers.core.layouts import (
    BOARD,
    MOST_MARBLES,
    MOVES,
    NETWORK,
    RULES,
    Board,
    Moves,
    Rules,
    layout,
    origin_of,
    target_of,
)
from ai.checkers.evaluation.network import (
    FINISHED,
    WIDEST_LEAD,
    best_index,
    final_lead,
    list_features,
    valued_moves,
)
from ai.checkers.evaluation.opponent_model import HOLE_GAIN, moves_by_distance
from ai.checkers.evaluation.stored import MOVE
from ai.runtime.kernels import count_bits, kernel, scramble

START = layout(board=BOARD, rules=RULES, learners=np.int64)  # a bit for each corner that learns
TRAINEE = layout(
    network=NETWORK,
    out=MOVES,
    spare=MOVES,
    board=BOARD,
    nudge=np.int64,  # sixteenths of a move's gain added to its value, while the network is still ignorant
    aim=np.int64,
)
SAMPLE = layout(
    features=(np.uint16, MOST_MARBLES),
    count=np.int16,
    corner=np.int16,
    finishes=np.bool_,
    chosen=np.float32,  # the network's value of the move that was made
    best=np.float32,  # and of its favourite
    target=np.float32,
)
Start = Annotated[Any, START]
Starts = Annotated[Any, [START]]
Trainee = Annotated[Any, TRAINEE]
Sample = Annotated[Any, SAMPLE]
Samples = Annotated[Any, [SAMPLE]]

# What a value means: minus the moves still needed; the lead over one rival; the lead over the nearest.
MOVES_TO_GO, TWO_SEAT_LEAD, LEAD = range(3)

ROUNDS = 90
_EARLY_ROUNDS = 3
TRACE = 0.75  # lambda
WORST = 70.0  # moves to go, for a colour with an imprisoned marble


@kernel
def _gain(corner: int, move: int) -> int:
    """A move's rough worth, with no network: the rows it advances, and a little for the centre."""
    origin, target = origin_of(move), target_of(move)
    rows = ROW[corner, target] - ROW[corner, origin]
    gain: int = (8 * rows + OFF_CENTRE[corner, origin] - OFF_CENTRE[corner, target]) * (MOVE // 32)
    return gain


@kernel
def _nudge(out: Moves, count: int, corner: int, nudge: int) -> None:
    for index in range(count if nudge else 0):
        out.values[index] += nudge * _gain(corner, out.moves[index]) // 16


@kernel
def _learner_moves(
    trainee: Trainee, start: Start, corner: int, luck: int, is_early: bool, sample: Sample
) -> bool:
    """Mostly play a move near the best, and now and then any move at all. False for a pass."""
    out = trainee.out
    count = valued_moves(trainee.board, start.rules, trainee.network, corner, 0 if luck & 3 else 2, out)
    if count == 0:
        return False
    noise = MOVE // 8 if (luck >> 8) & 7 else MOVE if (luck >> 16) & 3 else 8 * MOVE
    if is_early and (luck >> 24) % 3 == 0:  # people open in any way, and are then judged by this network
        noise = 16 * MOVE
    _nudge(out, count, corner, trainee.nudge)
    chosen, best = best_index(out, count, noise, luck), best_index(out, count, 0, 0)
    _nudge(out, count, corner, -trainee.nudge)
    play(trainee.board, corner, out.moves[chosen])
    sample.count = list_features(trainee.board, corner, out)
    for index in range(sample.count):
        sample.features[index] = out.features[index]
    sample.corner = corner
    sample.finishes = out.values[chosen] > FINISHED // 2
    sample.chosen = out.values[chosen] / MOVE
    sample.best = out.values[best] / MOVE
    return True


@kernel
def _stranger_moves(trainee: Trainee, start: Start, corner: int, character: int, turn: int) -> None:
    """Play by distance. Half the strangers plan; one in eight parks some marbles in its start for good."""
    out, planning = trainee.out, (character & 1) == 1
    count = moves_by_distance(trainee.board, start.rules, corner, planning, out, trainee.spare)
    for index in range(count if (character & 7) == 0 else 0):
        origin = origin_of(out.moves[index])
        if ROW[corner, origin] < 4 and scramble(character + origin) % 4 == 0:
            out.values[index] = -FINISHED // 2
    if count:
        noise = HOLE_GAIN // 8 if character & 8 else HOLE_GAIN
        play(trainee.board, corner, out.moves[best_index(out, count, noise, scramble(character + turn))])


@kernel
def _play_game(trainee: Trainee, start: Start, seed: int, samples: Samples) -> int:
    """Play until the learning colours finish, and return the number of samples written."""
    board, written, corner = trainee.board, 0, scramble(seed) % CORNERS
    copy_board(board, start.board)
    for turn in range(ROUNDS * count_bits(board.playing)):
        if not board.playing & start.learners or (
            trainee.aim == LEAD and board.playing != start.board.playing
        ):
            break
        corner = next_corner(board, corner)
        if not has_finished(board, start.rules, corner):
            if (start.learners >> corner) & 1:
                luck, is_early = (
                    scramble(seed + 1 + turn),
                    turn < _EARLY_ROUNDS * count_bits(start.board.playing),
                )
                written += _learner_moves(trainee, start, corner, luck, is_early, samples[written])
            else:
                _stranger_moves(trainee, start, corner, scramble(seed - corner), turn)
        if has_finished(board, start.rules, corner):
            board.playing ^= 1 << corner
    return written


@kernel
def _has_winner(board: Board) -> bool:
    seated = 0
    for corner in range(CORNERS):
        seated += count_in_zone(board, corner, 0)[0] > 0
    return seated > count_bits(board.playing)


@kernel
def _last_value(board: Board, rules: Rules, aim: int, last: Sample) -> float:
    """The value of a colour's last move, from the board that the game ended on."""
    finished = not (board.playing >> last.corner) & 1
    if aim == LEAD and not _has_winner(board):
        return -WIDEST_LEAD / MOVE  # else those behind learn to block the leader for ever
    if aim == LEAD:
        return final_lead(board, rules, last.corner, finished) / MOVE
    if not finished:
        return float(last.chosen) - 1
    return -0.5 if aim == TWO_SEAT_LEAD else 0.0


@kernel
def set_targets(samples: Samples, board: Board, rules: Rules, aim: int) -> None:
    """Back values up a game from its end. A move made to explore passes on its residual, not its cost."""
    limit = WORST if aim == MOVES_TO_GO else WIDEST_LEAD / MOVE
    for index in range(len(samples) - 1, -1, -1):
        sample, later = samples[index], index + 1
        while later < len(samples) and aim != TWO_SEAT_LEAD and samples[later].corner != sample.corner:
            later += 1
        if later == len(samples):
            value = _last_value(board, rules, aim, sample)
        else:
            sequel = samples[later]
            value = sequel.target
            if not sequel.finishes:
                value = sequel.best + TRACE * (sequel.target - sequel.chosen)
            if sequel.corner != sample.corner:
                value = -value
            elif aim != LEAD:
                value -= 1
        sample.target = min(max(value, -limit), limit)


@kernel
def fill_samples(trainee: Trainee, starts: Starts, seed: int, samples: Samples) -> tuple[int, int]:
    """Play games from random starts until the samples are nearly full; return samples and games."""
    written = games = 0
    while written + ROUNDS * CORNERS <= len(samples):
        seed = scramble(seed)
        start = starts[seed % len(starts)]
        count = _play_game(trainee, start, seed, samples[written:])
        set_targets(samples[written : written + count], trainee.board, start.rules, trainee.aim)
        written += count
        games += 1
    return written, games
