"""The board with its banner, and the panels beside it."""

from collections.abc import Callable, Mapping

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
    Fold,
    announce,
    clear_layout,
    column,
    make_action,
    row,
    tooltip,
)
from view.paint.marbles import SeatStyle
from view.paint.theme import look
from view.play.banner import Banner, SofaBanner, TimeLeft
from view.play.confetti import Confetti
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
        self.resign = make_action(self, _("Resi&gn…"))
        self.end_here = make_action(self, _("&End Here"), "Ctrl+Shift+E")
        self.end_here.setToolTip(_("Stop playing, and give the places left by progress"))
        self.rematch = make_action(self, _("&Rematch"), "Ctrl+Shift+N")
        self.show_moves = make_action(self, _("List of Mo&ves"), checkable=True)
        self.speed = Choice(_("Speed of play"), [(title, name) for name, title in SPEEDS.items()])
        self.speed.setToolTip(tooltip(_("Speed of play")))
        self.speed.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.seats, self.thinking, self.moves = SeatsPanel(), ThinkingPanel(self), MoveList()
        self._banner, self.sofa_banner = Banner(), SofaBanner()
        self.headline, self.detail = self._banner.headline, self._banner.detail
        self.end_button = ActionButton(self.end_here, "primary")
        self.results_button = Button(_("Results"), None, "primary")
        self._boards, self._board_buttons = QStackedWidget(), row(spacing=2)
        self._aspect = 1.0
        self._stage, self._sidebar = self._make_stage(), self._make_sidebar()
        self.addWidget(self._stage)
        self.addWidget(self._sidebar)
        self.results, self.confetti = Results(self._boards), Confetti(self._boards)
        for watched in (self._boards, self._stage):
            watched.installEventFilter(self)
        self.setChildrenCollapsible(False)
        self.setStretchFactor(0, 1)
        self.setSizes([10_000, 330])

    def show_board(self, board: Board, aspect: float, tools: Mapping[str, Callable[[], object]]) -> None:
        """`tools` gives what each button above the board does, by its title."""
        if self._boards.indexOf(board) < 0:
            self._boards.addWidget(board)
        self._boards.setCurrentWidget(board)
        self._aspect = aspect
        self._fit_sofa_banner()
        for outer in (self, self._boards):
            outer.setFocusProxy(board)
        self.thinking.offer_arrows(board.draws_thinking)
        for buttons in (self._banner.tool_buttons, self._board_buttons):
            clear_layout(buttons)
        for title, on_click in tools.items():
            self._banner.tool_buttons.addWidget(Button(title, on_click))
        for action in filter(_has_button, board.actions()):
            self._board_buttons.addWidget(ActionButton(action, "flat", icon_only=True))
        self._banner.fit_tools()

    def show_banner(self, style: SeatStyle | None, headline: str, detail: str) -> None:
        for marble in (self._banner.marble, self.sofa_banner.marble):
            if marble.seat_style != style:
                marble.seat_style = style
                marble.update()
        self.headline.setText(headline)
        self._banner.show_detail(detail, False)
        self.sofa_banner.show_words(headline)

    def show_detail(self, text: str, is_objection: bool = False) -> None:
        """An answer to something that the person did, which the sofa shows too."""
        self._banner.show_detail(text, is_objection)
        self.sofa_banner.show_words(self.headline.text(), text)
        announce(self, text)

    def show_time_left(self, time_left: TimeLeft | None) -> None:
        for marble in (self._banner.marble, self.sofa_banner.marble):
            if marble.time_left != time_left:
                marble.time_left = time_left
                marble.update()

    def show_paused(self, paused: bool) -> None:
        self.pause.setProperty("icon_name", "play" if paused else "pause")
        self.pause.setText(_("&Play On") if paused else _("&Pause"))

    def set_sofa(self, on: bool) -> None:
        self._banner.setHidden(on)
        self._sidebar.setHidden(on)
        self.sofa_banner.setVisible(on)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit_sofa_banner() if watched is self._stage else self.results.fit()
        return False

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._sidebar.setMinimumWidth(look.pixels(325))
        super().changeEvent(event)

    def _fit_sofa_banner(self) -> None:
        """It takes what the board does not need, within reason."""
        width = self._stage.width()
        spare = width - self._stage.height() * self._aspect * 1.04
        self.sofa_banner.setMaximumWidth(round(min(max(spare, 0.27 * width), 0.42 * width)))

    def _make_stage(self) -> QWidget:
        self._banner.buttons.addWidget(self.end_button)
        self._banner.buttons.addWidget(self.results_button)
        self._banner.buttons.addLayout(self._board_buttons)
        layout = row(self.sofa_banner, column(self._banner, self._boards, spacing=0), spacing=0)
        layout.setStretch(0, 100)
        layout.setStretch(1, 1)
        stage = QWidget()
        stage.setLayout(layout)
        stage.setContentsMargins(14, 8, 6, 8)
        self.sofa_banner.hide()
        return stage

    def _make_sidebar(self) -> QWidget:
        moves = Card("", self.moves)
        moves.body.insertWidget(0, Fold(self.show_moves, self.moves, _("Moves")))
        moves.body.setContentsMargins(6, 3, 4, 3)
        moves.body.setSpacing(0)
        turn = row(*(ActionButton(action) for action in (self.undo, self.redo, self.hint)), spacing=6)
        pace = row(ActionButton(self.pause), ActionButton(self.step), self.speed, spacing=6)
        for buttons in (turn, pace):
            for index in range(3):
                buttons.setStretch(index, 1)
        sidebar = QWidget()
        sidebar.setLayout(column(self.seats, self.thinking, moves, None, turn, pace, spacing=8))
        sidebar.setContentsMargins(0, 12, 12, 12)
        self.thinking.hide()
        self.thinking.shown.toggled.connect(self.thinking.setVisible)
        return sidebar


def _has_button(action: QAction) -> bool:
    return not action.property("menu_only")
