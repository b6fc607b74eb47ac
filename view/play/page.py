"""The board with its banner, and the panels beside it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from model.language import _
from view.board import Board
from view.controls.widgets import (
    ActionButton,
    Button,
    Card,
    Choice,
    Label,
    Line,
    announce,
    clear_layout,
    column,
    make_action,
    row,
    set_role,
    tooltip,
)
from view.paint.marbles import SeatStyle, marble_icon
from view.play.move_list import MoveList
from view.play.results import Results
from view.play.seats_panel import SeatsPanel
from view.play.thinking_panel import ThinkingPanel

SPEEDS = {"slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast"), "instant": _("Instant")}


class PlayPage(QSplitter):
    def __init__(self) -> None:
        super().__init__()
        self.undo = make_action(self, _("&Undo"), QKeySequence.StandardKey.Undo, "undo")
        self.redo = make_action(self, _("&Redo"), ["Ctrl+Shift+Z", "Ctrl+Y"], "redo")
        self.hint = make_action(self, _("&Hint"), "Ctrl+I", "hint")
        self.pause = make_action(self, _("&Pause"), "Ctrl+P", "pause")
        self.step = make_action(self, _("S&tep"), "Ctrl+.", "step")
        self.move_now = make_action(self, _("Stop Thinking and &Move"), "Ctrl+G", "stop")
        self.show_line = make_action(self, _("Expected &Line on the Board"), "Ctrl+Shift+L", "line", True)
        self.rematch = make_action(self, _("&Rematch"), "Ctrl+Shift+N")
        self.speed = Choice(_("Speed of play"), [(title, name) for name, title in SPEEDS.items()])
        self.speed.setToolTip(tooltip(_("Speed of play")))
        self.speed.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.seats = SeatsPanel()
        self.thinking = ThinkingPanel(self.move_now, self.show_line)
        self.moves = MoveList()
        self.headline, self.detail = Line(role="title"), Line(role="muted")
        self._marble = Label()
        self._boards = QStackedWidget()
        self._board_buttons = row(spacing=4)
        self.addWidget(self._stage())
        self.addWidget(self._sidebar())
        self.results = Results(self._boards)
        self._boards.installEventFilter(self)
        self.results.installEventFilter(self)
        self.setChildrenCollapsible(False)
        self.setStretchFactor(0, 1)
        self.setSizes([10_000, 330])

    def show_board(self, board: Board, tools: Sequence[tuple[str, Callable[[], object]]]) -> None:
        if self._boards.indexOf(board) < 0:
            self._boards.addWidget(board)
        self._boards.setCurrentWidget(board)
        self.setFocusProxy(board)
        clear_layout(self._board_buttons)
        for title, on_click in tools:
            self._board_buttons.addWidget(Button(title, on_click))
        for action in filter(_has_button, board.actions()):
            self._board_buttons.addWidget(ActionButton(action, "flat", icon_only=True))

    def show_banner(self, style: SeatStyle | None, headline: str, detail: str) -> None:
        self._marble.setVisible(style is not None)
        if style:
            self._marble.setPixmap(marble_icon(style.colour_name).pixmap(38, 38))
        self.headline.setText(headline)
        self.show_detail(detail)

    def show_detail(self, text: str, is_objection: bool = False) -> None:
        self.detail.setText(text)
        self.detail.setToolTip(tooltip(text))
        set_role(self.detail, "bad" if is_objection else "muted")
        if is_objection:
            announce(self, text)

    def show_paused(self, paused: bool) -> None:
        self.pause.setProperty("icon_name", "play" if paused else "pause")
        self.pause.setText(_("&Play On") if paused else _("&Pause"))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
            self.results.move(self._boards.rect().center() - self.results.rect().center())
        return False

    def _stage(self) -> QWidget:
        banner = row(
            self._marble, column(self.headline, self.detail, spacing=0), self._board_buttons, spacing=12
        )
        banner.setStretch(1, 1)
        stage = QWidget()
        stage.setLayout(column(banner, self._boards, spacing=2))
        stage.setContentsMargins(18, 10, 6, 8)
        return stage

    def _sidebar(self) -> QWidget:
        moves = Card("", self.moves)
        moves.body.setContentsMargins(8, 6, 4, 6)
        turn = row(*(ActionButton(action) for action in (self.undo, self.redo, self.hint)), spacing=6)
        pace = row(ActionButton(self.pause), ActionButton(self.step), self.speed, spacing=6)
        for buttons in (turn, pace):
            for index in range(3):
                buttons.setStretch(index, 1)
        layout = column(self.seats, self.thinking, moves, turn, pace, spacing=8)
        layout.setStretch(2, 1)
        sidebar = QWidget()
        sidebar.setLayout(layout)
        sidebar.setContentsMargins(0, 12, 12, 12)
        sidebar.setMinimumWidth(325)
        return sidebar


def _has_button(action: QAction) -> bool:
    return not action.property("menu_only")
