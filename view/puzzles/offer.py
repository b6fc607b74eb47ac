"""The offer of the tutorial at a first launch: a card in a corner of the board, which blocks nothing."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from model.language import _
from view.controls.widgets import Button, Card, Label, row


class TutorialOffer(Card):
    def __init__(self, board: QWidget, on_accept: Callable[[], object]) -> None:
        accept = Button(_("Learn in a Minute"), on_accept, "primary")
        decline = Button(_("No, Thanks"), None, "flat", "close", icon_only=True)
        super().__init__("", row(Label(_("New here?"), "heading"), None, decline), accept)
        self._board = board
        self.setParent(board)
        for button in (accept, decline):
            button.clicked.connect(self.hide)
        board.installEventFilter(self)
        self._place()
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
            self._place()
        return False

    def _place(self) -> None:
        self.adjustSize()
        self.move(0, self._board.height() - self.height())
