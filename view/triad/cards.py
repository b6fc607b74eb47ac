"""A card. Its emblem is a compass rose whose four points are as long as its ranks."""

from functools import cache, lru_cache
from math import cos, pi, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QGradient,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QRadialGradient,
)

from model.triad.cards import Card, format_rank
from view.paint.drawing import draw_text, faded, fill_disc, mixed, round_pen, saved
from view.paint.marbles import SeatStyle, paint_symbol
from view.triad.geometry import CARD, grown

GOLD = QColor("#ecd08a")
_NIGHT = "#0d1220"
_HEART = QPointF(50, 49.5)
_RANK_SPOTS = (QPointF(50, 16), QPointF(84.5, 49.5), QPointF(50, 83), QPointF(15.5, 49.5))
_NAME_BAND = QRectF(4, 96, 92, 14)


def paint_card(
    painter: QPainter, box: QRectF, card: Card, style: SeatStyle, modifier: int = 0, turn: float = 1.0
) -> None:
    """`turn` narrows the card as it flips: 1 is flat, and 0 edge on."""
    with saved(painter):
        painter.translate(box.center())
        painter.scale(max(turn, 0.02) * box.width() / CARD.width(), box.height() / CARD.height())
        painter.translate(-CARD.center())
        _paint_blank(painter, style)
        if card.known:
            _paint_rose(painter, card)
            _paint_face(painter, card, style, modifier)
        else:
            _paint_back(painter, style)
        paint_symbol(painter, QPointF(15, 15), 5.2, style, faded("white", 0.92))


def paint_pill(
    painter: QPainter, centre: QPointF, text: str, height: float, fill: QColor | str, ink: QColor | str
) -> None:
    width = max(height, text_width(text, height * 0.66) + height * 0.7)
    box = QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)
    fill_rounded(painter, box, QColor(fill), height / 2, round_pen(faded(_NIGHT, 0.55), height / 16))
    draw_text(painter, centre, text, height * 0.66, ink)


def fill_rounded(
    painter: QPainter, box: QRectF, fill: QColor | QGradient, radius: float, edge: QPen | None = None
) -> None:
    painter.setPen(edge or Qt.PenStyle.NoPen)
    painter.setBrush(fill)
    painter.drawRoundedRect(box, radius, radius)


def paint_outline(
    painter: QPainter, box: QRectF, colour: QColor | str, width: float, radius: float = 11
) -> None:
    painter.setPen(round_pen(colour, width))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(box, radius, radius)


def draw_fitted(
    painter: QPainter, centre: QPointF, text: str, height: float, width: float, colour: QColor | str
) -> None:
    """Text made a little smaller, and then shortened, until it fits."""
    height = max(0.75 * height, min(height, height * width / max(1.0, text_width(text, height))))
    draw_text(
        painter,
        centre,
        _metrics().elidedText(text, Qt.TextElideMode.ElideRight, 40.5 * width / height),
        height,
        colour,
    )


@lru_cache(512)
def text_width(text: str, height: float) -> float:
    return _metrics().horizontalAdvance(text) * height / 40


def _metrics() -> QFontMetricsF:
    font = QFont()
    font.setPixelSize(40)
    font.setWeight(QFont.Weight.DemiBold)
    return QFontMetricsF(font)


def _paint_blank(painter: QPainter, style: SeatStyle) -> None:
    fill_rounded(painter, CARD.translated(0.6, 2), faded("black", 0.35), 8)
    edge = QLinearGradient(CARD.topLeft(), CARD.bottomRight())
    edge.setStops([(0.0, GOLD.lighter(112)), (0.5, GOLD.darker(135)), (1.0, GOLD.darker(108))])
    fill_rounded(painter, CARD, edge, 8)
    face = QRadialGradient(_HEART, 78)
    face.setStops(
        [(0.0, style.colour.lighter(118)), (0.55, style.colour.darker(118)), (1.0, style.colour.darker(200))]
    )
    fill_rounded(painter, grown(CARD, -2.2), face, 6.2)


def _paint_rose(painter: QPainter, card: Card) -> None:
    light = mixed("#fff6dc", kind_colour(card.kind), 0.2) if card.kind else QColor("#fff6dc")
    petals = 3 + sum(rank * weight for rank, weight in zip(card.ranks, (1, 2, 3, 5), strict=True)) % 4
    with saved(painter):
        painter.translate(_HEART)
        painter.setBrush(faded("white", 0.05))
        painter.setPen(round_pen(faded("white", 0.2), 0.5))
        for _petal in range(petals):
            painter.drawEllipse(QPointF(), 34, 13)
            painter.rotate(180 / petals)
        painter.rotate(180)
        painter.setPen(Qt.PenStyle.NoPen)
        for rank in card.ranks:
            tip = QPointF(0, -6.5 - 1.7 * rank)
            for half, colour in ((-4.4, light), (4.4, GOLD.darker(128))):
                painter.setBrush(colour)
                painter.drawPolygon(QPolygonF([QPointF(), QPointF(half, -4.4), tip]))
            painter.rotate(90)


def _paint_face(painter: QPainter, card: Card, style: SeatStyle, modifier: int) -> None:
    for spot, rank in zip(_RANK_SPOTS, card.ranks, strict=True):
        fill_disc(painter, spot, 11.2, mixed(_NIGHT, style.colour, 0.2), round_pen(faded(GOLD, 0.75), 0.8))
        draw_text(painter, spot, format_rank(rank), 17, "white")
    fill_rounded(painter, _NAME_BAND, faded(_NIGHT, 0.5), 4.5)
    draw_fitted(painter, _NAME_BAND.center(), card.title, 10.5, _NAME_BAND.width() - 5, "#fff6dc")
    if card.kind:
        paint_kind(painter, QPointF(84, 16), 9.5, card.kind)
    if modifier:
        fill = "#b9f2c8" if modifier > 0 else "#ffd2cc"
        paint_pill(painter, QPointF(81, 83), f"{modifier:+}".replace("-", "−"), 17, fill, _NIGHT)


def _paint_back(painter: QPainter, style: SeatStyle) -> None:
    with saved(painter):
        painter.translate(CARD.center())
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(round_pen(faded(GOLD, 0.4), 0.7))
        for _petal in range(6):
            painter.drawEllipse(QPointF(), 41, 17)
            painter.rotate(30)
    fill_disc(painter, CARD.center(), 17, mixed(_NIGHT, style.colour, 0.25), round_pen(GOLD, 1.2))
    draw_text(painter, CARD.center(), "?", 22, GOLD)


def _star(points: int, inner: float) -> str:
    radii = (inner if corner % 2 else 9.5 for corner in range(2 * points))
    corners = (f"{r * sin(pi * i / points):.2f} {-r * cos(pi * i / points):.2f}" for i, r in enumerate(radii))
    return ", ".join(corners)


# A colour, whether the shape is filled, and its strokes within a radius of 10. A stroke's first point
# starts it; after that a pair of numbers is a line, and four numbers are a curve through a control point.
_BADGES = {
    "fire": ("#e2521d", True, ["1 -9, 1 -4 5 -1, 9 8 0 8.5, -9 7 -5 -3, -4 0 -2 0, -4 -6 1 -9"]),
    "ice": (
        "#2f9fd0",
        False,
        ["0 -8, 0 8", "-7 -4, 7 4", "-7 4, 7 -4", "-2.5 -7, 0 -4.5, 2.5 -7", "-2.5 7, 0 4.5, 2.5 7"],
    ),
    "thunder": ("#c99400", True, ["3 -9.5, -6 1.5, -1 1.5, -3 9.5, 6 -2, 1 -2"]),
    "earth": ("#96632e", True, ["-8.5 6, -2.5 -7, 1.5 0, 4 -3, 8.5 6"]),
    "poison": ("#8c46c4", True, ["-3 -8, 3 -8, 2 -2, 7 6, 7 8 4 8, -4 8, -7 8 -7 6, -2 -2"]),
    "wind": ("#2a9a68", False, ["-8 -2, 3 -2, 9 -4 3 -7", "-7 2, 7 2", "-6 6, 1 6, 5 6 3 8.5"]),
    "water": ("#2468d8", True, ["0 -9, 7 1 6 4, 5 8.5 0 8.5, -5 8.5 -6 4, -7 1 0 -9"]),
    "holy": ("#b9953f", True, [_star(8, 4.2)]),
    "primal": ("#c8372d", True, [_star(4, 3.4)]),
    "scion": ("#b9953f", True, ["0 -8.5, 7 -6, 8 4 0 9, -8 4 -7 -6"]),
    "society": ("#2a9a68", False, ["-6 -6, -3 0 -6 6", "-0.5 -8, 3 0 -0.5 8", "5 -6, 8 0 5 6"]),
    "garlean": (
        "#5d6b86",
        True,
        ["0 -9, 4 0, 0 9, -4 0", "-6.5 -5, -4.5 0, -6.5 5, -9 0", "6.5 -5, 9 0, 6.5 5, 4.5 0"],
    ),
}


def kind_colour(kind: str) -> QColor:
    return QColor(_BADGES[kind][0])


def paint_kind(painter: QPainter, centre: QPointF, radius: float, kind: str) -> None:
    with saved(painter):
        painter.translate(centre)
        painter.scale(radius / 13, radius / 13)
        fill_disc(painter, QPointF(), 13, kind_colour(kind), round_pen("#fff6e0", 1.3))
        filled = _BADGES[kind][1]
        painter.setPen(round_pen("white", 0.6 if filled else 1.9))
        painter.setBrush(QColor("white") if filled else Qt.BrushStyle.NoBrush)
        painter.drawPath(_shape(kind))


@cache
def _shape(kind: str) -> QPainterPath:
    path = QPainterPath()
    for stroke in _BADGES[kind][2]:
        start, *steps = ([float(number) for number in step.split()] for step in stroke.split(","))
        path.moveTo(*start)
        for step in steps:
            path.lineTo(*step) if len(step) == 2 else path.quadTo(*step)
    return path
