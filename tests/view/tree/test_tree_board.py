from random import Random

import pytest
from PySide6.QtCore import QRectF, Qt

from model.player import level
from model.record import Record
from model.seats import Seat
from model.tree import GAME
from model.tree.making import random_tree
from model.tree.state import State
from tests.driving import click
from view.tree import VIEW
from view.tree.painting import Drawing


def test_a_tree_is_played_by_click_and_by_number(qtbot, open_app):
    app = open_app(Record(GAME, GAME.opening(Random())))
    board = app.presenter.board
    third = board.drawing(app.record.state).choices()[2]
    qtbot.mouseClick(board, Qt.MouseButton.LeftButton, pos=third.centre.toPoint())
    qtbot.keyClick(board, Qt.Key.Key_2)
    qtbot.keyClick(board, Qt.Key.Key_Return)
    assert app.record.state.path == (2, 1)
    qtbot.waitUntil(app.window.play.results.isVisible)


def test_the_table_says_how_a_tree_was_read_and_one_click_reads_it_otherwise(qtbot, open_app):
    app = open_app(Record(GAME, GAME.opening(Random())))
    reading = app.presenter.board.reading
    assert reading.sentence.text() == "Read as Max and Min, 2 levels, 9 leaves."
    click(reading, "3 players")
    qtbot.waitUntil(lambda: app.record.state.players == 3)
    assert reading.sentence.text() == "Read as 3 players, 1 level, 3 leaves."


@pytest.mark.parametrize(("width", "depth"), [(2, 9), (3, 4), (30, 2), (1, 30)])
def test_the_choices_are_in_view_all_the_way_down_a_big_tree(width, depth):
    state, area = State.at_root(random_tree(width, depth, 2, Random(0))), QRectF(0, 0, 800, 500)
    for _ply in range(depth):
        choices = Drawing(state, area).choices()
        assert [area.contains(spot.centre) for spot in choices] == [True] * width
        state = choices[-1].state
    assert Drawing(state, area).choices() == []


def test_the_form_offers_a_seat_for_each_player(qtbot):
    form = VIEW.setup_form(())
    qtbot.addWidget(form)
    form.show_table(GAME.opening(Random()), {"max": Seat(), "min": Seat(level("easy"))})
    assert form.table()[1]["min"] == Seat(level("easy"))
    form.editor.players.value = 4
    qtbot.mouseClick(form.editor.generate, Qt.MouseButton.LeftButton)
    start, seats = form.table()
    assert (start.root.size, list(seats)) == (40, ["p1", "p2", "p3", "p4"])
