"""The frame: a bar of games and pages above the current page."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from string import Template

from PySide6.QtCore import QByteArray, QEvent, QObject, QSize, Qt, QTimer, Signal, SignalInstance
from PySide6.QtGui import QCloseEvent, QColor, QDragEnterEvent, QDropEvent, QIcon, QKeyEvent, QPalette
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QButtonGroup,
    QFrame,
    QMainWindow,
    QMenu,
    QStackedWidget,
    QWidget,
)

from model.language import _
from view.controls.widgets import (
    ActionButton,
    Button,
    Label,
    Part,
    announce,
    column,
    make_action,
    row,
    set_role,
)
from view.paint.drawing import text_points
from view.paint.theme import Theme, look
from view.play.page import PlayPage

_MILLISECONDS = 4000
_MOST_AT_ONCE = 3
_WIDEST = 38  # in heights of its text


class Notice(QFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._host = parent
        self.label = Label(wrap=True)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.dismiss = Button(_("Dismiss"), self.hide, "flat", "close", icon_only=True)
        layout = row(self.label, self.dismiss)
        layout.setContentsMargins(16, 8, 8, 8)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._timer = QTimer(self, singleShot=True, interval=_MILLISECONDS)
        self._timer.timeout.connect(self._has_been_read)
        self._is_error = False
        parent.installEventFilter(self)
        self.hide()

    def show_message(self, text: str, error: bool) -> None:
        if error and self._is_error and self._timer.isActive() and not self.isHidden():
            # There has been no time to read the last one.
            text = "\n".join(list(dict.fromkeys([*self.label.text().split("\n"), text]))[-_MOST_AT_ONCE:])
        self.label.setText(text)
        set_role(self, "error" if error else "notice")
        self._is_error = error
        self._timer.start()
        self._place()
        self.show()
        self.raise_()
        announce(self, text)

    def retire(self) -> None:
        """The user has gone on with their game. Hide, if there has been time to read."""
        if not self._timer.isActive():
            self.hide()

    def _has_been_read(self) -> None:
        if not self._is_error:
            self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        self.ensurePolished()
        natural = self.label.fontMetrics().horizontalAdvance(self.label.text()) + 90
        width = min(natural, _WIDEST * self.label.fontMetrics().height(), self._host.width() - 40)
        height = max(self.heightForWidth(width), self.minimumSizeHint().height())
        self.setGeometry((self._host.width() - width) // 2, self._host.height() - height - 20, width, height)


ASSETS = Path(__file__).parent.parent / "assets"
_SIZES = {
    "QWidget": 1.0,
    'QLabel[role="title"]': 1.6,
    'QLabel[role="heading"]': 1.2,
    'QLabel[role="caption"]': 0.88,
    'QLabel[role="note"]': 0.88,
}


def apply_theme(app: QApplication, theme: Theme, scale: float = 1.0) -> None:
    if (look.theme, look.scale) == (theme, scale) and app.styleSheet():
        return
    look.theme, look.scale = theme, scale
    if not app.styleSheet():
        app.setStyle("Fusion")
    app.setPalette(_palette(theme))
    sheet = Template((ASSETS / "style.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(text_sizes(scale) + sheet.substitute(asdict(theme), assets=ASSETS.as_posix()))


def text_sizes(scale: float) -> str:
    """Style rules, for the application or for one widget."""
    points = text_points(scale)
    return "".join(
        f"{selector} {{ font-size: {points * share:.1f}pt; }}\n" for selector, share in _SIZES.items()
    )


def scale_for_screen(height: int) -> float:
    """A taller screen is farther away, or finer than its system has allowed for."""
    return 1.0 if height < 1000 else 1.2 if height < 1400 else 1.4 if height < 2000 else 2.0


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.panel), QColor(theme.window))
    colours = {
        theme.text: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        theme.panel: (role.Base, role.ToolTipBase),
        theme.sunken: (role.AlternateBase,),
        theme.muted: (role.PlaceholderText,),
        theme.accent: (role.Highlight, role.Accent, role.Link),
        theme.on_accent: (role.HighlightedText,),
    }
    for colour, roles in colours.items():
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.muted))
    return palette


PLAY = "play"
_USUAL_SIZE = QSize(1240, 860)
_SOFA_HEIGHT = 520  # text on the sofa is as large as usual text would be on a screen this high
_MARGIN = 12
_OWN_TABS = 2
_FRAME = QSize(12, 36)  # room for the title bar and borders


def full_screen_key(platform: str) -> str:
    """F11 is Show Desktop on macOS, where Qt's Meta+Ctrl is Control-Command."""
    return "Meta+Ctrl+F" if platform == "darwin" else "F11"


class _TopBar(QFrame):
    """The first games have tabs of their own and the rest share one, as all do where the bar is narrow."""

    def __init__(self, others: Sequence[Part]) -> None:
        super().__init__()
        set_role(self, "bar")
        self._games, self._menu, self._rest = QButtonGroup(self), QMenu(self), QWidget()
        self._shared: list[QAbstractButton] = []  # the one that was chosen last
        more = Button(_("More games"), self._open_menu, "flat", "down", icon_only=True)
        self._rest.setLayout(row(more, None, *others, spacing=3))
        self._row = row(self._rest, spacing=3)
        self._row.setContentsMargins(_MARGIN, 5, _MARGIN, 7)
        self._row.setStretch(0, 1)
        self._row.setSizeConstraint(self._row.SizeConstraint.SetNoConstraint)
        self.setLayout(self._row)
        self._games.buttonToggled.connect(self._show_tabs)

    def add(self, tab: Button) -> None:
        self._row.insertWidget(len(self._games.buttons()), tab)
        self._games.addButton(tab)
        self._menu.addAction(tab.text(), tab.click)

    def minimumSizeHint(self) -> QSize:
        widest = max(self._width_with([tab]) for tab in self._games.buttons())
        return QSize(widest, super().minimumSizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._show_tabs()
        return super().event(event)

    def _show_tabs(self) -> None:
        tabs = self._games.buttons()
        self._shared = [tab for tab in tabs[_OWN_TABS:] if tab.isChecked()] or self._shared
        shown = tabs[:_OWN_TABS] + (self._shared or tabs[_OWN_TABS : _OWN_TABS + 1])
        for tab in tabs:
            tab.setVisible(tab in shown if self._width_with(shown) <= self.width() else tab.isChecked())

    def _width_with(self, tabs: Sequence[QWidget]) -> int:
        return sum(part.sizeHint().width() + 3 for part in (*tabs, self._rest)) + 2 * _MARGIN

    def _open_menu(self) -> None:
        self._menu.popup(self._rest.mapToGlobal(self._rest.rect().bottomLeft()))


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
        self.game_tabs: dict[str, Button] = {}
        titles = {PLAY: _("Play"), **pages}
        self.page_tabs = {name: _tab(name, title, self.page_chosen) for name, title in titles.items()}
        buttons = (
            Button(_("Invite Phones"), partial(self.page_chosen.emit, "phones"), "flat", "phone"),
            ActionButton(self.sofa, "flat"),
            ActionButton(self.new_game, "primary"),
        )
        bar = self._bar = _TopBar([*self.page_tabs.values(), None, *buttons])
        for name, title in games.items():
            self.offer_game(name, title)
        body = QWidget()
        body.setLayout(column(bar, self.pages, spacing=0))
        self.setCentralWidget(body)
        self.notice = Notice(body)
        self.play.leave_sofa.clicked.connect(self.sofa.trigger)

    def show_page(self, name: str, page: QWidget) -> None:
        if name != PLAY:
            self.sofa.setChecked(False)
        if self.pages.indexOf(page) < 0:
            self.pages.addWidget(page)
        self.pages.setCurrentWidget(page)
        for tab_name, tab in self.page_tabs.items():
            tab.setChecked(tab_name == name)
        if not page.isAncestorOf(self.focusWidget() or self):
            page.setFocus()

    def offer_game(self, name: str, title: str) -> None:
        if name not in self.game_tabs:
            self.game_tabs[name] = _tab(name, title, self.game_chosen)
            self._bar.add(self.game_tabs[name])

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
        for overlay in (self.play.results, self.play.sofa_side, self.notice):
            overlay.setStyleSheet(
                text_sizes(max(1.0, self.screen().size().height() / _SOFA_HEIGHT)) if on else ""
            )
        self.setWindowState(Qt.WindowState.WindowFullScreen if on else self._state_before_sofa)
        self.play.setFocus()


def _tab(name: str, title: str, chosen: SignalInstance) -> Button:
    tab = Button(title, partial(chosen.emit, name), "tab")
    tab.setCheckable(True)
    return tab
