"""All that the author of a game sees. It is public, and stays as it is from release to release."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from operator import itemgetter

from model.language import _

Cell = tuple[int, int]  # the row from the top and the column from the left, both from 0
Line = tuple[str | None, ...]

_DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


@dataclass(slots=True, unsafe_hash=True)  # not frozen, which takes four times as long to make
class Board:
    """Each cell holds the name of the seat whose piece is there, or None. A board never changes."""

    height: int
    width: int
    _pieces: tuple[str | None, ...]  # row by row
    # The cells of each seat, and of None, as bits. A spare bit after each row keeps lines from wrapping.
    _bits: dict[str | None, int] = field(default_factory=dict, compare=False, repr=False)

    def __post_init__(self) -> None:
        if not self._bits:
            for index, piece in enumerate(self._pieces):
                self._bits[piece] = self._bits.get(piece, 0) | 1 << index + index // self.width

    def __iter__(self) -> Iterator[Cell]:
        return product(range(self.height), range(self.width))

    def __contains__(self, cell: Cell) -> bool:
        row, column = cell
        return 0 <= row < self.height and 0 <= column < self.width

    def __getitem__(self, cell: Cell) -> str | None:
        row, column = cell
        if 0 <= row < self.height and 0 <= column < self.width:
            return self._pieces[row * self.width + column]
        raise IndexError(_("the cell {cell} is off the board").format(cell=cell))

    def put(self, cell: Cell, seat: str | None) -> "Board":
        """A board like this one, with that seat's piece in the cell; with None, the cell is emptied."""
        row, column = cell
        before, pieces, bits = self[cell], list(self._pieces), self._bits.copy()
        pieces[index := row * self.width + column] = seat
        bits[before] ^= (bit := 1 << index + row)
        bits[seat] = bits.get(seat, 0) | bit
        return Board(self.height, self.width, tuple(pieces), bits)

    def drop(self, column: int, seat: str) -> "Board":
        """A board like this one, with that seat's piece let fall down the column."""
        if self[0, column] is not None:
            raise IndexError(_("the column {column} is full").format(column=column))
        row = 0
        for piece in self._pieces[column + self.width :: self.width]:
            if piece is not None:
                break
            row += 1
        return self.put((row, column), seat)

    def open_columns(self) -> list[int]:
        """The columns into which a piece can be dropped."""
        return [column for column, piece in enumerate(self._pieces[: self.width]) if piece is None]

    def count(self, seat: str | None) -> int:
        return self._bits.get(seat, 0).bit_count()

    def lines(self, length: int) -> list[Line]:
        """What every straight line of so many cells holds: across, down and on both diagonals."""
        pieces = self._pieces
        return [read(pieces) for read, _cells in _lines(self.height, self.width, length)]

    def open_lines(self, length: int, seat: str) -> list[int]:
        """Of the lines with no rival's piece: how many hold 0 of the seat's, how many hold 1, and so on."""
        own, steps = self._bits.get(seat, 0), _steps(self.height, self.width, length)
        usable, unblocked = own | self._bits.get(None, 0), -1
        for step in steps:
            unblocked &= usable * step
        holding, counts = [unblocked], [0] * (length + 1)  # the lines with 0 pieces so far, with 1, ...
        for step in steps:
            filled, rising, count = own * step, 0, 0
            for lines in holding:  # each line whose next cell is filled moves up by one
                holding[count] = lines ^ (found := lines & filled) | rising
                rising, count = found, count + 1
            if rising:
                holding.append(rising)
        counts[: len(holding)] = map(int.bit_count, holding)
        return counts

    def in_a_row(self, length: int) -> tuple[Cell, ...]:
        """The cells of a straight line of so many pieces of one seat; empty if there is none."""
        steps = _steps(self.height, self.width, length)
        for seat, own in self._bits.items():
            if seat and own.bit_count() >= length:
                full = -1
                for step in steps:
                    if not (full := full & own * step):
                        break
                else:
                    whole, lines = (seat,) * length, _lines(self.height, self.width, length)
                    return next(cells for read, cells in lines if read(self._pieces) == whole)
        return ()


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
    _steps(height, width, length)
    every = (
        tuple((row + down * step, column + across * step) for step in range(length))
        for row, column, (down, across) in product(range(height), range(width), _DIRECTIONS)
    )
    inside = (cells for cells in every if cells[-1][0] < height and 0 <= cells[-1][1] < width)
    return [(itemgetter(*(row * width + column for row, column in cells)), cells) for cells in inside]


@cache
def _steps(height: int, width: int, length: int) -> list[int]:
    """For each place along a line, a multiplier that shifts a set of cells that far in all four directions.

    The four copies lie side by side. So in the products, one bit stands for one line, at each of its places.
    """
    if length < 2:
        raise ValueError(_("a line has two cells or more"))
    strides = [down * (width + 1) + across for down, across in _DIRECTIONS]
    room = (height + length) * (width + 2)
    return [
        sum(1 << copy * room + place * stride for copy, stride in enumerate(strides))
        for place in range(length)
    ]
