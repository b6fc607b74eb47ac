"""Which nodes are in sight, and where. However big the trace, they are at most a few thousand."""

from collections.abc import Collection
from typing import NamedTuple

from model.lab.outline import Outline
from model.lab.trace import NONE, ROOT
from view.lab.camera import Camera

_NARROWEST_OPENED = 30.0  # a subtree narrower than this on screen is drawn as a wedge
_NARROWEST_SHOWN = 4.0  # of siblings closer than this, one stands for all
_EDGE = 46.0  # a node whose subtree is in sight stays this far inside the view


class Sight(NamedTuple):
    node: int
    x: float
    y: float
    left: float  # of its subtree
    span: float
    above: int  # its parent's index among the sights
    is_closed: bool  # it has children, which are not shown


def sights(outline: Outline, camera: Camera, step: int, kept: Collection[int]) -> list[Sight]:
    """Parents come before their children. The `kept` nodes are shown however small."""
    trace, column, row, area = outline.trace, camera.column, camera.row, camera.area
    low, high, bottom = area.left(), area.right(), area.bottom()
    columns, ends, entered = outline.columns, trace.end, trace.entered
    last_step = trace.last_step if trace.is_whole else step
    found: list[Sight] = []
    waiting = [(ROOT, camera.left, camera.top + row / 2, NONE)]
    while waiting:
        node, left, y, above = waiting.pop()
        span, x = columns[node] * column, left + outline.centre[node] * column
        if span > 3 * _EDGE:
            x = min(max(x, min(low + _EDGE, left + span - _EDGE)), max(high - _EDGE, left + _EDGE))
        folded = node in outline.folded
        closed = ends[node] > node + 1 and (folded or (span < _NARROWEST_OPENED and column < 9))
        found.append(Sight(node, x, y, left, span, above, closed))
        if folded or y > bottom or (closed and node not in kept):
            continue
        child, free = node + 1, high if closed else low
        while child < ends[node] and left < high and entered[child] <= last_step:
            right = left + columns[child] * column
            if right > free or (child in kept and right > low):
                waiting.append((child, left, y + row, len(found) - 1))
                free = max(free, right + _NARROWEST_SHOWN - column)
            child, left = ends[child], right
    return found
