"""Drawing a trace as it stood at one step, on screen or into a file."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise
from math import isnan

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from model.lab.narration import bounded
from model.lab.outline import Outline
from model.lab.trace import NONE, Kind
from model.language import _
from model.searched import Bound
from model.wording import number, short_count
from view.lab.camera import Camera, VisibleNode, visible_nodes
from view.lab.glyphs import Glyph, note_box, paint_glyph, paint_note, paint_snip, paint_wedge, wedge_colour
from view.paint.drawing import draw_text, faded, round_pen, saved
from view.paint.marbles import SeatStyle
from view.paint.theme import look

GUTTER = 66  # the room for the names of the rows, left of the camera's area
_SMALLEST_GLYPH = 3.4  # a radius; anything smaller is a dot
_LARGEST_GLYPH = 36.0
_LONGEST_SCORES = 11  # characters of max^n's values on a node


class TreePicture:
    def __init__(
        self,
        outline: Outline,
        styles: Mapping[str, SeatStyle],
        camera: Camera,
        step: int,
        selected: int = NONE,
    ) -> None:
        trace = self._trace = outline.trace
        self._outline, self._camera, self._step, self._selected = outline, camera, step, selected
        self._styles = {index: styles[seat] for index, seat in enumerate(trace.seats)}
        self._done = step == trace.last_step and trace.is_complete
        self._open = {} if self._done else trace.open_nodes(step)
        self._line = trace.best_line() if self._done else list(self._open)
        kept = {*self._line, *(trace.path(selected) if selected != NONE else ())}
        self.visible = visible_nodes(outline, camera, step, kept)
        self._row = camera.row
        self._largest = min(0.27 * self._row, _LARGEST_GLYPH)

    def node_at(self, point: QPointF) -> int:
        def distance(shown: VisibleNode) -> float:
            return QLineF(point, QPointF(shown.x, shown.y)).length() - self._radius(shown)

        nearest = min(self.visible, key=distance)
        return nearest.node if distance(nearest) < 10 else NONE

    def paint(self, painter: QPainter) -> None:
        with saved(painter):
            self._paint_wedges(painter)
        self._paint_edges(painter)
        by_node = {shown.node: shown for shown in self.visible}
        line = [by_node[node] for node in self._line if node in by_node]
        painter.setPen(round_pen(look.theme.accent, max(3.0, self._largest * 0.2)))
        painter.drawLines([QLineF(one.x, one.y, other.x, other.y) for one, other in pairwise(line)])
        self._paint_dots(painter, [shown for shown in self.visible if self._radius(shown) < _SMALLEST_GLYPH])
        if self._selected in by_node:
            self._paint_halo(painter, by_node[self._selected])
        for shown in self.visible:
            if self._radius(shown) >= _SMALLEST_GLYPH:
                self._paint_branch(painter, shown)
                self._paint_node(painter, shown)
        if self._trace.experiment.switches.pruning and self._open:
            for shown in line:
                self._paint_window(painter, shown)
        self._paint_gutter(painter)

    def _paint_gutter(self, painter: QPainter) -> None:
        """Left of each row, who moves in it, unless that differs from node to node."""
        area, trace, movers = self._camera.area, self._trace, defaultdict(set)
        gutter = QRectF(area.left() - GUTTER, area.top(), GUTTER, area.height())
        painter.fillRect(gutter, QColor(look.theme.panel))
        for shown in self.visible:
            if style := self._styles.get(trace.seat[shown.node]):
                movers[shown.y].add(_("Others") if trace.is_pooled(shown.node) else style.title)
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

    def _radius(self, shown: VisibleNode) -> float:
        return min(self._largest, 0.41 * shown.room)

    def _is_cut(self, node: int) -> bool:
        return self._trace.was_skipped(node) and self._trace.entered[node] <= self._step

    # The many small things, in batches

    def _paint_wedges(self, painter: QPainter) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(wedge_colour())
        few = sum(shown.is_closed for shown in self.visible) < 20  # smoothing many takes half of a frame
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, few)
        for shown in self.visible:
            if shown.is_closed:
                bottom = shown.y + self._row * (self._outline.height[shown.node] - 0.1)
                inset = shown.span * 0.08
                right = max(shown.left + shown.span - inset, shown.left + 2)
                paint_wedge(painter, QPointF(shown.x, shown.y), shown.left + inset, right, bottom)

    def _paint_edges(self, painter: QPainter) -> None:
        batches: list[list[QLineF]] = [[], [], []]
        searched, cut, ahead = batches
        for shown in self.visible[1:]:
            above = self.visible[shown.above]
            batch = (
                ahead
                if self._trace.entered[shown.node] > self._step
                else cut
                if self._is_cut(shown.node)
                else searched
            )
            batch.append(QLineF(above.x, above.y, shown.x, shown.y))
        few = len(self.visible) < 250  # wide and dashed lines are slow to draw
        for batch, opacity in zip(batches, (0.75 if few else 0.5, 0.6 if few else 0.25, 0.25), strict=True):
            style = Qt.PenStyle.DashLine if batch is cut and few else Qt.PenStyle.SolidLine
            painter.setPen(QPen(faded(look.theme.muted, opacity), 1.4 if few else 1.0, style))
            painter.drawLines(batch)

    def _paint_dots(self, painter: QPainter, small: list[VisibleNode]) -> None:
        batches: dict[int | None, list[QRectF]] = defaultdict(list)
        for shown in small:
            half = max(1.3, self._radius(shown) * 0.8)
            searched = self._trace.entered[shown.node] <= self._step and not self._trace.was_skipped(
                shown.node
            )
            box = QRectF(shown.x - half, shown.y - half, 2 * half, 2 * half)
            batches[self._trace.seat[shown.node] if searched else None].append(box)
        painter.setPen(Qt.PenStyle.NoPen)
        for seat, boxes in batches.items():
            plain = QColor(look.theme.border if seat is None else look.theme.muted)
            painter.setBrush(self._styles[seat].colour if seat in self._styles else plain)
            painter.drawRects(boxes)

    # Nodes with room to be read

    def _paint_node(self, painter: QPainter, shown: VisibleNode) -> None:
        trace, node, radius = self._trace, shown.node, self._radius(shown)
        glyph, text = self._content(node)
        childless = trace.end[node] == node + 1 and not isnan(trace.value[node])
        square = childless and glyph in (Glyph.AHEAD, Glyph.SKIPPED)
        paint_glyph(painter, self._box(shown, text), glyph, self._styles.get(trace.seat[node]), text, square)
        if node in self._outline.folded and radius >= 11:
            count = _("+{count}").format(count=short_count(trace.end[node] - node - 1))
            below = QPointF(shown.x, shown.y + self._row * 0.74)
            draw_text(painter, below, count, min(13, radius * 0.62), look.theme.text, bold=False)

    def _box(self, shown: VisibleNode, text: str) -> QRectF:
        radius = self._radius(shown)
        half = max(radius, min(radius * (0.29 * len(text) + 0.3), 0.46 * shown.room))
        return QRectF(shown.x - half, shown.y - radius, 2 * half, 2 * radius)

    def _content(self, node: int) -> tuple[Glyph, str]:
        trace, kind = self._trace, self._trace.kind[node]
        is_leaf = kind == Kind.LEAF or (trace.was_skipped(node) and not isnan(trace.value[node]))
        if self._is_cut(node):
            many = _("×{count}").format(count=trace.stands_for[node]) if trace.stands_for[node] > 1 else ""
            return Glyph.SKIPPED, self._label(node) if is_leaf else many
        if trace.entered[node] > self._step:
            return Glyph.AHEAD, self._label(node) if is_leaf else ""
        if trace.left[node] > self._step:
            return (
                (Glyph.AHEAD, self._label(node))
                if is_leaf and trace.is_whole
                else (Glyph.BOUND, self._so_far(node))
            )
        if kind == Kind.INNER:
            return Glyph.BOUND if trace.bound[node] else Glyph.EXACT, self._label(node)
        return Glyph.LEAF if is_leaf else Glyph.RECALLED, self._label(node)

    def _label(self, node: int) -> str:
        trace = self._trace
        scores = "" if trace.was_skipped(node) else ",".join(map(number, trace.scores_of(node)))
        if len(trace.seats) > 2 and 0 < len(scores) <= _LONGEST_SCORES:
            return scores
        value = trace.value[node]
        return bounded(value, trace.bound_of(node))

    def _so_far(self, node: int) -> str:
        trace, step = self._trace, self._open[node]
        if step.best == NONE or trace.seat[node] == NONE:
            return "?"
        if trace.scores:
            return self._label(step.best)
        bound = Bound.AT_LEAST if trace.maximises(node) else Bound.AT_MOST
        # A child's bound that points the other way says nothing yet of this node.
        return "?" if trace.bound[step.best] == -bound else bounded(step.value, bound)

    def _paint_branch(self, painter: QPainter, shown: VisibleNode) -> None:
        """The move's name and any cross, on the edge that leads to a node."""
        if shown.above == NONE:
            return
        trace, node, radius, above = self._trace, shown.node, self._radius(shown), self.visible[shown.above]
        edge = QLineF(shown.x, shown.y, above.x, above.y)
        height, text = min(14.0, max(9.5, radius * 0.48)), trace.move_text(node)
        if self._is_cut(node) and not trace.was_skipped(above.node):
            place = edge.pointAt(0.5)
            if trace.kind[node] == Kind.PRUNED:
                paint_snip(painter, place, max(2.5, radius * 0.22))
            elif radius >= 10:
                paint_note(painter, place, "=", height, look.theme.text, look.theme.sunken)
        elif self._row >= 56 and note_box(QPointF(), text, height).width() < shown.room * 0.9:
            place = QPointF(shown.x, shown.y - radius - height * 1.05)
            paint_note(painter, place, text, height, look.theme.muted, faded(look.theme.panel, 0.88))

    def _paint_halo(self, painter: QPainter, shown: VisibleNode) -> None:
        grow = max(5.0, self._radius(shown) * 0.3)
        box = self._box(shown, self._content(shown.node)[1]).adjusted(-grow, -grow, grow, grow)
        painter.setBrush(faded(look.theme.accent, 0.25))
        painter.setPen(round_pen(look.theme.accent, 1.5))
        rounding = box.height() * (0.5 if self._trace.end[shown.node] > shown.node + 1 else 0.24)
        painter.drawRoundedRect(box, rounding, rounding)

    def _paint_window(self, painter: QPainter, shown: VisibleNode) -> None:
        step, radius = self._open[shown.node], self._radius(shown)
        if radius < 10 or self._trace.kind[shown.node] != Kind.INNER:
            return
        text, height = f"α {number(step.alpha)}   β {number(step.beta)}", max(11.0, radius * 0.5)
        width = note_box(QPointF(), text, height).width()
        reach = self._box(shown, self._content(shown.node)[1]).width() / 2 + radius * 0.45 + width / 2
        side = 1 if shown.x + reach + width / 2 < self._camera.area.right() else -1
        paint_note(
            painter,
            QPointF(shown.x + side * reach, shown.y),
            text,
            height,
            look.theme.text,
            look.theme.accent_wash,
        )
