"""Block cutting behind the game protocol."""

import re
from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from random import Random
from typing import Any

from model.blocks.state import (
    AXES,
    LONGEST_SIDE,
    MOST_CUTS_LISTED,
    SEATS,
    Cut,
    Size,
    State,
    after_cut,
    count_cuts,
    cubes_removed,
    lengths,
    size_text,
)
from model.errors import IllegalMoveError, InputError, quoted
from model.evaluation import Evaluation
from model.files.field import Field
from model.game import Game, Outcome
from model.language import _

_CUT = re.compile(r"([xyz])\s*[=:]?\s*([0-9]{1,30}|[0-9]{1,3}(?:,[0-9]{3}){1,9})")
_LARGEST_DRAWN = 12


def read_size(field: Field) -> Size:
    """A list of three sides, or text such as 6x5x4."""
    sides = field.items()
    if field and not field.is_list:
        parts = re.split("[xX×*]" if re.search("[xX×*]", field.text()) else "[, ]+", field.text())
        sides = [Field(part.strip(), field.path, field.line) for part in parts]
    if len(sides) != len(AXES):
        raise field.error(_("Give the block's three sides, such as size: [6, 5, 4]."))
    return tuple(side.integer(1, LONGEST_SIDE) for side in sides)


def cut_choices(size: Size) -> str:
    return ", ".join(_span(axis, lengths(side)) for axis, side in enumerate(size) if side > 1)


def _span(axis: int, allowed: range) -> str:
    first, last = Cut(axis, allowed[0]), Cut(axis, allowed[-1])
    return str(first) if first == last else f"{first}…{last}"


def _sketch(wide: int, deep: int, high: int) -> list[str]:
    """An oblique view: x runs across, y into the page and z up."""
    rows = [[" "] * (3 * wide + deep + 2) for _ in range(deep + high + 1)]
    rows[0][deep + 1 : deep + 1 + 3 * wide] = "_" * 3 * wide
    for y in range(deep):
        rows[deep - y][y : y + 3 * wide + 1] = "/__" * wide + "/"
    for z in range(high):
        rows[deep + 1 + z][: 3 * wide] = "|__" * wide
        for y in range(deep + 1):
            rows[deep + 1 + z - y][3 * wide + y] = "|"
    return ["".join(row).rstrip() for row in rows]


_USUAL_SIZE = (7, 5, 4)
_LAST_CUBE = (1, 1, 1)
_SMALL_TREE = 150_000
_SMALL_SIDES = 24  # in total: past this, no block's tree is small


class WonOrLost(Evaluation[State]):
    """Nothing is known of a block before the end."""

    def parts(self, state: State, seat: str) -> Mapping[str, float]:
        labels = {-1: _("Left with the last cube"), 0: _("Not decided yet"), 1: _("Made the last cut")}
        score = self.score(state, seat)
        return {labels[int(score)]: score}

    def score(self, state: State, seat: str) -> float:
        if count_cuts(state.size):
            return 0
        return -1 if seat == SEATS[state.turn] else 1


class Blocks(Game[State, Cut]):
    name = "blocks"
    title = _("Block Cutting")
    position_keys = ("size", "to_move")
    evaluation = WonOrLost()

    def opening(self, rng: Random) -> State:
        return State(_USUAL_SIZE)

    def seats(self, state: State) -> tuple[str, ...]:
        return SEATS

    def to_move(self, state: State) -> str:
        return SEATS[state.turn]

    def moves(self, state: State) -> Sequence[Cut]:
        if (count := count_cuts(state.size)) > MOST_CUTS_LISTED:
            message = _(
                "This block has {count:,} cuts, and at most {limit:,} are listed. "
                "The levels, such as master, find one cut without a list."
            )
            raise InputError(message.format(count=count, limit=MOST_CUTS_LISTED))
        return _cuts(state.size)

    def apply(self, state: State, move: Cut) -> State:
        return State(after_cut(state.size, move), 1 - state.turn)

    def is_over(self, state: State) -> bool:
        return state.size == _LAST_CUBE

    def outcome(self, state: State) -> Outcome:
        if not self.is_over(state):
            return Outcome()
        return Outcome(((SEATS[1 - state.turn],), (SEATS[state.turn],)), over=True)

    def rematch(self, start: State, rng: Random) -> State:
        """The other seat starts, since the size alone decides whether starting wins."""
        return State(start.size, 1 - start.turn)

    def gain(self, state: State, move: Cut) -> float:
        return cubes_removed(state.size, move)

    def identity(self, state: State) -> Hashable:
        return state.size

    def canonical(self, state: State) -> Hashable:
        return tuple(sorted(state.size))

    def is_small(self, state: State) -> bool:
        return sum(state.size) <= _SMALL_SIDES and _tree_size(state.size) <= _SMALL_TREE

    def read_position(self, fields: Mapping[str, Field]) -> State:
        turn = SEATS.index(fields["to_move"].word(SEATS)) if fields["to_move"] else 0
        return State(read_size(fields["size"]), turn)

    def write_position(self, state: State) -> dict[str, Any]:
        return {"size": list(state.size), "to_move": SEATS[state.turn]}

    def parse_move(self, state: State, text: str) -> Cut:
        if self.is_over(state):
            raise IllegalMoveError(_("The game is over: a single cube cannot be cut."))
        if not (match := _CUT.fullmatch(text.strip().lower())):
            message = _("{text} is not a cut. Give an axis and the whole length that stays, such as x4.")
            raise IllegalMoveError(message.format(text=quoted(text)))
        cut = Cut(AXES.index(match[1]), int(match[2].replace(",", "")))
        allowed = lengths(side := state.size[cut.axis])
        if not allowed:
            raise IllegalMoveError(_("Side {axis} is 1 already, and cannot be cut.").format(axis=match[1]))
        if cut.length not in allowed:
            message = _("Side {axis} is {side} long and the larger piece stays, so cut it to {choices}.")
            raise IllegalMoveError(message.format(axis=match[1], side=side, choices=_span(cut.axis, allowed)))
        return cut

    def describe_move(self, state: State, move: Cut) -> str:
        return _("side {axis} cut to {length:,}, leaving {size}").format(
            axis=AXES[move.axis], length=move.length, size=size_text(after_cut(state.size, move))
        )

    def seat_title(self, seat: str) -> str:
        return (_("Blue"), _("Red"))[SEATS.index(seat)]

    def diagram(self, state: State) -> str:
        lines = [_("A block of {size} (x, y, z)").format(size=size_text(state.size))]
        if max(state.size) <= _LARGEST_DRAWN:
            lines += ["", *_sketch(*state.size), ""]
        if choices := cut_choices(state.size):
            lines.append(_("Cuts: {choices}").format(choices=choices))
        return "\n".join(lines).rstrip()


def _cuts(size: Size) -> list[Cut]:
    return [Cut(axis, length) for axis, side in enumerate(size) for length in lengths(side)]


@cache
def _tree_size(size: Size) -> int:
    return 1 + sum(_tree_size(after_cut(size, cut)) for cut in _cuts(size))
