"""All that the author of a game sees. It is public, and stays as it is from release to release."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from operator import itemgetter

from model.language import _

Cell = tuple[int, int]  # the row from the top and the column from the left, both from 0
Line = tuple[str | None, ...]

_DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


@dataclass(frozen=True, slots=True)
class Board:
    """Each cell holds the name of the seat whose piece is there, or None. A board never changes."""

    height: int
    width: int
    _pieces: tuple[str | None, ...]  # row by row

    def __iter__(self) -> Iterator[Cell]:
        return product(range(self.height), range(self.width))

    def __contains__(self, cell: Cell) -> bool:
        row, column = cell
        return 0 <= row < self.height and 0 <= column < self.width

    def __getitem__(self, cell: Cell) -> str | None:
        return self._pieces[self._index(cell)]

    def put(self, cell: Cell, seat: str | None) -> "Board":
        """A board like this one, with that seat's piece in the cell; with None, the cell is emptied."""
        index, pieces = self._index(cell), self._pieces
        return Board(self.height, self.width, (*pieces[:index], seat, *pieces[index + 1 :]))

    def count(self, seat: str | None) -> int:
        return self._pieces.count(seat)

    def lines(self, length: int) -> list[Line]:
        """What every straight line of so many cells holds: across, down and on both diagonals."""
        pieces = self._pieces
        return [read(pieces) for read, _cells in _lines(self.height, self.width, length)]

    def in_a_row(self, length: int) -> tuple[Cell, ...]:
        """The cells of a straight line of so many pieces of one seat; empty if there is none."""
        pieces = self._pieces
        for read, cells in _lines(self.height, self.width, length):
            line = read(pieces)
            if line[0] and line.count(line[0]) == length:
                return cells
        return ()

    def _index(self, cell: Cell) -> int:
        row, column = cell
        if 0 <= row < self.height and 0 <= column < self.width:
            return row * self.width + column
        raise IndexError(_("the cell {cell} is off the board").format(cell=cell))


class Rules(ABC):
    """Seats move in turn, and one without a move is skipped. If none has one and none has won, it is a draw.

    A subclass's docstring is its How to Play. Its methods must depend on their arguments alone.
    """

    name: str  # in files and commands: small letters and digits
    title: str
    seats: Sequence[str]  # in turn order, each with a first letter of its own
    start: Sequence[str]  # the rows from the top: a seat's first letter for its piece, "." for none
    gravity = False  # whether pieces fall, so that a person chooses only a column

    @abstractmethod
    def moves(self, board: Board, seat: str) -> Iterable[str]:
        """The name of each move that `seat` may make."""

    @abstractmethod
    def play(self, board: Board, seat: str, move: str) -> Board:
        """The board after one of those moves."""

    @abstractmethod
    def winner(self, board: Board, seat: str) -> str | None:
        """The seat that has won, if any, when it is the turn of `seat`."""

    def evaluate(self, board: Board, seat: str) -> float:
        """How well `seat` stands in an unfinished game. Searches subtract what its best rival gets."""
        return 0

    def highlight(self, board: Board) -> Iterable[Cell]:
        """The cells to light up once the game is won."""
        return ()


@cache
def _lines(height: int, width: int, length: int) -> list[tuple[Callable[[Line], Line], tuple[Cell, ...]]]:
    if length < 2:
        raise ValueError(_("a line has two cells or more"))
    every = (
        tuple((row + down * step, column + across * step) for step in range(length))
        for row, column, (down, across) in product(range(height), range(width), _DIRECTIONS)
    )
    inside = (cells for cells in every if cells[-1][0] < height and 0 <= cells[-1][1] < width)
    return [(itemgetter(*(row * width + column for row, column in cells)), cells) for cells in inside]
