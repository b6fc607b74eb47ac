"""A line chart in the current theme. pyqtgraph is slow to import, so import this only for a page in use."""

import html
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle
from math import log10
from pathlib import Path
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QCoreApplication, QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent, QTransform
from PySide6.QtWidgets import QWidget

from view.controls.widgets import column
from view.paint.drawing import faded, round_pen, text_points
from view.paint.export import encode_picture
from view.paint.marbles import PALETTE, SeatStyle, paint_symbol, symbol_path
from view.paint.theme import look

_COLOURS = ("blue", "orange", "green", "purple", "red", "teal", "pink", "yellow")
_MOST_SYMBOLS = 12  # on one line
_EXPORT_SIZE = QSize(800, 500)
_EXPORT_SCALE = 2


@dataclass(frozen=True)
class Series:
    name: str  # empty to keep it out of the legend
    points: Sequence[tuple[float, float]]
    colour_name: str = ""  # of the marbles' palette, whose symbol comes with it; by default, the next in turn
    intervals: Sequence[tuple[float, float]] = ()  # the low and high of each point
    joined: bool = True
    is_guide: bool = False  # a dashed grey line to compare the others with


@dataclass(frozen=True)
class Axis:
    title: str = ""
    log: bool = False  # then its values must be above zero
    ticks: Mapping[float, str] = field(default_factory=dict)  # by default, round numbers

    def place(self, value: float) -> float:
        return log10(value) if self.log else value


class Chart(QWidget):
    clicked = Signal(float)  # the x under the mouse

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.series: Sequence[Series] = ()
        self._x, self._y = Axis(), Axis()
        self._marked: float | None = None
        self._legend = _Legend()
        self._canvas = pg.PlotWidget(enableMenu=False)
        self._canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._canvas.setAntialiasing(True)
        self._plot = self._canvas.getPlotItem()
        self._plot.layout.setContentsMargins(4, 6, 12, 4)
        self._plot.setMouseEnabled(False, False)
        self._plot.hideButtons()
        self._plot.showGrid(y=True, alpha=0.14)
        self._cursor = pg.InfiniteLine()
        self._canvas.scene().sigMouseClicked.connect(self._click)
        self.setLayout(column(self._legend, self._canvas, spacing=0))
        self.setMinimumSize(220, 150)
        self._draw()

    def sizeHint(self) -> QSize:
        return QSize(420, 220)

    def show_series(self, series: Sequence[Series], x: Axis, y: Axis) -> None:
        colours = zip(series, cycle(_COLOURS))
        self.series = [replace(one, colour_name=one.colour_name or colour) for one, colour in colours]
        self._x, self._y = x, y
        self._draw()

    def mark(self, x: float | None) -> None:
        """Draw an upright line at `x`."""
        self._marked = x
        self._cursor.setVisible(x is not None)
        if x is not None:
            self._cursor.setPos(self._x.place(x))

    def picture_for(self, path: Path) -> bytes:
        """As PNG or SVG, at one size whatever the window's."""
        twin = Chart("")
        twin.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        twin.resize(_EXPORT_SIZE)
        twin.show_series(self.series, self._x, self._y)
        twin.show()
        try:
            return encode_picture(path, _EXPORT_SIZE * _EXPORT_SCALE, twin._paint_onto)
        finally:
            twin.hide()
            twin.deleteLater()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._draw()
        super().changeEvent(event)

    def _paint_onto(self, painter: QPainter, area: QRectF) -> None:
        for _pass in range(2):  # the axes measure their labels as they are painted
            self.grab()
            QCoreApplication.sendPostedEvents(self, QEvent.Type.LayoutRequest)
            self._plot.layout.activate()
        for item in self._plot.listDataItems():
            item.scatter.setExportMode(True, {"antialias": True, "resolutionScale": 1.0})
        painter.fillRect(area, QColor(look.theme.panel))
        painter.scale(_EXPORT_SCALE, _EXPORT_SCALE)
        self._legend.paint(painter)
        self._canvas.scene().render(painter, QRectF(self._canvas.geometry()), QRectF(self._canvas.rect()))

    def _draw(self) -> None:
        self._canvas.setBackground(look.theme.panel)
        self._plot.clear()
        self._dress("bottom", self._x)
        self._dress("left", self._y)
        drawn = [series for series in self.series if series.points]
        self._legend.show_entries([series for series in drawn if series.name])
        for series in drawn:
            self._add(series)
        self._cursor.setPen(pg.mkPen(look.theme.accent, width=2))
        self._plot.addItem(self._cursor, ignoreBounds=True)
        self.mark(self._marked)
        self._plot.getViewBox().autoRange(padding=0.06)
        if self._x.ticks and not self._x.title:  # named places, each with room for its name
            self._plot.setXRange(min(self._x.ticks) - 0.5, max(self._x.ticks) + 0.5, padding=0)

    def _dress(self, side: str, axis: Axis) -> None:
        item = self._plot.getAxis(side)
        item.enableAutoSIPrefix(False)
        item.setPen(faded(look.theme.muted, 0.7))
        item.setTextPen(look.theme.muted)
        font = QFont()
        font.setPointSizeF(0.88 * text_points(look.scale))
        item.setLabel(
            html.escape(axis.title), color=look.theme.muted, **{"font-size": f"{font.pointSizeF()}pt"}
        )
        item.setStyle(maxTickLevel=0 if axis.log else 1, tickFont=font)
        if side == "left":  # pyqtgraph drops a label that is wider than the axis, and so never widens it
            metrics, names = QFontMetrics(font), axis.ticks.values() or ["−8888"]
            title = metrics.height() + 4 if axis.title else 0
            item.setWidth(max(map(metrics.horizontalAdvance, names)) + title + 12)
        item.logMode = axis.log
        item.setTicks([[(axis.place(at), text) for at, text in axis.ticks.items()]] if axis.ticks else None)

    def _add(self, series: Series) -> None:
        xs = np.array([self._x.place(x) for x, _y in series.points], float)
        ys = np.array([self._y.place(y) for _x, y in series.points], float)
        colour = _colour(series)
        if series.intervals:
            low, high = np.array([[self._y.place(end) for end in ends] for ends in series.intervals]).T
            pen = pg.mkPen(faded(colour, 0.6), width=2)
            self._plot.addItem(pg.ErrorBarItem(x=xs, y=ys, bottom=ys - low, top=high - ys, pen=pen))
        if series.joined:
            style = Qt.PenStyle.DashLine if series.is_guide else Qt.PenStyle.SolidLine
            self._plot.plot(xs, ys, pen=pg.mkPen(colour, width=2, style=style), antialias=True)
        if not series.is_guide:
            every = -(-len(xs) // _MOST_SYMBOLS) if series.joined else 1
            shape = QTransform.fromScale(0.005, 0.005).map(symbol_path(PALETTE[series.colour_name][2]))
            marks = {"symbol": shape, "symbolBrush": colour, "symbolPen": None, "symbolSize": 12}
            self._plot.plot(xs[::every], ys[::every], pen=None, antialias=True, **marks)

    def _click(self, event: Any) -> None:
        box = self._plot.getViewBox()
        if box.sceneBoundingRect().contains(event.scenePos()):
            x = box.mapSceneToView(event.scenePos()).x()
            self.clicked.emit(10**x if self._x.log else x)


class _Legend(QWidget):
    """Names in rows. Unlike pyqtgraph's own, it wraps, shows text as text, and scales when exported."""

    def __init__(self) -> None:
        super().__init__()
        self._entries: Sequence[Series] = ()

    def show_entries(self, entries: Sequence[Series]) -> None:
        self._entries = entries
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), QColor(look.theme.panel))
            self.paint(painter)

    def paint(self, painter: QPainter) -> None:
        painter.setFont(self.font())
        for series, box in zip(self._entries, self._boxes(), strict=True):
            centre, colour = QPointF(box.left() + 8, box.center().y()), _colour(series)
            if series.is_guide:
                painter.setPen(round_pen(colour, 2, Qt.PenStyle.DotLine))
                painter.drawLine(centre - QPointF(7, 0), centre + QPointF(7, 0))
            else:
                paint_symbol(painter, centre, 6, SeatStyle("", series.colour_name), colour)
            painter.setPen(QColor(look.theme.text))
            painter.drawText(box.adjusted(20, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, series.name)

    def _fit(self) -> None:
        self.setFixedHeight(round(max((box.bottom() for box in self._boxes()), default=0)))
        self.update()

    def _boxes(self) -> Iterator[QRectF]:
        metrics, box = self.fontMetrics(), QRectF(8, 4, 0, self.fontMetrics().height() + 2)
        for series in self._entries:
            box = QRectF(box.right(), box.top(), metrics.horizontalAdvance(series.name) + 34, box.height())
            if box.right() > self.width() and box.left() > 8:
                box.moveTo(8, box.bottom())
            yield box


def _colour(series: Series) -> QColor:
    """Pale and black marbles would vanish on one panel or the other."""
    colour = QColor(look.theme.muted if series.is_guide else PALETTE[series.colour_name][1])
    brightness = 0.3 * colour.redF() + 0.59 * colour.greenF() + 0.11 * colour.blueF()
    if look.theme.dark:
        return colour.lighter(220) if brightness < 0.3 else colour
    return colour.darker(100 + max(0, round(200 * (brightness - 0.7))))
