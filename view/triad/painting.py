"""The whole table: mat, hands, board, the last move and any advice."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from math import atan2, cos, degrees, pi

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPolygonF, QRadialGradient

from model.analysis import Analysis, Odds
from model.language import _
from model.triad.advice import best_play, percentages, rated_plays
from model.triad.captures import ORDINARY, Flip, flips, modifier, playable
from model.triad.cards import CELLS, KEYPAD, Card
from model.triad.notation import slot_and_cell
from model.triad.rules import TITLES
from model.triad.state import BLUE, HAND, RED, SEATS, Move, Play, State
from view.paint.drawing import PixmapCache, draw_text, faded, round_pen, saved
from view.paint.marbles import SeatStyle, paint_marble
from view.paint.theme import look
from view.scene import Advice, Scene
from view.text.triad import describe_table, legend, margin_label
from view.triad.cards import (
    GOLD,
    draw_fitted,
    fill_rounded,
    kind_colour,
    paint_card,
    paint_kind,
    paint_outline,
    paint_pill,
    text_width,
)
from view.triad.geometry import BOARD, WHOLE, between, cell_box, fitted, grown, letter_spot, slot_box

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
                if text in analysis.odds:
                    _paint_odds(painter, row, analysis.odds[text])
                else:
                    _paint_margin(painter, row, analysis.values[text], analysis.proven)
                letter = state.table.letters[play.slot]
                draw_fitted(painter, QPointF(row.left() + 11, row.center().y()), letter, 14.5, 19, "#ffe9a8")
                if play == best:
                    paint_outline(painter, row, "white", 2.4, 5)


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
    fill_rounded(painter, row, QColor(colour), 5)
    draw_fitted(painter, row.center() + QPointF(10, 0), margin_label(margin, proven), 15, 100, "white")


def _paint_odds(painter: QPainter, row: QRectF, odds: Odds) -> None:
    """Win, draw and loss: as a bar, and as three percentages in that order."""
    fill_rounded(painter, row, faded("black", 0.3), 5)
    bar = row.adjusted(22, 0, 0, 0)
    left = bar.left()
    for share, colour in zip(odds, (_WIN, _DRAW, _LOSS), strict=True):
        if share:
            painter.fillRect(QRectF(left, bar.top(), share * bar.width(), bar.height()), QColor(colour))
        left += share * bar.width()
    for place, percent in enumerate(percentages(odds)):
        spot = QPointF(bar.left() + (place + 0.5) * bar.width() / 3, bar.center().y())
        draw_text(painter, spot, str(percent), 14.5, faded("white", 1.0 if percent else 0.5), bold=place == 0)


TriadScene = Scene[State, Move]

_INK = "#f4ecd8"
_DARK_INK = "#1b1a17"
_HINT = "#7df0dc"


_FLIGHT, _FLIP, _CAUSED_FLIP, _REDEAL = 0.3, 0.36, 0.55, 1.6


@dataclass(frozen=True)
class Timeline:
    flight: float  # in seconds, as are the times below
    flips: tuple[tuple[Flip, float, float], ...]  # each with its start and its length
    end: float

    def flown(self, seconds: float) -> float:
        share = min(1.0, seconds / self.flight) if self.flight else 1.0
        return 1 - (1 - share) ** 3

    def turned(self, seconds: float) -> dict[Flip, float]:
        """How far each card has turned, from 0 to 1."""
        return {flip: min(1.0, max(0.0, (seconds - start) / length)) for flip, start, length in self.flips}


def timeline(before: State, play: Play, *, flies: bool = True, redeal_follows: bool = False) -> Timeline:
    flight = end = _FLIGHT if flies else 0.0
    waves = {play.cell: 0}
    stages: dict[tuple[str, int], tuple[float, float]] = {}
    timed = []
    for flip in flips(before, play.card, play.cell):
        waves[flip.cell] = waves[flip.source] + 1
        stage = flip.cause, waves[flip.cell]
        if stage not in stages:
            stages[stage] = end, _FLIP if flip.cause == ORDINARY else _CAUSED_FLIP
            end += stages[stage][1]
        timed.append((flip, *stages[stage]))
    return Timeline(flight, tuple(timed), end + _REDEAL * redeal_follows)


@dataclass(frozen=True)
class Marks:
    """What is drawn over a scene."""

    advice: Advice | None = None
    values: Analysis | None = None
    chosen: int | None = None  # a slot
    pointed: int | None = None  # a cell
    dragged_to: QPointF | None = None
    showing: tuple[Timeline, float] | None = None  # the last move, and how many seconds into it
    pixmaps: PixmapCache | None = None  # a widget has them; a picture is all vectors


def paint_table(painter: QPainter, area: QRectF, scene: TriadScene, marks: Marks) -> None:
    with saved(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setTransform(fitted(area), combine=True)
        _Picture(painter, scene, marks).paint()


def _paint_felt(painter: QPainter) -> None:
    felt = QRadialGradient(WHOLE.center(), 470)
    middle, rim = ("#24434a", "#14242a") if look.theme.dark else ("#2f5d62", "#1b373d")
    felt.setStops([(0.0, QColor(middle)), (1.0, QColor(rim))])
    edge = round_pen("#6f5030" if look.theme.dark else "#a9793f", 5)
    fill_rounded(painter, grown(WHOLE, -3), felt, 20, edge)


class _Picture:
    def __init__(self, painter: QPainter, scene: TriadScene, marks: Marks) -> None:
        self._painter, self._scene, self._marks = painter, scene, marks
        self._outline = partial(paint_outline, painter)
        step = scene.recent[-1] if scene.recent else None
        self._state = step.after if step and marks.showing else scene.state
        self._last: Play | None = None
        self._flown = 1.0
        self._turned: dict[Flip, float] = {}
        if step and isinstance(step.move, Play) and step.after.board == self._state.board:
            line, seconds = marks.showing or (timeline(step.before, step.move), float("inf"))
            self._last, self._flown, self._turned = step.move, line.flown(seconds), line.turned(seconds)

    def paint(self) -> None:
        self._mat()
        for cell in CELLS:
            self._cell(cell)
        self._scores()
        for slot in range(2 * HAND):
            self._slot(slot)
        for cell in sorted(CELLS, key=lambda cell: bool(self._last and cell == self._last.cell)):
            self._placed(cell)  # the last card flies over the others
        for flip, share in self._turned.items():
            if share > 0:
                self._cause(flip)
        if self._marks.showing:
            self._sudden_death()
        else:
            self._advice()
            self._choice()

    def _style(self, side: int) -> SeatStyle:
        return self._scene.styles[SEATS[side]]

    def _cached(self, box: QRectF, what: Hashable, paint: Callable[[QPainter], None]) -> None:
        if self._marks.pixmaps:
            self._marks.pixmaps.draw(self._painter, box, what, paint)
        else:
            paint(self._painter)

    def _resting_card(self, box: QRectF, card: Card, side: int, cell: int | None) -> None:
        looks = card, self._style(side), modifier(self._state, card, cell)
        self._cached(grown(box, 4), looks, lambda painter: paint_card(painter, box, *looks))

    def _mat(self) -> None:
        painter, state = self._painter, self._state
        self._cached(WHOLE, "felt", _paint_felt)
        self._outline(grown(BOARD, 5), faded(GOLD, 0.4), 1, 15)
        words = describe_table(state)
        draw_fitted(
            painter, QPointF(WHOLE.center().x(), 24), words, 15, BOARD.width() + 60, faded(_INK, 0.85)
        )

    def _cell(self, cell: int) -> None:
        painter, box, element = self._painter, cell_box(cell), self._state.elements[cell]
        edge = faded(kind_colour(element).lighter(130), 0.9) if element else faded("white", 0.08)
        fill = faded(kind_colour(element), 0.22) if element else faded("black", 0.24)
        fill_rounded(painter, box, fill, 11, round_pen(edge, 1.5))
        draw_text(painter, box.topLeft() + QPointF(16, 15), str(KEYPAD[cell]), 16, faded(_INK, 0.7))
        if element and self._marks.values and self._marks.values.values:
            paint_kind(painter, box.topRight() + QPointF(-17, 14), 10.5, element)
        elif element:
            paint_kind(painter, box.center(), 26, element)

    def _scores(self) -> None:
        """A card counts for its new side once it is half turned."""
        waiting = sum(share < 0.5 for share in self._turned.values())
        for side in (BLUE, RED):
            count = self._state.count(side) + (waiting if side == self._state.turn else -waiting)
            middle = QPointF(slot_box(side * HAND).center().x(), 25)
            paint_marble(self._painter, middle - QPointF(16, 0), 11, self._style(side))
            draw_text(self._painter, middle + QPointF(16, 0), str(count), 26, _INK)

    def _slot(self, slot: int) -> None:
        painter, state, marks = self._painter, self._state, self._marks
        box, card = slot_box(slot), state.hands[slot]
        self._outline(grown(box, -1), faded("white", 0.09), 1.2, 7)
        if not card:
            return
        can_play = slot in playable(state)
        fill, ink = (GOLD, QColor(_DARK_INK)) if can_play else (faded("black", 0.25), faded(_INK, 0.75))
        paint_pill(painter, letter_spot(slot), state.table.letters[slot][:2], 23, fill, ink)
        if slot != marks.chosen or marks.dragged_to is None:
            self._resting_card(box, card, slot // HAND, None)
            if slot // HAND == state.turn and not can_play and not all(state.board):
                fill_rounded(painter, box, faded("#14242a", 0.45), 7)

    def _placed(self, cell: int) -> None:
        if not (placed := self._state.board[cell]):
            return
        box = grown(cell_box(cell), -2)
        share = next((share for flip, share in self._turned.items() if flip.cell == cell), 1.0)
        if self._last and cell == self._last.cell:
            box = between(slot_box(self._last.slot), box, self._flown)
            self._outline(grown(box, 2), faded("white", 0.85), 2.5, 12)
        side = placed.owner if share >= 0.5 else 1 - placed.owner
        if share in (0, 1) and not (self._last and cell == self._last.cell and self._flown < 1):
            self._resting_card(box, placed.card, side, cell)
        else:
            change, turn = modifier(self._state, placed.card, cell), abs(cos(pi * share))
            paint_card(self._painter, box, placed.card, self._style(side), change, turn)

    def _cause(self, flip: Flip) -> None:
        """An arrowhead from the card that took it, and the rule if it was no ordinary capture."""
        painter, source, target = self._painter, cell_box(flip.source).center(), cell_box(flip.cell).center()
        with saved(painter):
            painter.translate((source + target) / 2)
            painter.rotate(degrees(atan2((target - source).y(), (target - source).x())))
            painter.setPen(round_pen(_DARK_INK, 1.5))
            painter.setBrush(QColor("white"))
            painter.drawPolygon(QPolygonF([QPointF(-7, 21), QPointF(8, 32), QPointF(-7, 43)]))
        if flip.cause != ORDINARY:
            fits_between_ranks = text_width(TITLES[flip.cause], 15) < 58
            spot = target + QPointF(0, -10 if fits_between_ranks else 62)
            paint_pill(painter, spot, TITLES[flip.cause], 22, "#ffe27a", _DARK_INK)

    def _sudden_death(self) -> None:
        settled = self._flown == 1 and all(share == 1 for share in self._turned.values())
        if settled and self._scene.state.round != self._state.round:
            paint_pill(self._painter, BOARD.center(), _("A draw. Sudden Death!"), 46, "#ffe27a", _DARK_INK)

    def _advice(self) -> None:
        painter, state, marks = self._painter, self._state, self._marks
        best = best_play(state, marks.advice.analysis) if marks.advice else None
        if marks.values:
            paint_values(painter, state, marks.values, marks.chosen, best)
        if marks.advice and not marks.advice.is_hint:
            self._line(marks.advice.analysis.line)
        elif best:
            self._outline(grown(slot_box(best.slot), 2), _HINT, 4, 9)
            self._outline(cell_box(best.cell), _HINT, 4)
            if not (marks.values and marks.values.values) and marks.chosen is None:
                self._ghost(best)
                for flip in flips(state, best.card, best.cell):
                    self._cause(flip)
        if marks.values:
            paint_legend(painter, marks.values)

    def _line(self, line: tuple[str, ...]) -> None:
        for number, move in enumerate(line, 1):
            if place := slot_and_cell(self._state, move):
                slot, cell = place
                letter, style, box = (
                    self._state.table.letters[slot],
                    self._style(slot // HAND),
                    cell_box(cell),
                )
                paint_pill(
                    self._painter,
                    QPointF(box.center().x(), box.top() + 14),
                    f"{number}. {letter}",
                    22,
                    style.colour,
                    style.ink,
                )

    def _ghost(self, play: Play) -> None:
        with saved(self._painter):
            self._painter.setOpacity(0.62)
            change = modifier(self._state, play.card, play.cell)
            paint_card(
                self._painter,
                grown(cell_box(play.cell), -9),
                play.card,
                self._style(play.slot // HAND),
                change,
            )

    def _choice(self) -> None:
        state, marks = self._state, self._marks
        if marks.chosen is None or not (card := state.hands[marks.chosen]):
            return
        box = slot_box(marks.chosen)
        if marks.pointed is not None and not state.board[marks.pointed]:
            self._outline(cell_box(marks.pointed), "white", 3)
            if marks.dragged_to is None and not marks.values:
                self._ghost(Play(marks.chosen, marks.pointed, card))
            for flip in (
                flips(state, card, marks.pointed) if card.known and marks.chosen in playable(state) else ()
            ):
                self._cause(flip)
        if marks.dragged_to is None:
            self._outline(grown(box, 2), "white", 4, 9)
        else:
            box = grown(box, 10)
            box.moveCenter(marks.dragged_to)
            paint_card(self._painter, box, card, self._style(marks.chosen // HAND))
