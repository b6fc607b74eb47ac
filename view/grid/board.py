"""The grid on which a person moves: by pointing, by arrow keys, or by typing a move's name."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent

from model.errors import InputError
from model.grid.game import GridGame, State
from model.grid.notation import Gesture, cell_names, gesture_of, moves_by
from model.grid.rules import Cell
from model.language import _
from model.wording import signed
from view.board import AimedBoard
from view.controls.widgets import Button, announce, clear_layout, column, make_action, row
from view.grid.painting import Drawing, Geometry, centre
from view.paint.drawing import PixmapCache, faded, fill_disc
from view.paint.theme import look
from view.places import ARROWS, CONFIRMING, Place, phrases, sentences
from view.scene import Advice, Scene

Key = Qt.Key

_SECONDS, _FALL_SECONDS = 0.3, 0.7
_MOST_BUTTONS = 6


class GridBoard(AimedBoard[Cell]):
    scene: Scene[State, str]

    def __init__(self, game: GridGame) -> None:
        super().__init__(game)
        self.setAccessibleName(_("The board"))
        self._game, self._geometry = game, Geometry(game.rules.start, game.rules.gravity)
        self._cache = PixmapCache()
        self._drawing: Drawing
        self._values: Advice | None = None
        self._gestures: dict[str, Gesture] = {}  # of the moves that the person may make now
        self.picked: Cell | None = None
        self._typed = ""
        self.buttons = row()  # for the moves that no click tells apart, such as a pass
        self.setLayout(column(None, row(None, self.buttons, None)))
        self.values_action = make_action(self, _("Show Values"), "V", checkable=True)
        self.values_action.toggled.connect(self._toggle_values)

    def show_scene(self, scene: Scene[State, str], animate: bool = False) -> None:
        self.scene, self._drawing = scene, Drawing(self._game, scene, self.advice)
        self._gestures, self.picked, self._typed = {}, None, ""
        self.motion.stop()
        if animate and scene.recent:
            self.motion.start(_FALL_SECONDS if self._geometry.gravity else _SECONDS)
        try:
            self._gestures = self._game.gestures(scene.state) if scene.interactive else {}
        except InputError as error:
            self.prompt = str(error)
        else:
            self.prompt = self._usual_prompt()
        self._offer(moves_by(self._gestures, ()))
        self.update()

    def show_advice(self, advice: Advice | None) -> None:
        if advice is not self.advice:
            self._drawing = Drawing(self._game, self.scene, advice)
        super().show_advice(advice)

    def show_values(self, advice: Advice | None) -> None:
        self._values = advice
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter, self._geometry.fitted(painter, self._area()):
            self._drawing.paint(painter, self.motion.progress, self._cache)
            if self._gestures:
                self._paint_choices(painter, self._drawing)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """The end of a drag."""
        self.mouseMoveEvent(event)
        if self.picked and self.aimed and moves_by(self._gestures, (self.picked, self.aimed)):
            self._play(self.aimed)

    def event(self, event: QEvent) -> bool:
        """A letter of a move's name is not one of the window's shortcuts."""
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and self._named(event)
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := ARROWS.get(event.key()):
            self._step(*step)
        elif event.key() in CONFIRMING:
            self._enter()
        elif event.key() in (Key.Key_Escape, Key.Key_Backspace) and (self.picked or self._typed):
            self._typed = ""
            self._pick(None)
        elif self._named(event):
            self._type(event)
        elif event.text().isalnum():
            self._typed = ""
            self._refuse(_("No move is called that here."))
        else:
            super().keyPressEvent(event)

    # Reading aloud

    def places(self) -> list[Place]:
        scene, fit = self.scene, self._geometry.fit(self._area())
        return [
            Place(
                self._spoken(cell),
                fit.mapRect(QRectF(-0.5, -0.5, 1, 1).translated(centre(cell))),
                partial(self._choose, cell),
            )
            for cell in scene.state.board
        ]

    def summary(self) -> str:
        scene, board, rows = self.scene, self.scene.state.board, []
        for line in range(board.height):
            seats = [board[line, across] for across in range(board.width)]
            cells = phrases(*(_content(scene, seat) for seat in seats)) if any(seats) else _("empty")
            rows.append(_("Row {row}: {cells}.").format(row=line + 1, cells=cells))
        return sentences(*rows)

    def news(self) -> str:
        """A move's name, such as 5, does not say where it was made."""
        if not (scene := self.scene).recent:
            return ""
        step = scene.recent[-1]
        cells = gesture_of(step.before.board, step.after.board, step.mover)
        return sentences(*(f"{_named_cell(scene, cell)}." for cell in cells))

    def _spoken(self, cell: Cell) -> str:
        moves = moves_by(self._gestures, (self.picked, cell) if self.picked else (cell,))
        values = self._values.analysis.values if self._values else {}
        return phrases(
            _named_cell(self.scene, cell),
            _("picked up") if cell == self.picked else "",
            *(_("move {move}").format(move=move) for move in moves),
            *(self._verdict(values[move])[0] for move in moves if move in values),
        )

    # Choosing

    def _under(self, point: QPointF) -> Cell | None:
        return self._geometry.cell_at(self._area(), point)

    def _target(self, aimed: Cell) -> Cell:
        """With gravity, where a piece would land in the column aimed at."""
        landings = (cells[0] for cells in self._gestures.values() if cells and cells[0][1] == aimed[1])
        return next(landings, aimed) if self._geometry.gravity else aimed

    def _step(self, across: int, down: int) -> None:
        board, down = self._geometry.board, 0 if self._geometry.gravity else down
        if self.aimed:
            cell = self.aimed[0] + down, self.aimed[1] + across
        else:
            cell = 0 if self._geometry.gravity else board.height // 2, board.width // 2
        if cell in board:
            self._aim(cell)
            announce(self, self._spoken(self._target(cell)))

    def _enter(self) -> None:
        if typed := [move for move in self._gestures if move.lower() == self._typed]:
            self.move_chosen.emit(typed[0])
        else:
            self._choose(self.aimed)

    def _play(self, aimed: Cell) -> None:
        cell = self._target(aimed)
        moves = moves_by(self._gestures, (self.picked, cell) if self.picked else (cell,))
        if len(moves) == 1:
            self.move_chosen.emit(moves[0])
        elif moves:
            self._offer(moves)
            self.prompted.emit(_("Choose a move below, or type its name."))
        elif cell in self._movable():
            self._pick(None if cell == self.picked else cell)
        else:
            self._refuse(_("That column is full.") if self._geometry.gravity else _("You cannot play there."))

    def _pick(self, cell: Cell | None) -> None:
        self.picked = cell
        self._offer(moves_by(self._gestures, ()))
        self.prompted.emit(_("Now choose where it goes.") if cell else self.prompt)
        self.update()

    def _movable(self) -> set[Cell]:
        return {cells[0] for cells in self._gestures.values() if len(cells) > 1}

    def _named(self, event: QKeyEvent) -> list[str]:
        """The moves whose names go on with this key."""
        held = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
        typed = self._typed + event.text().lower()
        return [
            move for move in self._gestures if event.text() and not held and move.lower().startswith(typed)
        ]

    def _type(self, event: QKeyEvent) -> None:
        moves, self._typed = self._named(event), self._typed + event.text().lower()
        if [move.lower() for move in moves] == [self._typed]:
            self.move_chosen.emit(moves[0])
        else:
            self.prompted.emit(_("{typed}… Type on, or press Enter or Esc.").format(typed=self._typed))

    def _refuse(self, reason: str) -> None:
        """With no gestures, the prompt names the fault in the rules."""
        super()._refuse(reason if self._gestures else self.prompt)

    def _offer(self, moves: Sequence[str]) -> None:
        clear_layout(self.buttons)
        for move in moves[:_MOST_BUTTONS]:
            self.buttons.addWidget(Button(move, partial(self.move_chosen.emit, move)))

    def _usual_prompt(self) -> str:
        if self._movable():
            return _("Click a piece and then where it goes, or use the arrow keys and Enter.")
        if self._geometry.gravity:
            return _("Click a column, type its name, or use the arrow keys and Enter.")
        return _("Click a cell, type its name, or use the arrow keys and Enter.")

    def _toggle_values(self, on: bool) -> None:
        self.wants_values = on
        self.overlay_changed.emit()

    # Painting

    def _area(self) -> QRectF:
        return QRectF(self.rect()).adjusted(0, 0, 0, -look.pixels(36) * bool(self.buttons.count()))

    def _paint_choices(self, painter: QPainter, drawing: Drawing) -> None:
        accent, target = look.theme.accent, self.aimed and self._target(self.aimed)
        held = (self.picked,) if self.picked else ()
        open_cells = {
            cells[-1]: move for move, cells in self._gestures.items() if cells and cells[:-1] == held
        }
        drawing.label(painter, {} if held else cell_names(self._gestures))
        drawing.outline(painter, held, accent, 1.3)
        some_are_closed = len(open_cells) < drawing.scene.state.board.count(None)
        if some_are_closed and not self._geometry.gravity:
            for cell in open_cells:
                fill_disc(painter, centre(cell), 0.1, faded(accent, 0.7))
        if target and not self.motion.running:
            if target in open_cells and not drawing.scene.state.board[target]:
                drawing.ghost(painter, target, self.scene.state.seat)
            drawing.outline(painter, [target], faded(accent, 0.9))
        values = self._values.analysis.values if self._values else {}
        for cell, move in open_cells.items():
            if move in values:
                drawing.badge(painter, cell, *self._verdict(values[move]))

    def _verdict(self, value: float) -> tuple[str, str]:
        assert self._values
        if abs(value) == self._game.evaluation.win:
            return (_("win"), look.theme.good) if value > 0 else (_("loss"), look.theme.bad)
        return _("draw") if self._values.analysis.proven else signed(value), look.theme.muted


def _content(scene: Scene[State, str], seat: str | None) -> str:
    return scene.styles[seat].title if seat else _("empty")


def _named_cell(scene: Scene[State, str], cell: Cell) -> str:
    words = _("Row {row}, column {column}: {content}")
    return words.format(row=cell[0] + 1, column=cell[1] + 1, content=_content(scene, scene.state.board[cell]))
