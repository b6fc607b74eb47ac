"""From an outline to the screen, whole or along one line, and which nodes are in sight there."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from model.lab.trace import NONE, ROOT, Outline
from view.text.labels import Labels

_WIDEST_COLUMN = 150.0
_ROWS = (26.0, 190.0)  # the least and most height
_MARGIN = 14.0
_NARROWEST_OPENED = 30.0  # a subtree narrower than this on screen is drawn as a wedge
_NARROWEST_COLUMN = 2.5  # unless there is this much room for every leaf
_NARROWEST_SHOWN = 4.0  # of siblings closer than this, one stands for all
_EDGE = 46.0  # a node whose subtree is in sight stays at least this far inside the view


@dataclass
class Camera:
    """A big tree is far wider than it is tall, so zooming out narrows the columns and keeps the rows."""

    area: QRectF
    columns: int = 1
    rows: int = 1
    column: float = _WIDEST_COLUMN  # its width
    left: float = 0.0  # of the tree, on screen
    top: float = 0.0

    @staticmethod
    def fitting(outline: Outline, area: QRectF) -> "Camera":
        camera = Camera(area, column=0.0)
        camera.follow(outline, area)
        return camera

    @property
    def row(self) -> float:
        fitting = min(max((self.area.height() - _MARGIN) / self.rows, _ROWS[0]), _ROWS[1])
        return fitting if self.is_fitted else max(fitting, min(1.2 * self.column, 110.0))

    @property
    def is_fitted(self) -> bool:
        return self.column <= self._narrowest

    @property
    def _narrowest(self) -> float:
        return min(max(self.area.width() - 2 * _MARGIN, 1.0) / self.columns, _WIDEST_COLUMN)

    def point(self, column: float, row: float) -> QPointF:
        return QPointF(self.left + column * self.column, self.top + (row + 0.5) * self.row)

    def follow(self, outline: Outline, area: QRectF) -> None:
        """The tree or the window has changed size. A fitted tree stays fitted."""
        fitted = self.is_fitted
        self.area, self.columns, self.rows = area, outline.columns[ROOT], outline.height[ROOT] + 1
        self.column = self._narrowest if fitted else max(self.column, self._narrowest)
        self.pan(QPointF())

    def pan(self, by: QPointF) -> None:
        area = self.area.adjusted(_MARGIN, _MARGIN / 2, -_MARGIN, -_MARGIN / 2)
        self.left = _within(self.left + by.x(), self.columns * self.column, area.left(), area.width())
        self.top = _within(self.top + by.y(), self.rows * self.row, area.top(), area.height())

    def zoom(self, factor: float, about: QPointF) -> None:
        place = (about.x() - self.left) / self.column, (about.y() - self.top) / self.row - 0.5
        self.column = min(max(self.column * factor, self._narrowest), _WIDEST_COLUMN)
        self.pan(about - self.point(*place))

    def bring_into_view(self, outline: Outline, node: int) -> None:
        """A node slides along its subtree to stay in sight, so of a wide one the nearest part will do."""
        column, row = outline.place(node)
        if outline.columns[node] * self.column > self.area.width() / 2:
            first, middle = column - outline.centre[node], (self.area.center().x() - self.left) / self.column
            column = min(max(middle, first + 0.5), first + outline.columns[node] - 0.5)
        point, inner = self.point(column, row), self.area.adjusted(40, 24, -40, -24)
        by = self.area.center() - point
        inside_x, inside_y = (
            inner.left() <= point.x() <= inner.right(),
            inner.top() <= point.y() <= inner.bottom(),
        )
        self.pan(QPointF(0 if inside_x else by.x(), 0 if inside_y else by.y()))


def _within(start: float, length: float, low: float, room: float) -> float:
    """Centre what is smaller than the room, and let what is larger leave no gap."""
    return low + (room - length) / 2 if length <= room else min(max(start, low + room - length), low)


class VisibleNode(NamedTuple):
    node: int
    x: float
    y: float
    left: float  # of its subtree
    span: float
    room: float  # for the node itself
    above: int  # its parent's index among the visible nodes
    is_closed: bool  # it has children, which are not shown
    others: int = 0  # if any, it is not drawn as a node, but stands for so many siblings out of sight


class Layout(NamedTuple):
    area: QRectF
    row: float  # its height
    nodes: list[VisibleNode]  # parents before their children
    is_line: bool = False


def whole_layout(outline: Outline, camera: Camera, labels: Labels, selected: int) -> Layout:
    kept = {*labels.line, *outline.trace.path(selected)}
    return Layout(camera.area, camera.row, _visible_nodes(outline, camera, labels.step, kept))


def _visible_nodes(outline: Outline, camera: Camera, step: int, kept: Collection[int]) -> list[VisibleNode]:
    """However big the trace, they are at most a few thousand. The `kept` are shown however small."""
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


# Along one line, for a tree too big to read whole: each row holds the moves from one node of it.

AROUND_SCORES = 62  # the height that a row needs for its edges, moves and counts
_ROOMS = (62.0, 104.0)  # the least and most width for a node
_LINE_ROWS = (76.0, 170.0)
_SCORE_LINE = 10.0  # the least height for each seat's score
_MOST_READABLE_COLUMNS = 48


def is_too_wide(outline: Outline) -> bool:
    return outline.trace.is_summary or outline.columns[ROOT] > _MOST_READABLE_COLUMNS


def least_row(labels: Labels) -> float:
    return max(
        _LINE_ROWS[0], AROUND_SCORES + _SCORE_LINE * len(labels.trace.seats) * bool(labels.trace.scores)
    )


def line_layout(outline: Outline, area: QRectF, labels: Labels, selected: int) -> Layout:
    """The line runs through `selected`, and on as the search expects. A long row is shown in pages."""
    trace, rows = outline.trace, outline.height[ROOT] + 1
    path = trace.path(selected)
    line = path + trace.best_line(selected, labels.step)[1:]
    row = min(max(area.height() / rows, least_row(labels)), _LINE_ROWS[1])
    hidden = rows * row - area.height()
    scroll = min(max(len(path) * row - area.height() / 2, 0), hidden) if hidden > 0 else hidden / 2
    nodes = [
        VisibleNode(ROOT, area.center().x(), area.top() - scroll + row / 2, 0, 0, _ROOMS[1], NONE, False)
    ]
    above = 0
    for node, onward in zip(line, [*line[1:], NONE], strict=True):
        children = list(trace.children(node))
        if not (drawn := [child for child in children if labels.is_drawn(child)]):
            break
        slots = _page(children, drawn[-1] if onward == NONE else onward, int(area.width() // _ROOMS[0]))
        room, parent = min(area.width() / len(slots), _ROOMS[1]), nodes[above]
        left = min(max(parent.x - room * len(slots) / 2, area.left()), area.right() - room * len(slots))
        row_above = above
        for place, (child, others) in enumerate(slots):
            if labels.is_drawn(child):
                above = len(nodes) if child == onward else above
                x, is_closed = left + (place + 0.5) * room, child != onward
                nodes.append(VisibleNode(child, x, parent.y + row, 0, 0, room, row_above, is_closed, others))
    return Layout(area, row, nodes, is_line=True)


def _page(children: list[int], wanted: int, places: int) -> list[tuple[int, int]]:
    """The children around `wanted`. At either end, the nearest hidden one comes with the count of them."""
    if len(children) <= max(places, 3):
        return [(child, 0) for child in children]
    size = max(places - 2, 1)
    start = min(children.index(wanted) // size * size, len(children) - size)
    end = start + size
    before = [(children[start - 1], start)] if start else []
    after = [(children[end], len(children) - end)] if end < len(children) else []
    return [*before, *((child, 0) for child in children[start:end]), *after]
