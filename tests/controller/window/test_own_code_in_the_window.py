from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from controller.plugins import Plugins
from controller.settings import Settings
from model.files.saved_game import parse_record
from model.games import game_named
from model.record import Record
from tests.driving import (
    LEFT,
    PATIENCE,
    adjust,
    answer_file_dialog,
    choose,
    click,
    moves_of,
    notice,
    open_dialog,
)
from tests.student_code import CONNECT_FOUR, RACE, written
from view.controls.seat_editor import SeatEditor

CORNER = "def evaluate(position, seat):\n    return 7 * (position['board'][2][2] == seat)"


@pytest.fixture
def open_with(open_app):
    def open_with(text, games=(), **evaluations):
        settings = Settings()
        Plugins(settings).store(games, evaluations)
        settings.save()
        return open_app(parse_record(text, Plugins(settings).games))

    return open_with


def click_cells(app, *cells):
    board = app.presenter.board
    for cell in cells:
        place = dict(zip(board.scene.state.board, board.places(), strict=True))[cell]
        QTest.mouseClick(board, LEFT, pos=place.box.center().toPoint())


def test_tictactoe_is_played_by_click_name_and_arrows(open_with):
    app = open_with("game: tictactoe")
    click_cells(app, (0, 0), (0, 0))
    QTest.keyClicks(app.presenter.board, "1")
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Return):
        QTest.keyClick(app.presenter.board, key)
    assert moves_of(app) == ["7", "1", "8"]


def test_a_disc_falls_from_any_click_in_its_column_and_a_level_answers(qtbot, open_with):
    app = open_with("game: connect4\nmoves: [1, 7, 1, 7]\nseats: {yellow: hard:seconds=30}", [CONNECT_FOUR])
    click_cells(app, (1, 0))
    qtbot.waitUntil(lambda: len(moves_of(app)) == 6, timeout=PATIENCE)
    assert moves_of(app)[4] == "1"


def test_a_piece_moves_by_two_clicks_and_a_pass_has_a_button(open_with, tmp_path):
    app = open_with("game: race", [written(tmp_path, RACE)])
    click_cells(app, (3, 2), (2, 2), (0, 0), (1, 0))
    QApplication.processEvents()
    click(app.presenter.board, "wait")
    assert moves_of(app) == ["32", "00", "wait"]


def test_a_fault_in_the_rules_is_shown_and_nothing_crashes(qtbot, open_with, tmp_path):
    source = RACE.replace("r, c = map(int, move)", "r, c = map(int, move if seat == 'white' else 0)")
    app = open_with("game: race\nseats: {black: easy}", [written(tmp_path, source)])
    click_cells(app, (3, 2), (2, 2))
    qtbot.waitUntil(lambda: "mine.py, line 16: TypeError" in notice(app), timeout=PATIENCE)


def test_a_plugins_game_is_kept_while_the_plugin_is_away(qtbot, open_app, open_with, tmp_path):
    app = open_with("game: race", [path := written(tmp_path, RACE)])
    click_cells(app, (3, 2), (2, 2))
    app.window.close()
    written(tmp_path, "1 / 0")
    app = open_app()
    assert f"{path}, line 1" in notice(app)
    app.window.close()
    written(tmp_path, RACE)
    app = open_app()
    app.show_game("race")
    qtbot.waitUntil(lambda: app.record.game.name == "race", timeout=PATIENCE)
    assert moves_of(app) == ["32"]


def test_an_evaluation_is_added_shown_in_the_lab_and_given_a_seat(qtbot, open_with, tmp_path):
    app = open_with("game: tictactoe\nmoves: [5, 1, 9, 7]")
    app.show_tool("lab")
    page = app.screens["lab"].page
    app.show_tool("plugins")
    dialog = open_dialog()
    click(dialog.body.evaluations.add)
    answer_file_dialog(written(tmp_path, CORNER))
    click(dialog.confirm)
    choose(page.settings.evaluation, "mine score")
    qtbot.waitUntil(
        lambda: "What your function returned" in [n.text() for n, _v in page.node.parts], timeout=PATIENCE
    )

    game = game_named("tictactoe", app.plugins.games)
    app.play(Record(game, game.opening(Random())))
    click(app.window, "New Game")
    dialog = open_dialog()
    editor = dialog.findChildren(SeatEditor)[0]
    choose(editor.player, "Minimax")
    adjust(editor, "depth 1", "mine")
    click(dialog.confirm)
    qtbot.waitUntil(lambda: moves_of(app)[:1] == ["3"], timeout=PATIENCE)


def test_a_faulty_evaluation_pauses_the_game_until_it_is_mended(qtbot, open_with, tmp_path):
    path = written(tmp_path, CORNER.replace("board", "bord"))
    app = open_with("game: tictactoe\nseats: {x: 'minimax:depth=1:evaluation=mine'}", mine=path)
    qtbot.waitUntil(lambda: "mine.py, line 2: KeyError" in notice(app), timeout=PATIENCE)
    written(tmp_path, CORNER)
    click(app.window, "Play On")
    qtbot.waitUntil(lambda: moves_of(app) == ["3"], timeout=PATIENCE)


def test_a_plugin_is_played_as_soon_as_it_is_added_or_edited(open_with, tmp_path):
    app = open_with("game: tictactoe")
    for title in ("Race", "Sprint"):
        path = written(tmp_path, RACE.replace("Pawn <b>Race", title))
        app.show_tool("plugins")
        dialog = open_dialog()
        if not dialog.body.games.rows:
            click(dialog.body.games.add)
            answer_file_dialog(path)
        click(dialog.confirm)
        assert (app.record.game.title, app.window.game_tabs["race"].isChecked()) == (title, True)
        click_cells(app, (3, 2), (2, 2))
        assert moves_of(app)[0] == "32"
