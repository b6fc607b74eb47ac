import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from ai.engine import engine_of
from model.checkers import GAME
from model.checkers.board import HOLE_NAMED, NAMES, TIPS
from model.checkers.movement import objection
from tests.driving import (
    LEFT,
    PATIENCE,
    adjust,
    choose,
    click,
    click_holes,
    move_by_clicks,
    moves_of,
    notice,
    open_dialog,
    pick_from_menu,
    press,
    record_of,
    spot,
)
from view.checkers import VIEW
from view.paint.theme import look

TWO_PEOPLE = "{game: checkers, players: 2}"
ENDLESS = {"compiled": "{player: master, seconds: 3600}", "readable": "{player: minimax, depth: 30}"}


def against(player):
    return record_of(f"{{game: checkers, players: 2, seats: {{south: {player}}}}}")


def wait_for_person(qtbot, app):
    qtbot.waitUntil(lambda: not app.turns.computers_turn, timeout=PATIENCE)


def best_forward(state):
    """Greedy, but the hindmost marble first, so that none is stranded."""
    return max(GAME.moves(state), key=lambda move: (GAME.gain(state, move), GAME.gain(state, (move[0], 60))))


def searching(qtbot, open_app, kind):
    app = open_app(against(ENDLESS[kind]))
    with qtbot.waitSignal(app.turns.thought, timeout=PATIENCE):
        click_holes(app, "d1", "e5")
    assert app.window.play.seats.rows["south"].status.status == "thinking…"
    return app


def test_it_opens_on_six_seats_with_the_person_to_move_at_the_bottom(open_app):
    app = open_app()
    assert "Plyground" in app.window.windowTitle()
    assert len(app.record.seats) == 6
    assert app.window.play.headline.text() == "Your turn, Blue"
    board = app.presenter.board
    assert max(TIPS, key=lambda tip: spot(board, tip).y()) == HOLE_NAMED["q1"]


def test_it_opens_no_larger_than_the_screen(open_app):
    window = open_app().window
    assert window.height() <= window.screen().availableSize().height()


def test_the_board_faces_the_first_person_to_move_and_keeps_its_turn(qtbot, open_app):
    app = open_app(record_of("{game: checkers, to_move: southwest}"))
    board = app.presenter.board
    assert max(TIPS, key=lambda tip: spot(board, tip).y()) == HOLE_NAMED["m1"]
    press(app, "Ctrl+Left")
    turned = board.star.sixths
    click(app.window.game_tabs["blocks"])
    qtbot.waitUntil(lambda: app.record.game.name == "blocks", timeout=PATIENCE)
    assert app.turns.persons_turn
    click(app.window.game_tabs["checkers"])
    assert board.star.sixths == turned


def test_a_mixed_game_of_six_is_played_to_the_last_place_by_clicks(qtbot, open_app):
    seats = (
        "northeast: beginner, southeast: greedy, southwest: {player: master, nodes: 2000}, northwest: easy"
    )
    app = open_app(record_of(f"{{game: checkers, players: 6, seats: {{{seats}}}}}"))
    while app.turns.mover:
        before = app.record.current
        move_by_clicks(app, *best_forward(app.record.state))
        assert app.record.current is not before
        wait_for_person(qtbot, app)
    outcome, results = GAME.outcome(app.record.state), app.window.play.results
    assert len(outcome.places) == 6 or outcome.reason
    qtbot.waitUntil(results.isVisible, timeout=PATIENCE)
    assert results.title.text().endswith("wins")
    seats = dict(app.record.seats)
    click(results.rematch)
    assert (moves_of(app), app.record.seats, results.isVisible()) == ([], seats, False)


def test_a_whole_game_is_played_by_keyboard(open_app):
    app = open_app(record_of("{game: checkers, players: 1}"))
    board = app.presenter.board
    while app.turns.mover:
        for hole in best_forward(app.record.state):
            for _ in range(len(board.choices()) + 1):
                QTest.keyClick(app.window.focusWidget(), Qt.Key.Key_Right)
                if board.pointed == hole:
                    break
            assert board.pointed == hole
            QTest.keyClick(board, Qt.Key.Key_Return)
        if board.chain:
            QTest.keyClick(board, Qt.Key.Key_Return)
    assert GAME.outcome(app.record.state).winners == ("north",)


def test_a_marble_shows_its_destinations_and_a_wrong_click_says_why(open_app):
    app = open_app(record_of(TWO_PEOPLE))
    detail = app.window.play.detail
    click_holes(app, "n1")
    assert "another player's" in detail.text()
    click_holes(app, "c1")
    assert {NAMES[hole] for hole in app.presenter.board.choices()} == {"e5", "e7"}
    click_holes(app, "i5")
    assert detail.text() == "No step or chain of hops leads from c1 to i5."
    click_holes(app, "e7")
    assert moves_of(app) == ["c1-e7"]


LADDER = """{game: checkers, to_move: south, marbles: {
    north: [a1, b1, b2, c1, c2, c3, d1, d4, g5, i6], south: [q1, p1, p2, o1, o2, n1, n2, n4, m7, k6]}}"""


@pytest.mark.parametrize(
    ("clicks", "move"),
    [("p1 n3 l6 j6 h7", "p1-h7"), ("p1 h7", "p1-h7"), ("p1 n3 l6 l6", "p1-l6"), ("p1 n3 l6 n3 n3", "p1-n3")],
)
def test_a_chain_is_clicked_hop_by_hop_or_at_its_end(open_app, clicks, move):
    app = open_app(record_of(LADDER), speed="fast")
    *first, last = clicks.split()
    click_holes(app, *first)
    assert moves_of(app) == []
    assert ("Hop on" in app.window.play.detail.text()) == (len(first) > 1)
    click_holes(app, last)
    assert moves_of(app) == [move]


def test_escape_takes_back_the_hops_so_far(open_app):
    app = open_app(record_of(LADDER))
    click_holes(app, "p1", "n3", "l6")
    press(app, "Esc")
    assert (app.presenter.board.chain, moves_of(app)) == (None, [])


def test_the_editor_opens_on_the_board_as_it_is_turned(open_app):
    app = open_app()
    press(app, "Ctrl+Left")
    pick_from_menu(app, "Edit Position…")
    assert open_dialog().body.board.star.sixths == app.presenter.board.star.sixths == 5


def test_a_marble_can_be_dragged_on_a_turned_board(open_app):
    app = open_app(record_of(TWO_PEOPLE))
    board = app.presenter.board
    before = spot(board, "d1")
    click(app.window, "Turn Board")
    assert spot(board, "d1") != before
    QTest.mousePress(board, LEFT, pos=spot(board, "d1"))
    QTest.mouseMove(board, spot(board, "e6"))
    QTest.mouseRelease(board, LEFT, pos=spot(board, "e6"))
    assert moves_of(app) == ["d1-e6"]


def test_a_computer_waits_for_the_animation_unless_motion_is_reduced(qtbot, open_app):
    app = open_app(against("beginner"), speed="fast")
    motion = app.presenter.board.motion
    with qtbot.waitSignal(motion.finished, timeout=PATIENCE):
        click_holes(app, "d1", "e5")
    assert len(moves_of(app)) == 1
    wait_for_person(qtbot, app)
    app.preferences.reduce_motion.trigger()
    click_holes(app, "d2", "e6")
    assert look.reduced_motion
    assert not motion.running


@pytest.mark.parametrize("kind", ENDLESS)
def test_undo_during_a_search_drops_its_answer(qtbot, open_app, kind):
    app = searching(qtbot, open_app, kind)
    press(app, "Ctrl+Z")
    qtbot.waitUntil(lambda: not app.jobs.busy, timeout=PATIENCE)
    qtbot.wait(20)
    assert moves_of(app) == []
    assert [node.text for node in app.record.main_line()] == ["d1-e5"]


@pytest.mark.parametrize("kind", ENDLESS)
def test_new_game_during_a_search(qtbot, open_app, kind):
    app = searching(qtbot, open_app, kind)
    click(app.window, "New Game")
    click(open_dialog(), "Start")
    qtbot.waitUntil(lambda: not app.jobs.busy, timeout=PATIENCE)
    qtbot.wait(20)
    assert (len(app.record.seats), moves_of(app)) == (6, [])


@pytest.mark.parametrize("kind", ENDLESS)
def test_closing_during_a_search_leaves_no_thread(qtbot, open_app, kind):
    before = set(threading.enumerate())
    app = searching(qtbot, open_app, kind)
    press(app, "Ctrl+Q")
    assert not app.window.isVisible()
    qtbot.waitUntil(lambda: set(threading.enumerate()) <= before, timeout=PATIENCE)


@pytest.mark.parametrize("kind", ENDLESS)
def test_stop_makes_the_computer_move_now(qtbot, open_app, kind):
    app = searching(qtbot, open_app, kind)
    click(app.window, "Move Now")
    wait_for_person(qtbot, app)
    assert len(moves_of(app)) == 2
    assert int(app.window.play.thinking.plies.text()) >= 1


def test_an_abandoned_line_is_a_variation_that_can_be_clicked(open_app):
    app = open_app(record_of(TWO_PEOPLE))
    click_holes(app, "d1", "e5")
    click(app.window, "Undo")
    click(app.window, "Redo")
    assert moves_of(app) == ["d1-e5"]
    click(app.window, "Undo")
    click_holes(app, "d4", "e9")
    moves = app.window.play.moves
    assert "d1-e5" in moves.item(2).text()
    QTest.mouseClick(moves.viewport(), LEFT, pos=moves.visualItemRect(moves.item(2)).center())
    assert moves_of(app) == ["d1-e5"]


def test_computers_alone_can_be_paused_and_stepped(qtbot, open_app):
    app = open_app(record_of("{game: checkers, players: 2, seats: {north: easy, south: easy}}"), speed="slow")
    click(app.window, "Pause")
    choose(app.window.play.speed, "Instant")
    count = len(moves_of(app))
    with qtbot.waitSignal(app.turns.changed, timeout=PATIENCE):
        click(app.window, "Step")
    with qtbot.assertNotEmitted(app.turns.changed, wait=150):
        assert (len(moves_of(app)), app.window.play.headline.text()) == (count + 1, "Paused")
    click(app.window, "Play On")
    qtbot.waitUntil(lambda: len(moves_of(app)) > count + 3, timeout=PATIENCE)


def test_a_seat_changes_hands_and_its_name_stays_text(qtbot, open_app):
    app = open_app(record_of(TWO_PEOPLE))
    click(app.window.play.seats.rows["south"])
    QTest.keyClicks(open_dialog().body.name, "<h1>A&B</h1>")
    click(open_dialog(), "Done")
    click(app.window.play.seats.rows["north"])
    choose(open_dialog().body.player, "Beginner")
    click(open_dialog(), "Done")
    wait_for_person(qtbot, app)
    assert app.window.play.headline.text() == "Your turn, <h1>A&B</h1>"
    assert {label.textFormat() for label in app.window.findChildren(QLabel)} == {Qt.TextFormat.PlainText}


def test_a_click_on_a_seat_that_has_gone_meanwhile_does_nothing(open_app):
    app = open_app()
    gone = app.window.play.seats.rows["northeast"]
    QTest.mousePress(gone, LEFT)
    app.play(record_of(TWO_PEOPLE))
    QTest.mouseRelease(gone, LEFT)
    assert QApplication.activeModalWidget() is None


def test_a_hint_is_a_legal_move_and_is_not_played(qtbot, open_app):
    app = open_app(against("beginner"))
    click(app.window, "Hint")
    press(app, "Ctrl+G")
    qtbot.waitUntil(lambda: app.window.play.detail.text().startswith("Hint: "), timeout=PATIENCE)
    assert GAME.parse_move(app.record.state, app.presenter.board.advice.analysis.move) in GAME.moves(
        app.record.state
    )
    assert moves_of(app) == []


def test_play_begins_with_a_stand_in_while_the_kernels_compile(qtbot, open_app, monkeypatch):
    app = open_app(against("master"))
    monkeypatch.setattr(engine_of(GAME), "_loaded", False)
    monkeypatch.setattr(app.searcher, "prepare", lambda game: None)
    click_holes(app, "d1", "e5")
    wait_for_person(qtbot, app)
    assert "stands in" in app.window.play.thinking.sentence.text()


def test_new_game_sets_the_table_explains_a_clash_and_remembers(open_app):
    app = open_app()
    press(app, "Ctrl+N")
    dialog = open_dialog()
    form = dialog.body
    choose(form.options["marbles"], "15 each")
    click(dialog, "Start")
    assert "overlap" in dialog.problem.text()
    assert "overlap" in form.clash.text()
    click(dialog, "2")
    assert (dialog.problem.text(), form.clash.text()) == ("", "")
    choose(form.editors[0].player, "Paranoid")
    adjust(form.editors[0], "depth 2")
    choose(form.editors[0].colour, "Blue")
    click(dialog, "Start")
    north = app.record.seats["north"]
    assert (north.player.name, north.player.limits.depth, north.colour) == ("paranoid", 2, "blue")
    assert app.record.seats["south"].colour != "blue"
    assert (app.record.state.table.seats, app.record.state.table.rules.marbles) == (("north", "south"), 15)
    app.window.close()
    again = open_app()
    press(again, "Ctrl+N")
    assert open_dialog().body.table() == (app.record.root.state, app.record.seats)


def test_how_to_play_turns_its_pages_and_shows_legal_moves(open_app):
    app = open_app()
    press(app, "F1")
    for page in VIEW.help_pages()[1:]:
        click(open_dialog(), "Next")
        assert open_dialog().body.title.text() == page.title
        holes = tuple(HOLE_NAMED[name] for name in page.advice.analysis.move.split("-"))
        assert objection(page.scene.state, holes) is None
    assert not notice(app)


def test_the_board_survives_a_thousand_repaints(open_app):
    """Some releases of PySide lose a reference to None on every call, and abort after a few dozen."""
    board = open_app().presenter.board
    first = board.grab().toImage()
    for _ in range(1000):
        board.repaint(300, 300, 20, 20)
    assert board.grab().toImage() == first
