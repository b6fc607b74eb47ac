"""Drawing a written tree, with the way taken so far. Of a big tree, only what lies just ahead."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from model import wording
from model.tree import GAME
from model.tree.position import odds_of
from model.tree.readings import leaf_text
from model.tree.state import State, Tree
from view.game_view import Advice, Scene
from view.lab.glyphs import paint_die, paint_note
from view.paint.drawing import draw_text, round_pen, saved
from view.paint.marbles import paint_marble
from view.paint.theme import look

_MOST_COLUMNS = 28
_MOST_CHILDREN = 200  # the rest can still be typed


@dataclass
class Spot:
    state: State
    column: float = 0.0
    centre: QPointF = field(default_factory=QPointF)
    children: "list[Spot]" = field(default_factory=list)

    def walk(self) -> "Iterator[Spot]":
        yield self
        for child in self.children:
            yield from child.walk()


class Drawing:
    """The places of the nodes that fit into an area."""

    def __init__(self, state: State, area: QRectF) -> None:
        self._state, self._columns = state, 0
        whole = _levels_fitting(state.root) > len(state.path) - (not state.here.children)
        top = State.at_root(state.root, state.levels) if whole else state
        self._top = self._place(top, _levels_fitting(top.here))
        rows = max(len(spot.state.path) for spot in self._top.walk()) - len(top.path) + 1
        width = min(area.width() / self._columns, area.height() / 3)
        height = min(area.height() / rows, max(3 * width, area.height() / 5))
        self.radius = min(0.42 * width, 0.24 * height)
        for spot in self._top.walk():
            row = len(spot.state.path) - len(top.path)
            offset = QPointF((spot.column - (self._columns - 1) / 2) * width, (row - (rows - 1) / 2) * height)
            spot.centre = area.center() + offset

    def choices(self) -> list[Spot]:
        return next(spot.children for spot in self._top.walk() if spot.state.path == self._state.path)

    def paint(self, painter: QPainter, scene: Scene[State, int], stressed: Sequence[int] = ()) -> None:
        """`stressed` is a line of moves from the current node."""
        path = self._state.path
        way = (*path, *stressed)
        with saved(painter):
            for spot in self._top.walk():
                for child in spot.children:
                    steps = child.state.path
                    taken = steps == way[: len(steps)]
                    colour = look.theme.accent if taken and len(steps) > len(path) else look.theme.muted
                    painter.setOpacity(self._opacity(child))
                    painter.setPen(round_pen(colour, self.radius * (0.22 if taken else 0.05)))
                    painter.drawLine(spot.centre, child.centre)
            for spot in self._top.walk():
                self._paint_node(painter, spot, scene)
                if spot.state.is_chance:
                    self._paint_odds(painter, spot)
            for number, spot in enumerate(self.choices(), 1):
                corner = spot.centre + QPointF(-0.95, -1.25) * self.radius
                draw_text(painter, corner, str(number), self.radius * 0.55, look.theme.accent)

    def _paint_odds(self, painter: QPainter, spot: Spot) -> None:
        for child, odds in zip(spot.children, odds_of(spot.state.here), strict=False):
            place, theme = (spot.centre + child.centre) / 2, look.theme
            paint_note(painter, place, wording.number(odds), 0.45 * self.radius, theme.text, theme.sunken)

    def _place(self, state: State, levels: int) -> Spot:
        count = min(len(state.here.children), _MOST_CHILDREN) if levels else 0
        children = [self._place(state.child(index), levels - 1) for index in range(count)]
        if children:
            return Spot(state, (children[0].column + children[-1].column) / 2, children=children)
        self._columns += 1
        return Spot(state, self._columns - 1)

    def _opacity(self, spot: Spot) -> float:
        shared = zip(spot.state.path, self._state.path, strict=False)
        return 1.0 if all(one == other for one, other in shared) else 0.3

    def _paint_node(self, painter: QPainter, spot: Spot, scene: Scene[State, int]) -> None:
        tree, radius, current = spot.state.here, self.radius, spot.state.path == self._state.path
        box = QRectF(spot.centre - QPointF(radius, radius), spot.centre + QPointF(radius, radius))
        rounding = radius * (1.0 if tree.children else 0.3)
        painter.setOpacity(1.0)
        painter.setBrush(QColor(look.theme.panel))
        painter.setPen(
            round_pen(
                look.theme.accent if current else look.theme.border, radius * (0.3 if current else 0.06)
            )
        )
        painter.drawRoundedRect(box, rounding, rounding)
        painter.setOpacity(self._opacity(spot))
        if tree.name:
            beside = QPointF(0, 1.55) if not tree.children else QPointF(1.45 + 0.17 * len(tree.name), 0)
            draw_text(painter, spot.centre + beside * radius, tree.name, 0.55 * radius, look.theme.muted)
        if not tree.children:
            text = leaf_text(tree)
            draw_text(painter, spot.centre, text, radius * min(0.9, 2.4 / len(text)), look.theme.text)
            return
        if spot.state.is_chance:
            paint_die(painter, spot.centre, radius * 0.6)
        else:
            paint_marble(painter, spot.centre, radius * 0.92, scene.styles[GAME.to_move(spot.state)])
        if not spot.children:
            draw_text(painter, spot.centre + QPointF(0, 1.3 * radius), "…", radius, look.theme.muted)


def advised_line(advice: Advice | None) -> list[int]:
    return [int(move) - 1 for move in advice.analysis.line or [advice.analysis.move]] if advice else []


def _levels_fitting(tree: Tree) -> int:
    levels, layer = 0, [tree]
    while any(node.children for node in layer):
        if levels and sum(len(node.children) or 1 for node in layer) > _MOST_COLUMNS:
            break
        levels, layer = levels + 1, [child for node in layer for child in node.children or [node]]
    return levels
