"""The table that a person plays on, by mouse or by keyboard."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from model.errors import InputError
from model.language import _
from model.triad.advice import best_play
from model.triad.captures import is_over, playable
from model.triad.hidden import candidates
from model.triad.library import built_in
from model.triad.notation import check_empty, check_playable, meaning_of_key
from model.triad.state import Play
from view.board import Board
from view.controls.dialogs import FormDialog
from view.controls.widgets import announce, make_action
from view.paint.drawing import round_pen
from view.review.marks import Annotations, paint_badge
from view.text.triad import describe_card
from view.triad.entry import CardEntry
from view.triad.geometry import cell_box, fitted, grown
from view.triad.mat import Mat
from view.triad.painting import TriadScene


class TriadBoard(Mat):
    prompt = _("Drag a card, or type its letter and a cell's number.")

    def __init__(self) -> None:
        super().__init__()
        self.card_pressed.connect(self._choose)
        self.cell_pressed.connect(self._place)
        self.values = make_action(self, _("Values"), "Ctrl+M", checkable=True)
        self.values.setToolTip(_("Show what every card leads to on every cell"))
        self.values.toggled.connect(self._want_values)

    def show_scene(self, scene: TriadScene, animate: bool = False) -> None:
        super().show_scene(scene, animate)
        self._choose_if_forced()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        state, marks = self.scene.state, self.marks
        slot, cell = meaning_of_key(state, event.text(), card_chosen=marks.chosen is not None)
        hint = marks.advice and marks.advice.is_hint and best_play(state, marks.advice.analysis)
        if slot is not None:
            self._choose(slot)
        elif cell is not None:
            self._place(cell)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and hint and self.scene.interactive:
            self.move_chosen.emit(hint)
        elif event.key() == Qt.Key.Key_Escape:
            self._choose_if_forced()
        else:
            super().keyPressEvent(event)

    def _want_values(self, wanted: bool) -> None:
        self.wants_values = wanted
        self.overlay_changed.emit()

    def _choose_if_forced(self) -> None:
        slots = playable(self.scene.state)
        self.mark(chosen=min(slots) if self.scene.interactive and len(slots) == 1 else None)

    def _check_turn(self) -> None:
        if not self.scene.interactive:
            raise InputError(
                _("The game is over.") if is_over(self.scene.state) else _("It is a computer's turn.")
            )

    def _choose(self, slot: int) -> None:
        state = self.scene.state
        try:
            self._check_turn()
            check_playable(state, slot)
        except InputError as error:
            self.objected.emit(str(error))
        else:
            self.mark(chosen=slot)
            self.objected.emit("")
            announce(self, describe_card(state.held(state.turn)[slot]))

    def _place(self, cell: int) -> None:
        state, slot = self.scene.state, self.marks.chosen
        try:
            self._check_turn()
            check_empty(state, cell)
            if slot is None or not (card := state.hands[slot]):
                raise InputError(_("Choose a card first."))
        except InputError as error:
            self.objected.emit(str(error))
        else:
            self.move_chosen.emit(Play(slot, cell, card)) if card.known else self._ask_card(slot, cell)

    def _ask_card(self, slot: int, cell: int) -> None:
        state = self.scene.state
        entry = CardEntry(_("The card played"))
        entry.library = built_in(state.table.edition)
        entry.likely = candidates(state, state.turn) if state.table.opponent or state.table.pool else ()

        def play() -> None:
            if len(cards := entry.cards()) != 1 or not (card := cards[0]).known:
                raise InputError(_("Give the card's name or ranks."))
            if self.scene.state == state:
                self.move_chosen.emit(Play(slot, cell, card))

        dialog = FormDialog(self, _("Which card is it?"), entry, _("Play"), play)
        entry.entered.connect(dialog.accept)
        dialog.setMinimumSize(380, 280)
        dialog.open()
        entry.setFocus()
        entry.refresh()


_AT_STAKE = "#ffe27a"


def paint_annotations(painter: QPainter, board: Board, scene: TriadScene, shown: Annotations) -> None:
    """A mark is the cell that a card goes to, and the cards that it turns."""
    painter.setTransform(fitted(QRectF(board.rect())))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for seat, (cell, *turned) in shown.marks:
        if not shown.unplayed:  # otherwise the advice outlines it
            painter.setPen(round_pen(scene.styles[seat].colour.lighter(130), 4, Qt.PenStyle.DashLine))
            painter.drawRoundedRect(grown(cell_box(cell), -3), 11, 11)
        painter.setPen(round_pen(_AT_STAKE, 5))
        for each in turned:
            painter.drawRoundedRect(cell_box(each), 11, 11)
    if shown.verdict is not None and not shown.unplayed and isinstance(move := scene.recent[-1].move, Play):
        paint_badge(painter, cell_box(move.cell).topRight() + QPointF(-6, 6), 19, shown.verdict)
