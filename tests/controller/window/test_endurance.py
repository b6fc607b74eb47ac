"""Long use of one window. `--soak` runs these at full length."""

import gc
import os
import sys
import weakref

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from model.files.field import Field
from model.files.saved_game import read_record, write_record
from model.games import GAME_NAMES
from tests.driving import PATIENCE, click, record_of
from tests.monkey import Monkey
from view.shell.main_window import PLAY


def footprint():
    """Live widgets, and live blocks of Python's memory."""
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    return len(QApplication.allWidgets()), sys.getallocatedblocks()


@pytest.mark.qt_log_ignore("(Keyboard|Mouse) event .*not accepted", extend=True)  # QTest's, if none takes it
def test_a_monkey_breaks_nothing(qtbot, open_app, soak, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))  # whatever it types as a bot's command, none is found
    app = open_app()
    app.window.resize(1024, 640)
    monkey = Monkey(app, int(os.environ.get("MONKEY_SEED", 1)))
    places = [(game, page) for game in GAME_NAMES for page in (PLAY, *app.tools)]
    rounds, acts = (5, -(-4000 // len(places))) if soak else (1, 20)
    for game, page in places * rounds:
        monkey.close_extras()
        app.show_game(game)
        qtbot.waitUntil(lambda game=game: app.record.game.name == game, timeout=PATIENCE)
        app.show_tool(page)
        for _ in range(acts):
            monkey.act()
        # Reading a record back checks each of its moves against the rules.
        assert read_record(Field.of(write_record(app.record))).state == app.record.state
    monkey.close_extras()
    assert {game for _page, game in monkey.visited} == set(GAME_NAMES)
    assert {page for page, _game in monkey.visited} >= set(app.window.page_tabs)


def test_game_after_game_leaves_nothing_behind(qtbot, open_app, soak):
    seats = "north: {player: master, nodes: 300}, southeast: easy, southwest: greedy"
    app = open_app(record_of(f"{{game: checkers, players: 3, seats: {{{seats}}}}}"))
    results, sizes, first_game = app.window.play.results, [], weakref.ref(app.record)
    for _ in range(100 if soak else 3):
        qtbot.waitUntil(results.isVisible, timeout=5 * PATIENCE)
        assert app.record.game.outcome(app.record.state).winners
        click(results.rematch)
        sizes.append(footprint())
    (first_widgets, first_blocks), (last_widgets, last_blocks) = sizes[len(sizes) // 2], sizes[-1]
    assert last_widgets == first_widgets
    assert first_game() is None
    assert last_blocks - first_blocks < 6000  # a game holds about 2,000, and one may be in passing
