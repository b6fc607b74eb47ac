"""Connect Four, as a Plyground plug-in. Copy this file to begin a game of your own.

plyground check examples/connect_four.py          tests the rules
plyground --plugin examples/connect_four.py       opens the window on it
"""

from model.grid import Board, Rules

ROWS, COLUMNS = 6, 7


class ConnectFour(Rules):
    """Take turns to drop a disc into a column. It falls to the lowest empty cell.

    Four of yours in a row win: across, down or on a diagonal. If the board fills first, it is a draw.
    """

    name = "connect4"  # as files and commands call it
    title = "Connect Four"
    seats = ("red", "yellow")  # a seat that is named for a colour wears it
    start = ("." * COLUMNS,) * ROWS  # from the top; "r" or "y" would be a disc
    gravity = True  # a click anywhere in a column will do

    def moves(self, board: Board, seat: str) -> list[str]:
        """A move is a name: here a column's number, from 1. The board counts from 0."""
        return [str(column + 1) for column in board.open_columns()]

    def play(self, board: Board, seat: str, move: str) -> Board:
        """A board never changes, so `drop` and `put` return a new one. The turn passes by itself."""
        return board.drop(int(move) - 1, seat)

    def winner(self, board: Board, seat: str) -> str | None:
        """None while the game goes on, and on a draw: that is when nobody has a move."""
        line = board.in_a_row(4)
        return board[line[0]] if line else None

    # The game plays without the rest.

    def evaluate(self, board: Board, seat: str) -> float:
        """A search that cannot see to the end stops, and asks how well each seat stands."""
        lines = board.open_lines(4, seat)  # those that it can still win, by the discs already in them
        return lines[1] + 4 * lines[2] + 16 * lines[3]

    def highlight(self, board: Board) -> tuple[tuple[int, int], ...]:
        """The cells that light up when the game is won."""
        return board.in_a_row(4)
