"""A tree too big to read whole, laid out along one line: each row holds the moves from one node of it."""

from PySide6.QtCore import QRectF

from model.lab.labels import Labels
from model.lab.outline import Outline
from model.lab.trace import NONE, ROOT
from view.lab.camera import Layout, VisibleNode

AROUND_SCORES = 62  # the height that a row needs for its edges, moves and counts
_ROOMS = (62.0, 104.0)  # the least and most width for a node
_ROWS = (76.0, 170.0)
_SCORE_LINE = 10.0  # the least height for each seat's score
_MOST_READABLE_COLUMNS = 48


def is_too_wide(outline: Outline) -> bool:
    return outline.trace.is_summary or outline.columns[ROOT] > _MOST_READABLE_COLUMNS


def least_row(labels: Labels) -> float:
    return max(_ROWS[0], AROUND_SCORES + _SCORE_LINE * len(labels.trace.seats) * bool(labels.trace.scores))


def line_layout(outline: Outline, area: QRectF, labels: Labels, selected: int) -> Layout:
    """The line runs through `selected`, and on as the search expects. A long row is shown in pages."""
    trace, rows = outline.trace, outline.height[ROOT] + 1
    path = trace.path(selected)
    line = path + trace.best_line(selected, labels.step)[1:]
    row = min(max(area.height() / rows, least_row(labels)), _ROWS[1])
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
