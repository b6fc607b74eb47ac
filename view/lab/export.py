"""A trace as a picture of one step, or as slides with a page for each. It loads no widgets."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QPageSize, QPainter, QPdfWriter

from model.errors import InputError
from model.files.writing import write_file
from model.lab.trace import NONE, ROOT, Outline
from model.language import _
from view.lab.camera import Camera, least_row, line_layout, whole_layout
from view.lab.glyphs import write_in
from view.lab.painting import GUTTER, TreePicture
from view.paint.drawing import draw_text, saved, smooth_painter
from view.paint.export import Paint, export_picture
from view.paint.marbles import SeatStyle
from view.paint.theme import look
from view.text.labels import Labels
from view.text.narration import Narrator, counts_text, result_text, step_text

MOST_SLIDES = 1_000
_COLUMN, _ROW, _CAPTION, _SENTENCE, _LEGEND = 72, 130, 44, 64, 32
_WIDTHS, _HEIGHTS = (900, 2400), (360, 1800)  # least and most; a wider tree is drawn as on screen, in wedges
_LINE_WIDTH = 1200
_SHARPNESS = 1.5
_SLIDE = QSize(960, 540)  # points


@dataclass(frozen=True)
class Figure:
    outline: Outline
    styles: Mapping[str, SeatStyle]
    along_line: bool

    def export(self, path: Path, step: int) -> None:
        if path.suffix.lower() == ".pdf":
            write_file(path, self.slides([step]))
            return
        rows, labels = self.outline.height[ROOT] + 1, Labels(self.outline.trace, step)
        width = min(max(self.outline.columns[ROOT] * _COLUMN, _WIDTHS[0]), _WIDTHS[1])
        row = max(_ROW, round(least_row(labels))) if self.along_line else _ROW
        height = min(max(rows * row, _HEIGHTS[0]), _HEIGHTS[1]) + _CAPTION + _SENTENCE + _LEGEND
        size = QSize(_LINE_WIDTH if self.along_line else width, height)
        export_picture(path, size * _SHARPNESS, partial(self._paint, step, _SHARPNESS))

    def steps(self, key_only: bool) -> Sequence[int]:
        trace = self.outline.trace
        steps = trace.key_steps() if key_only else range(trace.last_step + 1)
        if len(steps) > MOST_SLIDES:
            message = _("That makes {count:,} slides, and the limit is {limit:,}. Search less deep.")
            raise InputError(message.format(count=len(steps), limit=MOST_SLIDES))
        return steps

    def slides(self, steps: Iterable[int]) -> bytes:
        """A tree that is wide or deep is drawn smaller, rather than in part."""
        rows, labels = self.outline.height[ROOT] + 1, Labels(self.outline.trace, 0)
        tall = (
            rows * (least_row(labels) if self.along_line else 60) + _CAPTION + _SENTENCE + _LEGEND
        ) / _SLIDE.height()
        wide = 1 if self.along_line else (self.outline.columns[ROOT] * 26 + GUTTER) / _SLIDE.width()
        scale = 1 / min(max(1, tall, wide), 2.5)
        pages = (partial(self._paint, step, scale) for step in steps)
        return encode_pdf(QPageSize(QSizeF(_SLIDE), QPageSize.Unit.Point), pages)

    def _paint(self, step: int, scale: float, painter: QPainter, page: QRectF) -> None:
        trace, labels = self.outline.trace, Labels(self.outline.trace, step)
        painter.fillRect(page, QColor(look.theme.panel))
        painter.scale(scale, scale)
        width, height, node = page.width() / scale, page.height() / scale, trace.step_nodes[step]
        area = QRectF(0, 0, width, height).adjusted(GUTTER + 16, _CAPTION, -8, -_SENTENCE - _LEGEND)
        if self.along_line:
            layout = line_layout(self.outline, area, labels, node)
        else:
            layout = whole_layout(self.outline, Camera.fitting(self.outline, area), labels, node)
        picture = TreePicture(
            self.outline, self.styles, layout, labels, NONE if step == trace.last_step else node
        )
        with saved(painter):
            painter.setClipRect(area.adjusted(-GUTTER, 0, 8, 0))
            picture.paint(painter)
        picture.paint_legend(painter, QRectF(0, height - _LEGEND, width, _LEGEND))
        caption = "  ·  ".join(
            filter(None, (result_text(trace, step) or step_text(trace, step), counts_text(trace, step)))
        )
        size = min(14.0, 1.7 * width / len(caption))
        draw_text(
            painter, QRectF(0, 0, width, _CAPTION).center(), caption, size, look.theme.muted, bold=False
        )
        box = QRectF(24, area.bottom(), width - 48, _SENTENCE)
        sentence = Narrator(trace, titles_of(self.styles)).step(step)
        size = round(min(max(19, width / 50), 26))
        write_in(painter, box, sentence, size, look.theme.text, Qt.AlignmentFlag.AlignCenter)


def titles_of(styles: Mapping[str, SeatStyle]) -> dict[str, str]:
    return {seat: style.title for seat, style in styles.items()}


def encode_pdf(size: QPageSize, pages: Iterator[Paint]) -> bytes:
    """Each page is painted in points."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("Plyground")
    writer.setResolution(72)
    writer.setPageSize(size)
    writer.setPageMargins(QMarginsF())
    with smooth_painter(writer) as painter:
        for number, paint in enumerate(pages):
            if number:
                writer.newPage()
            with saved(painter):
                paint(painter, QRectF(0, 0, writer.width(), writer.height()))
    return bytes(buffer.data().data())
