"""Which cells a person clicks to make a move. Rules do not say: it is read from what the move changes."""

from collections import Counter
from collections.abc import Mapping

from model.grid.rules import Board, Cell

_LONGEST_CELL_NAME = 3

Gesture = tuple[Cell, ...]  # the cell of a new piece, or a piece and where it goes; empty for a pass


def gesture_of(before: Board, after: Board, seat: str) -> Gesture:
    changed = [cell for cell in before if before[cell] != after[cell]]
    taken = [cell for cell in changed if after[cell] == seat]
    targets = [cell for cell in taken if not before[cell]] or taken  # not the pieces that it turns over
    left = [cell for cell in changed if before[cell] == seat]
    return (*left[:1], targets[0]) if targets else tuple(changed[:1])


def cell_names(gestures: Mapping[str, Gesture]) -> dict[Cell, str]:
    """Short names of the moves that are the only way to put a new piece in their cell."""
    counts = Counter(gestures.values())
    placing = ((move, cells[0]) for move, cells in gestures.items() if len(cells) == counts[cells] == 1)
    return {cell: move for move, cell in placing if len(move) <= _LONGEST_CELL_NAME}


def moves_by(gestures: Mapping[str, Gesture], gesture: Gesture) -> list[str]:
    return [move for move, cells in gestures.items() if cells == gesture]
