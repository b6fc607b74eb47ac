"""Setting up a position: a star on which any marble goes anywhere, and the marbles not yet on it."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from model.checkers.board import CORNERS, HOLE_AT, HOLES, NAMES, holes_in
from model.checkers.editing import Draft
from model.checkers.turns import set_up
from model.errors import InputError
from model.language import _
from view.checkers import painting
from view.checkers.canvas import Canvas
from view.checkers.woodwork import Star, distance, wood
from view.controls.panels import one_of
from view.controls.widgets import (
    ActionButton,
    Button,
    Choice,
    Label,
    TwoLines,
    announce,
    column,
    make_action,
    row,
)
from view.paint.drawing import smooth_painter
from view.paint.marbles import SeatStyle, marble_icon
from view.places import ARROWS, CONFIRMING
from view.scene import Scene

_TABBING = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
_HELP = _(
    "Drag a marble anywhere, or click it and then a hole. Click an empty hole to add a marble of the "
    "chosen colour; right-click to take one off. By keyboard: arrows, Space and Delete."
)


class _Star(QWidget):
    hole_chosen = Signal(int)
    hole_emptied = Signal(int)

    def __init__(self, draft: Draft, styles: Mapping[str, SeatStyle], sixths: int) -> None:
        super().__init__()
        self.draft = draft
        self.held: int | None = None
        self._styles, self._sixths, self._canvas = styles, sixths, Canvas()
        self._cursor, self._by_keyboard = HOLE_AT[0, 0], False
        self._dragged_to: QPointF | None = None
        self.setAccessibleName(_("Board to edit"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(420, 420)

    @property
    def star(self) -> Star:
        return Star(QRectF(self.rect()), self._sixths)

    def sizeHint(self) -> QSize:
        return QSize(620, 620)  # Qt keeps a dialog to two thirds of the screen

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._by_keyboard = False
        if (hole := self.star.hole_at(event.position())) is not None:
            self._cursor = hole
            is_left = event.button() == Qt.MouseButton.LeftButton
            (self.hole_chosen if is_left else self.hole_emptied).emit(hole)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.held is not None and (self._dragged_to or self.star.hole_at(event.position()) != self.held):
            self._dragged_to = event.position()
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._dragged_to and self.held is not None:
            hole = self.star.hole_at(event.position())
            self.hole_chosen.emit(self.held if hole is None else hole)
        self._dragged_to = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in ARROWS:
            self._step(QPointF(*ARROWS[key]))
        elif key in CONFIRMING:
            self.hole_chosen.emit(self._cursor)
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.hole_emptied.emit(self._cursor)
        elif key == Qt.Key.Key_Escape and self.held is not None:
            self.hole_chosen.emit(self.held)
        else:
            super().keyPressEvent(event)
            return
        self._by_keyboard = True
        owner = self.draft.owner(self._cursor)
        holder = _("empty") if owner is None else self._styles[CORNERS[owner]].title
        announce(self, f"{NAMES[self._cursor]}, {holder}")
        self.update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._by_keyboard = event.reason() in _TABBING
        super().focusInEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        star = self.star
        try:
            table = self.draft.table()
        except InputError:
            table = self.draft.origin
        with smooth_painter(self) as painter:
            painter.setTransform(star.transform)
            self._canvas.draw_woodwork(painter, star, Scene(set_up(table), self._styles))
            for seat, own in zip(CORNERS, self.draft.marbles, strict=True):
                for hole in set(holes_in(own)) - {self.held}:
                    self._canvas.draw_marble(painter, star, hole, self._styles[seat])
            if self.held is not None and (owner := self.draft.owner(self.held)) is not None:
                spot = star.to_board(self._dragged_to) if self._dragged_to else star.point(self.held)
                painting.paint_ring(painter, star.point(self.held), 0.52, wood().ink, 0.06)
                painting.paint_resting_marble(painter, spot, self._styles[CORNERS[owner]], 0.6)
            if self._by_keyboard and self.hasFocus():
                painting.paint_ring(painter, star.point(self._cursor), 0.49, wood().ink, 0.08)

    def _step(self, way: QPointF) -> None:
        """To the nearest hole that way; of two, the one nearer the middle."""
        point, here = self.star.point, self.star.point(self._cursor)
        beyond = [hole for hole in HOLES if QPointF.dotProduct(point(hole) - here, way) > 0.1]
        self._cursor = min(
            beyond,
            key=lambda hole: (round(distance(point(hole), here + way), 3), abs(point(hole).x())),
            default=self._cursor,
        )


class PositionEditor(QWidget):
    objected = Signal(str)  # why an edit was refused; empty after one that was made

    def __init__(self, draft: Draft, styles: Mapping[str, SeatStyle], sixths: int) -> None:
        """`styles` has all six corners."""
        super().__init__()
        self._history: list[Draft] = []
        self._styles = [styles[seat] for seat in CORNERS]
        self.board = _Star(draft, styles, sixths)
        self.colours = one_of(self, (Button(style.title) for style in self._styles))
        self.to_move = Choice(_("To move"))
        for corner, style in enumerate(self._styles):
            self.colours.button(corner).setStyleSheet("text-align: left")
            self.colours.button(corner).setIcon(marble_icon(style.colour_name))
            self.to_move.add(style.title, corner)
            self.to_move.setItemIcon(corner, marble_icon(style.colour_name))
        self.colours.button(draft.to_move).setChecked(True)
        self.to_move.value = draft.to_move
        self.undo = make_action(self, _("Undo"), QKeySequence.StandardKey.Undo, "undo")
        self.clear = Button(_("Clear"), lambda: self._edit(self.board.draft.cleared()))
        self.opening = Button(_("Opening"), lambda: self._edit(self.board.draft.at_opening()))
        self.undo.triggered.connect(lambda: self._show(self._history.pop()))
        self.board.hole_chosen.connect(self._choose)
        self.board.hole_emptied.connect(lambda hole: self._edit(self.board.draft.removed(hole)))
        self._lay_out()
        self._show(draft)

    def draft(self) -> Draft:
        return replace(self.board.draft, to_move=self.to_move.value)

    def _choose(self, hole: int) -> None:
        board, draft = self.board, self.board.draft
        if board.held is not None:
            self._edit(draft.swapped(board.held, hole))
        elif draft.owner(hole) is not None:
            board.held = hole
            board.update()
        else:
            self._add(hole)

    def _add(self, hole: int) -> None:
        """A colour with none to spare gives way to the next that lacks marbles."""
        draft, chosen = self.board.draft, self.colours.checkedId()
        if not draft.spare(chosen):
            lacking = (c for c in (*draft.corners, *draft.origin.corners) if draft.spare(c))
            chosen = next(lacking, chosen)
            self.colours.button(chosen).setChecked(True)
        try:
            self._edit(draft.placed(hole, chosen))
        except InputError as error:
            self.objected.emit(str(error))

    def _edit(self, draft: Draft) -> None:
        if draft != self.board.draft:
            self._history.append(self.board.draft)
        self._show(draft)

    def _show(self, draft: Draft) -> None:
        self.board.draft, self.board.held = draft, None
        self.board.update()
        self.undo.setEnabled(bool(self._history))
        for corner, style in enumerate(self._styles):
            button, count = self.colours.button(corner), draft.marbles[corner].bit_count()
            assert isinstance(button, Button)
            words = _("{name}: {count} of {total}") if count else _("{name}: not playing")
            name = button.fontMetrics().elidedText(style.title, Qt.TextElideMode.ElideRight, 90)
            button.relabel(words.format(name=name, count=count, total=draft.origin.rules.marbles))
        self.objected.emit("")

    def _lay_out(self) -> None:
        side = QWidget()
        side.setFixedWidth(260)
        side.setLayout(
            column(
                Label(_("Marbles on the board"), "caption"),
                *self.colours.buttons(),
                Label(_("To move"), "caption"),
                self.to_move,
                row(ActionButton(self.undo, icon_only=True), self.clear, self.opening, spacing=5),
                None,
                spacing=5,
            )
        )
        self.setLayout(column(row(self.board, side, spacing=18), TwoLines(_HELP, "muted")))
        self.setFocusProxy(self.board)
