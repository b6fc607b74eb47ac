"""A panel for each score: first places against depth above, and the positions that it cost below.

The six plots share their scales and one legend, and are painted without widgets, so that a frame stays
cheap while the chart fills in and any thread can export it.
"""

from collections.abc import Callable, Mapping
from math import log10
from pathlib import Path

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter

from model.checkers.effectiveness import (
    ALGORITHMS,
    CHANCE,
    DEPTHS,
    EVALUATIONS,
    Effectiveness,
    Measured,
    algorithm_title,
    evaluation_title,
    trial_for,
)
from model.language import _
from model.wording import short_count
from view.paint.drawing import faded, round_pen, saved
from view.paint.export import export_picture
from view.paint.marbles import SeatStyle, paint_symbol
from view.paint.theme import look

_STYLES = {
    name: SeatStyle("", colour)
    for name, colour in zip(ALGORITHMS, ("red", "green", "orange", "blue"), strict=True)
}
_SCORE_NOTES = {"distance": _("steps to go"), "shaped": _("made by hand"), "learned": _("a neural network")}
_SHARES = {share: f"{share:.0%}" for share in (0, 0.25, 0.5, 0.75, 1)}
_DECADES = 6  # of positions
_COSTS = {power / _DECADES: short_count(10**power) for power in range(0, _DECADES + 1, 2)}
_LEAST_SIZE = (900, 470)  # in units of the chart, whose text is 13 high
_LEFT, _GAP = 64, 26
_DODGE = 0.09  # of a depth, between one algorithm's points and the next's
_EXPORT_SIZE = QSize(2000, 1240)
_Align = Qt.AlignmentFlag


def export_effectiveness(found: Effectiveness, path: Path) -> None:
    def paint(painter: QPainter, area: QRectF) -> None:
        painter.fillRect(area, QColor(look.theme.panel))
        painter.scale(2, 2)
        page = QRectF(24, 16, area.width() / 2 - 48, area.height() / 2 - 28)
        _write(painter, page, _("How effective is minimax?"), _Align.AlignTop, 24, strong=True)
        _write(
            painter,
            page.adjusted(0, 38, 0, 0),
            " ".join(found.findings()),
            _Align.AlignTop,
            15,
            look.theme.text,
        )
        _write(painter, page, found.method(), _Align.AlignBottom, 12)
        paint_chart(painter, page.adjusted(0, 96, 0, -24), found)

    export_picture(path, _EXPORT_SIZE, paint)


def paint_chart(painter: QPainter, area: QRectF, found: Effectiveness) -> None:
    scale = min(area.width() / _LEAST_SIZE[0], area.height() / _LEAST_SIZE[1])
    width, height = area.width() / scale, area.height() / scale
    with saved(painter):
        painter.translate(area.topLeft())
        painter.scale(scale, scale)
        _paint_legend(painter)
        across, down = (width - _LEFT - _GAP * (len(EVALUATIONS) - 1)) / len(EVALUATIONS), height - 132
        for column, evaluation in enumerate(EVALUATIONS):
            shares = QRectF(_LEFT + column * (across + _GAP), 62, across, 0.73 * down)
            costs = QRectF(shares.left(), shares.bottom() + 26, across, 0.27 * down)
            _paint_panel(painter, shares, costs, evaluation, found)
            if column == 0:
                _paint_scale(painter, shares, _SHARES, _("Came first"))
                _paint_scale(painter, costs, _COSTS, _("Positions a move"))
        _write(
            painter,
            QRectF(_LEFT, 0, width - _LEFT, height),
            _("Its own moves looked ahead"),
            _Align.AlignBottom | _Align.AlignHCenter,
        )


def _paint_panel(
    painter: QPainter, shares: QRectF, costs: QRectF, evaluation: str, found: Effectiveness
) -> None:
    heading = _("{score} score: {note}").format(
        score=evaluation_title(evaluation), note=_SCORE_NOTES[evaluation]
    )
    _write(
        painter, shares.translated(0, -28), heading, _Align.AlignTop | _Align.AlignHCenter, 14, strong=True
    )
    for plot, ticks in ((shares, _SHARES), (costs, _COSTS)):
        _paint_rules(painter, plot, list(ticks), QColor(look.theme.border), Qt.PenStyle.SolidLine)
    _paint_rules(painter, shares, [CHANCE], QColor(look.theme.muted), Qt.PenStyle.DashLine)
    _write(
        painter,
        shares.adjusted(0, (1 - CHANCE) * shares.height() + 2, -2, 0),
        _("chance"),
        _Align.AlignRight,
        12,
    )
    for depth in DEPTHS:
        below = _point(costs, depth, 0)
        _write(painter, QRectF(below.x() - 20, below.y() + 4, 40, 20), str(depth), _Align.AlignHCenter)
    for index, (algorithm, style) in enumerate(_STYLES.items()):
        dodge = _DODGE * (index - (len(_STYLES) - 1) / 2)
        trials = {depth + dodge * (depth > 1): trial_for(algorithm, evaluation, depth) for depth in DEPTHS}
        results = {x: found.results[trial] for x, trial in trials.items() if trial in found.results}
        for x, result in results.items():
            if x > 1 or index == 0:
                painter.setPen(round_pen(faded(_ink(style, x), 0.45), 2))
                painter.drawLine(_point(shares, x, result.share.low), _point(shares, x, result.share.high))
        _paint_line(painter, shares, style, results, lambda result: result.share.value)
        _paint_line(painter, costs, style, results, lambda result: log10(max(1, result.positions)) / _DECADES)


def _paint_line(
    painter: QPainter,
    plot: QRectF,
    style: SeatStyle,
    results: Mapping[float, Measured],
    height: Callable[[Measured], float],
) -> None:
    points = {x: _point(plot, x, height(result)) for x, result in results.items()}
    painter.setPen(round_pen(style.colour, 2))
    painter.drawPolyline(list(points.values()))
    for x, point in points.items():
        if x > 1:
            paint_symbol(painter, point, 5.5, style, style.colour)
        else:
            painter.setPen(round_pen(_ink(style, x), 9))
            painter.drawPoint(point)


def _ink(style: SeatStyle, x: float) -> QColor:
    """The algorithms share their first point."""
    return style.colour if x > 1 else QColor(look.theme.muted)


def _paint_legend(painter: QPainter) -> None:
    for index, (algorithm, style) in enumerate(_STYLES.items()):
        left = _LEFT + 118 * index
        paint_symbol(painter, QPointF(left + 6, 11), 6, style, style.colour)
        _write(
            painter,
            QRectF(left + 18, 0, 100, 22),
            algorithm_title(algorithm),
            _Align.AlignVCenter,
            14,
            look.theme.text,
        )


def _paint_rules(
    painter: QPainter, plot: QRectF, heights: list[float], colour: QColor, style: Qt.PenStyle
) -> None:
    painter.setPen(round_pen(colour, 1, style))
    ys = (_point(plot, 1, height).y() for height in heights)
    painter.drawLines([QLineF(plot.left(), y, plot.right(), y) for y in ys])


def _paint_scale(painter: QPainter, plot: QRectF, ticks: Mapping[float, str], title: str) -> None:
    for height, text in ticks.items():
        box = QRectF(0, _point(plot, 1, height).y() - 10, plot.left() - 6, 20)
        _write(painter, box, text, _Align.AlignRight | _Align.AlignVCenter, 12)
    with saved(painter):
        painter.translate(0, plot.center().y())
        painter.rotate(-90)
        _write(painter, QRectF(-100, 0, 200, 20), title, _Align.AlignHCenter)


def _point(plot: QRectF, depth: float, height: float) -> QPointF:
    return QPointF(
        plot.left() + (depth - 0.5) / len(DEPTHS) * plot.width(), plot.bottom() - height * plot.height()
    )


def _write(
    painter: QPainter,
    box: QRectF,
    text: str,
    align: _Align,
    size: int = 13,
    colour: str = "",
    strong: bool = False,
) -> None:
    font = QFont()
    font.setPixelSize(size)
    font.setWeight(QFont.Weight.DemiBold if strong else QFont.Weight.Normal)
    painter.setFont(font)
    painter.setPen(QColor(colour or (look.theme.text if strong else look.theme.muted)))
    painter.drawText(box, align | Qt.TextFlag.TextWordWrap, text)
