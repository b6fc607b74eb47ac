"""Where a tree is typed, pasted, generated and reordered, and New Game's form around that."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any, Protocol, TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from model.errors import InputError
from model.language import _
from model.player import Player, level
from model.seats import Seat
from model.tree import GAME
from model.tree.making import random_tree, reordered
from model.tree.notations import AmbiguousTreeError
from model.tree.readings import COMMON_LEVELS, Reading, Readings, levels_title, readings_of
from model.tree.state import MOST_PLAYERS, USUAL_LEVELS, State
from model.tree.text import format_state, parse_tree
from view.board import SetupForm
from view.controls.panels import show_text
from view.controls.seat_editor import SeatEditor
from view.controls.widgets import Button, Choice, Label, announce, clear_layout, column, row


class ReadingBar(QWidget):
    chosen = Signal(object)  # the State of another reading

    def __init__(self) -> None:
        super().__init__()
        self.sentence = Label(role="muted")
        self._others = row(spacing=4)
        self._buttons = QWidget()
        self._buttons.setLayout(self._others)
        self.setLayout(row(self.sentence, self._buttons, None))
        self.hide()

    def show_readings(self, readings: Readings | None) -> None:
        self.setVisible(readings is not None)
        if readings:
            self._offer(readings.sentence, "muted", readings.others)
            if readings.others:
                self._others.insertWidget(0, Label(_("Or as"), "muted"))

    def ask(self, question: str, choices: Sequence[Reading]) -> None:
        self._offer(question, "bad", choices)
        self.show()

    def enlarge(self, points: int | None) -> None:
        """For a projector, which has the sentence alone. None restores it."""
        self.sentence.setStyleSheet(f"font-size: {points}pt" if points else "")
        self._buttons.setVisible(not points)

    def _offer(self, sentence: str, role: str, readings: Sequence[Reading]) -> None:
        show_text(self.sentence, sentence, role)
        clear_layout(self._others)
        for title, state in readings:
            button = Button(title, partial(self.chosen.emit, state))
            button.setStyleSheet("padding: 2px 8px")
            self._others.addWidget(button)


T = TypeVar("T")

# Anything larger is worked on in the background.
_MOST_NODES_AT_ONCE = 1_000
_LONGEST_READ_AT_ONCE = 5_000  # characters
_TYPING_PAUSE_MS = 250


class Background(Protocol):
    """The window's `Jobs`, as far as the editor needs them."""

    def start(self, work: Callable[[Any], T], on_done: Callable[[T], object]) -> Any: ...


class TreeEditor(QWidget):
    changed = Signal(object)  # the State, whenever the text is a sound tree

    def __init__(self) -> None:
        super().__init__()
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setAccessibleName(_("The tree, as text"))
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setMinimumSize(420, 150)
        self.problem = Label(role="bad", wrap=True)
        self.branching = Choice(
            _("Children of each node"), [(_("{count} children").format(count=n), n) for n in range(2, 9)]
        )
        self.levels = Choice(_("Depth"), [(_("depth {depth}").format(depth=n), n) for n in range(1, 13)])
        self.players = Choice(
            _("Players"), [(_("{count} players").format(count=n), n) for n in range(2, MOST_PLAYERS + 1)]
        )
        self.branching.value = self.levels.value = 3
        self.generate = Button(_("Generate"), self._generate)
        self.best_first = Button(_("Best Moves First"), lambda: self._reorder(best_first=True))
        self.worst_first = Button(_("Worst Moves First"), lambda: self._reorder(best_first=False))
        hint = _(
            "Paste a tree as your course writes it: in brackets, as code, with arrows or indented. "
            "For three or more players, write [(1, 5, 2), (4, 0, 3)]."
        )
        self.reading = ReadingBar()
        self.reading.chosen.connect(self.show_tree)
        self.movers = Choice(
            _("Who moves at each level"), [(levels_title(one), one) for one in COMMON_LEVELS]
        )
        self.movers.activated.connect(self._movers_chosen)
        making = row(self.branching, self.levels, self.players, self.generate, None)
        self._working = Label(_("Working…"), "muted")
        sorting = row(self.movers, self.best_first, self.worst_first, None, self._working)
        self.setLayout(
            column(Label(hint, "muted", wrap=True), self.text, self.problem, self.reading, making, sorting)
        )
        self._reading: Readings | InputError
        self.jobs: Background | None = None  # without them, even a large tree is read on the spot
        self._cancel: Callable[[], object] = lambda: None
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._read)
        self.text.textChanged.connect(self._edited)
        self._read()

    def show_tree(self, state: State) -> None:
        self._write(lambda: state, state.root.size <= _MOST_NODES_AT_ONCE)

    def state(self) -> State:
        """The tree as typed, or InputError with the place of its fault."""
        if not self._working.isHidden():
            raise InputError(_("The tree is still being read. Try again in a moment."))
        if isinstance(self._reading, AmbiguousTreeError):
            raise InputError(_("This text can be read in more than one way. Choose one, below it."))
        if isinstance(self._reading, InputError):
            raise self._reading
        return self._reading.state

    def _edited(self) -> None:
        self.problem.clear()
        if self._is_short:
            self._read()
        else:
            self._await()
            self._pause.start()

    @property
    def _is_short(self) -> bool:
        return self.text.document().characterCount() <= _LONGEST_READ_AT_ONCE

    def _read(self) -> None:
        text = self.text.toPlainText()
        self._run(lambda: readings_of(parse_tree(text)), self._was_read, self._is_short)

    def _was_read(self, reading: Readings | InputError) -> None:
        self._reading = reading
        if isinstance(reading, AmbiguousTreeError):
            choices = [Reading(title, State.at_root(tree)) for title, tree in reading.readings]
            self.reading.ask(_("Which is meant?"), choices)
            return
        if isinstance(reading, InputError):
            self.reading.show_readings(None)
            self.problem.setText("" if self.text.document().isEmpty() else str(reading))
            return
        state = reading.state
        self.reading.show_readings(reading)
        self.movers.choose(state.levels, levels_title(state.levels))
        self.movers.setEnabled(state.players == 2)
        self.changed.emit(state)

    def _write(self, make: Callable[[], State], is_small: bool) -> None:
        self._run(lambda: format_state(make()), self._was_written, is_small)

    def _was_written(self, text: str | InputError) -> None:
        if isinstance(text, InputError):
            self._read()  # in case this work displaced a reading
            self._complain(text)
        else:
            self.text.setPlainText(text)

    def _run(self, work: Callable[[], T], then: Callable[[T | InputError], None], is_small: bool) -> None:
        def attempt(_control: object = None) -> T | InputError:
            try:
                return work()
            except InputError as error:
                return error

        def finish(result: T | InputError) -> None:
            self._working.hide()
            then(result)

        self._await()
        if is_small or not self.jobs:
            finish(attempt())
        else:
            cancel = self._cancel = self.jobs.start(attempt, finish).cancel
            self.destroyed.connect(lambda: cancel())

    def _await(self) -> None:
        """New work displaces the last."""
        self._pause.stop()
        self._cancel()
        self._working.show()

    def _generate(self) -> None:
        shape = self.branching.value, self.levels.value, self.players.value
        levels = self.movers.value if self.players.value == 2 else USUAL_LEVELS
        self._write(
            lambda: State.at_root(random_tree(*shape, Random()), levels),
            shape[0] ** shape[1] <= _MOST_NODES_AT_ONCE,
        )

    def _reorder(self, best_first: bool) -> None:
        self._rewrite(lambda state: reordered(state, best_first))

    def _movers_chosen(self) -> None:
        levels = self.movers.value
        self._rewrite(lambda state: State.at_root(state.root, levels))

    def _rewrite(self, change: Callable[[State], State]) -> None:
        try:
            state = self.state()
        except InputError as error:
            self._complain(error)
        else:
            self._write(lambda: change(state), state.root.size <= _MOST_NODES_AT_ONCE)

    def _complain(self, error: InputError) -> None:
        self.problem.setText(str(error))
        announce(self, str(error))


class TreeForm(SetupForm):
    def __init__(self, bots: Sequence[Player]) -> None:
        super().__init__()
        self._bots = bots
        self.editor = TreeEditor()
        self._seats: dict[str, tuple[QWidget, SeatEditor]] = {}
        self._seat_rows = column()
        self.setLayout(row(self.editor, column(self._seat_rows, None), spacing=12))
        self.editor.changed.connect(self._show_seats)

    def use_jobs(self, jobs: Background) -> None:
        self.editor.jobs = jobs

    def show_table(self, start: State, seats: Mapping[str, Seat]) -> None:
        self.editor.show_tree(start)
        self._show_seats(start)
        for name, seat in seats.items():
            self._seats[name][1].show_seat(seat)

    def table(self) -> tuple[State, dict[str, Seat]]:
        start = self.editor.state()
        self._show_seats(start)
        return start, {name: self._seats[name][1].seat() for name in GAME.seats(start)}

    def _show_seats(self, state: State) -> None:
        names = GAME.seats(state)
        for name in names:
            if name not in self._seats:
                self._add_seat(name, Seat() if name == names[0] else Seat(level("master")))
        for name, (holder, _editor) in self._seats.items():
            holder.setVisible(name in names)

    def _add_seat(self, name: str, seat: Seat) -> None:
        holder, editor = QWidget(), SeatEditor(GAME, GAME.seat_title(name), self._bots)
        editor.show_seat(seat)
        holder.setLayout(column(Label(GAME.seat_title(name), "caption"), editor, spacing=3))
        self._seat_rows.addWidget(holder)
        self._seats[name] = holder, editor
