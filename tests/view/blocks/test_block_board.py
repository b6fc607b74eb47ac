import pytest
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtWidgets import QApplication

from model.blocks.state import LONGEST_SIDE, Cut, State, lengths
from model.errors import InputError
from model.player import level
from model.seats import Seat
from tests.driving import LEFT, record_of
from view.blocks import VIEW
from view.blocks.painting import Projection, Slice

AREA = QRectF(0, 0, 700, 500)


@pytest.fixture
def table(open_app):
    def table(text):
        app = open_app(record_of(f"{{game: blocks, {text}}}"))
        return app, app.presenter.board

    return table


def point_on(board, state, place):
    return board.projection(state).point(place).toPoint()


@pytest.mark.parametrize(
    ("place", "expected"),
    [
        ((4, 2.5, 4), Slice(Cut(0, 4))),
        ((1, 5, 1.5), Slice(Cut(0, 5), from_back=True)),
        ((6, 3, 0.5), Slice(Cut(1, 3))),
        ((6, 1.5, 2), Slice(Cut(2, 2))),
        ((9, 0, 4), None),
    ],
)
def test_the_nearest_line_on_any_face_is_the_cut(place, expected):
    view = Projection.fitting((6, 5, 4), AREA)
    assert view.slice_at((6, 5, 4), view.point(place)) == expected


@pytest.mark.parametrize(
    "size", [(2, 1, 1), (20, 2, 20), (LONGEST_SIDE, 2, 3), (LONGEST_SIDE,) * 3, (41, 977, 2)]
)
def test_on_any_block_each_axis_can_be_pointed_at_and_every_cut_is_legal(size):
    view = Projection.fitting(size, AREA)
    points = (QPoint(x, y).toPointF() for x in range(0, 700, 9) for y in range(0, 500, 9))
    cuts = {found.cut for point in points if (found := view.slice_at(size, point))}
    assert {cut.axis for cut in cuts} == {axis for axis, side in enumerate(size) if side > 1}
    assert all(cut.length in lengths(size[cut.axis]) for cut in cuts)
    assert all(side // view.grid_step(axis) < 100 for axis, side in enumerate(size))


def test_hover_aims_and_a_click_cuts_and_master_replies(qtbot, table):
    app, board = table("size: [6, 5, 4], seats: {red: master}")
    spot = point_on(board, app.record.state, (4, 2.5, 4))
    plain = board.grab().toImage()
    qtbot.mouseMove(board, spot)
    assert board.aimed == Slice(Cut(0, 4))
    assert board.grab().toImage() != plain
    qtbot.mouseClick(board, LEFT, pos=spot)
    qtbot.waitUntil(lambda: len(app.record.main_line()) == 2)
    assert app.record.main_line()[0].text == "x4"


def test_a_billion_is_cut_by_typing_and_a_wrong_cut_says_why(qtbot, table):
    app, board = table(f"size: [{LONGEST_SIDE}, {LONGEST_SIDE}, 7], seats: {{red: master}}")

    def type_cut(text):
        for char in text + "\r":
            qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return if char == "\r" else char)

    type_cut("z3")
    assert "z4…z6" in app.window.play.detail.text()
    qtbot.keyClick(board.entry, Qt.Key.Key_Escape)
    type_cut("y765432109")
    qtbot.waitUntil(lambda: len(app.record.main_line()) == 2)
    assert app.record.main_line()[0].state.size == (LONGEST_SIDE, 765_432_109, 7)
    app.window.play.undo.trigger()
    assert app.record.state.size[1] == LONGEST_SIDE


def test_a_whole_game_by_arrow_keys(qtbot, table):
    app, board = table("size: [3, 1, 2]")
    for key in ("Down", "Down", "Return", "Left", "Space", "Right", "Return"):
        qtbot.keyClick(board, Qt.Key[f"Key_{key}"])
    assert [node.text for node in app.record.main_line()] == ["z1", "x2", "x1"]


def test_a_winning_cut_of_a_huge_block_can_be_clicked_and_is_explained(qtbot, table):
    app, board = table("size: [92768, 23714, 81752]")
    qtbot.keyClick(board, Qt.Key.Key_W)
    assert board.why.isVisible()
    assert "x91130, y21816, z79554" in board.why.verdict.text()
    qtbot.mouseClick(board, LEFT, pos=point_on(board, app.record.state, (91130, 23714, 41000)))
    assert app.record.current.text == "x91130"


def test_the_piece_falls(qtbot, open_app):
    app = open_app(record_of("{game: blocks, size: [6, 5, 4]}"), speed="slow")
    board = app.presenter.board
    qtbot.mouseClick(board, LEFT, pos=point_on(board, app.record.state, (1, 5, 1.5)))
    assert board.motion.running
    frames = []
    for board.motion.progress in (0.1, 0.5, 0.8):
        frames.append(board.grab().toImage())
    assert frames[0] != frames[1] != frames[2]


def test_the_form_refuses_bad_sides_and_tosses_a_coin(qtbot):
    form = VIEW.setup_form(())
    qtbot.addWidget(form)
    form.show_table(State((6, 5, 4), 1), {"red": Seat(level("hard"))})
    assert form.table() == (State((6, 5, 4), 1), {"blue": Seat(), "red": Seat(level("hard"))})
    form.starter.value = None
    assert {form.table()[0].turn for _ in range(60)} == {0, 1}
    for bad in ("0", "-2", "1.5", "1000000001", ""):
        form.sides[1].setText(bad)
        with pytest.raises(InputError, match="Side y"):
            form.table()
