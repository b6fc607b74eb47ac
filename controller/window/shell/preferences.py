"""The choices of look and pace, applied and remembered."""

from PySide6.QtCore import QByteArray, QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QGuiApplication
from PySide6.QtWidgets import QApplication

from controller.settings import Settings
from model.files.field import Field
from model.language import _
from view.controls.widgets import make_action
from view.paint.theme import DARK, LIGHT, look
from view.shell.main_window import MainWindow
from view.shell.stylesheet import apply_theme

_TEMPOS = {"slow": 1.8, "normal": 1.0, "fast": 0.4, "instant": 0.0}
_THEMES = {"system": _("Follow the &System"), "light": _("&Light"), "dark": _("&Dark")}


class Preferences(QObject):
    def __init__(self, window: MainWindow, settings: Settings) -> None:
        super().__init__(window)
        self._window, self._settings = window, settings
        self.themes = QActionGroup(self)
        chosen = settings.get("theme", lambda field: field.word(_THEMES), "system")
        for name, title in _THEMES.items():
            action = self.themes.addAction(make_action(window, title, checkable=True))
            action.setData(name)
            action.setChecked(name == chosen)
        self.reduce_motion = make_action(window, _("Reduce &Motion"), checkable=True)
        self._flags: dict[str, QAction] = {
            "reduced_motion": self.reduce_motion,
            "show_line": window.play.show_line,
        }
        for key, action in self._flags.items():
            action.setChecked(settings.get(key, Field.flag, False))
            action.toggled.connect(self._chosen)
        window.play.speed.value = settings.get("speed", lambda field: field.word(_TEMPOS), "normal")
        window.play.speed.currentIndexChanged.connect(self._chosen)
        self.themes.triggered.connect(self._chosen)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self._apply()
        window.restoreGeometry(self._stored_layout("window_layout"))
        window.play.restoreState(self._stored_layout("play_layout"))

    def remember_layout(self) -> None:
        window = self._window
        for key, layout in (
            ("window_layout", window.saveGeometry()),
            ("play_layout", window.play.saveState()),
        ):
            self._settings.put(key, bytes(layout.toBase64().data()).decode())

    def _stored_layout(self, key: str) -> QByteArray:
        return QByteArray.fromBase64(self._settings.get(key, Field.text, "").encode())

    def _chosen(self) -> None:
        self._apply()
        self._settings.put("theme", self.themes.checkedAction().data())
        self._settings.put("speed", self._window.play.speed.value)
        for key, action in self._flags.items():
            self._settings.put(key, action.isChecked())

    def _apply(self) -> None:
        look.reduced_motion = self.reduce_motion.isChecked()
        look.tempo = _TEMPOS[self._window.play.speed.value]
        chosen = self.themes.checkedAction().data()
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        apply_theme(app, DARK if chosen == "dark" or (chosen == "system" and system_is_dark) else LIGHT)
