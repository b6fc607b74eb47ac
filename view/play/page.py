"""The board with its banner, and the panels beside it."""

from collections.abc import Callable, Iterator, Mapping

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy, QSplitter, QStackedWidget, QWidget

from model.language import _, ngettext
from model.record import AnyNode, AnyRecord
from view.board import Board
from view.controls.panels import show_text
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
from view.paint.marbles import SeatStyle, marble_icon
from view.paint.theme import look
from view.places import CONFIRMING
from view.play.banner import Banner, SofaBanner, TimeLeft
from view.play.celebration import Confetti
from view.play.results import Results
from view.play.seats_panel import SeatsPanel
from view.play.thinking_panel import ThinkingPanel
from view.text.status import SeatStatus

Entry = tuple[AnyNode, int]  # a node, and its number on the main line; 0 for a variation
_LEAST_ROWS = 2


class MoveList(QListWidget):
    node_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._entries: list[Entry] = []
        self._styles: Mapping[str, SeatStyle] = {}
        self.setAccessibleName(_("Moves"))
        self.setUniformItemSizes(True)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # a long name gives way to the move
        self.setIconSize(QSize(16, 16))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(self._choose_current)

    def sizeHint(self) -> QSize:
        """Two rounds. In a low window, many seats give up their second lines for these."""
        return QSize(200, (2 * len(self._styles) + 1) * (self.fontMetrics().height() + 6))

    def minimumSizeHint(self) -> QSize:
        return QSize(100, _LEAST_ROWS * (self.fontMetrics().height() + 6))

    def show_record(self, record: AnyRecord, styles: Mapping[str, SeatStyle]) -> None:
        """Only the rows that changed are made again, so a long game costs no frames."""
        entries = list(_entries(record))
        pairs = enumerate(zip(self._entries, entries, strict=False))
        kept = next((i for i, (old, new) in pairs if old != new), min(len(entries), len(self._entries)))
        kept = kept if styles == self._styles else 0
        if len(styles) != len(self._styles):
            self.updateGeometry()
        self._entries, self._styles = entries, styles
        self.model().removeRows(kept, self.count() - kept)
        for entry in entries[kept:]:
            self.addItem(self._item(*entry))
        last = record.last_move
        self.setCurrentRow(next(i for i, (node, _number) in enumerate(entries) if node is last))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in CONFIRMING:
            self._choose_current()
        else:
            super().keyPressEvent(event)

    def _choose_current(self) -> None:
        if self.currentRow() >= 0:
            self.node_chosen.emit(self._entries[self.currentRow()][0])

    def _item(self, node: AnyNode, number: int) -> QListWidgetItem:
        if not node.mover:
            return QListWidgetItem(_("Start"))
        style = self._styles[node.mover]
        if number:
            text = f"{number}.  {style.title}  {node.text}"
        else:
            length = sum(1 for step in node.onward() if step.mover)
            words = ngettext("or {move}", "or {move} ({length} moves)", length)
            text = "      " + words.format(move=node.text, length=length)
        item = QListWidgetItem(marble_icon(style.colour_name), text)
        if not number:
            font = item.font()
            font.setItalic(True)
            item.setFont(font)
        return item


def _entries(record: AnyRecord) -> Iterator[Entry]:
    yield record.root, 0
    number = 0
    for node in record.main_line():
        if node.mover:
            number += 1
            yield node, number
        for other in node.parent.children[1:] if node.parent else ():
            if first_move := next((step for step in other.onward() if step.mover), None):
                yield first_move, 0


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
        self.sofa_seats = SeatsPanel(has_one_line=True)
        self.leave_sofa = Button(_("Leave Sofa Mode (Esc)"), None, "flat", "close", True)
        self.headline, self.detail = self._banner.headline, self._banner.detail
        self.end_button = ActionButton(self.end_here, "primary")
        self.results_button = Button(_("Results"), None, "primary")
        self._boards, self._board_buttons = QStackedWidget(), row(spacing=2)
        self._banner.buttons.addLayout(self._board_buttons)
        self._aspect = 1.0
        self._pace = QWidget()
        self._sofa_pause = ActionButton(self.pause)
        self._sofa_buttons = row(ActionButton(self.undo), ActionButton(self.hint), self._sofa_pause)
        self.sofa_side = self._make_sofa_side()
        self._stage, self._sidebar = self._make_stage(), self._make_sidebar()
        self.addWidget(self._stage)
        self.addWidget(self._sidebar)
        self.results, self.confetti = Results(self._boards), Confetti(self._boards)
        for watched in (self._boards, self._stage):
            watched.installEventFilter(self)
        self.set_sofa(False)
        self.setChildrenCollapsible(False)
        self.setStretchFactor(0, 1)
        self.setSizes([10_000, 390])

    def show_board(self, board: Board, aspect: float) -> None:
        if self._boards.indexOf(board) < 0:
            self._boards.addWidget(board)
        self._boards.setCurrentWidget(board)
        self._aspect = aspect
        self._fit_sofa_side()
        for outer in (self, self._boards):
            outer.setFocusProxy(board)
        self.thinking.offer_arrows(board.draws_thinking)
        clear_layout(self._board_buttons)
        for action in board.actions():
            if not action.property("menu_only"):
                self._board_buttons.addWidget(ActionButton(action, "flat", icon_only=True))
        self._banner.fit_tools()

    def show_tools(self, tools: Mapping[str, Callable[[], object]]) -> None:
        """What each button above the board does, by its title."""
        clear_layout(self._banner.tool_buttons)
        for title, on_click in tools.items():
            self._banner.tool_buttons.addWidget(Button(title, on_click))
        self._banner.fit_tools()

    def show_seats(self, seats: Mapping[str, SeatStatus], styles: Mapping[str, SeatStyle]) -> None:
        for panel in (self.seats, self.sofa_seats):
            panel.show_seats(seats, styles)

    def offer_pace(self, offered: bool) -> None:
        """The buttons alone: their keys and the Game menu always work."""
        for part in (self._pace, self._sofa_pause):
            part.setVisible(offered)

    def show_banner(self, style: SeatStyle | None, headline: str, detail: str, sofa_detail: str) -> None:
        for marble in (self._banner.marble, self.sofa_banner.marble):
            marble.show_seat(style)
        self.headline.setText(headline)
        show_text(self.detail, detail, "muted")
        self.sofa_banner.show_words(headline, sofa_detail)

    def show_detail(self, text: str, is_objection: bool = False) -> None:
        """An answer to something that the person did, which the sofa shows too."""
        show_text(self.detail, text, "bad" if is_objection else "muted")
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
        self.sofa_side.setVisible(on)
        for button in (self.end_button, self.results_button):
            (self._sofa_buttons if on else self._banner.buttons).insertWidget(-1 if on else 0, button)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit_sofa_side() if watched is self._stage else self.results.fit()
        return False

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._sidebar.setMinimumWidth(look.pixels(325))
        super().changeEvent(event)

    def _fit_sofa_side(self) -> None:
        """It takes what the board does not need, within reason."""
        width = self._stage.width()
        spare = width - self._stage.height() * self._aspect * 1.04
        self.sofa_side.setMaximumWidth(round(min(max(spare, 0.3 * width), 0.4 * width)))

    def _make_sofa_side(self) -> QWidget:
        self.leave_sofa.setParent(self.sofa_banner)
        self.sofa_seats.seat_clicked.connect(self.seats.seat_clicked)
        layout = column(self.sofa_banner, self.sofa_seats, self._sofa_buttons, margin=8, spacing=10)
        layout.setStretch(0, 1)
        side = QWidget()
        side.setLayout(layout)
        return side

    def _make_stage(self) -> QWidget:
        layout = row(self.sofa_side, column(self._banner, self._boards, spacing=4), spacing=0)
        layout.setStretch(0, 100)
        layout.setStretch(1, 1)
        stage = QWidget()
        stage.setLayout(layout)
        stage.setContentsMargins(14, 8, 6, 8)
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
        self._pace.setLayout(pace)
        gap = QWidget()  # in the place of the folded moves; a stretch would outrank their size hint
        gap.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.show_moves.toggled.connect(gap.setHidden)
        sidebar = QWidget()
        sidebar.setLayout(column(self.seats, self.thinking, moves, gap, self._pace, turn))
        sidebar.setContentsMargins(0, 12, 12, 12)
        self.thinking.hide()
        self.thinking.shown.toggled.connect(self.thinking.setVisible)
        return sidebar
