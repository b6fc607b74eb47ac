"""A board as rows of letters: a seat's first letter for its piece, and a dot for an empty cell."""

import re
from collections.abc import Sequence

from model.errors import quoted
from model.files.field import Field
from model.grid.rules import Board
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
