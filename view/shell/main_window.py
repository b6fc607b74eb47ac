"""The frame: a bar of games and pages above the current page."""

import sys
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal, SignalInstance
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QButtonGroup, QFrame, QMainWindow, QStackedWidget, QWidget

from model.language import _
from view.controls.widgets import ActionButton, Button, column, make_action, row, set_role
from view.play.page import PlayPage
from view.shell.notice import Notice
from view.shell.stylesheet import ASSETS

PLAY = "play"
_USUAL_SIZE = QSize(1240, 860)
_FRAME = QSize(12, 36)  # room for the title bar and borders


def full_screen_key(platform: str) -> str:
    """F11 is Show Desktop on macOS, where Qt's Meta+Ctrl is Control-Command."""
    return "Meta+Ctrl+F" if platform == "darwin" else "F11"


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
        self.resize(_USUAL_SIZE.boundedTo(self.screen().availableSize() - _FRAME))
        self.new_game = make_action(self, _("&New Game…"), "Ctrl+N", "plus")
        self.how_to_play = make_action(self, _("&How to Play"), "F1", "help")
        self.full_screen = make_action(self, _("&Full Screen"), full_screen_key(sys.platform))
        self.full_screen.triggered.connect(self.toggle_full_screen)
        self.play = PlayPage()
        self.pages = QStackedWidget()
        self.pages.addWidget(self.play)
        self.game_tabs = self._tabs(games, self.game_chosen)
        self.page_tabs = self._tabs({PLAY: _("Play"), **pages}, self.page_chosen)
        buttons = (
            ActionButton(self.how_to_play, "flat", icon_only=True),
            ActionButton(self.new_game, "primary"),
        )
        tabs = row(*self.game_tabs.values(), None, *self.page_tabs.values(), None, *buttons, spacing=3)
        tabs.setContentsMargins(12, 5, 12, 7)
        bar = QFrame()
        set_role(bar, "bar")
        bar.setLayout(tabs)
        body = QWidget()
        body.setLayout(column(bar, self.pages, spacing=0))
        self.setCentralWidget(body)
        self.notice = Notice(body)

    def show_page(self, name: str, page: QWidget) -> None:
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

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if name := next((url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()), None):
            self.file_dropped.emit(Path(name))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closing.emit(event)

    def _tabs(self, titles: Mapping[str, str], signal: SignalInstance) -> dict[str, Button]:
        group, tabs = QButtonGroup(self), {}
        for name, title in titles.items():
            tabs[name] = Button(title, partial(signal.emit, name), "tab")
            tabs[name].setCheckable(True)
            group.addButton(tabs[name])
        return tabs
