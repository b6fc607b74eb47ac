"""A line chart in the current theme."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from view.paint.drawing import round_pen, smooth_painter, text_points
from view.paint.export import encode_picture
from view.paint.plot import Axis as Axis
from view.paint.plot import Series as Series
from view.paint.plot import inside_axes, legend_boxes, paint_legend, paint_plot, pixel_in
from view.paint.theme import look

_COLOURS = ("blue", "orange", "green", "purple", "red", "teal", "pink", "yellow")
_EXPORT_AREA, _EXPORT_SCALE = QRectF(0, 0, 800, 500), 2
_MARGIN = 6
_HEADING_HEIGHT = 140
_REACH = 14  # pixels from a point, within which a click is on it


class Chart(QWidget):
    clicked = Signal(float)  # the x under the mouse
    point_clicked = Signal(int, int)  # the index of a series, and of its point

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumSize(220, 150)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._marked: float | None = None
        self.show_series((), Axis(), Axis())

    def sizeHint(self) -> QSize:
        return QSize(420, 220)

    def show_series(self, series: Sequence[Series], x: Axis, y: Axis) -> None:
        """A series with no colour takes the next in turn."""
        colours = zip(series, cycle(_COLOURS))
        self.series = [replace(one, colour_name=one.colour_name or colour) for one, colour in colours]
        if x.ticks and not x.title:  # named places, each with room for its name
            x = replace(x, span=(min(x.ticks) - 0.5, max(x.ticks) + 0.5))
        ends = [end for one in series for interval in one.intervals for end in interval]
        self._x = x.fitted([across for one in series for across, _up in one.points])
        self._y = y.fitted([up for one in series for _across, up in one.points] + ends)
        self.update()

    def mark(self, x: float | None) -> None:
        """Draw an upright line at `x`."""
        self._marked = x
        self.update()

    def pixels(self) -> dict[tuple[int, int], QPointF]:
        """Where each point that has a mark lies, by the index of its series and its own."""
        plot = self._plot_in(QRectF(self.rect()))
        return {
            (line, index): pixel_in(plot, self._x, self._y, *point)
            for line, one in enumerate(self.series)
            for index, point in enumerate(() if one.is_guide and one.joined else one.points)
        }

    def point_near(self, pixel: QPointF) -> tuple[int, int] | None:
        away = {point: QLineF(pixel, place).length() for point, place in self.pixels().items()}
        return min((point for point in away if away[point] <= _REACH), key=away.__getitem__, default=None)

    def picture_for(self, path: Path, heading: Sequence[str] = ()) -> bytes:
        """As PNG or SVG, at one size whatever the window's. A `heading` is a title, a text and a note."""
        area = _EXPORT_AREA.translated(0, _HEADING_HEIGHT if heading else 0)
        whole = area.united(_EXPORT_AREA)

        def paint(painter: QPainter, _area: QRectF) -> None:
            painter.scale(_EXPORT_SCALE, _EXPORT_SCALE)
            painter.fillRect(whole, QColor(look.theme.panel))
            _paint_heading(painter, whole.adjusted(14, 12, -14, 0), heading)
            self._paint(painter, area)

        return encode_picture(path, whole.size().toSize() * _EXPORT_SCALE, paint)

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            plot = self._paint(painter, QRectF(self.rect()))
            if self._marked is not None:
                across = plot.left() + self._x.share(self._marked) * plot.width()
                painter.setPen(round_pen(look.theme.accent, 2))
                painter.drawLine(QLineF(across, plot.top(), across, plot.bottom()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (plot := self._plot_in(QRectF(self.rect()))).contains(event.position()):
            self.clicked.emit(self._x.at((event.position().x() - plot.left()) / plot.width()))
        if point := self.point_near(event.position()):
            self.point_clicked.emit(*point)

    def _paint(self, painter: QPainter, area: QRectF) -> QRectF:
        painter.fillRect(area, QColor(look.theme.panel))
        painter.setFont(self._font())
        paint_legend(painter, _padded(area), self.series)
        paint_plot(painter, plot := self._plot_in(area), self.series, self._x, self._y)
        return plot

    def _plot_in(self, area: QRectF) -> QRectF:
        area, metrics = _padded(area), QFontMetricsF(self._font())
        area.setTop(
            max((box.bottom() for _one, box in legend_boxes(area, self.series, metrics)), default=area.top())
        )
        return inside_axes(area, self._x, self._y, metrics)

    def _font(self) -> QFont:
        """In pixels, so that an export has the same proportions at any resolution."""
        font = QFont()
        font.setPixelSize(round(0.9 * text_points(look.scale) * self.logicalDpiY() / 72))
        return font


def _paint_heading(painter: QPainter, box: QRectF, heading: Sequence[str]) -> None:
    looks = (22, True, look.theme.text), (14, False, look.theme.text), (11, False, look.theme.muted)
    for text, (size, is_bold, colour) in zip(heading, looks, strict=False):
        font = QFont()
        font.setPixelSize(size)
        font.setBold(is_bold)
        painter.setFont(font)
        painter.setPen(QColor(colour))
        box.setTop(painter.drawText(box, Qt.TextFlag.TextWordWrap, text).bottom() + 5)


def _padded(area: QRectF) -> QRectF:
    return area.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
