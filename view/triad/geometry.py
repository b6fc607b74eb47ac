"""Where things lie on the table, in its own units: the board in the middle, and a hand on each side."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from model.triad.cards import CELLS
from model.triad.state import HAND

WHOLE = QRectF(0, 0, 724, 548)
CARD = QRectF(0, 0, 100, 114)  # a card is drawn in these units, then scaled

_CELL_WIDTH, _CELL_HEIGHT, _GAP = 138.0, 157.3, 7.0
_HELD_WIDTH, _HELD_HEIGHT = 82.0, 93.5
_TOP, _MARGIN = 46.0, 16.0

BOARD = QRectF(
    (WHOLE.width() - 3 * _CELL_WIDTH - 2 * _GAP) / 2,
    _TOP,
    3 * _CELL_WIDTH + 2 * _GAP,
    3 * _CELL_HEIGHT + 2 * _GAP,
)


def cell_box(cell: int) -> QRectF:
    line, column = divmod(cell, 3)
    corner = BOARD.topLeft() + QPointF(column * (_CELL_WIDTH + _GAP), line * (_CELL_HEIGHT + _GAP))
    return QRectF(corner.x(), corner.y(), _CELL_WIDTH, _CELL_HEIGHT)


def slot_box(slot: int) -> QRectF:
    side, place = divmod(slot, HAND)
    left = WHOLE.width() - _MARGIN - _HELD_WIDTH if side else _MARGIN
    return QRectF(
        left, _TOP + place * (BOARD.height() - _HELD_HEIGHT) / (HAND - 1), _HELD_WIDTH, _HELD_HEIGHT
    )


def letter_spot(slot: int) -> QPointF:
    return slot_box(slot).center() + QPointF((_HELD_WIDTH / 2 + 21) * (1 if slot < HAND else -1), 0)


def cell_at(point: QPointF) -> int | None:
    return next((cell for cell in CELLS if grown(cell_box(cell), _GAP / 2).contains(point)), None)


def slot_at(point: QPointF) -> int | None:
    return next((slot for slot in range(2 * HAND) if grown(slot_box(slot), 2).contains(point)), None)


def grown(box: QRectF, by: float) -> QRectF:
    return box.adjusted(-by, -by, by, by)


def between(start: QRectF, end: QRectF, share: float) -> QRectF:
    return QRectF(
        start.topLeft() + (end.topLeft() - start.topLeft()) * share,
        start.size() + (end.size() - start.size()) * share,
    )


def fitted(area: QRectF) -> QTransform:
    """From the table's units to `area`, centred and as large as fits."""
    scale = max(0.01, min(area.width() / WHOLE.width(), area.height() / WHOLE.height()))
    corner = area.center() - WHOLE.center() * scale
    return QTransform(scale, 0, 0, scale, corner.x(), corner.y())
