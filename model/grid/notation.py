"""A move on a grid, as it is typed and as it is clicked."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from model.errors import quoted
from model.files.field import Field
from model.grid.rules import Board, Cell
from model.language import _

LONGEST_SIDE = 26
_EMPTY = ".-_"


def read_board(field: Field, seats: Sequence[str]) -> Board:
    """A list of rows, or one text with a row on each line. Spaces and capitals make no difference."""
    rows = [(item, line) for item in field.items() for line in item.text(4000).lower().splitlines()]
    rows = [(item, letters) for item, line in rows if (letters := re.sub(r"\s", "", line))]
    if not 0 < len(rows) <= LONGEST_SIDE or len(rows[0][1]) > LONGEST_SIDE:
        raise field.error(_("Give 1 to {most} rows of at most {most} cells.").format(most=LONGEST_SIDE))
    pieces = {seat[0]: seat for seat in seats} | dict.fromkeys(_EMPTY)
    for item, row in rows:
        if stranger := next((letter for letter in row if letter not in pieces), None):
            message = _("{letter} is no piece. Write {letters}, or a dot for an empty cell.")
            letters = ", ".join(seat[0] for seat in seats)
            raise item.error(message.format(letter=quoted(stranger), letters=letters))
        if len(row) != len(rows[0][1]):
            message = _("The row {row} is not as long as the first. Write a dot for each empty cell.")
            raise item.error(message.format(row=quoted(row)))
    return Board(len(rows), len(rows[0][1]), tuple(pieces[letter] for _item, row in rows for letter in row))


def write_board(board: Board) -> list[str]:
    columns = range(board.width)
    return ["".join((board[row, column] or ".")[0] for column in columns) for row in range(board.height)]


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
