"""Code as a student writes it, for the tests of plug-ins."""

from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "examples"
CONNECT_FOUR, EVALUATION = EXAMPLES / "connect_four.py", EXAMPLES / "evaluation.py"

# Pawns step forward; a seat may also wait while it has more of them. First to the far side wins.
RACE = """from model.grid import Rules


class Race(Rules):
    name, title, seats = "race", "Pawn <b>Race", ("white", "black")
    start = ["bb.", "...", "...", "www"]

    def moves(self, board, seat):
        step = -1 if seat == "white" else 1
        moves = [f"{r}{c}" for r, c in board if board[r, c] == seat and not board[r + step, c]]
        return moves + ["wait"] * (bool(moves) and seat == "white")

    def play(self, board, seat, move):
        if move == "wait":
            return board
        r, c = map(int, move)
        return board.put((r, c), None).put((r + (-1 if seat == "white" else 1), c), seat)

    def winner(self, board, seat):
        for row, pawn in ((0, "white"), (3, "black")):
            if any(board[row, c] == pawn for c in range(3)):
                return pawn
"""


def written(folder, source, name="mine.py"):
    (folder / name).write_text(source, encoding="utf-8")
    return folder / name


def line_of(source, words):
    return next(number for number, line in enumerate(source.splitlines(), 1) if words in line)
