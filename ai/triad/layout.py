"""How the kernels hold a position.

All that is fixed in a search lies in one record, the deal, which a recursion passes as one pointer.
Cards are numbered from 1: the root's mover (side 0) has 1 to 5, the other side 6 to 10, and cards
already on the board borrow the numbers of the empty slots. The rest is integers:

- `board` holds a card's number in four bits a cell, with RIM in a tenth place for the cells beyond;
- `own` and `enemy` are sets of cells, one bit each, as the side to move sees them;
- `hand` and `other_hand` are sets of slots, 0 to 4;
- a move is `slot << 4 | cell`.
"""

from typing import Annotated, Any

import numpy as np

from model.triad.grid import NEIGHBOURS

RIM = 11
ALL_CELLS = 0x1FF
ALL_DIRECTIONS = 15
TABLE_BITS = 17
MEMO_BITS = 21
TALLY_BITS = 20  # the width of each part of a tally; see chaos.py

_BEYOND = [[9 if cell is None else cell for cell in cells] for cells in NEIGHBOURS]
BEYOND = np.array(_BEYOND, np.uint8)
# By cell and set of directions, the cells that lie there.
CELLS_TOWARDS = np.array(
    [
        [sum(1 << cells[d] for d in range(4) if (ways >> d) & 1 and cells[d] < 9) for ways in range(16)]
        for cells in _BEYOND
    ],
    np.int16,
)
# By set of cells, the cells that touch one of them.
TOUCHING = np.array(
    [
        sum(1 << cell for cell in range(9) if any((cells >> b) & 1 for b in _BEYOND[cell]))
        for cells in range(512)
    ],
    np.int16,
)

RULE_FLAGS = ("same", "same_wall", "plus", "reverse", "fallen_ace", "order")

DEAL = np.dtype(
    [
        # The rules and the cards.
        *((flag, np.bool_) for flag in (*RULE_FLAGS, "is_ff8", "is_plain")),
        ("step", np.int64),  # 1 under Ascension, -1 under Descension
        ("ranks", np.int8, (12, 4)),
        ("kinds", np.uint8, (12,)),
        ("elements", np.uint8, (9,)),
        # The root.
        *((name, np.int64) for name in ("board", "own", "enemy", "hand", "other_hand")),
        ("horizon", np.int64),  # how many cells are still empty where the search ends
        ("moves", np.int64, (45,)),  # those that a kernel is asked about
        ("answers", np.int64, (45,)),
        # What `prepare` works out, so that most captures are a look-up.
        ("beats", np.int64, (2, 9, 10, 12)),  # by side, cell, neighbouring cell and its card: 9 bits a slot
        ("matches", np.int64, (4, 4, 12, 12)),  # by two directions and their cards: 4 bits a card
        ("threats", np.uint8, (12, 9, 4)),  # by card, cell and direction: the other side's slots that take it
        # The search's own memory.
        ("stop", np.uint8, (1,)),
        ("nodes", np.int64),
        ("most_nodes", np.int64),
        ("history", np.int64, (10, 80)),
        ("queue", np.int64, (10, 45)),
        ("bests", np.int64, (10, 5)),
        ("memo_bits", np.int64),
        ("table_bits", np.int64),
        ("table", np.int64, (1 << TABLE_BITS,)),
    ],
    align=True,
)
# The Chaos search's memory, which its threads share.
MEMO = np.dtype([("entries", np.int64, (1 << MEMO_BITS, 2))], align=True)

Deal = Annotated[Any, DEAL]
Memo = Annotated[Any, MEMO]
