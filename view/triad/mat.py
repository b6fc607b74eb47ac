"""The table as a widget: it draws, animates, and turns clicks and drags into cards and cells."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QToolTip

from model.language import _
from model.triad import GAME
from model.triad.cards import KEYPAD
from model.triad.state import HAND, SEATS, SLOTS, Play
from view.board import Board
from view.controls.widgets import tooltip
from view.paint.drawing import PixmapCache
from view.places import Place, phrases, sentences
from view.scene import Advice
from view.text.pictures import Data, picture_of
from view.text.triad import describe_card
from view.triad.geometry import cell_at, cell_box, fitted, slot_at, slot_box
from view.triad.painting import Marks, Timeline, TriadScene, paint_table, timeline


class Mat(Board):
    card_pressed = Signal(int)  # a slot
    cell_pressed = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Triple Triad table"))
        self.scene: TriadScene
        self.marks = Marks(pixmaps=PixmapCache())
        self._timeline: Timeline | None = None
        self._pressed_at: QPointF | None = None
        self.motion.advanced.connect(self.update)

    def show_scene(self, scene: TriadScene, animate: bool = False) -> None:
        was_dropped = self.marks.dragged_to is not None
        self.scene, self._pressed_at = scene, None
        self.mark(chosen=None, dragged_to=None)
        self.motion.stop()
        if animate and scene.recent and isinstance((step := scene.recent[-1]).move, Play):
            redealt = scene.state.round != step.after.round
            self._timeline = timeline(step.before, step.move, flies=not was_dropped, redeal_follows=redealt)
            self.motion.start(self._timeline.end)

    def show_advice(self, advice: Advice | None) -> None:
        self.mark(advice=advice)

    def show_values(self, advice: Advice | None) -> None:
        self.mark(values=advice.analysis if advice else None)

    def places(self) -> list[Place]:
        """One hand, the cells, then the other hand."""
        state, still, fit = self.scene.state, self._still(), fitted(QRectF(self.rect()))

        def held(slot: int) -> Place:
            side, index = divmod(slot, HAND)
            words = _("{name}'s card {letter}: {card}").format(
                name=self.scene.styles[SEATS[side]].title,
                letter=state.table.letters[slot],
                card=still["sides"][side]["hand"][index]["label"],
            )
            name = phrases(words, _("chosen") if slot == self.marks.chosen else "")
            return Place(name, fit.mapRect(slot_box(slot)), partial(self.card_pressed.emit, slot))

        def cell_of(cell: int, shown: Data) -> Place:
            free = "" if shown["card"] else _("empty, cell {number}").format(number=KEYPAD[cell])
            box = fit.mapRect(cell_box(cell))
            return Place(phrases(shown["label"], free), box, partial(self.cell_pressed.emit, cell))

        blue, red = ([held(slot) for slot in slots if state.hands[slot]] for slots in SLOTS)
        return [*blue, *(cell_of(*each) for each in enumerate(still["cells"])), *red]

    def summary(self) -> str:
        return sentences(
            f"{self._still()['rules']}.", self.news(), *(f"{one.name}." for one in self.places())
        )

    def news(self) -> str:
        scene, still = self.scene, self._still()
        score = phrases(*(f"{scene.styles[side['seat']].title} {side['score']}" for side in still["sides"]))
        redealt = scene.recent and scene.recent[-1].after.round != scene.state.round
        round_ = _("Sudden Death: round {number}").format(number=scene.state.round) + "." if redealt else ""
        return sentences(
            round_, _("Score: {score}.").format(score=score), still["barred"] if scene.interactive else ""
        )

    def _still(self) -> Data:
        """The table in the words that a phone's screen reader gets."""
        titles = {seat: style.title for seat, style in self.scene.styles.items()}
        return picture_of(GAME, titles).still(self.scene.state, SEATS[self.scene.state.turn])

    def mark(self, **changes: Any) -> None:
        self.marks = replace(self.marks, **changes)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        line = self._timeline if self.motion.running else None
        marks = replace(self.marks, showing=(line, self.motion.progress * line.end) if line else None)
        with QPainter(self) as painter:
            paint_table(painter, QRectF(self.rect()), self.scene, marks)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        point = self._on_table(event.position())
        slot, cell = slot_at(point), cell_at(point)
        if slot is not None and self.scene.state.hands[slot]:
            self.card_pressed.emit(slot)
            self._pressed_at = event.position() if self.marks.chosen == slot else None
        elif cell is not None:
            self.cell_pressed.emit(cell)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self._on_table(event.position())
        if self._pressed_at is not None:
            moved = (event.position() - self._pressed_at).manhattanLength()
            if self.marks.dragged_to is not None or moved >= QApplication.startDragDistance():
                self.mark(dragged_to=point)
        if cell_at(point) != self.marks.pointed:
            self.mark(pointed=cell_at(point))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        cell = cell_at(self._on_table(event.position()))
        if self.marks.dragged_to is not None and cell is not None:
            self.cell_pressed.emit(cell)
        self._pressed_at = None
        self.mark(dragged_to=None)

    def leaveEvent(self, event: QEvent) -> None:
        self.mark(pointed=None)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            point, state = self._on_table(QPointF(event.pos())), self.scene.state
            slot, cell = slot_at(point), cell_at(point)
            placed = None if cell is None else state.board[cell]
            card = placed.card if placed else None if slot is None else state.hands[slot]
            QToolTip.showText(event.globalPos(), tooltip(describe_card(card) if card else ""), self)
            return True
        return super().event(event)

    def _on_table(self, position: QPointF) -> QPointF:
        return fitted(QRectF(self.rect())).inverted()[0].map(position)
