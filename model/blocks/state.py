"""A block, and the cuts that it allows."""

from math import prod
from typing import NamedTuple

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
    return " × ".join(f"{side:,}" for side in size)
