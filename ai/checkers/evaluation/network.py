"""The learned evaluation: one hidden layer in whole numbers, so every machine gets the same values.

A network values the board that a colour has just moved to, from that colour's side, in 256ths of a
move. Its features are (owner, hole) pairs on the board turned to put that colour on top. A move changes
two of them, so the hidden layer is an NNUE-style accumulator: summed once for a position, with two
rows more for each move.
"""

from functools import cache

import numpy as np

from ai.checkers.core.board import count_in_zone, has_finished, may_finish_within, play
from ai.checkers.core.geometry import CORNER_ROW, CORNERS, HOLES, VIEW
from ai.checkers.core.layouts import (
    NETWORK,
    Board,
    Moves,
    Network,
    Rules,
    Search,
    origin_of,
    record,
    target_of,
)
from ai.checkers.core.moves import ANY_RETREAT, generate
from ai.checkers.evaluation.stored import MOVE, OUTPUT_SHIFT, load_weights
from ai.checkers.evaluation.vectors import read_out, sum_rows
from ai.runtime.kernels import holds, kernel, lowest_bit, scatter

FINISHED = 1 << 20  # the value given to a move that finishes

INPUT_SCALE = 1024
OUTPUT_SCALE = 1024


@kernel
def list_features(board: Board, corner: int, out: Moves) -> int:
    """Write down a feature for each marble, and return how many there are."""
    count = 0
    for plane in range(CORNERS):
        for word in range(4):
            marbles = board.marbles[(corner + plane) % CORNERS, word]
            while marbles:
                cell = np.uint64(64 * word + lowest_bit(marbles))
                out.features[np.uint64(count)] = plane * HOLES + VIEW[corner, cell]
                marbles &= marbles - 1
                count += 1
    return count


@kernel
def sum_features(board: Board, network: Network, corner: int, out: Moves) -> int:
    """Fill the hidden layer's sums, and return the part of the value that bypasses it."""
    count = list_features(board, corner, out)
    sum_rows(out.sums, network.biases, network.inputs, out.features, count)
    direct = network.offset
    for index in range(count):
        direct += network.direct[np.uint64(out.features[index])]
    return int(direct)


@kernel
def value_after(network: Network, out: Moves, lifted: int, placed: int) -> int:
    """The hidden layer's value with one feature swapped for another, less the bypass before it."""
    less, more = np.uint64(lifted), np.uint64(placed)  # unsigned, so that indexing tests no sign
    total = read_out(out.sums, network.inputs[less], network.inputs[more], network.outputs)
    return int((total >> OUTPUT_SHIFT) - network.direct[less] + network.direct[more])


@kernel
def valued_moves(board: Board, rules: Rules, network: Network, corner: int, retreat: int, out: Moves) -> int:
    """Generate moves, each with its value; if every move retreats too far, then all of them."""
    count = generate(board, rules, corner, retreat, out)
    if count == 0:
        count = generate(board, rules, corner, ANY_RETREAT, out)
    direct = sum_features(board, network, corner, out)
    for index in range(count):
        move = out.moves[index]
        lifted, placed = VIEW[corner, origin_of(move)], VIEW[corner, target_of(move)]
        out.values[index] = direct + value_after(network, out, lifted, placed)
    if may_finish_within(board, rules, corner, 1):
        for index in range(count):
            move = out.moves[index]
            if holds(rules.finishing[corner, target_of(move) >> 6], move):
                play(board, corner, move)
                if has_finished(board, rules, corner):
                    out.values[index] = FINISHED
                play(board, corner, move)
    return count


@kernel
def best_index(out: Moves, count: int, noise: int, seed: int) -> int:
    """The move of highest value, once each value has been raised at random by up to `noise`."""
    best, highest = 0, -FINISHED
    for index in range(count):
        value = out.values[index] + ((scatter(seed, out.moves[index]) * noise) >> 16)
        if value > highest:
            best, highest = index, value
    return best


@kernel
def bring_forward(out: Moves, index: int, count: int, favourite: int) -> None:
    """One step of a selection sort, since few of the moves are ever needed. A favourite goes first."""
    highest = -1 << 62
    for other in range(np.uint64(index), np.uint64(count)):
        # Value and place in one word, so that the loop has no branch.
        value = 1 << 40 if out.moves[other] == favourite else out.values[other]
        highest = max(highest, (value << 16) - int(np.int64(other)))
    best = -highest & 0xFFFF
    out.moves[index], out.moves[best] = out.moves[best], out.moves[index]
    out.values[index], out.values[best] = out.values[best], out.values[index]


def ranked_moves(search: Search, corner: int) -> dict[int, int]:
    """Every legal move with its value, best first."""
    out = search["plies"][0]
    count = valued_moves(search["board"], search["rules"], search["network"], corner, ANY_RETREAT, out)
    pairs = zip(out["moves"][:count].tolist(), out["values"][:count].tolist(), strict=True)
    return dict(sorted(pairs, key=lambda pair: -pair[1]))


@cache
def load_network(name: str) -> Network:
    """One of the shipped networks."""
    network = record(NETWORK)
    for field, weights in load_weights(name).items():
        network[field] = weights
    return network


WIDEST_LEAD = 15 * MOVE
_PRIZE = MOVE  # winning at all counts for this much more


@kernel
def rows_short(board: Board, rules: Rules, corner: int) -> int:
    """The rows that a colour's marbles have yet to cross, all told, to enter its goal."""
    total: int = rules.goal_size - count_in_zone(board, corner, rules.goal)[0]
    for row in range(1, CORNER_ROW):
        total += rules.goal_size - count_in_zone(board, corner, row)[0]
    return total


@kernel
def _rough_moves(board: Board, rules: Rules, corner: int) -> int:
    outside: int = rules.goal_size - count_in_zone(board, corner, rules.goal)[0]
    return min(WIDEST_LEAD, (5 * rows_short(board, rules, corner) + 16 * outside) * MOVE // 20)


@kernel
def final_lead(board: Board, rules: Rules, corner: int, won: bool) -> int:
    """A colour's lead at the moment that it, or another, finishes first."""
    if not won:
        return -_PRIZE - _rough_moves(board, rules, corner)
    nearest = WIDEST_LEAD
    for rival in range(CORNERS):
        if rival != corner and (board.playing >> rival) & 1:
            nearest = min(nearest, _rough_moves(board, rules, rival))
    return _PRIZE + nearest
