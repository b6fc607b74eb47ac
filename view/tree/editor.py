"""Where a tree is typed, pasted, generated and reordered."""

from collections.abc import Callable
from random import Random
from typing import Any, Protocol, TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from model.errors import InputError
from model.language import _
from model.tree.making import random_tree, reordered
from model.tree.readings import COMMON_LEVELS, Readings, levels_title, readings_of
from model.tree.state import MOST_PLAYERS, USUAL_LEVELS, State
from model.tree.text import format_state, parse_tree
from view.controls.widgets import Button, Choice, Label, announce, column, row
from view.tree.reading_bar import ReadingBar

T = TypeVar("T")

# Anything larger is worked on in the background.
_MOST_NODES_AT_ONCE = 1_000
_LONGEST_READ_AT_ONCE = 5_000  # characters
_TYPING_PAUSE_MS = 250


class Cancellable(Protocol):
    def cancel(self) -> None: ...


class Background(Protocol):
    """The window's `Jobs`, as far as the editor needs them."""

    def start(
        self,
        work: Callable[[Any], T],
        on_done: Callable[[T], object] | None = None,
        on_progress: Callable[[Any], object] | None = None,
        on_error: Callable[[Exception], object] | None = None,
    ) -> Cancellable: ...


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
            "Paste a tree as your course writes it: in any brackets, with or without commas and names. "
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
        self._job: Cancellable | None = None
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
        if isinstance(self._reading, InputError):
            raise self._reading
        return self._reading.state

    def _edited(self) -> None:
        self.problem.clear()
        if self._is_short:
            self._read()
        else:
            self._await(None)
            self._pause.start()

    @property
    def _is_short(self) -> bool:
        return self.text.document().characterCount() <= _LONGEST_READ_AT_ONCE

    def _read(self) -> None:
        text = self.text.toPlainText()
        self._run(lambda: readings_of(parse_tree(text)), self._was_read, self._is_short)

    def _was_read(self, reading: Readings | InputError) -> None:
        self._reading = reading
        if isinstance(reading, InputError):
            self.reading.show_readings(None)
            self.problem.setText("" if self.text.document().isEmpty() else str(reading))
            return
        state = reading.state
        self.reading.show_readings(reading)
        if not self.movers.offers(state.levels):
            self.movers.add(levels_title(state.levels), state.levels)
        self.movers.value = state.levels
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
            self._await(None)
            self._working.hide()
            then(result)

        if is_small or not self.jobs:
            finish(attempt())
        else:
            job = self.jobs.start(attempt, finish)
            self.destroyed.connect(lambda: job.cancel())
            self._await(job)

    def _await(self, job: Cancellable | None) -> None:
        """New work displaces the last."""
        self._pause.stop()
        if self._job:
            self._job.cancel()
        self._job = job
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
