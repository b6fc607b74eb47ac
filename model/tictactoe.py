"""Tic-tac-toe, written as any plug-in is. It needs no estimate, since a search sees to the end."""

from collections.abc import Hashable

from model.grid import Board, Rules
from model.grid.checked_rules import CheckedRules
from model.grid.game import GridGame, State
from model.grid.notation import write_board
from model.language import _

# As on a numeric keypad, and in Triple Triad: 7 8 9 on top.
_CELLS = {str(number + 1): (2 - number // 3, number % 3) for number in range(9)}


class TicTacToe(Rules):
    __doc__ = _(
        "Take turns to mark a cell. Three in a row win, diagonals too.\n\n"
        "Best play draws, so only Master cannot be beaten."
    )

    name = "tictactoe"
    title = _("Tic-Tac-Toe")
    seats = ("x", "o")
    start = ("...", "...", "...")

    def moves(self, board: Board, seat: str) -> list[str]:
        return [move for move, cell in _CELLS.items() if not board[cell]]

    def play(self, board: Board, seat: str, move: str) -> Board:
        return board.put(_CELLS[move], seat)

    def winner(self, board: Board, seat: str) -> str | None:
        line = board.in_a_row(3)
        return board[line[0]] if line else None

    def highlight(self, board: Board) -> tuple[tuple[int, int], ...]:
        return board.in_a_row(3)


class _WithSymmetry(GridGame):
    """For the Lab's switch alone, since this game is the textbook's example of it."""

    def canonical(self, state: State) -> Hashable:
        rows = write_board(state.board)
        images: list[list[str]] = []
        for _turn in range(4):
            rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
            images += (rows, rows[::-1])
        return *min(images), state.seat


GAME = _WithSymmetry(CheckedRules(TicTacToe))
