"""The companion's small window: a sentence, the table, then the moves and keys or a line to type in."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QSizePolicy, QStackedWidget, QWidget

from model.language import _
from model.triad.cards import CELLS, KEYPAD
from model.triad.match import Match
from model.triad.notation import describe_move
from model.triad.state import HAND, LETTERS, SEATS
from view.controls.panels import show_text
from view.controls.widgets import Button, TwoLines, announce, column, grid, row, tooltip
from view.paint.marbles import SeatStyle
from view.paint.theme import look
from view.triad.entry import SuggestingEntry
from view.triad.mat import Mat

# By command: its key, its title and its tooltip. No key is a card's letter.
COMMANDS = {
    "next_match": ("N", _("Next match"), _("Keep your hand, the opponent and the rules.")),
    "opponent": ("O", _("Opponent"), _("Choose the opponent by name.")),
    "own_hand": ("M", _("My hand"), _("Type your five cards.")),
    "rules": ("R", _("Rules"), _("Choose the game, the rules, and what unknown cards may be.")),
    "values": ("S", _("All moves"), _("Show what every card leads to on every cell.")),
    "fix_card": ("T", _("Fix a card"), _("Correct one card. The moves are replayed.")),
    "undo": ("⌫", _("Undo"), _("Take back the last thing entered.")),
    "redo": ("Shift+⌫", _("Redo"), ""),
    "won": ("+", _("Mark a card as won"), ""),
    "fix_move": ("G", _("Fix a move"), ""),
    "opposing_hand": ("H", _("Type their hand"), ""),
    "first": ("F", _("Change who moves first"), ""),
    "elements": ("L", _("Type the elements"), ""),
    "arrange": ("U", _("Lay out a match under way"), ""),
    "rematch": ("Shift+N", _("Next match, with the same cards"), ""),
    "longer": ("Space", _("Think longer"), ""),
    "picker": ("P", _("Collection and hand picker"), ""),
    "load_cards": ("I", _("Load a list of cards"), ""),
    "on_top": ("K", _("Keep on top"), ""),
}
_BUTTONS, _COLUMNS = 7, 4  # the other commands are in a menu
_MORE = "?"
_SUGGESTIONS_SHOWN = 4


def can_keep_on_top() -> bool:
    return not QGuiApplication.platformName().startswith("wayland")


class MoveStrip(QWidget):
    pressed = Signal(int)  # the slot of the card played

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Moves"))
        self._slots: list[int] = []
        self.buttons = [Button("", partial(self._press, number)) for number in CELLS]
        for button in self.buttons:
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(row(*self.buttons, spacing=4))

    def show_moves(self, match: Match, marked: int | None) -> None:
        self._slots, plays = [slot for slot, _cell in match.moves], match.plays
        for number, button in enumerate(self.buttons):
            button.setEnabled(number < len(plays))
            if number >= len(plays):
                button.relabel("·")
                button.setToolTip("")
                button.setStyleSheet("QPushButton { padding: 5px 0; }")
                continue
            play = plays[number]
            words, style = describe_move(match.states[number], play), SeatStyle("", SEATS[play.slot // HAND])
            button.relabel(f"{LETTERS[play.slot]}{KEYPAD[play.cell]}")
            button.setAccessibleName(words)
            button.setToolTip(tooltip(_("{move}. Click to fix it.").format(move=words)))
            edge = (
                f"3px solid {look.theme.text}; padding: 3px 0"
                if play.slot == marked
                else "none; padding: 6px 0"
            )
            button.setStyleSheet(
                f"QPushButton {{ background: {style.colour.darker(115).name()}; color: white;"
                f" font-weight: 600; border: {edge}; }}"
            )

    def _press(self, number: int) -> None:
        self.pressed.emit(self._slots[number])


class CompanionWindow(QWidget):
    commanded = Signal(str)  # one of COMMANDS, or confirm or cancel
    typed = Signal(str)  # any other character
    activated = Signal()
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle(_("Triad Companion – Plyground"))
        self.headline, self.grounds, self.prompt = TwoLines(role="heading"), TwoLines(), TwoLines()
        self.headline.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self._question = ""
        self.mat = Mat()
        self.moves = MoveStrip()
        self.entry = SuggestingEntry(_("Answer"), rows=_SUGGESTIONS_SHOWN)
        self.entry.takes_escape = True
        self.entry.textEdited.connect(lambda: self.show_prompt(self._question))
        self.commands = {command: self._action(command) for command in COMMANDS}
        # The line takes the place of the keys, which cannot be used while it is typed in.
        self._keys, self._typing, self._foot = QWidget(), QWidget(), QStackedWidget()
        self._keys.setLayout(column(self.moves, None, self._key_grid(), spacing=4))
        self._typing.setLayout(column(self.entry, self.entry.choices, spacing=3))
        self._foot.addWidget(self._keys)
        self._foot.addWidget(self._typing)
        layout = column(self.headline, self.grounds, self.mat, self.prompt, self._foot, spacing=4)
        layout.setContentsMargins(10, 2, 10, 8)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.resize(look.pixels(490), look.pixels(620))

    def show_on_screen(self) -> None:
        """The screen that it was last on may be gone, or smaller."""
        self.showNormal()
        frame = self.frameGeometry()
        screen = QGuiApplication.screenAt(frame.center()) or QGuiApplication.primaryScreen()
        room = screen.availableGeometry()
        if not room.contains(frame):
            self.resize(self.size().boundedTo(room.size() - (frame.size() - self.size())))
            frame = self.frameGeometry()
            self.move(
                max(room.left(), min(frame.left(), room.right() + 1 - frame.width())),
                max(room.top(), min(frame.top(), room.bottom() + 1 - frame.height())),
            )
        self.raise_()
        self.activateWindow()

    def show_advice(self, headline: str, grounds: str, role: str) -> None:
        if headline != self.headline.text():
            announce(self, f"{headline} {grounds}")
        self.headline.setText(headline)
        show_text(self.grounds, grounds, role)

    def show_prompt(self, text: str) -> None:
        self._question = text
        self._say(text, "muted")

    def show_notice(self, text: str, is_problem: bool) -> None:
        """In place of the prompt, until the next key."""
        self._say(text, "bad" if is_problem else "")

    def show_typing(self, typing: bool) -> None:
        self._foot.setCurrentWidget(self._typing if typing else self._keys)
        (self.entry if typing else self.mat).setFocus()

    def keep_on_top(self, on_top: bool) -> None:
        on_top = on_top and can_keep_on_top()
        self.commands["on_top"].setChecked(on_top)
        if handle := self.windowHandle():  # changing the widget's own flags would hide it
            handle.setFlag(Qt.WindowType.WindowStaysOnTopHint, on_top)
        else:
            self.setWindowFlag(Qt.WindowType.WindowStaysOnTopHint, on_top)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, shift = event.key(), "Shift+" * bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        name = (
            "⌫" if key == Qt.Key.Key_Backspace else "Space" if event.text() == " " else event.text().upper()
        )
        by_key = {keys: self.commands[command] for command, (keys, *_words) in COMMANDS.items()}
        if event.matches(QKeySequence.StandardKey.Undo):
            self.commanded.emit("undo")
        elif event.matches(QKeySequence.StandardKey.Redo):
            self.commanded.emit("redo")
        elif event.matches(QKeySequence.StandardKey.Close):
            self.close()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not event.isAutoRepeat():
                self.commanded.emit("confirm")
        elif key == Qt.Key.Key_Escape:
            self.commanded.emit("cancel")
        elif name == _MORE or key == Qt.Key.Key_F1:
            self._show_menu()
        elif action := by_key.get(shift + name) or by_key.get(name):
            action.trigger()
        elif event.text():
            self.typed.emit(event.text())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.activated.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _say(self, text: str, role: str) -> None:
        if text != self.prompt.text():
            announce(self, text)
        show_text(self.prompt, text, role)

    def _action(self, command: str) -> QAction:
        key, title, _explanation = COMMANDS[command]
        action = QAction(f"{title}\t{key}", self, checkable=command in ("values", "on_top"))
        action.triggered.connect(lambda: self.commanded.emit(command))
        return action

    def _key_grid(self) -> QWidget:
        self.menu = QMenu(self)
        self.menu.addActions(list(self.commands.values())[_BUTTONS:])
        buttons = []
        for command, (key, title, explanation) in list(COMMANDS.items())[:_BUTTONS]:
            action = self.commands[command]
            buttons.append(Button(f"{key}  {title}", action.trigger, "flat"))
            buttons[-1].setToolTip(tooltip(explanation))
            buttons[-1].setCheckable(action.isCheckable())
            action.toggled.connect(buttons[-1].setChecked)
        self._more = Button(f"{_MORE}  {_('More')}", self._show_menu, "flat")
        keys, holder = grid(2, 0), QWidget()
        keys.setContentsMargins(0, 0, 0, 0)
        for place, button in enumerate((*buttons, self._more)):
            button.setStyleSheet("text-align: left; padding: 5px 5px;")
            keys.addWidget(button, *divmod(place, _COLUMNS))
        holder.setLayout(keys)
        return holder

    def _show_menu(self) -> None:
        size = self.menu.sizeHint()
        self.menu.popup(
            self._more.mapToGlobal(self._more.rect().topRight()) - QPoint(size.width(), size.height())
        )
