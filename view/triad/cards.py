"""A card. Its emblem is a compass rose whose four points are as long as its ranks."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QLinearGradient, QPainter, QPolygonF, QRadialGradient

from model.triad.cards import Card, format_rank
from view.paint.drawing import draw_text, faded, mixed, round_pen, saved
from view.paint.marbles import SeatStyle, paint_symbol
from view.triad.geometry import CARD, grown
from view.triad.kinds import kind_colour, paint_kind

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
    painter.setPen(round_pen(faded(_NIGHT, 0.55), height / 16))
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(
        QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height), height / 2, height / 2
    )
    draw_text(painter, centre, text, height * 0.66, ink)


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
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded("black", 0.35))
    painter.drawRoundedRect(CARD.translated(0.6, 2), 8, 8)
    edge = QLinearGradient(CARD.topLeft(), CARD.bottomRight())
    edge.setStops([(0.0, GOLD.lighter(112)), (0.5, GOLD.darker(135)), (1.0, GOLD.darker(108))])
    painter.setBrush(edge)
    painter.drawRoundedRect(CARD, 8, 8)
    face = QRadialGradient(_HEART, 78)
    face.setStops(
        [(0.0, style.colour.lighter(118)), (0.55, style.colour.darker(118)), (1.0, style.colour.darker(200))]
    )
    painter.setBrush(face)
    painter.drawRoundedRect(grown(CARD, -2.2), 6.2, 6.2)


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
        painter.setPen(round_pen(faded(GOLD, 0.75), 0.8))
        painter.setBrush(mixed(_NIGHT, style.colour, 0.2))
        painter.drawEllipse(spot, 11.2, 11.2)
        draw_text(painter, spot, format_rank(rank), 17, "white")
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(_NIGHT, 0.5))
    painter.drawRoundedRect(_NAME_BAND, 4.5, 4.5)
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
    painter.setPen(round_pen(GOLD, 1.2))
    painter.setBrush(mixed(_NIGHT, style.colour, 0.25))
    painter.drawEllipse(CARD.center(), 17, 17)
    draw_text(painter, CARD.center(), "?", 22, GOLD)
