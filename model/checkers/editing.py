"""A position being set up by hand. Until it is finished, a colour may lack marbles."""

from dataclasses import dataclass, replace

from model.checkers.board import CORNER_HOLES, CORNERS
from model.checkers.state import State, Table
from model.checkers.turns import set_up, settle
from model.errors import InputError
from model.language import _


@dataclass(frozen=True)
class Draft:
    """Colours go by their corner here, and one with no marbles is not at the table."""

    origin: Table  # whose rules it keeps, and whose teams while the same colours play
    marbles: tuple[int, ...]  # by corner, a set of holes
    to_move: int

    @staticmethod
    def of(state: State) -> "Draft":
        placed = dict(zip(state.table.corners, state.marbles, strict=True))
        marbles = tuple(placed.get(corner, 0) for corner in range(len(CORNERS)))
        return Draft(state.table, marbles, state.table.corners[state.turn])

    @property
    def corners(self) -> tuple[int, ...]:
        return tuple(corner for corner, own in enumerate(self.marbles) if own)

    def owner(self, hole: int) -> int | None:
        return next((corner for corner, own in enumerate(self.marbles) if (own >> hole) & 1), None)

    def spare(self, corner: int) -> int:
        return self.origin.rules.marbles - self.marbles[corner].bit_count()

    def removed(self, hole: int) -> "Draft":
        return self._with(hole, None)

    def placed(self, hole: int, corner: int) -> "Draft":
        if not self.removed(hole).spare(corner):
            raise InputError(_("All marbles of this colour are on the board. Move one, or take one off."))
        return self._with(hole, corner)

    def swapped(self, first: int, second: int) -> "Draft":
        """Move a marble to an empty hole, or exchange two."""
        return self._with(first, self.owner(second))._with(second, self.owner(first))

    def cleared(self) -> "Draft":
        return replace(self, marbles=(0,) * len(CORNERS))

    def at_opening(self) -> "Draft":
        starts = CORNER_HOLES[self.origin.rules.marbles]
        seated = self.origin.corners
        return replace(self, marbles=tuple(own if c in seated else 0 for c, own in enumerate(starts)))

    def table(self) -> Table:
        """Raises InputError if these colours cannot share a table."""
        return self.origin if self.corners == self.origin.corners else Table(self.corners, self.origin.rules)

    def short_colour(self) -> int | None:
        """The first colour that has some of its marbles on the board, but not all."""
        return next((corner for corner in self.corners if self.spare(corner)), None)

    def finished(self) -> State:
        """The position to play, or InputError with what to change."""
        table = self.table()
        if self.short_colour() is not None:
            message = _("Each colour needs all {count} of its marbles on the board, or none.")
            raise InputError(message.format(count=table.rules.marbles))
        if self.to_move not in self.corners:
            raise InputError(_("The colour to move has no marbles. Choose another."))
        marbles = tuple(self.marbles[corner] for corner in self.corners)
        state = settle(set_up(table, marbles, self.corners.index(self.to_move)))
        if state.over:
            raise InputError(_("This game would be over already. Take a marble out of its goal."))
        return state

    def _with(self, hole: int, corner: int | None) -> "Draft":
        bit = 1 << hole
        marbles = (own | bit if index == corner else own & ~bit for index, own in enumerate(self.marbles))
        return replace(self, marbles=tuple(marbles))
