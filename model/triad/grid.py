"""The nine cells. The kernels are built from this, and so from nothing else of the model."""

from model.language import _

CELLS = range(9)  # in reading order
KEYPAD = (7, 8, 9, 4, 5, 6, 1, 2, 3)  # the number that people give each cell
CELL_TITLES = (
    *(_("top left"), _("top"), _("top right")),
    *(_("left"), _("centre"), _("right")),
    *(_("bottom left"), _("bottom"), _("bottom right")),
)
# By cell: the cell beyond its top, right, bottom and left, or None at the rim.
NEIGHBOURS = tuple(
    (
        cell - 3 if cell >= 3 else None,
        cell + 1 if cell % 3 < 2 else None,
        cell + 3 if cell < 6 else None,
        cell - 1 if cell % 3 > 0 else None,
    )
    for cell in CELLS
)
