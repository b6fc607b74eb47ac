"""The choices of look and pace, applied and remembered."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QByteArray, QObject, Qt, Signal
from PySide6.QtGui import QActionGroup, QGuiApplication
from PySide6.QtWidgets import QApplication

from controller.settings import Settings
from controller.window.shell.language_menu import language_menu
from model.files.field import Field
from model.language import _
from view.controls.widgets import make_action
from view.paint.theme import DARK, LIGHT, look
from view.play.page import SPEEDS
from view.shell.main_window import MainWindow, apply_theme, scale_for_screen

_TEMPOS = {"slow": 1.8, "normal": 1.0, "fast": 0.4, "instant": 0.0}
_THEMES = {"system": _("Follow the &System"), "light": _("&Light"), "dark": _("&Dark")}
_TEXT_SIZES = {"auto": _("To &Suit the Screen"), "1": _("&Small"), "1.2": _("&Medium"), "1.4": _("&Large")}
_TURN_SECONDS = {
    "0": _("&Off"),
    **{str(n): _("{count} seconds").format(count=n) for n in (10, 20, 30, 60, 120)},
}


class Preferences(QObject):
    turn_seconds_chosen = Signal(float)

    def __init__(self, window: MainWindow, settings: Settings) -> None:
        super().__init__(window)
        self._window, self._settings, page = window, settings, window.play
        self.themes = self._one_of("theme", _THEMES)
        self.text_sizes = self._one_of("text_size", _TEXT_SIZES)
        self.language = language_menu(window, settings)
        self.turn_timer = self._one_of("turn_seconds", _TURN_SECONDS)
        self.reduce_motion = make_action(window, _("Reduce &Motion"), checkable=True)
        self.sounds = make_action(window, _("&Sounds"), "Ctrl+Shift+M", checkable=True)
        for key, action, usual in (
            ("reduced_motion", self.reduce_motion, False),
            ("sounds", self.sounds, True),
            ("thinking_panel", page.thinking.wanted, True),
            ("thinking_figures", page.thinking.show_figures, False),
            ("thinking_on_board", page.thinking.on_board, False),
            ("show_line", page.thinking.show_line, False),
            ("move_list", page.show_moves, True),
        ):
            action.setChecked(settings.get(key, Field.flag, usual))
            action.toggled.connect(partial(self._chosen, key))
        self.speeds = self._one_of("speed", SPEEDS, "normal")
        page.speed.value = self.speeds.checkedAction().data()
        page.speed.currentIndexChanged.connect(lambda index: self.speeds.actions()[index].trigger())
        self.speeds.triggered.connect(lambda action: setattr(page.speed, "value", action.data()))
        self.turn_timer.triggered.connect(lambda: self.turn_seconds_chosen.emit(self.turn_seconds))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self._apply()
        window.restoreGeometry(self._stored_layout("window_layout"))
        window.play.restoreState(self._stored_layout("play_layout"))

    @property
    def turn_seconds(self) -> float:
        return float(self.turn_timer.checkedAction().data())

    def remember_layout(self) -> None:
        window, geometry = self._window, self._window.usual_geometry()
        window.sofa.setChecked(False)
        for key, layout in (
            ("window_layout", geometry),
            ("play_layout", window.play.saveState()),
        ):
            self._settings.put(key, bytes(layout.toBase64().data()).decode())

    def _stored_layout(self, key: str) -> QByteArray:
        return QByteArray.fromBase64(self._settings.get(key, Field.text, "").encode())

    def _one_of(self, key: str, titles: Mapping[str, str], usual: str = "") -> QActionGroup:
        """Unless another is named, the first is the usual one."""
        group, chosen = (
            QActionGroup(self),
            self._settings.get(key, lambda f: f.word(titles), usual or next(iter(titles))),
        )
        for name, title in titles.items():
            action = group.addAction(make_action(self._window, title, checkable=True))
            action.setData(name)
            action.setChecked(name == chosen)
        group.triggered.connect(lambda action: self._chosen(key, action.data()))
        return group

    def _chosen(self, key: str, value: object) -> None:
        self._apply()
        self._settings.put(key, value)

    def _apply(self) -> None:
        look.reduced_motion = self.reduce_motion.isChecked()
        look.tempo = _TEMPOS[self.speeds.checkedAction().data()]
        chosen = self.themes.checkedAction().data()
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        size = self.text_sizes.checkedAction().data()
        scale = scale_for_screen(self._window.screen().size().height()) if size == "auto" else float(size)
        apply_theme(
            app, DARK if chosen == "dark" or (chosen == "system" and system_is_dark) else LIGHT, scale
        )
