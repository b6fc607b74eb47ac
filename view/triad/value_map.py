"""On each empty cell, a row for every card: what playing it there leads to."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from model.analysis import Analysis, Odds
from model.triad.advice import legend, margin_label, percentages, rated_plays
from model.triad.state import HAND, Play, State
from view.paint.drawing import draw_text, faded, round_pen, saved
from view.triad.cards import draw_fitted, paint_pill
from view.triad.geometry import WHOLE, cell_box

_WIN, _DRAW, _LOSS, _UNSURE = "#1f8a4f", "#56657a", "#8f3038", "#37474f"
_HEAD = 27.0  # kept clear for the cell's number and element


def paint_values(
    painter: QPainter, state: State, analysis: Analysis, chosen: int | None, best: Play | None
) -> None:
    """Rows keep their slot's place, so that one card can be followed from cell to cell."""
    for play, text in rated_plays(state, analysis).items():
        if text in analysis.values:
            row = _row_box(play)
            with saved(painter):
                painter.setOpacity(1.0 if chosen in (None, play.slot) else 0.3)
                painter.setPen(Qt.PenStyle.NoPen)
                if text in analysis.odds:
                    _paint_odds(painter, row, analysis.odds[text])
                else:
                    _paint_margin(painter, row, analysis.values[text], analysis.proven)
                letter = state.table.letters[play.slot]
                draw_fitted(painter, QPointF(row.left() + 11, row.center().y()), letter, 14.5, 19, "#ffe9a8")
                if play == best:
                    painter.setPen(round_pen("white", 2.4))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawRoundedRect(row, 5, 5)


def paint_legend(painter: QPainter, analysis: Analysis) -> None:
    if analysis.values and (words := legend(analysis)):
        paint_pill(painter, QPointF(WHOLE.center().x(), WHOLE.bottom() - 10), words, 20, "#14242a", "#ffe9a8")


def _row_box(play: Play) -> QRectF:
    cell = cell_box(play.cell)
    pitch = (cell.height() - _HEAD - 3) / HAND
    return QRectF(
        cell.left() + 5, cell.top() + _HEAD + play.slot % HAND * pitch, cell.width() - 10, pitch - 2.5
    )


def _paint_margin(painter: QPainter, row: QRectF, margin: float, proven: bool) -> None:
    colour = _UNSURE if not proven else _WIN if margin > 0 else _LOSS if margin < 0 else _DRAW
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(row, 5, 5)
    draw_fitted(painter, row.center() + QPointF(10, 0), margin_label(margin, proven), 15, 100, "white")


def _paint_odds(painter: QPainter, row: QRectF, odds: Odds) -> None:
    """Win, draw and loss: as a bar, and as three percentages in that order."""
    painter.setBrush(faded("black", 0.3))
    painter.drawRoundedRect(row, 5, 5)
    bar = row.adjusted(22, 0, 0, 0)
    left = bar.left()
    for share, colour in zip(odds, (_WIN, _DRAW, _LOSS), strict=True):
        if share:
            painter.fillRect(QRectF(left, bar.top(), share * bar.width(), bar.height()), QColor(colour))
        left += share * bar.width()
    for place, percent in enumerate(percentages(odds)):
        spot = QPointF(bar.left() + (place + 0.5) * bar.width() / 3, bar.center().y())
        draw_text(painter, spot, str(percent), 14.5, faded("white", 1.0 if percent else 0.5), bold=place == 0)
