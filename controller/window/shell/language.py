"""Which language the window speaks. This loads no sentences, as they are made when their modules load."""

import os

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from controller.settings import Settings
from model.files.field import Field
from model.language import best_language, spoken


def window_language(settings: Settings) -> str:
    """The chosen one, or else the system's, for which PLYGROUND_LANGUAGE can stand in."""
    stand_in = os.environ.get("PLYGROUND_LANGUAGE")
    system = [stand_in] if stand_in else QLocale.system().uiLanguages()
    return best_language([settings.get("language", Field.text, ""), *system])


def translate_qt(application: QCoreApplication) -> None:
    """Qt's own buttons, dialogs and dates. A system in the same language keeps its region's habits."""
    locale = QLocale(spoken())
    if QLocale().language() != locale.language():
        QLocale.setDefault(locale)
    translator = QTranslator(application)
    if translator.load(locale, "qtbase", "_", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        application.installTranslator(translator)
