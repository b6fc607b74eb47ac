"""`python -m tests.touring LANGUAGE [FOLDER]` opens every screen in a language, and reports as JSON.

It is a program of its own, as the language is chosen before the sentences load. FOLDER gets pictures.
"""

import json
import sys
from pathlib import Path
from random import Random

from model.language import ENGLISH, speak, speaking

WINDOW = (1366, 700)  # what a title bar and a task bar leave of 1366 by 768
TABLES = (
    "{game: checkers, players: 2, rules: {hops: long, goal_lock: true}, seats: {south: {player: master}}}",
    "{game: triad, rules: [same, plus, elemental], elements: {5: fire},"
    " blue: [Ifrit, Shiva, Siren, Quezacotl, Diablos], red: [Bahamut, Odin, Leviathan, Cerberus, Alexander]}",
)


def screens():
    """Yields a name while each screen is open."""
    from PySide6.QtCore import QEventLoop
    from PySide6.QtGui import QFont
    from PySide6.QtWidgets import QApplication

    from controller.phones import screen
    from controller.window.shell.app import App
    from controller.window.shell.language import translate_qt
    from model.games import GAME_NAMES

    qt, screen.USUAL_PORT = QApplication([]), 0
    qt.setFont(QFont("DejaVu Sans", qt.font().pointSize()))  # the widest of the usual ones
    translate_qt(qt)
    app = App()
    app.window.resize(*WINDOW)
    app.window.show()
    for game in reversed(GAME_NAMES):
        app.show_game(game)
        while app.record.game.name != game:
            qt.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        yield game
        for opener in (app.dialogs.new_game, app.dialogs.how_to_play):
            opener()
            yield f"{game}-{opener.__name__}"
    for tool in app.tools:
        app.show_tool(tool)
        yield tool
    app.shut_down()


def misfits(folder):
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLabel

    def is_clipped(widget):
        is_narrow = widget.width() < widget.minimumSizeHint().width()
        is_low = widget.height() < widget.heightForWidth(widget.width())
        return widget.isVisible() and widget.text() and (is_narrow or is_low)

    for name in screens():
        QTest.qWait(1200 if folder else 1)
        windows = [window for window in QApplication.topLevelWidgets() if window.isVisible()]
        windows.sort(key=lambda window: type(window).__name__ != "MainWindow")
        window = windows[-1]
        least = window.minimumSizeHint()
        if least.width() > WINDOW[0] or least.height() > WINDOW[1]:
            yield f"{name} needs {least.width()} by {least.height()}"
        for kind in (QAbstractButton, QLabel):
            yield from (f"{name} clips {w.text()}" for w in window.findChildren(kind) if is_clipped(w))
        if folder:
            window.grab().save(str(folder / f"{name}.png"))
        for other in windows[1:]:
            other.reject() if isinstance(other, QDialog) else other.close()


def in_english():
    """Of games played at random: each one's file, and all that an English phone is told along the way."""
    from model.files.saved_game import write_record
    from model.games import GAME_NAMES, game_named
    from model.record import Record
    from tests.driving import record_of
    from view.phones.files import page_files, seat_looks
    from view.text.briefing import Briefing, Rights

    records = [Record(game, game.opening(Random(1))) for game in map(game_named, GAME_NAMES)]
    for record in (*records, *map(record_of, TABLES)):
        rng = Random(1)
        for _move in range(12):
            record.settle_chance(rng)
            mover = None if record.is_over else record.game.to_move(record.state)
            with speaking(ENGLISH):
                briefing = Briefing(record, seat_looks(record), mover)
                yield briefing.for_seat(mover or next(iter(record.seats)), "", Rights())
            if not mover:
                break
            record.play(rng.choice(record.game.moves(record.state)))
        yield {key: data for key, data in write_record(record).items() if key not in ("id", "date")}
    with speaking(ENGLISH):
        yield page_files()["index.html"]


def game_title(_control):
    """For a child process to run."""
    from model.games import game_named

    return game_named("checkers").title


if __name__ == "__main__":
    speak(sys.argv[1])
    found = list(misfits(Path(sys.argv[2]) if sys.argv[2:] else None))
    print(json.dumps({"misfits": found, "in_english": list(in_english())}))
