"""The game solved. Each side is a game of its own, worth a heap in Nim: its Grundy value."""

from functools import reduce
from operator import xor

from model.blocks.state import Cut, Size, lengths
from model.language import _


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
    values, total = " xor ".join(str(grundy(side)) for side in size), nim_sum(size)
    if not total:
        message = _("The sides' Grundy values give {values} = 0. Every cut spoils that, so the mover loses.")
        return message.format(values=values)
    message = _("The sides' Grundy values give {values} = {total}. The mover wins by making that 0: {cuts}.")
    return message.format(values=values, total=total, cuts=", ".join(map(str, winning_cuts(size))))
