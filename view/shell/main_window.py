"""The frame: a bar of games and pages above the current page."""

import sys
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, Signal, SignalInstance
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QKeyEvent
from PySide6.QtWidgets import QButtonGroup, QFrame, QMainWindow, QStackedWidget, QWidget

from model.language import _
from view.controls.widgets import ActionButton, Button, Choice, Part, column, make_action, row, set_role
from view.play.page import PlayPage
from view.shell.game_tabs import GameTabs
from view.shell.notice import Notice
from view.shell.stylesheet import ASSETS, scale_for_screen, text_sizes

PLAY = "play"
_USUAL_SIZE = QSize(1240, 860)
_SOFA_HEIGHT = 520  # text on the sofa is as large as usual text would be on a screen this high
_MARGIN = 12
_FRAME = QSize(12, 36)  # room for the title bar and borders


def full_screen_key(platform: str) -> str:
    """F11 is Show Desktop on macOS, where Qt's Meta+Ctrl is Control-Command."""
    return "Meta+Ctrl+F" if platform == "darwin" else "F11"


class _TopBar(QFrame):
    """Where the games' tabs do not fit, one drop-down list stands for them."""

    def __init__(self, game_tabs: Mapping[str, Button], others: Sequence[Part]) -> None:
        super().__init__()
        set_role(self, "bar")
        self._tabs, self._list, self._rest = GameTabs([*game_tabs.values()]), Choice(_("Game")), QWidget()
        self._rest.setLayout(row(None, *others, spacing=3))
        for index, tab in enumerate(game_tabs.values()):
            self._list.add(tab.accessibleName(), tab)
            tab.toggled.connect(lambda on, index=index: self._list.setCurrentIndex(index) if on else None)
        self._list.activated.connect(lambda: self._list.value.click())
        self._list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        layout = row(self._tabs, self._list, self._rest, spacing=3)
        layout.setContentsMargins(_MARGIN, 5, _MARGIN, 7)
        layout.setStretch(2, 1)
        layout.setSizeConstraint(layout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)

    def minimumSizeHint(self) -> QSize:
        return QSize(self._width_with(self._list), super().minimumSizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            fits = self._width_with(self._tabs) <= self.width()
            self._tabs.setVisible(fits)
            self._list.setVisible(not fits)
        return super().event(event)

    def _width_with(self, games: QWidget) -> int:
        return games.sizeHint().width() + self._rest.sizeHint().width() + 2 * _MARGIN + 3


class MainWindow(QMainWindow):
    game_chosen = Signal(str)
    page_chosen = Signal(str)
    file_dropped = Signal(object)
    quit_wanted = Signal()
    closing = Signal(object)  # the QCloseEvent, which a listener may ignore

    def __init__(self, games: Mapping[str, str], pages: Mapping[str, str]) -> None:
        """`games` and `pages` give the title of each tab by its name."""
        super().__init__()
        self.setWindowTitle("Plyground")
        self.setWindowIcon(QIcon(str(ASSETS / "plyground.svg")))
        self.setAcceptDrops(True)
        size = _USUAL_SIZE * scale_for_screen(self.screen().size().height())
        self.resize(size.boundedTo(self.screen().availableSize() - _FRAME))
        self.new_game = make_action(self, _("&New Game…"), "Ctrl+N", "plus")
        self.how_to_play = make_action(self, _("&How to Play"), "F1", "help")
        self.full_screen = make_action(self, _("&Full Screen"), full_screen_key(sys.platform))
        self.full_screen.triggered.connect(self.toggle_full_screen)
        self.sofa = make_action(self, _("S&ofa Mode"), "F5", "sofa", checkable=True)
        self.sofa.toggled.connect(self._set_sofa)
        self._state_before_sofa, self._geometry_before_sofa = self.windowState(), QByteArray()
        self.play = PlayPage()
        self.pages = QStackedWidget()
        self.pages.addWidget(self.play)
        self.game_tabs = self._tabs(games, self.game_chosen)
        self.page_tabs = self._tabs({PLAY: _("Play"), **pages}, self.page_chosen)
        buttons = (
            Button(_("Invite Phones"), partial(self.page_chosen.emit, "phones"), "flat", "phone", True),
            Button(_("People"), partial(self.page_chosen.emit, "people"), "flat", "people", True),
            ActionButton(self.sofa, "flat", icon_only=True),
            ActionButton(self.how_to_play, "flat", icon_only=True),
            ActionButton(self.new_game, "primary"),
        )
        bar = self._bar = _TopBar(self.game_tabs, [*self.page_tabs.values(), None, *buttons])
        body = QWidget()
        body.setLayout(column(bar, self.pages, spacing=0))
        self.setCentralWidget(body)
        self.notice = Notice(body)
        self._leave_sofa = Button(_("Leave Sofa Mode (Esc)"), self.sofa.trigger, "flat", "close", True)
        self._leave_sofa.setParent(self.play.sofa_banner)

    def show_page(self, name: str, page: QWidget) -> None:
        if name != PLAY:
            self.sofa.setChecked(False)
        if self.pages.indexOf(page) < 0:
            self.pages.addWidget(page)
        self.pages.setCurrentWidget(page)
        tabs = self.page_tabs[PLAY].group()
        tabs.setExclusive(False)  # or one would stay checked over a page that has none
        for tab_name, tab in self.page_tabs.items():
            tab.setChecked(tab_name == name)
        tabs.setExclusive(True)
        if not page.isAncestorOf(self.focusWidget() or self):
            page.setFocus()

    def show_game(self, name: str, title: str, file: Path | None) -> None:
        self.game_tabs[name].setChecked(True)
        self.setWindowTitle(" – ".join([*([file.name] if file else []), title, "Plyground"]))

    def usual_geometry(self) -> QByteArray:
        """Leaving the sofa takes the window manager a while, too long for a window that is closing."""
        return self._geometry_before_sofa if self.sofa.isChecked() else self.saveGeometry()

    def toggle_full_screen(self) -> None:
        if self.sofa.isChecked():
            self.sofa.setChecked(False)
        else:
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.sofa.isChecked():
            self.sofa.setChecked(False)
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if name := next((url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()), None):
            self.file_dropped.emit(Path(name))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closing.emit(event)

    def _set_sofa(self, on: bool) -> None:
        if on:
            self._state_before_sofa, self._geometry_before_sofa = self.windowState(), self.saveGeometry()
            self.page_chosen.emit(PLAY)
        self.menuBar().setHidden(on)
        self._bar.setHidden(on)
        self.play.set_sofa(on)
        for overlay in (self.play.results, self.notice):
            overlay.setStyleSheet(
                text_sizes(max(1.0, self.screen().size().height() / _SOFA_HEIGHT)) if on else ""
            )
        self.play.results.fit()
        self.setWindowState(Qt.WindowState.WindowFullScreen if on else self._state_before_sofa)
        self.play.setFocus()

    def _tabs(self, titles: Mapping[str, str], signal: SignalInstance) -> dict[str, Button]:
        group, tabs = QButtonGroup(self), {}
        for name, title in titles.items():
            tabs[name] = Button(title, partial(signal.emit, name), "tab")
            tabs[name].setCheckable(True)
            group.addButton(tabs[name])
        return tabs
