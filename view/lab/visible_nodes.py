"""Which nodes are in sight, and where. However big the trace, they are at most a few thousand."""

from collections.abc import Collection
from typing import NamedTuple

from model.lab.outline import Outline
from model.lab.trace import NONE, ROOT
from view.lab.camera import Camera

_NARROWEST_OPENED = 30.0  # a subtree narrower than this on screen is drawn as a wedge
_NARROWEST_COLUMN = 2.5  # unless there is this much room for every leaf
_NARROWEST_SHOWN = 4.0  # of siblings closer than this, one stands for all
_EDGE = 46.0  # a node whose subtree is in sight stays at least this far inside the view


class VisibleNode(NamedTuple):
    node: int
    x: float
    y: float
    left: float  # of its subtree
    span: float
    room: float  # for the node itself
    above: int  # its parent's index among the visible nodes
    is_closed: bool  # it has children, which are not shown


def visible_nodes(outline: Outline, camera: Camera, step: int, kept: Collection[int]) -> list[VisibleNode]:
    """Parents come before their children. The `kept` nodes are shown however small."""
    trace, column, row, area = outline.trace, camera.column, camera.row, camera.area
    low, high, bottom = area.left(), area.right(), area.bottom()
    columns, ends, entered = outline.columns, trace.end, trace.entered
    last_step = trace.last_step if trace.is_whole else step
    gap = _NARROWEST_SHOWN - column if column < _NARROWEST_COLUMN else 0.0
    found: list[VisibleNode] = []
    waiting = [(ROOT, camera.left, camera.top + row / 2, NONE)]
    while waiting:
        node, left, y, above = waiting.pop()
        span, room = columns[node] * column, outline.room(node) * column
        left += (room - span) / 2
        x = left + outline.centre[node] * column
        if span > 3 * _EDGE and left < high and left + span > low:
            edge = max(_EDGE, min((span - area.width()) / 2, area.width() / 3))
            x = min(max(x, min(low + edge, left + span - _EDGE)), max(high - edge, left + _EDGE))
        folded = node in outline.folded
        closed = ends[node] > node + 1 and (
            folded or (span < _NARROWEST_OPENED and column < _NARROWEST_COLUMN)
        )
        found.append(VisibleNode(node, x, y, left, span, room, above, closed))
        if folded or y > bottom or (closed and node not in kept):
            continue
        child, free = node + 1, high if closed else low
        while child < ends[node] and left < high and entered[child] <= last_step:
            right = left + (outline.room(child) if node == ROOT else columns[child]) * column
            if right > free or (child in kept and right > low):
                waiting.append((child, left, y + row, len(found) - 1))
                free = max(free, right + gap)
            child, left = ends[child], right
    return found
