"""The line that says how a tree was read, with a button for each other way."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from model.language import _
from model.tree.readings import Readings
from view.controls.widgets import Button, Label, clear_layout, row


class ReadingBar(QWidget):
    chosen = Signal(object)  # the State of another reading

    def __init__(self) -> None:
        super().__init__()
        self.sentence = Label(role="muted")
        self._others = row(spacing=4)
        self.setLayout(row(self.sentence, self._others, None))
        self.hide()

    def show_readings(self, readings: Readings | None) -> None:
        clear_layout(self._others)
        self.setVisible(readings is not None)
        if readings:
            self.sentence.setText(readings.sentence)
            if readings.others:
                self._others.addWidget(Label(_("Or as"), "muted"))
            for title, state in readings.others:
                button = Button(title, partial(self.chosen.emit, state))
                button.setStyleSheet("padding: 2px 8px")
                self._others.addWidget(button)
