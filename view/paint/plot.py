"""Line plots and their legends, for every chart. They need no widget, so any thread can export one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from math import ceil, floor, isfinite, log10

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from model.wording import number
from view.paint.drawing import brightness, faded, round_pen, saved
from view.paint.marbles import PALETTE, SeatStyle, paint_symbol
from view.paint.theme import look

_MOST_SYMBOLS = 12  # on one line
_PADDING = 0.06  # of an axis, at each end
_MOST_TICKS = 7
_GAP = 6
_RING = 8
_LEAST_SCALE = 0.75  # of an upright title, which is shortened if it still does not fit
_Align = Qt.AlignmentFlag


@dataclass(frozen=True)
class Series:
    name: str  # empty to keep it out of the legend
    points: Sequence[tuple[float, float]]
    colour_name: str = ""  # of the marbles' palette, whose symbol comes with it; without one, it is grey
    intervals: Sequence[tuple[float, float]] = ()  # the low and high of each point
    joined: bool = True
    is_guide: bool = False  # to compare the others with: a dashed grey line, or rings if it is not joined
    labels: Sequence[str] = ()  # beside each point


@dataclass(frozen=True)
class Axis:
    title: str = ""
    log: bool = False  # then its values must be above zero
    ticks: Mapping[float, str] = field(default_factory=dict)  # by default, round numbers
    span: tuple[float, float] | None = None  # by default, a little more than the points take

    def fitted(self, values: Sequence[float]) -> "Axis":
        """With a span, and with the ticks that lie within it."""
        if not (span := self.span):
            places = [self._place(value) for value in values if isfinite(value)] or [0, 1]
            width = max(places) - min(places)
            room = _PADDING * width if width > 1e-6 else 0.5
            span = self._value(min(places) - room), self._value(max(places) + room)
        ticks = self.ticks or {tick: number(tick) for tick in _round_numbers(*span)}
        return replace(
            self, span=span, ticks={at: ticks[at] for at in sorted(ticks) if span[0] <= at <= span[1]}
        )

    def share(self, value: float) -> float:
        """How far along a fitted axis a value lies, from 0 to 1."""
        low, high = map(self._place, self.span or (0, 1))
        return min(1, max(0, (self._place(value) - low) / (high - low)))

    def at(self, share: float) -> float:
        low, high = map(self._place, self.span or (0, 1))
        return self._value(low + share * (high - low))

    def _place(self, value: float) -> float:
        return log10(max(value, 1e-12)) if self.log else value

    def _value(self, place: float) -> float:
        return 10.0**place if self.log else place


def _round_numbers(low: float, high: float) -> list[float]:
    power = floor(log10((high - low) / _MOST_TICKS))
    step = next(step for digit in (1, 2, 5, 10) if (step := digit * 10.0**power) * _MOST_TICKS >= high - low)
    return [round(count * step, -power) for count in range(ceil(low / step), floor(high / step) + 1)]


def inside_axes(area: QRectF, x: Axis, y: Axis, metrics: QFontMetricsF) -> QRectF:
    """What is left of `area` for the plot, once fitted axes have room for their words."""
    line = metrics.height()
    left = max(map(metrics.horizontalAdvance, y.ticks.values()), default=0) + (line + _GAP) * bool(y.title)
    return area.adjusted(left + _GAP, line / 2, -_GAP, -line * (1 + bool(x.title)) - _GAP)


def pixel_in(plot: QRectF, x: Axis, y: Axis, across: float, up: float) -> QPointF:
    return QPointF(plot.left() + x.share(across) * plot.width(), plot.bottom() - y.share(up) * plot.height())


def paint_plot(painter: QPainter, plot: QRectF, series: Sequence[Series], x: Axis, y: Axis) -> None:
    """The lines lie inside `plot`, and the words of the fitted axes round it, in the painter's font."""
    point = partial(pixel_in, plot, x, y)
    _paint_axes(painter, plot, x, y)
    for one in series:
        colour, points = _colour(one), [point(*each) for each in one.points]
        painter.setPen(round_pen(faded(colour, 0.5), 2))
        for (across, _up), (low, high) in zip(one.points, one.intervals, strict=False):
            painter.drawLine(point(across, low), point(across, high))
        if one.joined:
            painter.setPen(
                round_pen(colour, 1.2, Qt.PenStyle.DashLine) if one.is_guide else round_pen(colour, 2)
            )
            painter.drawLines(list(map(QLineF, points, points[1:])))
        every = max(1, ceil(len(points) / _MOST_SYMBOLS)) if one.joined else 1
        for centre in () if one.is_guide and one.joined else points[::every]:
            _paint_mark(painter, centre, one)
        for centre, text in zip(points, one.labels, strict=False):
            _paint_label(painter, centre, text)


def _paint_label(painter: QPainter, centre: QPointF, text: str) -> None:
    """Above and to the left, where a rising line leaves room, and on a patch that hides any other."""
    metrics = QFontMetricsF(painter.font())
    box = QRectF(0, 0, metrics.horizontalAdvance(text) + _GAP, metrics.height())
    box.moveBottomRight(centre - QPointF(_RING + 1, 2))
    painter.fillRect(box, faded(look.theme.panel, 0.85))
    painter.setPen(QColor(look.theme.text))
    painter.drawText(box, _Align.AlignCenter, text)


def _paint_axes(painter: QPainter, plot: QRectF, x: Axis, y: Axis) -> None:
    metrics, taken = QFontMetricsF(painter.font()), QRectF()
    line, widest = metrics.height(), max(map(metrics.horizontalAdvance, y.ticks.values()), default=0)
    labels = []
    for at, text in y.ticks.items():
        height = plot.bottom() - y.share(at) * plot.height()
        painter.setPen(round_pen(look.theme.border, 1))
        painter.drawLine(QLineF(plot.left(), height, plot.right(), height))
        labels.append(
            (QRectF(plot.left() - _GAP - widest, height - line / 2, widest, line), text, _Align.AlignRight)
        )
    for at, text in x.ticks.items():
        width = metrics.horizontalAdvance(text) + _GAP
        left = plot.left() + x.share(at) * plot.width() - width / 2
        labels.append((QRectF(left, plot.bottom() + _GAP / 2, width, line), text, _Align.AlignHCenter))
    painter.setPen(QColor(look.theme.muted))
    for box, text, align in labels:
        if not box.adjusted(0, line / 8, 0, -line / 8).intersects(taken):
            painter.drawText(taken := box, align | Qt.TextFlag.TextDontClip, text)
    below = QRectF(plot.left(), plot.bottom() + line + _GAP / 2, plot.width(), line)
    painter.drawText(below, _Align.AlignHCenter | Qt.TextFlag.TextDontClip, x.title)
    with saved(painter):
        painter.translate(plot.left() - widest - line - 2 * _GAP, plot.center().y())
        painter.rotate(-90)
        room = plot.height() + line
        scale = max(_LEAST_SCALE, min(1, room / max(1, metrics.horizontalAdvance(y.title))))
        painter.scale(scale, scale)
        title = metrics.elidedText(y.title, Qt.TextElideMode.ElideRight, room / scale + 1)
        painter.drawText(QRectF(0, 0, 1, line), _Align.AlignHCenter | Qt.TextFlag.TextDontClip, title)


def legend_boxes(
    area: QRectF, series: Sequence[Series], metrics: QFontMetricsF
) -> Iterator[tuple[Series, QRectF]]:
    """A place for each name, in rows from the top of `area`."""
    box = QRectF(area.left(), area.top(), 0, metrics.height() + 2)
    for one in series:
        if one.name:
            box = QRectF(box.right(), box.top(), metrics.horizontalAdvance(one.name) + 34, box.height())
            if box.right() > area.right() and box.left() > area.left():
                box.moveTo(area.left(), box.bottom())
            yield one, box


def paint_legend(painter: QPainter, area: QRectF, series: Sequence[Series]) -> None:
    for one, box in legend_boxes(area, series, QFontMetricsF(painter.font())):
        _paint_mark(painter, QPointF(box.left() + 8, box.center().y()), one)
        painter.setPen(QColor(look.theme.text))
        painter.drawText(box.adjusted(20, 0, 0, 0), _Align.AlignVCenter, one.name)


def _paint_mark(painter: QPainter, centre: QPointF, series: Series) -> None:
    if series.is_guide and not series.joined:
        painter.setPen(round_pen(look.theme.text, 1.4))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(centre, _RING, _RING)
    elif series.is_guide:
        painter.setPen(round_pen(_colour(series), 2, Qt.PenStyle.DotLine))
        painter.drawLine(centre - QPointF(7, 0), centre + QPointF(7, 0))
    elif series.colour_name:
        paint_symbol(painter, centre, 6, SeatStyle("", series.colour_name), _colour(series))
    else:
        painter.setPen(round_pen(_colour(series), 11))
        painter.drawPoint(centre)


def _colour(series: Series) -> QColor:
    """Pale and black marbles would vanish on one panel or the other."""
    if series.is_guide or not series.colour_name:
        return QColor(look.theme.muted)
    colour = QColor(PALETTE[series.colour_name][1])
    if look.theme.dark:
        return colour.lighter(220) if brightness(colour) < 0.3 else colour
    return colour.darker(100 + max(0, round(200 * (brightness(colour) - 0.7))))
