import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from model.checkers import GAME
from model.checkers.board import CORNER_HOLES, HOLE_NAMED, holes_in
from model.checkers.editing import Draft
from model.errors import InputError
from tests.driving import LEFT, choose, click, open_dialog, pick_from_menu, record_of, spot


@pytest.fixture
def editing(open_app):
    app = open_app(
        record_of("game: checkers\nplayers: 2\nrules: {hops: long}\nseats: {north: {name: Red team}}")
    )
    pick_from_menu(app, "Edit Position…")
    dialog = open_dialog()
    return app, dialog, dialog.body


def tap(editor, *holes, button=LEFT):
    for hole in holes:
        QTest.mouseClick(editor.board, button, pos=spot(editor.board, hole))


def test_marbles_are_moved_by_click_drag_and_key_and_the_position_is_played(editing):
    app, dialog, editor = editing
    board = editor.board
    tap(editor, "a1", "i5")
    QTest.mousePress(board, LEFT, pos=spot(board, "q1"))
    QTest.mouseMove(board, spot(board, "e1"))
    QTest.mouseRelease(board, LEFT, pos=spot(board, "e1"))
    for key in (Qt.Key.Key_Up, Qt.Key.Key_Space, *[Qt.Key.Key_Up] * 4, Qt.Key.Key_Return):
        QTest.keyClick(board, key)
    choose(editor.to_move, "Blue")
    click(dialog.confirm)
    position = GAME.write_position(app.record.state)
    assert "i5" in position["marbles"]["north"]
    assert "e1" in position["marbles"]["south"]
    assert (position["to_move"], position["rules"]["hops"]) == ("south", "long")
    assert app.record.seats["north"].name == "Red team"


def test_a_colour_short_of_marbles_is_refused_and_undo_mends_it(editing):
    app, dialog, editor = editing
    record = app.record
    tap(editor, "a1", button=Qt.MouseButton.RightButton)
    click(dialog.confirm)
    assert (app.record, "needs all 10" in dialog.problem.text()) == (record, True)
    click(editor, "Undo")
    tap(editor, "i5")
    assert "All marbles of this colour" in dialog.problem.text()
    click(dialog.confirm)
    assert app.record.state == record.state


def test_a_new_colour_joins_the_table(editing):
    app, dialog, editor = editing
    click(editor, "Green: not playing")
    tap(editor, *holes_in(CORNER_HOLES[10][2]))
    click(dialog.confirm)
    assert [(name, seat.player.name) for name, seat in app.record.seats.items()] == [
        ("north", "human"),
        ("southeast", "medium"),
        ("south", "human"),
    ]


def test_positions_that_cannot_be_played_are_refused():
    draft = Draft.of(record_of("game: checkers\nplayers: 2").state)
    with pytest.raises(InputError, match="at least one"):
        draft.cleared().finished()
    for north, south in zip(*map(holes_in, filter(None, draft.marbles)), strict=True):
        draft = draft.swapped(north, south)
    with pytest.raises(InputError, match="over already"):
        draft.finished()
    assert draft.at_opening().owner(HOLE_NAMED["a1"]) == 0
