"""How a seat looks: a name, a colour, and a symbol so that colour never stands alone."""

from dataclasses import dataclass
from functools import cache
from math import cos, pi, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPixmap, QPolygonF, QRadialGradient

from model.language import _
from view.paint.drawing import faded, saved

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
        colour = self.colour
        bright = 0.3 * colour.redF() + 0.59 * colour.greenF() + 0.11 * colour.blueF() > 0.66
        return QColor("#3b2d08" if bright else "#ffffff")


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
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(body)
        painter.drawEllipse(QPointF(), 1.0, 1.0)
        painter.setBrush(gleam)
        painter.drawEllipse(gleam.center(), 0.36, 0.36)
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
