"""`python -m tests.touring LANGUAGE [FOLDER [PATTERN]]` opens every screen, and reports as JSON.

It is a program of its own, as the language is chosen before the sentences load. FOLDER gets a light and a
dark picture of each screen, or of those whose names match PATTERN.
"""

import json
import os
import re
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from model.language import ENGLISH, speak, speaking

WINDOW = (1366, 700)  # what a title bar and a task bar leave of 1366 by 768
TABLES = (
    "{game: checkers, players: 2, rules: {hops: long, goal_lock: true}, seats: {south: {player: master}}}",
    "{game: triad, rules: [same, plus, elemental], elements: {5: fire},"
    " blue: [Ifrit, Shiva, Siren, Quezacotl, Diablos], red: [Bahamut, Odin, Leviathan, Cerberus, Alexander]}",
)


def wait_until(condition):
    from PySide6.QtTest import QTest

    while not condition():
        QTest.qWait(10)


def open_window():
    from PySide6.QtGui import QFont
    from PySide6.QtWidgets import QApplication

    from controller.phones import screen
    from controller.window.shell.app import App
    from controller.window.shell.language import translate_qt

    os.environ["PLYGROUND_LISTEN"], screen.USUAL_PORT = "127.0.0.1", 0
    qt = QApplication(["tour", "-platform", "offscreen:configfile=tests/laptop_screen.json"])
    qt.setFont(QFont("DejaVu Sans", qt.font().pointSize()))  # the widest of the usual ones
    translate_qt(qt)
    app = App()
    app.window.resize(*WINDOW)
    app.window.show()
    app.window.play.speed.value = "instant"
    return app


def screens(app, is_patient):
    """Yields a name while each screen is open. Only a patient tour waits for the computers."""
    from model.games import GAME_NAMES

    for game in reversed(GAME_NAMES):
        app.show_game(game)
        wait_until(lambda game=game: app.record.game.name == game)
        yield game
        for opener in (app.dialogs.new_game, app.dialogs.how_to_play):
            opener()
            yield f"{game}-{opener.__name__}"
        if game == "blocks":
            yield from arena_results(app)
        yield from (f"{game}-{name}" for name in table_screens(app, is_patient))
    yield from menus_and_dialogs(app)
    for tool in app.tools:
        app.show_tool(tool)
        yield tool
    app.show_tool("phones")
    shown_window().checks.show()
    yield "phones-checks"


def table_screens(app, is_patient):
    page, turns = app.window.play, app.turns
    if is_patient:
        wait_until(lambda: turns.persons_turn and app.searcher.is_ready(app.record.game))
        page.hint.trigger()
        wait_until(page.hint.isEnabled)
        wait_until(lambda: not page.thinking.move_now.isEnabled())
        yield "hint"
        turns.play(app.record.game.moves(app.record.state)[-1])
        wait_until(lambda: turns.persons_turn or turns.mover is None)
        yield "answered"
    app.window.sofa.trigger()
    yield "sofa"
    app.window.sofa.trigger()
    record = app.record
    if not record.has_moves:
        record.play(record.game.moves(record.state)[-1])
        app.play(record)
    page.end_here.trigger()
    wait_until(page.results.isVisible)
    yield "results"
    if record.game.name != "checkers":  # which the tools show; the others wait under Earlier Games
        page.rematch.trigger()


def menus_and_dialogs(app):
    from model.player import algorithm

    bar = app.window.menuBar()
    for name, action in zip(("file", "edit", "game", "view", "tools", "help"), bar.actions(), strict=True):
        action.menu().popup(bar.pos())
        yield f"menu-{name}"
    bar.actions()[3].menu().actions()[2].menu().popup(bar.pos())
    yield "menu-language"
    app.dialogs.change_seat("north")
    yield "seat"
    app.dialogs.change_seat("north")
    editor = shown_window().body
    editor.player.value = algorithm("opps")
    editor.more.click()
    yield "seat-options"
    app.dialogs.shortcuts([action.menu() for action in bar.actions()])
    yield "shortcuts"
    for opener in (app.dialogs.about, app.files.show_earlier):
        opener()
        yield opener.__name__
    app.dialogs.new_game()
    shown_window().body.unfolded.trigger()
    yield "checkers-house_rules"


def arena_results(app):
    from model.player import GREEDY, algorithm

    app.show_tool("arena")
    arena = app.screens["arena"]
    arena.setup.show_lineup([GREEDY, algorithm("random")])
    arena.setup.games.setValue(12)
    arena.setup.workers.setValue(1)
    arena.setup.begin.click()
    wait_until(lambda: not arena.running)
    for tab in range(arena.results.tabs.count()):
        arena.results.tabs.setCurrentIndex(tab)
        yield f"arena-results-{tab + 1}"
    app.show_tool("play")


def shown_window():
    """A dialog or a menu, or else the main window."""
    from PySide6.QtWidgets import QApplication

    windows = [window for window in QApplication.topLevelWidgets() if window.isVisible()]
    return QApplication.activePopupWidget() or min(windows, key=lambda w: type(w).__name__ == "MainWindow")


def lay_out():
    """News from a job may have changed a text just now, and each level of layout waits for the one inside."""
    from PySide6.QtCore import QCoreApplication, QEvent

    for _level in range(12):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def misfits(name, window):
    from PySide6.QtWidgets import QAbstractButton, QLabel, QMenu

    def is_clipped(widget):
        is_narrow = widget.width() < widget.minimumSizeHint().width()
        is_low = widget.height() < widget.heightForWidth(widget.width())
        return widget.isVisible() and widget.text() and (is_narrow or is_low)

    lay_out()
    least = window.sizeHint() if isinstance(window, QMenu) else window.minimumSizeHint()
    if least.width() > WINDOW[0] or least.height() > WINDOW[1]:
        yield f"{name} needs {least.width()} by {least.height()}"
    for kind in (QAbstractButton, QLabel):
        yield from (f"{name} clips {w.text()}" for w in window.findChildren(kind) if is_clipped(w))


def take_pictures(app, window, stem):
    """The theme in force goes first, since a change of theme is slow."""
    from PySide6.QtTest import QTest

    QTest.qWait(900)
    for theme in sorted(app.preferences.themes.actions()[1:], key=lambda theme: not theme.isChecked()):
        theme.trigger()
        QTest.qWait(100)
        lay_out()
        window.grab().save(f"{stem}-{theme.data()}.png")


def tour(folder="", pattern=""):
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QDialog

    app = open_window()
    for name in screens(app, is_patient=bool(folder)):
        QTest.qWait(1)
        window = shown_window()
        if folder and re.search(pattern, name):
            take_pictures(app, window, Path(folder) / name)
        yield from misfits(name, window)
        while (window := shown_window()) is not app.window:
            window.reject() if isinstance(window, QDialog) else window.close()
    app.shut_down()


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
    with TemporaryDirectory() as os.environ["PLYGROUND_HOME"]:
        found = list(tour(*sys.argv[2:]))
    print(json.dumps({"misfits": found, "in_english": list(in_english())}))
