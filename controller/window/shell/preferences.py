"""The choices of look and pace, applied and remembered."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QByteArray, QObject, Qt, Signal
from PySide6.QtGui import QActionGroup, QGuiApplication
from PySide6.QtWidgets import QApplication

from controller.settings import Settings
from controller.window.shell.language import window_language
from model.files.field import Field
from model.language import LANGUAGES, _, speaking, spoken
from view.controls.widgets import make_action
from view.paint.theme import DARK, LIGHT, look
from view.play.page import SPEEDS
from view.shell.main_window import MainWindow, apply_theme, scale_for_screen

_TEMPOS = {"slow": 1.8, "normal": 1.0, "fast": 0.4, "instant": 0.0}
_THEMES = {"system": _("Follow the &System"), "light": _("&Light"), "dark": _("&Dark")}
_LANGUAGES = {"system": _("Follow the &System"), **LANGUAGES}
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
        self.languages = self._one_of("language", _LANGUAGES)
        self.languages.triggered.connect(self._promise_language)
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
        layouts = {"window_layout": self._window.usual_geometry()}
        self._window.sofa.setChecked(False)
        layouts["play_layout"] = self._window.play.saveState()
        for key, layout in layouts.items():
            self._settings.put(key, bytes(layout.toBase64().data()).decode())

    def _promise_language(self) -> None:
        if (language := window_language(self._settings)) != spoken():
            with speaking(language):
                words = _("The language changes when you next start Plyground. Your game is kept.")
            self._window.notice.show_message(words, False)

    def _stored_layout(self, key: str) -> QByteArray:
        return QByteArray.fromBase64(self._settings.get(key, Field.text, "").encode())

    def _one_of(self, key: str, titles: Mapping[str, str], usual: str = "") -> QActionGroup:
        """Unless another is named, the first is the usual one."""
        group = QActionGroup(self)
        chosen = self._settings.get(key, lambda field: field.word(titles), usual or next(iter(titles)))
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
