"""The kernels' data, as NumPy records: one pointer to pass, and every shape known to the compiler."""

from typing import Annotated, Any

import numpy as np

from ai.checkers.core.geometry import CORNERS, HOLES
from ai.runtime.kernels import Flag, is_raised, kernel

HIDDEN = 256
FEATURES = CORNERS * HOLES
MOST_MARBLES = 60
MOST_MOVES = 640  # 15 marbles, each with 6 steps and the 36 other holes of its class
MOST_PLIES = 64
_CACHE_LINE = 64


def layout(**fields: Any) -> np.dtype[Any]:
    """A record's type, padded to whole cache lines so that vector loads never straddle two."""
    natural = np.dtype(list(fields.items()), align=True)
    return np.dtype([*fields.items(), ("padding", np.uint8, -natural.itemsize % _CACHE_LINE)], align=True)


def records(kind: np.dtype[Any], count: int) -> Any:
    """An array of zeroed records that starts on a cache line."""
    size = kind.itemsize * count
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(kind)


def record(kind: np.dtype[Any]) -> Any:
    return records(kind, 1)[0]


BOARD = layout(
    marbles=(np.int64, (CORNERS, 4)),
    occupied=(np.int64, 4),
    scratch=(np.int64, 4),  # for the test of sealed holes
    key=np.int64,
    playing=np.int64,  # a bit for each corner whose colour has yet to finish
)
RULES = layout(
    landings=(np.int64, (CORNERS, 4)),
    rests=(np.int64, (CORNERS, 4)),
    finishing=(np.int64, (CORNERS, 4)),  # where all of a colour's marbles must stand before it can finish
    goal=np.int64,  # which zone it is
    goal_size=np.int64,
    long_hops=np.bool_,
    goal_lock=np.bool_,
)
MOVES = layout(
    sums=(np.int16, HIDDEN),  # the network's hidden layer before any of these moves
    moves=(np.int32, MOST_MOVES),
    values=(np.int32, MOST_MOVES),
    features=(np.int64, MOST_MARBLES),
)
NETWORK = layout(
    inputs=(np.int16, (FEATURES, HIDDEN)),
    biases=(np.int16, HIDDEN),
    outputs=(np.int16, HIDDEN),
    direct=(np.int32, FEATURES),  # from each feature straight to the value
    offset=np.int32,
)
# All that one thread of a search needs.
SEARCH = layout(
    network=NETWORK,
    plies=(MOVES, MOST_PLIES),
    board=BOARD,
    rules=RULES,
    styles=(np.int64, CORNERS),  # by corner, how it is thought to choose its moves
    spreads=(np.float64, CORNERS),  # and the shortfall of a move that is a third as likely
    line=(np.int64, MOST_PLIES),
    line_length=np.int64,
    nodes=np.int64,
    most_nodes=np.int64,
    gives_lead=np.bool_,  # its network gives the lead in the race for first place
    halted=np.bool_,
    exact=np.bool_,  # no lossy pruning
)

Board = Annotated[Any, BOARD]
Rules = Annotated[Any, RULES]
Moves = Annotated[Any, MOVES]
Network = Annotated[Any, NETWORK]
Search = Annotated[Any, SEARCH]


# A move is two cells in one number, and a step is a move with the corner of the colour that makes it.
MOVE_BITS, STEP_BITS = 16, 19


@kernel
def move_between(origin: int, target: int) -> int:
    return origin << 8 | target


@kernel
def origin_of(move: int) -> int:
    return move >> 8 & 255


@kernel
def target_of(move: int) -> int:
    return move & 255


@kernel
def step_by(corner: int, move: int) -> int:
    return corner << MOVE_BITS | move


@kernel
def corner_of(step: int) -> int:
    return step >> MOVE_BITS & 7


@kernel
def move_in(step: int) -> int:
    """Also of any other number that keeps a move in its lowest bits."""
    return step & (1 << MOVE_BITS) - 1


@kernel
def spend(search: Search, flag: Flag, positions: int) -> bool:
    """Count these positions, unless the search must halt: then return False, now and from now on."""
    if search.nodes + positions > search.most_nodes or is_raised(flag):
        search.halted = True
    if not search.halted:
        search.nodes += positions
    return not search.halted
