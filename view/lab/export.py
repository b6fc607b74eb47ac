"""A trace as a PNG or SVG picture. It loads no widgets."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter

from model.lab.narration import counts_text, result_text
from model.lab.outline import Outline
from model.lab.trace import ROOT
from view.lab.camera import Camera
from view.lab.glyphs import paint_legend
from view.lab.painting import GUTTER, TreePicture
from view.paint.drawing import draw_text
from view.paint.export import export_picture
from view.paint.marbles import SeatStyle
from view.paint.theme import look

_COLUMN, _ROW, _CAPTION = 72, 130, 44
_WIDTHS, _HEIGHTS = (900, 2400), (360, 1800)  # least and most; a wider tree is drawn as on screen, in wedges
_SHARPNESS = 1.5


def export_tree(path: Path, outline: Outline, styles: Mapping[str, SeatStyle], step: int) -> None:
    trace = outline.trace
    width = min(max(outline.columns[ROOT] * _COLUMN, _WIDTHS[0]), _WIDTHS[1])
    height = min(max((outline.height[ROOT] + 1) * _ROW, _HEIGHTS[0]), _HEIGHTS[1])
    caption = "  ·  ".join(filter(None, (result_text(trace, step), counts_text(trace, step))))

    def paint(painter: QPainter, area: QRectF) -> None:
        painter.fillRect(area, QColor(look.theme.panel))
        painter.scale(_SHARPNESS, _SHARPNESS)
        camera = Camera.fitting(outline, QRectF(0, _CAPTION, width, height).adjusted(GUTTER + 16, 0, 0, 0))
        TreePicture(outline, styles, camera, step).paint(painter)
        size = min(14.0, 1.7 * width / len(caption))
        draw_text(painter, QRectF(0, 0, width, _CAPTION).center(), caption, size, look.theme.text, bold=False)
        paint_legend(painter, QRectF(0, _CAPTION + height, width, _CAPTION), styles[trace.searcher])

    export_picture(path, QSize(width, height + 2 * _CAPTION) * _SHARPNESS, paint)
