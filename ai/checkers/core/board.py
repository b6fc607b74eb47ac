"""Changing a board, and telling when a colour has finished."""

from ai.checkers.core.geometry import CORNER_ROW, CORNERS, HEXAGON, NEIGHBOUR, WIDE_GOAL, ZOBRIST, ZONE
from ai.checkers.core.layouts import Board, Rules, origin_of, target_of
from ai.runtime.kernels import Ints, count_bits, holds, kernel, lowest_bit

FEWEST_SEALERS = 4  # foreign marbles in or beside a goal that it takes to seal any of its holes
WALL = 5  # with none inside, they must fill the row before it


@kernel
def toggle(board: Board, corner: int, cell: int) -> None:
    """Put a marble down, or pick it up."""
    bit = 1 << (cell & 63)
    board.marbles[corner, cell >> 6] ^= bit
    board.occupied[cell >> 6] ^= bit
    board.key ^= ZOBRIST[corner, cell]


@kernel
def toggle_each(board: Board, corner: int, cells: Ints) -> None:
    for index in range(len(cells)):
        toggle(board, corner, cells[index])


@kernel
def play(board: Board, corner: int, move: int) -> None:
    """Make a move; making it again takes it back."""
    toggle(board, corner, origin_of(move))
    toggle(board, corner, target_of(move))


@kernel
def copy_board(target: Board, source: Board) -> None:
    for corner in range(CORNERS):
        for word in range(4):
            target.marbles[corner, word] = source.marbles[corner, word]
    for word in range(4):
        target.occupied[word] = source.occupied[word]
    target.key = source.key
    target.playing = source.playing


@kernel
def next_corner(board: Board, corner: int) -> int:
    """The first colour clockwise that is still playing; there must be one."""
    later = board.playing >> (corner + 1)
    return int(corner + 1 + lowest_bit(later) if later else lowest_bit(board.playing))


@kernel
def count_in_zone(board: Board, corner: int, zone: int) -> tuple[int, int]:
    """How many of the colour's own marbles, and of foreign ones, are in one of its zones."""
    own = everyone = 0
    for word in range(4):
        own += count_bits(board.marbles[corner, word] & ZONE[corner, zone, word])
        everyone += count_bits(board.occupied[word] & ZONE[corner, zone, word])
    return own, everyone - own


@kernel
def may_finish_within(board: Board, rules: Rules, corner: int, moves: int) -> bool:
    """A quick test that is never wrong when it says no."""
    astray = 0
    for word in range(4):
        astray += count_bits(board.marbles[corner, word] & ~rules.finishing[corner, word])
    if astray > moves:
        return False
    own, foreign = count_in_zone(board, corner, rules.goal)
    if 2 * (own + moves) < rules.goal_size:
        return False
    if own + foreign + moves >= rules.goal_size:
        return True
    sealers = count_in_zone(board, corner, WIDE_GOAL)[1]
    return sealers >= (FEWEST_SEALERS if foreign else WALL)


@kernel
def _is_entered(board: Board, corner: int, cell: int) -> bool:
    """Whether a step, or a hop over a foreign marble, leads here from a hole already reached."""
    for direction in range(6):
        source = NEIGHBOUR[cell, direction]
        if holds(board.occupied[source >> 6] ^ board.marbles[corner, source >> 6], source):
            source = NEIGHBOUR[source, direction]
        if holds(board.scratch[source >> 6], source):
            return True
    return False


@kernel
def _can_enter_gap(board: Board, rules: Rules, corner: int) -> bool:
    """Whether some empty hole of the goal is not sealed off by foreign marbles."""
    reached = board.scratch
    for word in range(4):
        reached[word] = HEXAGON[word] & ~(board.occupied[word] ^ board.marbles[corner, word])
    grown = True
    while grown:
        grown = False
        for word in range(4):
            foreign = board.occupied[word] ^ board.marbles[corner, word]
            unreached = ZONE[corner, CORNER_ROW, word] & ~foreign & ~reached[word]
            while unreached:
                bit = lowest_bit(unreached)
                unreached &= unreached - 1
                if _is_entered(board, corner, 64 * word + bit):
                    reached[word] |= 1 << bit
                    grown = True
            if reached[word] & ZONE[corner, rules.goal, word] & ~board.occupied[word]:
                return True
    return False


@kernel
def has_finished(board: Board, rules: Rules, corner: int) -> bool:
    if not may_finish_within(board, rules, corner, 0):
        return False
    own, foreign = count_in_zone(board, corner, rules.goal)
    return own + foreign == rules.goal_size or not _can_enter_gap(board, rules, corner)
