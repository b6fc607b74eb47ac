"""How each kind of node looks, and the legend. Shape and fill say what is known; colour, who moves."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from model.lab.trace import Kind, Trace
from model.language import _
from view.paint.drawing import draw_text, faded, round_pen
from view.paint.marbles import SeatStyle, paint_symbol
from view.paint.theme import look
from view.text.labels import Glyph, Label

LEGEND_HEIGHT = 24
_SAMPLE = 22  # the room for each shape in the legend


def paint_glyph(
    painter: QPainter,
    box: QRectF,
    glyph: Glyph,
    style: SeatStyle | None,
    text: str = "",
    square: bool = False,
) -> None:
    """`style` is None where nobody moves."""
    theme, radius = look.theme, box.height() / 2
    colour = style.colour if style else QColor(theme.muted)
    fill, ink, pen = QColor(theme.panel), QColor(theme.text), round_pen(colour, max(1.5, radius * 0.17))
    if glyph == Glyph.SKIPPED:
        ink, pen = faded(theme.muted, 0.75), round_pen(faded(theme.muted, 0.8), 1.2, Qt.PenStyle.DashLine)
    elif glyph == Glyph.AHEAD:
        ink, pen = QColor(theme.muted), round_pen(faded(colour, 0.4), 1.5)
    elif glyph != Glyph.BOUND and style:
        fill, ink, pen = colour, style.ink, round_pen(colour.darker(135), 1.0)
    elif glyph != Glyph.BOUND:
        fill, pen = QColor(theme.sunken), round_pen(theme.muted, 1.4)
    painter.setBrush(fill)
    painter.setPen(pen)
    if glyph == Glyph.RECALLED:
        centre, across, down = box.center(), QPointF(box.width() * 0.56, 0), QPointF(0, radius * 1.25)
        painter.drawPolygon([centre - across, centre - down, centre + across, centre + down])
    else:
        rounding = radius * (0.3 if square or glyph == Glyph.LEAF else 1.0)
        painter.drawRoundedRect(box, rounding, rounding)
    height = min(radius * 0.92, box.width() * (1.1 if glyph == Glyph.RECALLED else 1.26) / max(1, len(text)))
    if text and height >= 6.5:
        draw_text(painter, box.center(), text, height, ink)


def paint_scores(
    painter: QPainter, box: QRectF, label: Label, styles: Sequence[SeatStyle], mover: SeatStyle | None
) -> None:
    """A line for each seat. The mover's stands out, since that is the one it chooses by."""
    known = [(style, text) for style, text in zip(styles, label.scores, strict=True) if text]
    theme, line = look.theme, (box.height() - 4) / len(known)
    painter.setBrush(QColor(theme.sunken if label.glyph == Glyph.LEAF else theme.panel))
    painter.setPen(round_pen(mover.colour if mover else theme.muted, 1.6))
    painter.drawRoundedRect(box, 6, 6)
    for place, (style, text) in enumerate(known):
        y = box.top() + 2 + (place + 0.5) * line
        if style == mover:
            painter.fillRect(
                QRectF(box.left() + 2, y - line / 2, box.width() - 4, line), faded(style.colour, 0.22)
            )
        paint_symbol(painter, QPointF(box.left() + 8, y), line * 0.27, style, style.colour)
        height = min(line * 0.8, 1.55 * (box.width() - 16) / len(text))
        draw_text(painter, QPointF(box.center().x() + 5, y), text, height, theme.text, bold=style == mover)


def paint_side(painter: QPainter, centre: QPointF, radius: float, maximises: bool, style: SeatStyle) -> None:
    """▲ for Max and ▼ for Min."""
    down = radius if maximises else -radius
    painter.setPen(round_pen(look.theme.panel, radius * 0.26))
    painter.setBrush(style.colour if look.theme.dark else style.colour.darker(125))
    corners = QPointF(0, -down), QPointF(1.1 * radius, 0.85 * down), QPointF(-1.1 * radius, 0.85 * down)
    painter.drawPolygon([centre + corner for corner in corners])


def paint_die(painter: QPainter, centre: QPointF, half: float) -> None:
    """The mark of a chance node."""
    painter.setPen(round_pen(look.theme.text, half * 0.16))
    painter.setBrush(QColor(look.theme.panel))
    painter.drawRoundedRect(
        QRectF(centre.x() - half, centre.y() - half, 2 * half, 2 * half), half / 3, half / 3
    )
    painter.setPen(round_pen(look.theme.text, half * 0.4))
    painter.drawPoints([centre + QPointF(half, -half) * share for share in (-0.48, 0, 0.48)])


def paint_wedge(painter: QPainter, top: QPointF, left: float, right: float, bottom: float) -> None:
    """A subtree that was searched, and is merely not drawn."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(look.theme.muted, 0.2))
    painter.drawConvexPolygon([top, QPointF(left, bottom), QPointF(right, bottom)])


def paint_snip(painter: QPainter, centre: QPointF, size: float, colour: str = "") -> None:
    """The cross on a pruned branch."""
    painter.setPen(round_pen(colour or look.theme.bad, max(1.3, size * 0.4)))
    for slope in (QPointF(size, size), QPointF(size, -size)):
        painter.drawLine(centre - slope, centre + slope)


def paint_note(
    painter: QPainter, centre: QPointF, text: str, height: float, ink: str, fill: QColor | str
) -> None:
    box = note_box(centre, text, height)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(box, height * 0.45, height * 0.45)
    draw_text(painter, centre, text, height, ink, bold=False)


def write_in(
    painter: QPainter,
    box: QRectF,
    text: str,
    height: int,
    colour: str,
    side: Qt.AlignmentFlag,
    bold: bool = False,
) -> None:
    """Text that wraps within `box`."""
    font = QFont()
    font.setPixelSize(height)
    font.setBold(bold)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(box, side | Qt.TextFlag.TextWordWrap, text)


def note_box(centre: QPointF, text: str, height: float) -> QRectF:
    box = QRectF(0, 0, height * (0.58 * len(text) + 0.8), height * 1.45)
    box.moveCenter(centre)
    return box


def paint_legend(
    painter: QPainter, area: QRectF, trace: Trace, style: SeatStyle, leaf: SeatStyle | None, is_line: bool
) -> None:
    """Only what this search can show."""
    on = trace.experiment.switches
    prunes = any(trace.bound) or Kind.PRUNED in trace.kind if trace.is_summary else on.pruning
    entries: tuple[tuple[bool, str, Callable[[QPainter, QPointF], None]], ...] = (
        (not trace.scores, _("exact"), partial(_paint_sample, Glyph.EXACT, style)),
        (prunes, _("bound"), partial(_paint_sample, Glyph.BOUND, style)),
        (not trace.scores, _("leaf"), partial(_paint_sample, Glyph.LEAF, leaf)),
        (bool(trace.odds), _("chance"), partial(paint_die, half=6)),
        (
            on.table and not trace.is_summary,
            _("from the table"),
            partial(_paint_sample, Glyph.RECALLED, style),
        ),
        (prunes, _("cut"), partial(paint_snip, size=4)),
        (is_line and not trace.visits, _("positions below"), _paint_count),
        (not is_line and not trace.is_whole, _("folded"), _paint_folded),
        (True, _("best line"), _paint_line),
    )
    samples = {title: paint for is_shown, title, paint in entries if is_shown}
    font = QFont()
    font.setPixelSize(12)
    widths = {title: QFontMetricsF(font).horizontalAdvance(title) + _SAMPLE + 14 for title in samples}
    left = area.center().x() - sum(widths.values()) / 2
    for title, width in widths.items():
        samples[title](painter, QPointF(left + 8, area.center().y()))
        box = QRectF(left + _SAMPLE, area.top(), width, area.height())
        write_in(painter, box, title, 12, look.theme.muted, Qt.AlignmentFlag.AlignVCenter)
        left += width


def _paint_sample(glyph: Glyph, style: SeatStyle | None, painter: QPainter, centre: QPointF) -> None:
    paint_glyph(painter, QRectF(centre.x() - 6, centre.y() - 6, 12, 12), glyph, style)


def _paint_count(painter: QPainter, centre: QPointF) -> None:
    draw_text(painter, centre, "+n", 11, look.theme.muted)


def _paint_folded(painter: QPainter, centre: QPointF) -> None:
    paint_wedge(painter, centre - QPointF(0, 7), centre.x() - 7, centre.x() + 7, centre.y() + 6)


def _paint_line(painter: QPainter, centre: QPointF) -> None:
    painter.setPen(round_pen(look.theme.accent, 3.5))
    painter.drawLine(centre - QPointF(6, -6), centre + QPointF(6, -6))
