"""A search as it goes: a sentence, with its figures one click away."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from model.language import _
from view.controls.widgets import (
    ActionButton,
    Button,
    Card,
    Fold,
    Label,
    Line,
    column,
    grid,
    make_action,
    row,
    tooltip,
)
from view.text.status import Thought

_NOTHING = "–"


class ThinkingPanel(Card):
    def __init__(self, page: QWidget) -> None:
        """Its actions belong to `page`, so that their keys work while it is hidden."""
        super().__init__()
        self.shown = make_action(page, _("Thinking &Panel"), "Ctrl+Shift+T", checkable=True)
        self.wanted = QAction(self, checkable=True)  # what `shown` is, unless several people play
        self._in_company = False
        self.wanted.toggled.connect(self.shown.setChecked)
        self.shown.triggered.connect(self._remember)
        self.move_now = make_action(page, _("&Move Now"), "Ctrl+G", "hurry")
        self.on_board = make_action(page, _("Thinking on the &Board"), "Ctrl+B", checkable=True)
        self.on_board.setIconText(_("Show on Board"))
        self.on_board.setToolTip(
            _("Arrows for the moves that it weighs, and a dotted one for the reply that it fears")
        )
        self.why = make_action(page, _("&Why This Move?"), "Ctrl+Shift+Y")
        self.why.setToolTip(_("Open the Search Lab on the search behind a computer's last move"))
        self.show_line = make_action(page, _("Expected &Line on the Board"), "Ctrl+Shift+L", "line", True)
        self.show_figures = make_action(page, _("Figures"), checkable=True)
        self.caption, self.line = Line(role="caption"), Line(role="muted")
        self.sentence = Label(role="thought", wrap=True)
        self.plies, self.speed, self.value = (Label(_NOTHING, "heading") for _figure in range(3))
        self._on_board_button = ActionButton(self.on_board)
        self._lay_out()
        self.setAccessibleName(_("Thinking"))
        self.show_thought(None)

    def set_company(self, several_people: bool) -> None:
        """It makes way for their moves, until one of them asks for it."""
        if several_people != self._in_company:
            self._in_company = several_people
            self.shown.setChecked(self.wanted.isChecked() and not several_people)

    def _remember(self, is_shown: bool) -> None:
        if not self._in_company:
            self.wanted.setChecked(is_shown)

    def offer_arrows(self, offered: bool) -> None:
        self.on_board.setEnabled(offered)
        self._on_board_button.setVisible(offered)

    def show_thought(self, thought: Thought | None, is_hint: bool = False) -> None:
        self.why.setIconText(_("Why the Last Move?") if is_hint else _("Why This Move?"))
        thought = thought or Thought(_("Thinking"), _("A computer's thoughts show here."), "", "", "", "")
        self.caption.setText(thought.caption)
        self.sentence.setText(thought.sentence)
        self.plies.setText(thought.depth or _NOTHING)
        self.speed.setText(thought.speed or _NOTHING)
        self.value.setText(thought.value or _NOTHING)
        self.line.setText(_("Expects {line}").format(line=thought.line or _NOTHING))
        self.line.setToolTip(tooltip(thought.line))

    def _lay_out(self) -> None:
        cells = grid(18, 0)
        titles = {self.plies: _("Depth"), self.speed: _("Positions/s"), self.value: _("Value")}
        for index, (figure, title) in enumerate(titles.items()):
            figure.setAccessibleDescription(title)
            cells.addWidget(figure, 0, index)
            cells.addWidget(Label(title, "caption"), 1, index)
        cells.setColumnStretch(2, 1)
        line = row(self.line, ActionButton(self.show_line, "flat", True))
        line.setStretch(0, 1)
        figures = QWidget(self)
        figures.setLayout(column(cells, line, spacing=0))
        move_now = ActionButton(self.move_now, "flat", True)
        self.move_now.enabledChanged.connect(move_now.setVisible)
        hide = Button(_("Hide the Thinking Panel"), self.shown.trigger, "flat", "close", True)
        header = row(self.caption, move_now, Fold(self.show_figures, figures, _("Figures")), hide, spacing=0)
        header.setStretch(0, 1)
        self.body.addLayout(header)
        self.body.addWidget(self.sentence)
        self.body.addWidget(figures)
        self.body.addSpacing(1)
        self.body.addLayout(row(self._on_board_button, ActionButton(self.why), spacing=6))
        self.body.setContentsMargins(12, 3, 8, 10)
        self.body.setSpacing(3)
