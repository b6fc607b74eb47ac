"""A block, its cuts, and the Grundy numbers that solve it."""

from functools import reduce
from math import prod
from operator import xor
from typing import NamedTuple

from model.language import _
from model.wording import full_count

AXES = "xyz"
SEATS = ("blue", "red")
LONGEST_SIDE = 1_000_000_000
MOST_CUTS_LISTED = 10_000

Size = tuple[int, ...]  # x, y, z


class Cut(NamedTuple):
    axis: int
    length: int  # of the side that stays

    def __str__(self) -> str:
        return f"{AXES[self.axis]}{self.length}"


class State(NamedTuple):
    size: Size
    turn: int = 0


def lengths(side: int) -> range:
    """What a side may be cut to. The larger piece stays."""
    return range((side + 1) // 2, side)


def count_cuts(size: Size) -> int:
    return sum(len(lengths(side)) for side in size)


def after_cut(size: Size, cut: Cut) -> Size:
    return (*size[: cut.axis], cut.length, *size[cut.axis + 1 :])


def cubes_removed(size: Size, cut: Cut) -> int:
    return prod(size) - prod(after_cut(size, cut))


def size_text(size: Size) -> str:
    return " × ".join(map(full_count, size))


def grundy(side: int) -> int:
    """g(1) = 0, g(2k) = k and g(2k + 1) = g(k)."""
    while side % 2:
        side //= 2
    return side // 2


def nim_sum(size: Size) -> int:
    """Not zero exactly when the mover can win."""
    return reduce(xor, map(grundy, size))


def winning_cuts(size: Size) -> list[Cut]:
    """The cuts that leave a nim sum of zero: at most one an axis."""
    total, cuts = nim_sum(size), []
    for axis, side in enumerate(size):
        wanted = grundy(side) ^ total
        length = 2 * wanted  # the sides of this value are 2g, 4g + 1, 8g + 3 and so on
        while length < lengths(side).start:
            length = 2 * length + 1
        if length < side:
            cuts.append(Cut(axis, length))
    return cuts


def explanation(size: Size) -> str:
    """The idea first, and then the sum."""
    values, total = " xor ".join(str(grundy(side)) for side in size), nim_sum(size)
    if total:
        idea = _(
            "Winning cuts: {cuts}. Each leaves a balanced block: any cut unbalances it, and the next can "
            "always balance it again, down to the last cube."
        ).format(cuts=", ".join(map(str, winning_cuts(size))))
    else:
        idea = _(
            "Every cut loses, because the block is balanced: any cut unbalances it, and the other player can "
            "always balance it again, down to the last cube."
        )
    working = _("A block is balanced when its sides' Grundy values xor to 0. Here {values} = {total}.")
    return f"{idea} {working.format(values=values, total=total)}"
