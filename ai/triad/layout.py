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

from ai.runtime.kernels import inlined_kernel
from model.triad.cards import NEIGHBOURS

RIM = 11
RIGHT = 1  # among the directions
ALL_CELLS = 0x1FF
ALL_DIRECTIONS = 15
TABLE_BITS = 16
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

RULE_FLAGS = ("same", "same_wall", "plus", "reverse", "fallen_ace", "order", "chaos")
_DERIVED_FLAGS = ("is_ff8", "has_combos", "has_elements", "is_tagged", "fits_lanes")
KINDS_OF_PLAY = 6  # random, one to four plies, and perfect
THEIR_MOVE, OWN_CHOICE = -1, -2  # in place of a root move: side 1 is to move, or side 0 chooses for itself

DEAL = np.dtype(
    [
        # The rules and the cards.
        *((flag, np.bool_) for flag in (*RULE_FLAGS, *_DERIVED_FLAGS)),
        ("ascent", np.int64),  # 1 under Ascension, -1 under Descension
        ("step", np.int64),  # the same, but 0 if no card has a type
        ("ranks", np.int8, (12, 4)),
        ("kinds", np.uint8, (12,)),
        ("elements", np.uint8, (9,)),
        # The root.
        *((name, np.int64) for name in ("board", "own", "enemy", "hand", "other_hand")),
        ("horizon", np.int64),  # how many cells are still empty where the search ends
        ("even", np.int64),  # the cells with which side 0 draws
        ("moves", np.int64, (45,)),  # those that a kernel is asked about
        ("answers", np.int64, (45,)),
        # What `prepare` works out, so that most captures are a look-up.
        ("beats", np.int64, (2, 9, 10, 12)),  # by side, cell, neighbouring cell and its card: 9 bits a slot
        ("matches", np.int64, (4, 4, 12, 12)),  # by two directions and their cards: 4 bits a card
        # By card and cell, five bits a side: the other hand's slots that take it there.
        ("threats", np.int64, (16, 16)),
        # By card and cell, a byte a side: its rank there, turned round under Reverse. If `is_tagged`, the
        # byte's high half holds the card's type, or among elements the printed rank.
        ("sides", np.int64, (16, 16)),
        ("wins", np.uint8, (16, 16)),  # by two cards: the directions in which one takes the other
        # The search's own memory.
        ("stop", np.uint8, (1,)),
        ("nodes", np.int64),
        ("most_nodes", np.int64),
        ("guess", np.int64),  # the cells that the next move is first thought to concede
        ("killers", np.int64, (2,)),
        ("history", np.int64, (10, 80)),
        ("queue", np.int64, (10, 45)),
        ("bests", np.int64, (10, 5)),
        # By the slots of three plies, the lanes in which the first mover fails; see endgame/lanes.py.
        ("lost", np.int64, (5, 5, 5)),
        ("scratch", np.int64, (32,)),
        ("equals", np.int64, (4, 12)),
        # As one world of an information set: the cells to reach, which card each of the other side's slots
        # holds, and by the number of empty cells the board and that hand.
        ("goal", np.int64),
        ("identities", np.int64, (5,)),
        ("boards", np.int64, (10,)),
        ("other_hands", np.int64, (10,)),
        # Against a fallible side 1; see against.py.
        ("mixture", np.float64, (KINDS_OF_PLAY,)),
        ("draw_worth", np.float64),
        ("hidden", np.int64),  # side 1's slots that side 0 cannot see
        *((name, np.int64) for name in ("seed", "guesses", "reach")),
        ("shares", np.float64, (10, 45)),  # by empty cells and place in the queue: a reply's chance
        ("merits", np.float64, (80,)),
        ("memo_bits", np.int64),
        ("table_bits", np.int64),
        ("table", np.int64, (1 << TABLE_BITS,)),
    ],
    align=True,
)
# The Chaos search's memory, which its threads share.
MEMO = np.dtype([("entries", np.int64, (1 << MEMO_BITS, 2))], align=True)

Deal = Annotated[Any, DEAL]
Deals = Annotated[Any, [DEAL]]
Memo = Annotated[Any, MEMO]
Doubles = Annotated[Any, [np.float64]]
Position = tuple[int, int, int, int, int]  # board, own, enemy, hand and other_hand


@inlined_kernel
def playable(deal: Deal, hand: int) -> int:
    return hand & -hand if deal.order else hand
