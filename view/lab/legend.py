"""The key to the tree's shapes."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from model.language import _
from view.lab.glyphs import Glyph, paint_glyph, paint_snip, paint_wedge, wedge_colour
from view.paint.drawing import round_pen
from view.paint.marbles import SeatStyle
from view.paint.theme import look

HEIGHT = 24
_SAMPLE = 22  # the room for each


def paint_legend(painter: QPainter, area: QRectF, style: SeatStyle) -> None:
    glyphs = {
        _("exact"): Glyph.EXACT,
        _("bound"): Glyph.BOUND,
        _("leaf"): Glyph.LEAF,
        _("from the table"): Glyph.RECALLED,
    }
    others = {_("cut"): _paint_cut, _("folded"): _paint_folded, _("best line"): _paint_line}
    font = QFont()
    font.setPixelSize(12)
    widths = {
        title: QFontMetricsF(font).horizontalAdvance(title) + _SAMPLE + 14 for title in (*glyphs, *others)
    }
    left = area.center().x() - sum(widths.values()) / 2
    for title, width in widths.items():
        box = QRectF(left + 2, area.center().y() - 6, 12, 12)
        if title in glyphs:
            paint_glyph(painter, box, glyphs[title], style)
        else:
            others[title](painter, box)
        painter.setFont(font)
        painter.setPen(QColor(look.theme.muted))
        painter.drawText(
            QRectF(left + _SAMPLE, area.top(), width, area.height()), Qt.AlignmentFlag.AlignVCenter, title
        )
        left += width


def _paint_cut(painter: QPainter, box: QRectF) -> None:
    paint_snip(painter, box.center(), 4)


def _paint_folded(painter: QPainter, box: QRectF) -> None:
    painter.setPen(round_pen(wedge_colour(), 1))
    painter.setBrush(wedge_colour())
    paint_wedge(
        painter, QPointF(box.center().x(), box.top() - 1), box.left() - 1, box.right() + 1, box.bottom()
    )


def _paint_line(painter: QPainter, box: QRectF) -> None:
    painter.setPen(round_pen(look.theme.accent, 3.5))
    painter.drawLine(box.bottomLeft(), box.topRight())
