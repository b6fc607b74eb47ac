from random import Random

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QLabel

from model.files.document import parse_document
from model.files.saved_game import read_record
from model.record import Record
from model.triad import GAME
from model.triad.cards import KEYPAD, UNKNOWN
from model.triad.state import LETTERS
from tests.driving import click
from view.controls.dialogs import FormDialog
from view.triad import VIEW
from view.triad.geometry import cell_box, fitted, slot_box
from view.triad.painting import timeline

LEFT = Qt.MouseButton.LeftButton
HANDS = """
game: triad
blue: [Ifrit, Shiva, Siren, Bomb, Geezard]
red: [Malboro, Cactuar, Behemoth, Buel, Grat]
"""


@pytest.fixture
def sit(open_app):
    return lambda text, **options: open_app(read_record(parse_document(text)), **options)


def spot(board, name):
    box = slot_box(LETTERS.index(name)) if name in LETTERS else cell_box(KEYPAD.index(name))
    return fitted(QRectF(board.rect())).map(box.center()).toPoint()


def test_a_match_by_mouse_against_a_computer_that_sees_no_hidden_card(qtbot, sit, monkeypatch):
    app = sit(HANDS + "seats: {red: master}")
    board, asked, search = app.presenter.board, [], app.searcher.search
    monkeypatch.setattr(
        app.searcher,
        "search",
        lambda game, state, *rest, **named: asked.append(state) or search(game, state, *rest, **named),
    )
    for turn, letter in enumerate("ABCDE"):
        qtbot.waitUntil(lambda: board.scene.interactive, timeout=60_000)
        assert set(board.scene.state.held(1).values()) == {UNKNOWN}
        cell = spot(board, KEYPAD[board.scene.state.empty_cells[0]])
        if turn % 2:
            qtbot.mousePress(board, LEFT, pos=spot(board, letter))
            qtbot.mouseMove(board, cell)
            assert board.marks.dragged_to
            board.repaint()
            qtbot.mouseRelease(board, LEFT, pos=cell)
        else:
            qtbot.mouseClick(board, LEFT, pos=spot(board, letter))
            qtbot.mouseClick(board, LEFT, pos=cell)
    qtbot.waitUntil(app.window.play.results.isVisible)
    assert [node.text[0] for node in app.record.main_line()][::2] == list("ABCDE")
    assert len(asked) == 4
    assert all(set(state.held(0).values()) == {UNKNOWN} for state in asked)


def test_wrong_clicks_say_why(qtbot, sit):
    app = sit(HANDS + "moves: [A5, V1]")
    board, detail = app.presenter.board, app.window.play.detail
    for target, words in (
        (7, "Choose a card"),
        ("W", "not in your hand"),
        ("B", "Drag a card"),
        (5, "taken"),
    ):
        qtbot.mouseClick(board, LEFT, pos=spot(board, target))
        assert words in detail.text()


def test_keys_values_and_the_hint(qtbot, sit):
    app = sit(HANDS + "rules: [open]")
    board = app.presenter.board
    qtbot.keyClicks(board, "b718")
    assert [node.text for node in app.record.main_line()] == ["B7", "V8"]
    qtbot.keyClick(board, Qt.Key.Key_M, Qt.KeyboardModifier.ControlModifier)
    qtbot.waitUntil(lambda: bool(board.marks.values and board.marks.values.proven), timeout=30_000)
    assert len(board.marks.values.values) == 28
    qtbot.keyClick(board, Qt.Key.Key_I, Qt.KeyboardModifier.ControlModifier)
    qtbot.waitUntil(lambda: board.marks.advice is not None, timeout=30_000)
    hinted = board.marks.advice.analysis.move
    board.repaint()
    qtbot.keyClick(board, Qt.Key.Key_Return)
    assert app.record.current.text == hinted


def test_an_unknown_card_is_asked_for_when_played(qtbot, sit):
    app = sit(HANDS.replace("Ifrit", "unknown"))
    qtbot.keyClicks(app.presenter.board, "a5")
    entry = app.window.findChild(FormDialog).body
    qtbot.keyClicks(entry, "eden\r")
    assert app.record.current.text == "A5=Eden"


def test_flips_are_shown_in_order_with_their_causes(qtbot):
    step = VIEW.help_pages()[2].scene.recent[-1]
    line = timeline(step.before, step.move)
    assert [(KEYPAD[flip.cell], flip.cause) for flip, _start, _length in line.flips] == [
        (8, "same"),
        (4, "same"),
        (9, "combo"),
        (1, "combo"),
    ]
    assert list(line.turned(line.flips[2][1]).values()) == [1, 1, 0, 0]


def test_the_plus_lesson_shows_plus(qtbot):
    step = VIEW.help_pages()[3].scene.recent[-1]
    assert [flip.cause for flip, *_times in timeline(step.before, step.move).flips] == ["plus", "plus"]


def test_new_game_with_a_typed_hand_and_an_edited_region(qtbot, open_app):
    app = open_app(Record(GAME, GAME.opening(Random(1))))

    def new_game():
        app.window.new_game.trigger()
        return next(dialog for dialog in app.window.findChildren(FormDialog) if dialog.isVisible())

    dialog = new_game()
    form = dialog.body
    qtbot.keyClicks(form.hands[0].entry, "ifr\rshi\r4452\r")
    qtbot.mouseClick(dialog.confirm, LEFT)
    assert "all five cards" in dialog.problem.text()
    qtbot.keyClicks(form.hands[0].entry, "eden\rodin\r")
    assert not form.rules.isVisible()
    assert not form.seats[1].more.isVisible()
    click(form, "House Rules and Options")
    qtbot.keyClick(form.rules.boxes["plus"], Qt.Key.Key_Space)
    qtbot.mouseClick(form.rules.save_region, LEFT)
    form.rules.listed.setText("levels 1-2")
    qtbot.mouseClick(dialog.confirm, LEFT)
    start = app.record.root.state
    assert [card.digits for card in start.held(0).values()] == ["9628", "6749", "4452", "449A", "8A35"]
    assert (start.table.rules, len(start.table.pool)) == ({"open", "plus"}, 22)
    again = new_game().body
    assert (again.rules.region.value, again.rules.listed.text()) == ("Balamb", "levels 1-2")
    assert again.hands[0].hand == tuple(start.held(0).values())
    assert again.rules.listed.isVisible()
    click(again, "House Rules and Options")
    assert "Final Fantasy VIII  ·  Open, Plus" in [label.text() for label in again.findChildren(QLabel)]


def test_kept_pixels_never_show_an_earlier_position(qtbot):
    used, fresh = VIEW.board(), VIEW.board()
    pages = VIEW.help_pages()
    for board, shown in ((used, pages), (fresh, pages[-1:])):
        qtbot.addWidget(board)
        board.resize(500, 400)
        for page in shown:
            board.show_scene(page.scene)
            board.grab()
    assert used.grab().toImage() == fresh.grab().toImage()
