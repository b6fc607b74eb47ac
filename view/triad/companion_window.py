"""The companion's small window: advice on top, the table, then one line to type in and the keys."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QStackedWidget, QWidget

from model.language import _
from view.controls.widgets import Button, Label, Line, announce, column, grid, set_role, tooltip
from view.triad.card_entry import CardEntry
from view.triad.mat import Mat

# By command: its key, its title and its tooltip. No key is a card's letter.
COMMANDS = {
    "next_match": ("N", _("Next match"), _("Keep your hand and the rules. Shift+N keeps their cards too.")),
    "own_hand": ("M", _("My hand"), _("Type your five cards.")),
    "opposing_hand": ("O", _("Opponent"), _("Type their five cards.")),
    "first": ("F", _("First move"), _("Change who moves first.")),
    "retype": ("T", _("Fix a typo"), _("Correct one card. The moves are replayed.")),
    "arrange": ("U", _("Under way"), _("Lay out a match that has begun already.")),
    "elements": ("L", _("Elements"), _("Type the elements of the cells.")),
    "rules": ("R", _("Rules"), _("Choose the rules, and what unknown cards may be.")),
    "undo": ("⌫", _("Undo"), _("Take back the last thing entered.")),
    "picker": ("P", _("Pick a hand"), _("Find your best five cards against this opponent.")),
    "load_cards": ("I", _("Load cards"), _("Import a CSV list of cards, such as FFXIV's.")),
    "on_top": ("K", _("Keep on top"), _("Keep this window above the others.")),
}
_COLUMNS = 4


class CompanionWindow(QWidget):
    commanded = Signal(str)  # one of COMMANDS, or rematch, confirm or cancel
    typed = Signal(str)  # any other character
    activated = Signal()
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle(_("Triad Companion – Plyground"))
        self.headline, self.grounds = Label(role="heading", wrap=True), Line(role="muted")
        self.headline.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self.mat = Mat()
        self.prompt = Label(wrap=True)
        self.prompt.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 4)
        self.entry = CardEntry(_("Card"))
        self.entry.takes_escape = True
        self.buttons = {command: self._button(command) for command in COMMANDS}
        self.buttons["on_top"].setCheckable(True)
        self._keys = QWidget()
        keys = grid(2, 0)
        keys.setContentsMargins(0, 0, 0, 0)
        for place, button in enumerate(self.buttons.values()):
            keys.addWidget(button, *divmod(place, _COLUMNS))
        self._keys.setLayout(keys)
        # The line takes the place of the keys, which cannot be used while it is typed in.
        self._typing = QWidget()
        self._typing.setLayout(column(self.entry, None))
        self._foot = QStackedWidget()
        self._foot.addWidget(self._keys)
        self._foot.addWidget(self._typing)
        layout = column(self.headline, self.grounds, self.mat, self.prompt, self._foot, margin=10, spacing=4)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.resize(500, 570)

    def show_advice(self, headline: str, grounds: str, role: str = "muted") -> None:
        self.headline.setText(headline)
        self.grounds.setText(grounds)
        self.grounds.setToolTip(tooltip(grounds))
        set_role(self.grounds, role)

    def show_prompt(self, text: str, is_problem: bool = False) -> None:
        if text != self.prompt.text():
            announce(self, text)
        self.prompt.setText(text)
        set_role(self.prompt, "bad" if is_problem else "")

    def show_typing(self, typing: bool) -> None:
        self._foot.setCurrentWidget(self._typing if typing else self._keys)
        (self.entry if typing else self.mat).setFocus()

    def keep_on_top(self, on_top: bool) -> None:
        self.buttons["on_top"].setChecked(on_top)
        if handle := self.windowHandle():  # changing the widget's own flags would hide it
            handle.setFlag(Qt.WindowType.WindowStaysOnTopHint, on_top)
        else:
            self.setWindowFlag(Qt.WindowType.WindowStaysOnTopHint, on_top)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, modifiers = event.key(), event.modifiers()
        by_letter = {letter: command for command, (letter, *_words) in COMMANDS.items()}
        if key == Qt.Key.Key_Backspace or event.matches(QKeySequence.StandardKey.Undo):
            self.commanded.emit("undo")
        elif event.matches(QKeySequence.StandardKey.Close):
            self.close()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.commanded.emit("confirm")
        elif key == Qt.Key.Key_Escape:
            self.commanded.emit("cancel")
        elif key == Qt.Key.Key_N and modifiers & Qt.KeyboardModifier.ShiftModifier:
            self.commanded.emit("rematch")
        elif command := by_letter.get(event.text().upper()):
            self.commanded.emit(command)
        elif event.text():
            self.typed.emit(event.text())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.activated.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _button(self, command: str) -> Button:
        key, title, explanation = COMMANDS[command]
        button = Button(f"{key}  {title}", lambda: self.commanded.emit(command), "flat")
        button.setToolTip(tooltip(explanation))
        button.setStyleSheet("text-align: left; padding: 4px 5px;")
        return button
