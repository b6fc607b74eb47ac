"""The block that a person cuts, by pointing, by arrow keys or by typing."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt
from PySide6.QtGui import QFontDatabase, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QLineEdit

from model.blocks import GAME
from model.blocks.game import cut_choices
from model.blocks.state import (
    AXES,
    Cut,
    Size,
    State,
    explanation,
    grundy,
    lengths,
    nim_sum,
    size_text,
    winning_cuts,
)
from model.errors import IllegalMoveError
from model.language import _
from model.wording import full_count
from view.blocks.painting import (
    DIRECTIONS,
    Projection,
    Slice,
    paint_block,
    paint_falling,
    paint_mark,
    replaced,
)
from view.board import AimedBoard
from view.controls.widgets import Button, Card, Label, Line, announce, column, grid, make_action, row
from view.paint.drawing import smooth_painter
from view.paint.theme import look
from view.places import ARROWS, CONFIRMING, Place, phrases, sentences
from view.scene import Scene

_MOST_BITS_BESIDE = 12  # past this, the table goes under the words


class WhyCard(Card):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Why the block is won or lost"))
        table = grid(16, 0)
        table.setContentsMargins(0, 0, 12, 0)
        titles = (_("Side"), _("Grundy value"), _("In binary"))
        self._cells = [[Label(role=role), Label(role=role), Label()] for role in ("", "", "", "heading")]
        for line, labels in enumerate([[Label(title, "caption") for title in titles], *self._cells]):
            for place, label in enumerate(labels):
                table.addWidget(label, line, place, Qt.AlignmentFlag.AlignRight)
        for *_numbers, bits in self._cells:
            bits.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.verdict = Label(wrap=True)
        rule = Label(_("g(1) = 0,  g(2k) = k,  g(2k + 1) = g(k)"), "muted", wrap=True)
        self._halves = row(column(None, self.verdict, rule, None, spacing=2), table, spacing=20)
        self._halves.setStretch(0, 1)
        self.body.addLayout(self._halves)

    def show_size(self, size: Size) -> None:
        names = [*(f"{axis} = {full_count(side)}" for axis, side in zip(AXES, size, strict=True)), _("xor")]
        values = [*map(grundy, size), nim_sum(size)]
        width = max(values).bit_length()
        direction = QBoxLayout.Direction
        self._halves.setDirection(
            direction.TopToBottom if width > _MOST_BITS_BESIDE else direction.LeftToRight
        )
        for labels, name, value in zip(self._cells, names, values, strict=True):
            for label, text in zip(labels, (name, full_count(value), f"{value:0{width}b}"), strict=True):
                label.setText(text)
        self.verdict.setText(explanation(size))


_SECONDS = 0.85
_MOST_LISTED = 12  # cuts of one side; the rest can be typed
_FALL = 0.62  # of the animation; in the rest, the view closes in on what is left


class BlockBoard(AimedBoard[Slice]):
    scene: Scene[State, Cut]
    prompt = _("Point at a line and click, or type a cut such as x4.")

    def __init__(self) -> None:
        super().__init__(GAME)
        self.setAccessibleName(_("The block"))
        self._made: Slice | None = None
        self.winning_action = make_action(self, _("Winning Cuts"), "W", checkable=True)
        self.why = WhyCard()
        self.entry = QLineEdit(maxLength=20, placeholderText=_("Type a cut"))
        self.entry.setAccessibleName(_("Type a cut"))
        self.entry.setFixedWidth(140)
        self._cut_button = Button(_("Cut"), self._play_typed)
        self._choices = Line(role="muted")
        self._controls = row(self.entry, self._cut_button, self._choices)
        self._controls.setStretch(2, 1)
        self.setLayout(column(None, self.why, self._controls, margin=4))
        self.why.hide()
        self.winning_action.toggled.connect(self.why.setVisible)
        self.winning_action.toggled.connect(self._refresh)
        self.entry.textEdited.connect(self._aim_typed)
        self.entry.returnPressed.connect(self._play_typed)

    @property
    def gives_help(self) -> bool:
        return self.winning_action.isChecked()

    def show_scene(self, scene: Scene[State, Cut], animate: bool = False) -> None:
        if self.aimed and not (self.scene.state == scene.state and scene.interactive):
            self._aim(None)
        self.scene = scene
        self.motion.stop()
        if animate and scene.recent:
            self.motion.start(_SECONDS)
        self._cut_button.setEnabled(scene.interactive)
        self.why.show_size(scene.state.size)
        self._refresh()

    def projection(self, state: State) -> Projection:
        bottom = self.why.y() if self.why.isVisible() else self._controls.geometry().top()
        return Projection.fitting(state.size, QRectF(0, 0, self.width(), max(bottom, 60)))

    def _refresh(self) -> None:
        size = self.scene.state.size
        lost = self.winning_action.isChecked() and not winning_cuts(size)
        words = _("No cut wins here. Legal: {cuts}") if lost else _("Legal: {cuts}")
        self._choices.setText(words.format(cuts=cut_choices(size)) if cut_choices(size) else "")
        self.update()

    # Reading aloud

    def places(self) -> list[Place]:
        state, box = self.scene.state, QRectF(-12, -12, 24, 24)
        view, cuts = self.projection(state), set(self._marks(state))
        for axis, side in enumerate(state.size):
            allowed = lengths(side)
            cuts |= {Cut(axis, length) for length in (*allowed[:1], *allowed[1 - _MOST_LISTED :])}
        return [
            Place(
                self._spoken(state, cut),
                box.translated(view.point(replaced(state.size, cut.axis, cut.length))),
                partial(self._choose, Slice(cut)),
            )
            for cut in sorted(cuts)
        ]

    def summary(self) -> str:
        size = size_text(self.scene.state.size)
        return sentences(_("The block is {size}.").format(size=size), self._choices.text())

    def _spoken(self, state: State, cut: Cut) -> str:
        wins = self.winning_action.isChecked() and cut in winning_cuts(state.size)
        return phrases(GAME.describe_move(state, cut), _("a winning cut") if wins else "")

    # Drawing

    def paintEvent(self, event: QPaintEvent) -> None:
        scene, state = self.scene, self.scene.state
        size, style, view = state.size, scene.styles[GAME.to_move(state)], self.projection(state)
        with smooth_painter(self) as painter:
            if self.motion.running:
                self._paint_move(painter, scene)
                return
            paint_block(painter, view, size, style, self.aimed)
            for cut, colour in self._marks(state).items():
                if self.aimed != Slice(cut):
                    paint_mark(painter, view, size, cut, colour)

    def _paint_move(self, painter: QPainter, scene: Scene[State, Cut]) -> None:
        step, progress = scene.recent[-1], self.motion.progress
        made = self._made if self._made and self._made.cut == step.move else Slice(step.move)
        view = self.projection(step.before)
        if progress < _FALL:
            paint_falling(painter, view, step.before.size, scene.styles[step.mover], made, progress / _FALL)
            return
        if made.from_back:
            axis = made.cut.axis
            view = view.shifted(DIRECTIONS[axis] * made.plane(step.before.size) * view.units[axis])
        eased = QEasingCurve(QEasingCurve.Type.InOutQuad).valueForProgress((progress - _FALL) / (1 - _FALL))
        view = view.towards(self.projection(step.after), eased)
        paint_block(painter, view, step.after.size, scene.styles[GAME.to_move(step.after)])

    def _marks(self, state: State) -> dict[Cut, str]:
        marks = dict.fromkeys(
            winning_cuts(state.size) if self.winning_action.isChecked() else (), look.theme.good
        )
        if self.advice:
            with suppress(IllegalMoveError):
                marks[GAME.parse_move(state, self.advice.analysis.move)] = look.theme.accent
        return marks

    # Choosing a cut

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click of a pair must not make the next player's cut."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key == Qt.Key.Key_Escape:
            self.entry.clear()
            self.setFocus()
            self._aim(None)
        elif self.entry.hasFocus():
            super().keyPressEvent(event)
        elif event.text() and event.text().lower() in AXES:
            self.entry.setText(event.text().lower())
            self.entry.setFocus()
        elif key in ARROWS and self.scene.interactive:
            self._aim_by_key(*ARROWS[key])
        elif key in CONFIRMING:
            self._choose(self.aimed)
        else:
            super().keyPressEvent(event)

    def _under(self, point: QPointF) -> Slice | None:
        state = self.scene.state
        if self.motion.running:
            return None
        return self.projection(state).slice_at(state.size, point, self._marks(state))

    def _aim_by_key(self, length_by: int, axis_by: int) -> None:
        state = self.scene.state
        axes = [axis for axis, side in enumerate(state.size) if side > 1]
        axis = axes[(axes.index(self.aimed.cut.axis) + axis_by) % len(axes)] if self.aimed else axes[0]
        allowed = lengths(state.size[axis])
        length = self.aimed.cut.length + length_by if self.aimed and length_by else allowed[-1]
        cut = Cut(axis, min(max(length, allowed[0]), allowed[-1]))
        self._aim(Slice(cut))
        announce(self, self._spoken(state, cut))

    def _aim_typed(self, text: str) -> None:
        self._aim(None)
        with suppress(IllegalMoveError):
            self._aim(Slice(GAME.parse_move(self.scene.state, text)))

    def _play_typed(self) -> None:
        text = self.entry.text().strip()
        try:
            self._choose(Slice(GAME.parse_move(self.scene.state, text)) if text else self.aimed)
        except IllegalMoveError as error:
            self.objected.emit(str(error))

    def _play(self, aimed: Slice) -> None:
        self._made = aimed
        self.entry.clear()
        self.setFocus()
        self.move_chosen.emit(aimed.cut)
