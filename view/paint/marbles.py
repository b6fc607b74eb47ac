"""The small pictures: marbles in their colours, and icons."""

from dataclasses import dataclass
from functools import cache
from math import cos, pi, sin

from PySide6.QtCore import QByteArray, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPixmap, QPolygonF, QRadialGradient
from PySide6.QtSvg import QSvgRenderer

from model.language import _
from view.paint.drawing import brightness, faded, fill_disc, saved

# By the name that files use: the name shown, the colour and its symbol.
PALETTE = {
    "red": (_("Red"), "#d92f43", "triangle"),
    "yellow": (_("Yellow"), "#f8cf2e", "star"),
    "green": (_("Green"), "#1f9d55", "square"),
    "blue": (_("Blue"), "#2a6fe0", "circle"),
    "purple": (_("Purple"), "#9450d6", "diamond"),
    "orange": (_("Orange"), "#f57f1b", "cross"),
    "pink": (_("Pink"), "#f383bb", "ring"),
    "teal": (_("Teal"), "#17b6c4", "hexagon"),
    "white": (_("White"), "#eeeae2", "moon"),
    "black": (_("Black"), "#3a3d45", "bar"),
}


@dataclass(frozen=True)
class SeatStyle:
    title: str  # may be the user's own text
    colour_name: str

    @property
    def colour(self) -> QColor:
        return QColor(PALETTE[self.colour_name][1])

    @property
    def ink(self) -> QColor:
        """A colour that reads well on this one."""
        return QColor("#3b2d08" if brightness(self.colour) > 0.66 else "#ffffff")


def paint_marble(painter: QPainter, centre: QPointF, radius: float, style: SeatStyle) -> None:
    colour = style.colour
    body = QRadialGradient(QPointF(-0.15, -0.2), 1.25, QPointF(-0.35, -0.45))
    body.setStops([(0.0, colour.lighter(138)), (0.5, colour), (1.0, colour.darker(185))])
    gleam = QRadialGradient(QPointF(-0.4, -0.52), 0.36)
    gleam.setStops([(0.0, faded("white", 0.85)), (1.0, faded("white", 0.0))])
    with saved(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(centre)
        painter.scale(radius, radius)
        fill_disc(painter, QPointF(), 1.0, body)
        fill_disc(painter, gleam.center(), 0.36, gleam)
    paint_symbol(painter, centre, radius * 0.46, style, faded(style.ink, 0.9))


def paint_symbol(painter: QPainter, centre: QPointF, radius: float, style: SeatStyle, colour: QColor) -> None:
    with saved(painter):
        painter.translate(centre)
        painter.scale(radius / 100, radius / 100)
        painter.fillPath(symbol_path(PALETTE[style.colour_name][2]), colour)


@cache
def marble_icon(colour_name: str) -> QIcon:
    pixmap = QPixmap(160, 160)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        paint_marble(painter, QPointF(80, 80), 77, SeatStyle("", colour_name))
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)  # or a selected row would tint yellow into green
    return icon


@cache
def symbol_path(name: str) -> QPainterPath:
    """A shape of about 100 units' radius."""
    path, bite = QPainterPath(), QPainterPath()
    radii = {"triangle": [112] * 3, "diamond": [112, 84] * 2, "hexagon": [96] * 6, "star": [118, 50] * 5}
    if name in radii:
        angles = (2 * pi * i / len(radii[name]) for i in range(len(radii[name])))
        path.addPolygon(
            QPolygonF([QPointF(r * sin(a), -r * cos(a)) for r, a in zip(radii[name], angles, strict=True)])
        )
    elif name == "square":
        path.addRoundedRect(QRectF(-72, -72, 144, 144), 14, 14)
    elif name in ("bar", "cross"):
        path.addRoundedRect(QRectF(-98, -30, 196, 60), 14, 14)
        if name == "cross":
            path.setFillRule(Qt.FillRule.WindingFill)
            path.addRoundedRect(QRectF(-30, -98, 60, 196), 14, 14)
    elif name == "circle":
        path.addEllipse(QPointF(), 74, 74)
    else:
        path.addEllipse(QPointF(), 98, 98)
        bite.addEllipse(*((QPointF(), 56, 56) if name == "ring" else (QPointF(48, -30), 80, 80)))
        path = path.subtracted(bite)
    return path


_PATHS = {
    "undo": "M9 5 4 10l5 5M4 10h10.5a5 5 0 0 1 0 10H11",
    "redo": "m15 5 5 5-5 5m5-5H9.5a5 5 0 0 0 0 10H13",
    "hint": "M9.5 21h5M9 17.5h6c0-3.5 3.2-4.3 3.2-8.3a6.2 6.2 0 0 0-12.4 0c0 4 3.2 4.8 3.2 8.3z",
    "play": "M7.5 5v14L19 12z",
    "pause": "M8.5 5v14m7-14v14",
    "stop": "M7 7h10v10H7zm1.5 1.5h7v7h-7zM10 10h4v4h-4zm1.5 1.5h1v1h-1z",  # solid, unlike a check box
    "step": "M6 5.5v13l9-6.5zM18.5 5.5v13",
    "step-back": "M18 5.5v13L9 12zM5.5 5.5v13",
    "previous": "m14.5 6-6 6 6 6",
    "next": "m9.5 6 6 6-6 6",
    "hurry": "M4 6v12l8-6zm9 0v12l8-6z",
    "down": "m6 9.5 6 6 6-6",
    "edit": "m4 20 1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
    "chart": "M4 4v16h16M8.5 16v-4m4.5 4V7m4.5 9v-6",
    "people": "M9 11a3 3 0 1 0 0-6 3 3 0 0 0 0 6zm-6.5 9c0-8 13-8 13 0M16 5c3 1 3 5 0 6m2 4c2 1 3.5 2 3.5 5",
    "sofa": "M5.5 11V6h13v5M3 18v-7h4v3h10v-3h4v7zm2.5 0v2m13-2v2",
    "phone": "M9 3h6q2 0 2 2v14q0 2-2 2H9q-2 0-2-2V5q0-2 2-2zm2 14.8h2",
    "options": "M4 8h8m4 0h4M4 16h4m4 0h8M14 5.5v5m-4 3v5",
    "plus": "M12 5v14M5 12h14",
    "minus": "M5 12h14",
    "close": "m6.5 6.5 11 11m0-11-11 11",
    "export": "M12 4v11m-4.5-4L12 15.5l4.5-4.5M5 19.5h14",
    "fit": "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
    "help": "M8.5 9a3.5 3.5 0 1 1 5.2 3c-1.1.7-1.7 1.3-1.7 2.7M12 19v.1",
    "line": "M4 18l6-8 4 4 6-8m-5 0h5v5",
}
_PIXELS = 72  # sharp up to 400%


@cache
def icon(name: str, colour: str) -> QIcon:
    svg = (
        f'<svg viewBox="0 0 24 24"><path d="{_PATHS[name]}" fill="none" stroke="{colour}" '
        'stroke-width="1.9" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    pixmap = QPixmap(_PIXELS, _PIXELS)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(svg.encode())).render(painter)
    return QIcon(pixmap)
