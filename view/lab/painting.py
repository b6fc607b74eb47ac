"""Drawing a trace as it stood at one step, on screen or into a file."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from model.lab.trace import NONE, Kind, Outline
from model.language import _
from view.lab.camera import AROUND_SCORES, Layout, VisibleNode
from view.lab.glyphs import (
    note_box,
    paint_die,
    paint_glyph,
    paint_legend,
    paint_note,
    paint_scores,
    paint_side,
    paint_snip,
    paint_wedge,
)
from view.paint.drawing import draw_text, faded, mixed, round_pen, saved
from view.paint.marbles import SeatStyle, paint_marble
from view.paint.theme import look
from view.text.labels import Glyph, Label, Labels

GUTTER = 66  # the room for the names of the rows, left of the layout's area
_SMALLEST_GLYPH = 3.4  # a radius; anything smaller is a dot
_SMALLEST_LETTERED = 6.5
_LARGEST_GLYPH = 36.0
_SCORE_LINE = 16.0  # at most
_SHORT_SCORES = 8  # characters, which fit on one line of a node


class TreePicture:
    def __init__(
        self,
        outline: Outline,
        styles: Mapping[str, SeatStyle],
        layout: Layout,
        labels: Labels,
        selected: int = NONE,
        line_weight: float = 1.0,
    ) -> None:
        trace = self._trace = outline.trace
        self._outline, self._layout, self._labels, self._selected = outline, layout, labels, selected
        self._styles = {index: styles[seat] for index, seat in enumerate(trace.seats)}
        self._others = _style_for_others(styles)
        self._line_weight = line_weight
        self.visible, self._row = layout.nodes, layout.row
        self._largest = min((0.19 if layout.is_line else 0.27) * self._row, _LARGEST_GLYPH)

    def node_at(self, point: QPointF) -> int:
        def distance(shown: VisibleNode) -> float:
            return QLineF(point, QPointF(shown.x, shown.y)).length() - self._radius(shown)

        nearest = min(self.visible, key=distance)
        return nearest.node if distance(nearest) < (24 if self._layout.is_line else 10) else NONE

    def paint(self, painter: QPainter) -> None:
        if not self._layout.is_line:
            with saved(painter):
                self._paint_wedges(painter)
        self._paint_edges(painter)
        by_node = {shown.node: shown for shown in self.visible if not shown.others}
        line = [by_node[node] for node in self._labels.line if node in by_node]
        painter.setPen(round_pen(look.theme.accent, max(3.0 * self._line_weight, self._largest * 0.2)))
        painter.drawLines([part for shown in line[1:] for part in self._edge(shown)])
        self._paint_dots(painter, [shown for shown in self.visible if self._radius(shown) < _SMALLEST_GLYPH])
        large = [shown for shown in self.visible if self._radius(shown) >= _SMALLEST_GLYPH]
        for shown in large:
            if shown.others:
                more = _("{count} more").format(count=shown.others)
                paint_note(
                    painter, QPointF(shown.x, shown.y), more, 11, look.theme.text, look.theme.accent_wash
                )
            else:
                self._paint_node(painter, shown)
        for shown in large:
            self._paint_window(painter, shown)
        self._paint_gutter(painter)

    def paint_legend(self, painter: QPainter, area: QRectF) -> None:
        """With a leaf as this tree's leaves look."""
        trace = self._trace
        leaves = (self._style(shown.node) for shown in self.visible if trace.kind[shown.node] == Kind.LEAF)
        chooser = self._styles[trace.seats.index(trace.searcher)]
        paint_legend(painter, area, trace, chooser, next(leaves, None), self._layout.is_line)

    def _style(self, node: int) -> SeatStyle | None:
        return self._others if self._trace.is_pooled(node) else self._styles.get(self._trace.seat[node])

    def _radius(self, shown: VisibleNode) -> float:
        return min(self._largest, 0.41 * shown.room)

    def _paint_gutter(self, painter: QPainter) -> None:
        """Left of each row, who moves in it, unless that differs from node to node."""
        area, movers = self._layout.area, defaultdict(set)
        gutter = QRectF(area.left() - GUTTER, area.top(), GUTTER, area.height())
        painter.fillRect(gutter, QColor(look.theme.panel))
        for shown in self.visible:
            style = self._style(shown.node)
            if title := self._labels.row_title(shown.node) or (style and style.title):
                movers[shown.y].add(title)
        painter.setPen(QColor(look.theme.muted))
        for y, (title, *others) in movers.items():
            if not others:
                font = QFont()
                font.setPixelSize(15 if self._largest > 24 and len(title) < 8 else 12)
                painter.setFont(font)
                title = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, GUTTER)
                painter.drawText(
                    QRectF(gutter.left(), y - 12, GUTTER, 24), Qt.AlignmentFlag.AlignVCenter, title
                )

    # The many small things, in batches

    def _paint_wedges(self, painter: QPainter) -> None:
        few = sum(shown.is_closed for shown in self.visible) < 20  # smoothing many takes half of a frame
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, few)
        for shown in self.visible:
            if shown.is_closed:
                bottom = shown.y + self._row * (self._outline.height[shown.node] - 0.1)
                inset = shown.span * 0.08
                right = max(shown.left + shown.span - inset, shown.left + 2)
                paint_wedge(painter, QPointF(shown.x, shown.y), shown.left + inset, right, bottom)

    def _edge(self, shown: VisibleNode) -> list[QLineF]:
        """Along one line the edges run square, so that they cross none of the row above."""
        above = self.visible[shown.above]
        if not self._layout.is_line:
            return [QLineF(above.x, above.y, shown.x, shown.y)]
        bend = above.y + 0.5 * self._row
        corners = (above.x, above.y), (above.x, bend), (shown.x, bend), (shown.x, shown.y)
        return [QLineF(*one, *other) for one, other in pairwise(corners)]

    def _paint_edges(self, painter: QPainter) -> None:
        batches: list[list[QLineF]] = [[], [], []]
        ahead, cut, searched = batches
        for shown in self.visible[1:]:
            is_cut, is_reached = self._labels.is_cut(shown.node), self._labels.is_reached(shown.node)
            (cut if is_cut else searched if is_reached else ahead).extend(self._edge(shown))
        few = len(self.visible) < 250  # wide and dashed lines are slow to draw
        for batch, share in zip(batches, (0.25, 0.6 if few else 0.25, 0.75 if few else 0.5), strict=True):
            style = Qt.PenStyle.DashLine if batch is cut and few else Qt.PenStyle.SolidLine
            colour = mixed(look.theme.panel, look.theme.muted, min(1.0, share * self._line_weight))
            painter.setPen(QPen(colour, 1.4 * self._line_weight if few else 1.0, style))
            painter.drawLines(batch)

    def _paint_dots(self, painter: QPainter, small: list[VisibleNode]) -> None:
        batches: dict[SeatStyle | str, list[QRectF]] = defaultdict(list)
        for shown in small:
            half = max(1.3, self._radius(shown) * 0.8)
            is_searched = self._labels.is_reached(shown.node) and not self._labels.is_cut(shown.node)
            paint = (self._style(shown.node) or look.theme.muted) if is_searched else look.theme.border
            batches[paint].append(QRectF(shown.x - half, shown.y - half, 2 * half, 2 * half))
            if shown.node == self._selected:
                self._paint_halo(painter, batches[paint][-1], look.theme.accent)
        painter.setPen(Qt.PenStyle.NoPen)
        for paint, boxes in batches.items():
            painter.setBrush(paint.colour if isinstance(paint, SeatStyle) else QColor(paint))
            painter.drawRects(boxes)

    # Nodes with room to be read

    def _paint_node(self, painter: QPainter, shown: VisibleNode) -> None:
        trace, node, radius = self._trace, shown.node, self._radius(shown)
        label = self._label(shown)
        box, style = self._box(shown, label), self._style(node)
        is_end = trace.end[node] == node + 1 and trace.is_whole
        is_square = bool(label.scores) or label.glyph == Glyph.LEAF or is_end
        self._paint_branch(painter, shown, box)
        if label.is_right is not None:
            self._paint_verdict(painter, box, label.is_right)
        if node == self._selected:
            self._paint_halo(painter, box, look.theme.accent, is_square)
        if label.scores:
            paint_scores(painter, box, label, list(self._styles.values()), style)
        else:
            paint_glyph(painter, box, label.glyph, style, label.text, is_square)
        is_beside_line = self._layout.is_line and shown.is_closed
        if radius >= 13 and label.glyph != Glyph.SKIPPED and not (is_square or is_beside_line):
            self._paint_badge(painter, node, box.topLeft() + QPointF(0.16, 0.16) * radius, radius * 0.34)
        is_closed = node in self._outline.folded or shown.is_closed or trace.end[node] == node + 1
        if radius >= 11 and (is_closed or trace.visits) and (effort := self._labels.effort(node)):
            is_above_wedge = shown.is_closed and not self._layout.is_line
            y = shown.y + self._row * 0.74 if is_above_wedge else box.bottom() + 10
            height = min(11.0 if self._layout.is_line else 13.0, 1.75 * shown.room / len(effort))
            backing = faded(look.theme.panel, 0.0 if is_closed else 1.0)
            paint_note(painter, QPointF(shown.x, y), effort, height, look.theme.muted, backing)

    def _label(self, shown: VisibleNode) -> Label:
        """Each seat's score goes on one line if that is short, or else a seat to a line if there is room."""
        label, radius = self._labels.label(shown.node), self._radius(shown)
        if radius < _SMALLEST_LETTERED:
            return Label(label.glyph, is_right=label.is_right)
        text = ",".join(label.scores)
        if label.scores and all(label.scores) and len(text) <= _SHORT_SCORES and radius >= 12:
            return Label(label.glyph, text)
        if label.scores and (shown.room < 34 or self._score_line(label) < 8):
            return Label(label.glyph)
        return label

    def _score_line(self, label: Label) -> float:
        return min(_SCORE_LINE, (self._row - AROUND_SCORES) / sum(map(bool, label.scores)))

    def _box(self, shown: VisibleNode, label: Label) -> QRectF:
        half = down = self._radius(shown)
        if label.scores:
            half, down = (
                min(34.0, 0.46 * shown.room),
                self._score_line(label) * sum(map(bool, label.scores)) / 2 + 2,
            )
        else:
            half = max(half, min(half * (0.29 * len(label.text) + 0.3), 0.46 * shown.room))
        return QRectF(shown.x - half, shown.y - down, 2 * half, 2 * down)

    def _paint_badge(self, painter: QPainter, node: int, centre: QPointF, radius: float) -> None:
        """Who acts: the textbook's ▲ or ▼; or the seat's marble, where each seat has its own value."""
        style = self._style(node)
        if self._trace.is_chance(node):
            paint_die(painter, centre, radius * 0.9)
        elif style and not self._trace.scores:
            paint_side(painter, centre, radius * 1.15, self._trace.maximises(node), style)
        elif style:
            paint_marble(painter, centre, radius, style)

    def _paint_branch(self, painter: QPainter, shown: VisibleNode, box: QRectF) -> None:
        """The move and any cross, on the edge that leads to a node; and the node's name."""
        trace, node, radius, theme = self._trace, shown.node, self._radius(shown), look.theme
        height, backing = min(14.0, max(10.5, radius * 0.48)), faded(theme.panel, 0.92)
        name, text = trace.names.get(node, ""), self._labels.branch(node)
        if name and radius >= 8:
            is_inner = trace.end[node] > node + 1 and not self._layout.is_line
            beside = QPointF(
                box.left() - note_box(QPointF(), name, height).width() / 2 - 0.3 * radius, shown.y + 3
            )
            place = beside if is_inner else QPointF(shown.x, box.bottom() + height)
            if self._layout.is_line:
                text = f"{name} {text}".strip()
            else:
                paint_note(painter, place, name, height, theme.text, backing)
        if shown.above == NONE:
            return
        if self._labels.is_cut(node) and not self._labels.is_cut(self.visible[shown.above].node):
            edge = self._edge(shown)[-1]
            place = QPointF(shown.x, (edge.y1() + box.top()) / 2) if self._layout.is_line else edge.center()
            if not self._labels.is_mirrored(node):
                paint_snip(painter, place, max(2.5, radius * 0.22))
            elif radius >= 10:
                paint_note(painter, place, "=", height, theme.text, theme.sunken)
        elif text and self._row >= (40 if node in trace.odds else 56):
            height = min(height, shown.room / note_box(QPointF(), text, 1).width() * 1.05)
            if height >= 8:
                place = QPointF(shown.x, box.top() - height * 1.05)
                mover = self._styles.get(trace.mover[node]) if trace.is_pooled(trace.parent[node]) else None
                ink = mover.ink.name() if mover else theme.text if node in trace.odds else theme.muted
                paint_note(painter, place, text, height, ink, mover.colour if mover else backing)

    def _paint_halo(self, painter: QPainter, box: QRectF, colour: str, is_square: bool = False) -> None:
        grow = min(max(4.0, box.height() * 0.13), 9.0)
        box = box.adjusted(-grow, -grow, grow, grow)
        painter.setBrush(faded(colour, 0.25))
        painter.setPen(round_pen(colour, 1.5))
        rounding = min(box.height() * 0.24, 14) if is_square else box.height() / 2
        painter.drawRoundedRect(box, rounding, rounding)

    def _paint_verdict(self, painter: QPainter, box: QRectF, is_right: bool) -> None:
        height = max(12.0, box.height() * 0.36)
        place, colour = (
            box.topRight() + QPointF(0.4, -0.1) * height,
            look.theme.good if is_right else look.theme.bad,
        )
        draw_text(painter, place, "✓" if is_right else "✗", height, colour)

    def _paint_window(self, painter: QPainter, shown: VisibleNode) -> None:
        radius = self._radius(shown)
        if radius < 10 or shown.others or not (text := self._labels.window(shown.node)):
            return
        height, box = max(11.0, radius * 0.5), self._box(shown, self._label(shown))
        half = note_box(QPointF(), text, height).width() / 2
        area, reach = self._layout.area, box.width() / 2 + radius * 0.45 + half
        place = QPointF(shown.x + (reach if shown.x + reach + half < area.right() else -reach), shown.y)
        if self._layout.is_line or not self._labels.line:  # beside the node, it would cover the next one
            x = min(max(shown.x, area.left() + half), area.right() - half)
            place = QPointF(x, box.bottom() + height * 0.95)
        paint_note(painter, place, text, height, look.theme.text, look.theme.accent_wash)


def _style_for_others(styles: Mapping[str, SeatStyle]) -> SeatStyle:
    """For the row in which any opponent may move: a colour that is no seat's."""
    taken = {style.colour_name for style in styles.values()}
    plain = ("white", "black") if look.theme.dark else ("black", "white")
    return SeatStyle("", next((name for name in plain if name not in taken), plain[0]))
