"""Exercises on paper, in black on white with the textbook's triangles: the sheet, and its key."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPageSize, QPainter

from model.files.writing import write_file
from model.lab.trace import ROOT, Outline
from model.lab.worksheet import Question, Worksheet, check_key, key_path
from model.language import _
from model.wording import number
from view.lab.export import encode_pdf
from view.lab.glyphs import paint_snip, write_in
from view.paint.drawing import draw_text, fill_disc, round_pen
from view.text.narration import value_text

_INK, _FAINT, _ANSWER = "#000000", "#8c8c8c", "#b3202a"
_A4, _A3 = QSizeF(842, 595), QSizeF(1191, 842)  # on their sides, in points
_MOST_LEAVES_ON_A4 = 40
_MARGIN, _HEADING = 40, 74


def export_worksheet(path: Path, sheet: Worksheet, questions: Sequence[Question]) -> None:
    """The key goes beside the sheet."""
    check_key(path)
    paper = _A4 if sheet.branching**sheet.depth <= _MOST_LEAVES_ON_A4 else _A3
    size = QPageSize(paper, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    for target, is_key in ((path, False), (key_path(path), True)):
        numbered = enumerate(questions, 1)
        pages = (partial(_paint_page, sheet, place, question, is_key) for place, question in numbered)
        write_file(target, encode_pdf(size, pages))


def _paint_page(
    sheet: Worksheet, place: int, question: Question, is_key: bool, painter: QPainter, page: QRectF
) -> None:
    area = page.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
    title = _("Key to tree {number}") if is_key else _("Alpha-beta, tree {number}")
    left, right = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
    write_in(painter, area, title.format(number=place), 17, _INK, left, bold=True)
    corner = _("Seed {seed}").format(seed=sheet.seed) if is_key else _("Name: {line}").format(line="_" * 32)
    write_in(painter, area.adjusted(0, 6, 0, 0), corner, 11, _INK, right)
    write_in(
        painter, area.adjusted(0, 28, 0, 0), question.answer if is_key else question.task, 11, _INK, left
    )
    _PrintedTree(question, area.adjusted(0, _HEADING, 0, 0), is_key).paint(painter)


class _PrintedTree:
    def __init__(self, question: Question, area: QRectF, is_key: bool) -> None:
        self._question, self._trace, self._is_key = question, question.trace, is_key
        outline = Outline(question.trace)
        depth, self._column = outline.height[ROOT], area.width() / outline.columns[ROOT]
        self._row = min((area.height() - 50) / depth, 170)
        self._rooms = [self._column * columns for columns in outline.columns]
        places = map(outline.place, range(len(self._rooms)))
        self._points = [area.topLeft() + QPointF(x * self._column, 28 + y * self._row) for x, y in places]

    def paint(self, painter: QPainter) -> None:
        trace = self._trace
        for node in range(1, len(self._points)):
            self._paint_edge(painter, node)
        for node in range(len(self._points)):
            painter.setPen(round_pen(self._ink(node), 1.0))
            painter.setBrush(QColor("white"))
            (self._paint_choice if trace.end[node] > node + 1 else self._paint_leaf)(painter, node)

    def _is_cut(self, node: int) -> bool:
        return self._is_key and self._trace.was_skipped(node)

    def _ink(self, node: int) -> str:
        return _FAINT if self._is_cut(node) else _INK

    def _half(self, node: int) -> float:
        """Half of a node's height."""
        if self._trace.end[node] == node + 1:
            return min(15.0, 0.45 * self._column)
        return min(21.0, 0.36 * self._rooms[node], 0.2 * self._row)

    def _paint_edge(self, painter: QPainter, node: int) -> None:
        parent = self._trace.parent[node]
        start = self._points[parent] + QPointF(0, self._half(parent))
        edge = QLineF(start, self._points[node] - QPointF(0, self._half(node)))
        painter.setPen(
            round_pen(
                self._ink(node), 0.8, Qt.PenStyle.DashLine if self._is_cut(node) else Qt.PenStyle.SolidLine
            )
        )
        painter.drawLine(edge)
        if parent == ROOT:
            self._paint_letter(painter, node, edge.pointAt(0.6))
        if self._is_cut(node) and not self._is_cut(parent):
            paint_snip(painter, edge.pointAt(0.78), min(5.0, 0.2 * self._rooms[node]), _ANSWER)

    def _paint_letter(self, painter: QPainter, node: int, centre: QPointF) -> None:
        """The key rings the move that Max plays."""
        is_played = self._is_key and node == self._trace.best[ROOT]
        fill_disc(painter, centre, 9.5, QColor("white"), round_pen(_ANSWER if is_played else "white", 1.2))
        draw_text(painter, centre, self._question.letter(node), 13, _ANSWER if is_played else _INK)

    def _paint_leaf(self, painter: QPainter, node: int) -> None:
        centre, half = self._points[node], self._half(node)
        painter.drawRect(QRectF(centre.x() - half, centre.y() - half, 2 * half, 2 * half))
        draw_text(
            painter,
            centre,
            number(self._trace.value[node]),
            min(13.0, 1.15 * half),
            self._ink(node),
            bold=False,
        )

    def _paint_choice(self, painter: QPainter, node: int) -> None:
        centre, half = self._points[node], self._half(node)
        down = half if self._trace.maximises(node) else -half
        corners = QPointF(0, -down), QPointF(1.3 * half, down), QPointF(-1.3 * half, down)
        painter.drawPolygon([centre + corner for corner in corners])
        if self._is_cut(node) or not self._is_key:
            return
        text = value_text(self._trace, node)
        draw_text(painter, centre + QPointF(0, 0.45 * down), text, min(0.66, 2.0 / len(text)) * half, _ANSWER)
        lines = self._question.windows(node)
        height = min(9.0, 1.6 * self._rooms[node] / max(map(len, lines)))
        for row, line in enumerate(lines):
            box = QRectF(0, 0, 0.55 * height * max(map(len, lines)), 1.2 * height)
            box.moveCenter(centre + QPointF(0, half + 4 + (row + 0.5) * box.height()))
            painter.fillRect(box, QColor("white"))
            draw_text(painter, box.center(), line, height, _ANSWER, bold=False)
