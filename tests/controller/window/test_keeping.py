"""Nothing is lost: autosaves, settings, files, and errors."""

import errno
import os
import shutil

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from controller.settings import Settings
from controller.window.background import jobs
from model.files.field import Field
from model.files.saved_game import load_game
from model.games import GAME_NAMES
from tests.driving import (
    LEFT,
    PATIENCE,
    answer_file_dialog,
    click,
    click_holes,
    moves_of,
    notice,
    open_dialog,
    press,
    record_of,
)
from tests.samples import SAMPLES
from view.paint.theme import DARK, look


@pytest.fixture
def begun(open_app):
    app = open_app(record_of("{game: checkers, players: 2}"))
    click_holes(app, "d1", "e5")
    return app


def files_done(qtbot, app):
    done = []
    app.jobs.with_files(lambda: None, done.append)
    qtbot.waitUntil(lambda: bool(done), timeout=PATIENCE)


def pick_first(app, title):
    [menu] = [menu for menu in app.window.findChildren(QMenu) if menu.title().replace("&", "") == title]
    menu.popup(app.window.pos())
    menu.setActiveAction(menu.actions()[0])
    QTest.keyClick(menu, Qt.Key.Key_Return)


def open_earlier(qtbot, app):
    press(app, "Ctrl+Shift+O")
    games = open_dialog().body
    qtbot.waitUntil(lambda: games.current() is not None, timeout=PATIENCE)
    QTest.keyClick(games.view, Qt.Key.Key_Return)


def fill_disk(monkeypatch, code=errno.ENOSPC):
    def refuse(_descriptor):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", refuse)


def drop(app, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    details = (Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(app.window, QDragEnterEvent(QPointF(9, 9), *details))
    QApplication.sendEvent(app.window, QDropEvent(QPointF(9, 9), *details))


def test_an_unfinished_game_reopens_at_the_same_move(begun, open_app):
    begun.window.close()
    assert moves_of(open_app()) == ["d1-e5"]


def test_two_windows_keep_their_own_games_and_each_others_settings(qtbot, begun, open_app, home):
    files_done(qtbot, begun)
    second = open_app()
    assert moves_of(second) == []
    second.turns.set_paused(True)
    click_holes(second, "n1", "m5")
    begun.settings.put("first", "1")
    files_done(qtbot, begun)
    second.settings.put("second", "2")
    begun.window.close()
    second.window.close()
    first_moves = {load_game(path).main_line()[0].text for path in (home / "games").glob("*.yaml")}
    assert first_moves == {"d1-e5", "n1-m5"}
    assert [Settings().get(key, Field.text, "") for key in ("first", "second")] == ["1", "2"]


def test_a_replaced_game_waits_among_the_earlier_games(qtbot, begun):
    press(begun, "Ctrl+N")
    click(open_dialog(), "Start")
    open_earlier(qtbot, begun)
    qtbot.waitUntil(lambda: moves_of(begun) == ["d1-e5"], timeout=PATIENCE)


@pytest.mark.parametrize("other", GAME_NAMES[1:])
def test_switching_games_keeps_each(qtbot, begun, other):
    click(begun.window.game_tabs[other])
    qtbot.waitUntil(lambda: begun.record.game.name == other, timeout=PATIENCE)
    click(begun.window.game_tabs["checkers"])
    assert moves_of(begun) == ["d1-e5"]


def test_save_then_open_from_the_recent_files(qtbot, begun, tmp_path):
    press(begun, "Ctrl+S")
    answer_file_dialog(tmp_path / "ours")
    qtbot.waitUntil(lambda: "ours.yaml" in begun.window.windowTitle(), timeout=PATIENCE)
    click_holes(begun, "n1", "m5")
    pick_first(begun, "Open Recent")
    qtbot.waitUntil(lambda: moves_of(begun) == ["d1-e5"], timeout=PATIENCE)


def test_a_bad_file_is_refused_and_the_game_stays(qtbot, begun, tmp_path):
    (tmp_path / "bad.yaml").write_text("game: checkers\nmoves:\n- d1-e5\n- a1-q1\n")
    press(begun, "Ctrl+O")
    answer_file_dialog(tmp_path / "bad.yaml")
    qtbot.waitUntil(lambda: "bad.yaml: line 4, moves[2]" in notice(begun), timeout=PATIENCE)
    assert moves_of(begun) == ["d1-e5"]


def test_a_dropped_file_opens(qtbot, begun, tmp_path):
    (tmp_path / "three.yaml").write_text("game: checkers\nplayers: 3")
    drop(begun, tmp_path / "three.yaml")
    qtbot.waitUntil(lambda: len(begun.record.seats) == 3, timeout=PATIENCE)


def test_copy_and_paste_a_position(qtbot, begun):
    copied = begun.record
    press(begun, "Ctrl+C")
    press(begun, "Ctrl+V")
    qtbot.waitUntil(lambda: begun.record is not copied, timeout=PATIENCE)
    assert begun.record.state == copied.state
    QGuiApplication.clipboard().setText("milk, eggs")
    press(begun, "Ctrl+V")
    qtbot.waitUntil(lambda: "holds no position" in notice(begun), timeout=PATIENCE)


def test_export_a_picture(qtbot, begun, tmp_path):
    press(begun, "Ctrl+E")
    answer_file_dialog(tmp_path / "board")
    qtbot.waitUntil(lambda: "board.png" in notice(begun), timeout=PATIENCE)
    assert QImage(str(tmp_path / "board.png")).height() == 1000


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_disk_that_refuses_gives_a_message_and_loses_nothing(qtbot, begun, monkeypatch, code):
    files_done(qtbot, begun)
    slot = begun.open_games.current.slot
    fill_disk(monkeypatch, code)
    click_holes(begun, "n1", "m5")
    qtbot.waitUntil(lambda: os.strerror(code) in notice(begun), timeout=PATIENCE)
    assert len(load_game(slot).main_line()) == 1
    press(begun, "Ctrl+Shift+N")
    open_earlier(qtbot, begun)
    assert moves_of(begun) == ["d1-e5", "n1-m5"]
    press(begun, "Ctrl+Q")
    qtbot.waitUntil(lambda: "close again" in notice(begun), timeout=PATIENCE)
    press(begun, "Ctrl+Q")
    assert not begun.window.isVisible()


@pytest.mark.parametrize("then", ["waiting", "quit", "sigterm"])
@pytest.mark.parametrize("replaced", [False, True])
def test_what_a_full_disk_refused_is_saved_once_there_is_room(qtbot, begun, monkeypatch, then, replaced):
    files_done(qtbot, begun)
    slot = begun.open_games.current.slot
    monkeypatch.setattr(jobs, "_FIRST_RETRY_MS", 10 if then == "waiting" else PATIENCE)
    with monkeypatch.context() as disk:
        fill_disk(disk)
        click_holes(begun, "n1", "m5")
        begun.settings.put("theme", "dark")
        if replaced:
            press(begun, "Ctrl+Shift+N")
        files_done(qtbot, begun)
        assert begun.open_games.has_unsaved
    if then == "quit":
        press(begun, "Ctrl+Q")
        qtbot.waitUntil(begun.window.isHidden, timeout=PATIENCE)
    elif then == "sigterm":
        begun.shut_down()
    else:
        qtbot.waitUntil(lambda: not begun.open_games.has_unsaved, timeout=PATIENCE)
        # The settings may have been refused just before there was room, and so wait for the next try.
        qtbot.waitUntil(lambda: Settings().get("theme", Field.text, "") == "dark", timeout=PATIENCE)
        files_done(qtbot, begun)
    assert len(load_game(slot).main_line()) == 2
    assert Settings().get("theme", Field.text, "") == "dark"


def test_a_large_tree_is_remembered_outside_the_settings(qtbot, open_app, home):
    app = open_app(record_of(f"{{game: tree, tree: {[list(range(40))] * 40}}}"))
    press(app, "Ctrl+Shift+N")
    app.window.close()
    assert (home / "settings.yaml").stat().st_size < 1000
    assert open_app().open_games.tables.last(app.record.game).root.state == app.record.root.state


def test_a_table_moves_out_of_the_first_releases_settings(qtbot, open_app, home):
    home.mkdir()
    shutil.copy(SAMPLES / "settings-1.yaml", home / "settings.yaml")
    first = open_app()
    files_done(qtbot, first)
    first.window.close()
    assert "checkers_table" not in (home / "settings.yaml").read_text()
    assert load_game(home / "tables" / "checkers.yaml").state.table.rules.marbles == 15


def test_earlier_games_reaches_every_game_and_reads_only_those_in_sight(qtbot, begun, home):
    files_done(qtbot, begun)
    for number in range(60):
        shutil.copy(
            SAMPLES / f"checkers-{2 if number else 1}.yaml", path := home / f"games/checkers-{number}.yaml"
        )
        os.utime(path, (1e9 + number, 1e9 + number))
    press(begun, "Ctrl+Shift+O")
    games = open_dialog().body

    def said(row):
        return games.view.model().index(row).data() or None

    qtbot.waitUntil(
        lambda: games.count.text() == "60 games" and games.first_unread() is None, timeout=PATIENCE
    )
    assert said(0).startswith("Red wins, 1 move. Red team and Easy. Chinese Checkers · 2")
    assert said(30) is None
    QTest.keyClick(games.view, Qt.Key.Key_End)
    qtbot.waitUntil(lambda: said(59) is not None, timeout=PATIENCE)
    assert (said(59).startswith("Unfinished, 2 moves"), said(59).endswith("2001")) == (True, True)
    click(open_dialog(), "Open")
    qtbot.waitUntil(lambda: moves_of(begun) == ["d1-e5", "e10-e9"], timeout=PATIENCE)


@pytest.mark.parametrize("name", ["games/checkers-0.yaml", "tables/checkers.yaml", "settings.yaml"])
def test_a_damaged_file_is_set_aside(qtbot, open_app, home, name):
    (home / name).parent.mkdir(parents=True)
    (home / name).write_bytes(b"version: 1\ngame: [\0\0")
    app = open_app()
    assert "could not be read" in notice(app)
    app.window.close()
    [kept] = home.glob(f"{name}.damaged-*")
    assert kept.read_bytes() == b"version: 1\ngame: [\0\0"


@pytest.mark.parametrize("name", ["games/checkers-0.yaml", "settings.yaml"])
def test_a_later_releases_file_is_left_alone(open_app, home, name):
    (home / "games").mkdir(parents=True)
    (home / name).write_text("version: 99\n")
    app = open_app()
    assert "later Plyground" in notice(app)
    app.window.close()
    assert (home / name).read_text() == "version: 99\n"


def test_one_bad_setting_costs_no_other(open_app, home):
    home.mkdir()
    (home / "settings.yaml").write_text("theme: dark\nspeed: ludicrous\n")
    app = open_app()
    assert "ludicrous" in notice(app)
    app.window.close()
    assert look.theme is DARK
    assert "ludicrous" in next(home.glob("settings.yaml.damaged-*")).read_text()


def test_the_first_formats_of_settings_and_autosaves_open_whole(open_app, home):
    (home / "games").mkdir(parents=True)
    shutil.copy(SAMPLES / "settings-1.yaml", home / "settings.yaml")
    shutil.copy(SAMPLES / "checkers-1.yaml", home / "games" / "checkers-0.yaml")
    app = open_app()
    assert not notice(app)
    assert (look.theme, look.reduced_motion, app.window.play.thinking.show_line.isChecked()) == (
        DARK,
        True,
        True,
    )
    assert app.settings.bots == {"mine": "python3 bot.py"}
    assert app.open_games.tables.last(app.record.game).seats["north"].player.name == "hard"
    assert moves_of(app) == ["d1-e5", "e10-e9"]
    assert len(app.record.main_line()) == 3
    assert [node.text for node in app.record.root.children] == ["d1-e5", "d4-e9"]
    assert app.record.seats["northeast"].name == "007"
    assert app.record.state.table.teams == ((0, 2), (1, 3))


def test_an_error_in_a_worker_is_shown_and_logged(qtbot, begun, open_app, caplog):
    def fail(_control):
        raise ZeroDivisionError("much detail\n\x1b[1mthe cause\x1b[0m\n")

    begun.jobs.start(fail)
    qtbot.waitUntil(lambda: "(ZeroDivisionError: the cause)" in notice(begun), timeout=PATIENCE)
    assert "Traceback" in caplog.text
    assert isinstance(open_app.crashes.pop(), ZeroDivisionError)
    files_done(qtbot, begun)
    assert len(load_game(begun.open_games.current.slot).main_line()) == 1
