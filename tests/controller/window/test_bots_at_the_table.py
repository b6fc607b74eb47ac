import sys
from pathlib import Path

from PySide6.QtTest import QTest

from controller.settings import Settings
from tests.driving import PATIENCE, click, moves_of, notice, open_dialog, record_of

EXAMPLE = f"'{sys.executable}' '{Path(__file__).parents[3] / 'examples' / 'bot.py'}'"
GAME = "game: blocks\nsize: [9, 8, 7]\nseats: {blue: 'bot:mine'}"


def add_bot(app, name, command):
    app.show_tool("bots")
    dialog = open_dialog()
    QTest.keyClicks(dialog.body.bots.rows[0].name, name)
    dialog.body.bots.rows[0].value.setText(command)
    click(dialog.confirm)
    return dialog


def test_a_file_only_names_a_bot_which_plays_once_the_user_has_added_it(qtbot, open_app):
    app = open_app(record_of(GAME))
    qtbot.waitUntil(lambda: "no bot called 'mine'" in notice(app), timeout=PATIENCE)
    add_bot(app, "Mine", EXAMPLE)
    click(app.window, "Play On")
    qtbot.waitUntil(lambda: len(moves_of(app)) == 1, timeout=PATIENCE)
    app.window.close()
    assert Settings().bots == {"mine": EXAMPLE}


def test_a_bot_that_crashes_forfeits_with_the_reason(qtbot, open_app):
    app = open_app(record_of("game: blocks\nsize: [2, 2, 2]"))
    add_bot(app, "mine", f"'{sys.executable}' -c '1/0'")
    app.play(record_of(GAME))
    qtbot.waitUntil(lambda: "Blue forfeits" in notice(app), timeout=PATIENCE)
    assert "ZeroDivisionError" in notice(app)
    assert (app.turns.paused, moves_of(app)) == (True, [])


def test_a_thinking_bot_is_dismissed_by_a_pause(qtbot, open_app):
    app = open_app(record_of("game: blocks\nsize: [2, 2, 2]"))
    add_bot(app, "mine", f"'{sys.executable}' -c 'import time; time.sleep(600)'")
    app.play(record_of(GAME))
    app.window.play.pause.trigger()
    qtbot.waitUntil(lambda: not app.jobs.busy, timeout=10_000)  # well short of the bot's patience
    assert notice(app) == ""


def test_a_command_that_does_not_exist_is_refused(open_app):
    app = open_app(record_of("game: blocks\nsize: [2, 2, 2]"))
    dialog = add_bot(app, "mine", "no-such-program")
    assert "no program called" in dialog.problem.text()
    assert app.settings.bots == {}
    dialog.reject()
