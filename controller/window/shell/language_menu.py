"""The menu in which the window's language is chosen."""

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu

from controller.settings import Settings
from controller.window.shell.language import FOLLOW_THE_SYSTEM, chosen_language, window_language
from model.language import LANGUAGES, _, speaking, spoken
from view.shell.main_window import MainWindow


def language_menu(window: MainWindow, settings: Settings) -> QMenu:
    def choose(action: QAction) -> None:
        settings.put("language", action.data())
        if (language := window_language(settings)) != spoken():
            with speaking(language):
                words = _("The language changes when you next start Plyground. Your game is kept.")
            window.notice.show_message(words, False)

    menu = QMenu(_("Lan&guage"), window)
    group = QActionGroup(menu)
    for tag, title in {FOLLOW_THE_SYSTEM: _("Follow the &System"), **LANGUAGES}.items():
        action = group.addAction(menu.addAction(title))
        action.setData(tag)
        action.setCheckable(True)
        action.setChecked(tag == chosen_language(settings))
    group.triggered.connect(choose)
    menu.addSeparator()
    menu.addAction(_("German and Chinese were translated by an AI model")).setEnabled(False)
    return menu
