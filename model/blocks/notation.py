"""Cuts, sizes and blocks as text."""

import re

from model.blocks.state import AXES, LONGEST_SIDE, Cut, Size, lengths, size_text
from model.errors import IllegalMoveError, quoted
from model.files.field import Field
from model.language import _

_CUT = re.compile(r"([xyz])\s*[=:]?\s*([0-9]{1,30}|[0-9]{1,3}(?:,[0-9]{3}){1,9})")
_LARGEST_DRAWN = 12


def parse_cut(size: Size, text: str) -> Cut:
    if not (match := _CUT.fullmatch(text.strip().lower())):
        message = _("{text} is not a cut. Give an axis and the whole length that stays, such as x4.")
        raise IllegalMoveError(message.format(text=quoted(text)))
    cut = Cut(AXES.index(match[1]), int(match[2].replace(",", "")))
    allowed = lengths(size[cut.axis])
    if not allowed:
        raise IllegalMoveError(_("Side {axis} is 1 already, and cannot be cut.").format(axis=match[1]))
    if cut.length not in allowed:
        message = _("Side {axis} is {side} long and the larger piece stays, so cut it to {choices}.")
        choices = _span(cut.axis, allowed)
        raise IllegalMoveError(message.format(axis=match[1], side=size[cut.axis], choices=choices))
    return cut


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


def diagram(size: Size) -> str:
    lines = [_("A block of {size} (x, y, z)").format(size=size_text(size))]
    if max(size) <= _LARGEST_DRAWN:
        lines += ["", *_sketch(*size), ""]
    if choices := cut_choices(size):
        lines.append(_("Cuts: {choices}").format(choices=choices))
    return "\n".join(lines).rstrip()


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
