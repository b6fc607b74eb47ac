"""People, the win, the sofa, and watching a computer think."""

import array
import io
import sys
import wave
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QLabel, QLineEdit, QPushButton

from model.analysis import Analysis, Reply, Weighed
from model.checkers import GAME
from model.checkers.board import HOLE_NAMED
from model.coach.coach import Mark, Remark, coach_of
from model.files.field import Field
from model.files.saved_game import read_record, write_record
from model.player import PERSON, parse_player
from model.record import Act, Record
from model.seats import Seat
from tests.driving import (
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
)
from view import sounds
from view.checkers.setup_form import CheckersSetup
from view.review.marks import AnnotationLayer
from view.shell.main_window import full_screen_key

# North finishes with m7-n3.
NEARLY_HOME = """{game: checkers, seats: {north: {name: Tester}, southeast: easy, southwest: easy}, marbles: {
    north: [q1, p1, p2, o1, o2, o3, n1, n2, n4, m7],
    southeast: [j10, k10, k11, l10, l11, l12, m10, m11, m12, m13],
    southwest: [j1, k1, k2, l1, l2, l3, m1, m2, m3, m4]}}"""
NAMED = "{game: checkers, players: 2, seats: {north: {name: Tester}, south: easy}}"


def begin(open_app, text, speed="instant"):
    """As New Game would."""
    app, table = open_app(speed=speed), record_of(text)
    app.open_games.start(Record(table.game, table.root.state, table.seats))
    return app


def texts(widget):
    return [label.text() for label in widget.findChildren(QLabel) if label.isVisible()]


def resign(qtbot, app):
    app.window.play.resign.trigger()
    click(open_dialog(), "Resign")
    qtbot.waitUntil(app.window.play.results.scoreboard.isVisible, timeout=PATIENCE)


def round_played(qtbot, app, *holes):
    click_holes(app, *holes)
    qtbot.waitUntil(lambda: app.turns.persons_turn, timeout=PATIENCE)


def test_a_place_is_celebrated_and_the_game_may_end_there(qtbot, open_app):
    app = open_app(record_of(NEARLY_HOME), speed="fast")
    page = app.window.play
    click_holes(app, "m7", "n3")
    qtbot.waitUntil(page.confetti.isVisible, timeout=PATIENCE)
    assert page.headline.text() == "Tester takes 1st place!"
    click(page.end_button)
    qtbot.waitUntil(page.results.scoreboard.isVisible, timeout=PATIENCE)
    assert {"Tester wins", "1 move"} <= {*texts(page.results)}
    assert page.results.scoreboard.text().startswith("This game counts apart, with no rating: opened")
    assert [played.place for played in app.people.store.games_of("tester")] == [1]
    click(page.results, "Review")
    assert app.page == "review"


def test_the_results_take_the_keyboard_give_it_back_and_can_be_called_again(qtbot, open_app):
    app = begin(open_app, NAMED)
    page, first = app.window.play, app.record
    resign(qtbot, app)
    assert (page.results.wreath.seat_style.title, page.results_button.isVisible()) == ("Blue", False)
    press(app, "Esc")
    assert (page.results.isVisible(), app.presenter.board.hasFocus()) == (False, True)
    click(page.results_button)
    press(app, "Return")
    assert app.record is not first
    assert (app.turns.persons_turn, app.presenter.board.hasFocus()) == (True, True)
    assert not page.results_button.isVisible()


def test_each_colour_leaves_one_trail_once_another_has_finished(qtbot, open_app):
    app = open_app(record_of(NEARLY_HOME.replace(", southeast: easy, southwest: easy", "")))
    for text in ("m7-n3", "j10-j9", "j1-j2", "j9-j8"):
        app.turns.play(GAME.parse_move(app.record.state, text))
    assert [step.mover for step in app.presenter.board.scene.recent] == ["southwest", "southeast"]


def test_resigning_loses_a_rated_game_and_undo_does_not_take_the_result_back(qtbot, open_app):
    app = begin(open_app, NAMED)
    resign(qtbot, app)
    page = app.window.play
    assert (page.headline.text(), page.detail.text()) == ("Blue wins", "Tester resigned.")
    [played] = app.people.store.games_of("Tester")
    assert page.results.kinds["north"].text().startswith(f"Rating {played.rating.points} (−")
    press(app, "Ctrl+Z")
    assert app.turns.persons_turn
    resign(qtbot, app)
    first, again = app.people.store.games_of("Tester")
    assert (first, again.rating, "played again" in page.results.scoreboard.text()) == (played, None, True)


def test_a_closer_rematch_gives_the_loser_a_head_start_which_costs_only_their_rating(qtbot, open_app):
    app = begin(open_app, "{game: checkers, players: 2, seats: {north: {name: Ann}, south: {name: Ben}}}")
    record, results = app.record, app.window.play.results
    while app.turns.mover:
        forward = sorted(GAME.moves(record.state), key=lambda move: -GAME.gain(record.state, move))
        slowest = [move for move in forward if GAME.gain(record.state, move) > 0][-1:] or forward
        move = forward[0] if app.turns.mover == "north" else slowest[0]
        app.turns.play(move) if GAME.is_over(GAME.apply(record.state, move)) else record.play(move)
    qtbot.waitUntil(results.fairer.isVisible, timeout=PATIENCE)
    assert (
        "Head to head: Ann 1–0 Ben.\nMoves of head start for a closer game: Ben" in results.scoreboard.text()
    )
    click(results.fairer)
    assert app.record.state.table.head_starts[0] == 0 < app.record.state.table.head_starts[1]
    resign(qtbot, app)
    assert results.kinds["south"].text() == "No rating: a head start"


def test_the_lab_is_help_and_a_file_is_a_new_game_each_time(qtbot, open_app):
    app = begin(open_app, NAMED)
    round_played(qtbot, app, "d1", "e5")
    saved = write_record(app.record)
    app.show_tool("lab")
    assert ([entry.act for entry in app.record.log], "Tester no rating" in notice(app)) == ([Act.HINT], True)
    for _time in range(2):
        app.play(read_record(Field.of(saved)))
        resign(qtbot, app)
    assert [played.apart for played in app.people.store.games_of("Tester")] == [{"set-up"}] * 2


def test_a_hint_points_at_what_its_reason_speaks_of(qtbot, open_app, monkeypatch):
    remark = Remark("It builds a ladder.", (Mark("north", (HOLE_NAMED["c1"], HOLE_NAMED["e7"])),))
    monkeypatch.setattr(type(coach_of(GAME)), "merit", lambda *_arguments: remark)
    app = open_app(record_of("{game: checkers, players: 2}"))
    press(app, "Ctrl+I")
    press(app, "Ctrl+G")
    qtbot.waitUntil(lambda: bool(app.presenter.board.findChild(AnnotationLayer)), timeout=PATIENCE)
    layer = app.presenter.board.findChild(AnnotationLayer)
    assert (layer.annotations.marks, layer.isVisible()) == (remark.marks, True)
    click_holes(app, "d1", "e5")
    assert not layer.isVisible()


def test_a_hint_leaves_the_panel_with_the_turn(qtbot, open_app):
    app = open_app(record_of("game: tictactoe"))
    caption = app.window.play.thinking.caption
    press(app, "Ctrl+I")
    qtbot.waitUntil(lambda: caption.text() == "Hint", timeout=PATIENCE)
    app.turns.play(app.record.game.moves(app.record.state)[0])
    assert caption.text() != "Hint"


def test_teams_are_any_grouping_and_give_way_to_the_number_of_colours(qtbot):
    form = CheckersSetup([])
    qtbot.addWidget(form)
    table = record_of(
        "{game: checkers, seats: {north: easy, southeast: easy, southwest: easy, northwest: easy}}"
    )
    form.show_table(table.state, table.seats)
    form.show()
    click(form.against)
    assert (form.table()[0].table.teams, form.preview.teams[0]) == (((0, 2, 4, 5), (1, 3)), [1, 3])
    choose(form.team_of[0], "A")
    start, seats = form.table()
    assert start.table.teams == ((0, 1, 3), (2, 4, 5))
    form.show_table(start, seats)
    assert form.table() == (start, seats)
    choose(form.teams, "Facing pairs")
    click(form, "3")
    assert (form.clash.text(), form.table()[0].table.teams, len(form.table()[1])) == ("", (), 3)


def test_the_others_play_on_after_a_resignation(qtbot, open_app):
    app = open_app(record_of("{game: checkers, players: 3}"))
    app.window.play.resign.trigger()
    click(open_dialog(), "Resign")
    qtbot.waitUntil(lambda: app.turns.mover == "southeast", timeout=PATIENCE)
    assert app.window.play.seats.rows["north"].status.status == "resigned"


def test_only_help_that_was_used_counts_a_game_apart(qtbot, open_app):
    app = begin(open_app, NAMED)
    round_played(qtbot, app, "d1", "e5")
    press(app, "Ctrl+Z")
    assert app.window.play.headline.text() == "Looking back at the start"
    press(app, "Ctrl+Y")
    assert (app.window.play.headline.text(), app.record.log) == ("Your turn, Tester", [])
    press(app, "Ctrl+Z")
    round_played(qtbot, app, "d2", "e6")
    press(app, "Ctrl+I")
    assert [entry.act for entry in app.record.log] == [Act.UNDO, Act.HINT]


def test_people_are_renamed_merged_and_deleted_and_the_table_follows(qtbot, open_app):
    app = begin(open_app, NAMED)
    resign(qtbot, app)
    app.people.store.add([Seat(name="Other")])
    pick_from_menu(app, "People…")
    panel = open_dialog().body

    def listed(*names):
        people = panel.people
        qtbot.waitUntil(lambda: tuple(people.item(i).text() for i in range(people.count())) == names)

    listed("Other", "Tester")
    QTest.keyClick(panel.people, Qt.Key.Key_End)
    qtbot.waitUntil(lambda: panel.tally.text().startswith("Won 0 of 1 game."), timeout=PATIENCE)
    click(panel.rename)
    asking = QApplication.activeModalWidget()
    QTest.keyClicks(asking.body, "other")
    click(asking.confirm)
    assert "use Merge" in asking.problem.text()
    QTest.keyClicks(asking.body, " <b>")
    click(asking.confirm)
    listed("Other", "other <b>")
    assert app.record.seats["north"].name == "other <b>"
    click(panel.merge)
    click(QApplication.activeModalWidget().confirm)
    listed("Other")
    assert len(app.people.store.games_of("Other")) == 1
    click(panel.delete)
    click(QApplication.activeModalWidget().confirm)
    listed()
    assert app.open_games.tables.last(GAME).seats["north"].name == app.record.seats["north"].name == ""


@pytest.mark.parametrize("name", ["", "Tester"])
def test_take_the_seat_seats_a_person(open_app, name):
    app = open_app()
    click(app.window.play.seats.rows["north"])
    QTest.keyClicks(open_dialog().body.name, name)
    click(open_dialog(), "Take the Seat")
    assert (app.record.seats["north"].player, app.record.seats["north"].name) == (PERSON, name)


def test_new_game_keeps_people_and_gives_head_starts_and_options(open_app):
    app = open_app()
    press(app, "Ctrl+N")
    dialog = open_dialog(QDialog)
    form = dialog.body
    click(dialog, "House Rules and Options")
    QTest.keyClicks(form.editors[2].name, "Tester")
    form.editors[2].name.setFocus()
    QTest.keyClick(form.editors[2].name, Qt.Key.Key_Tab)
    assert dialog.focusWidget() is form.head_starts[2]
    choose(form.head_starts[2], "4 moves ahead")
    click(dialog, "1")
    assert [seat.name for seat in form.table()[1].values()] == ["Tester"]
    click(dialog, "3")
    assert [count for count, button in form.counts.items() if button.isChecked()] == [3]
    [computer] = [e for e in form.editors if not e.is_empty and not e.seat().player.is_person]
    choose(computer.player, "OPPS")
    adjust(computer, "8", "Shaped")
    click(dialog, "Start")
    seats, table = list(app.record.seats.values()), app.record.root.state.table
    assert sorted(str(seat.player) for seat in seats) == ["human", "human", "opps:evaluation=shaped:width=8"]
    assert {seat.name: moves for seat, moves in zip(seats, table.head_starts, strict=True)} == {
        "": 0,
        "Tester": 4,
    }


def test_corners_that_fill_again_get_the_level_that_the_table_had(open_app):
    press(open_app(), "Ctrl+N")
    dialog = open_dialog()
    before = dialog.body.table()[1]
    click(dialog, "1")
    click(dialog, "6")
    assert dialog.body.table()[1] == before


def test_a_hint_keeps_its_reason_while_a_marble_is_picked_up(qtbot, open_app):
    app = begin(open_app, NAMED)
    detail = app.window.play.detail
    press(app, "Ctrl+I")
    qtbot.waitUntil(lambda: detail.text().startswith("Hint: "), timeout=PATIENCE)
    reason = detail.text()
    click_holes(app, "d1")
    assert detail.text() == reason
    round_played(qtbot, app, "e5")
    click_holes(app, "d2")
    assert detail.text().startswith(app.presenter.board.prompt)


def test_fifteen_marbles_are_refused_at_six_colours_and_the_reason_goes_at_two(open_app):
    press(open_app(), "Ctrl+N")
    dialog = open_dialog()
    choose(dialog.body.options["marbles"], "15 each")
    click(dialog, "Start")
    assert dialog.problem.text() == dialog.body.clash.text() != ""
    click(dialog, "2")
    assert dialog.problem.text() == dialog.body.clash.text() == ""
    assert [own.bit_count() for own in dialog.body.table()[0].marbles] == [15, 15]


def test_thinking_is_drawn_depth_by_depth_before_the_move_is_made(qtbot, open_app):
    app = open_app(
        record_of("{game: checkers, players: 2, seats: {south: 'alphabeta:depth=3:width=6'}}"), "fast"
    )
    board, seen = app.presenter.board, {}
    click(app.window, "Show on Board")
    click_holes(app, "d1", "e5")

    def moved():
        if board.weighed:
            seen[app.window.play.thinking.plies.text()] = board.weighed
        return len(moves_of(app)) == 2

    qtbot.waitUntil(moved, timeout=PATIENCE)
    *others, feared, favourite = seen["3"]
    assert len(seen) > 1
    assert (favourite.holes[0], favourite.holes[-1]) == app.record.current.move
    assert feared.is_feared
    assert min(arrow.weight for arrow in others) < favourite.weight
    assert board.weighed == []


def test_arrows_follow_the_hops_of_a_feared_reply(open_app):
    board = open_app(record_of("{game: checkers, players: 2}")).presenter.board
    c1, e7, o1, m7 = (HOLE_NAMED[name] for name in ("c1", "e7", "o1", "m7"))
    board.show_thinking(
        Analysis("c1-e7", 0, weighed=(Weighed((c1, e7), 1.0),), feared=Reply("south", (o1, m7)))
    )
    assert [(arrow.holes, arrow.style.title) for arrow in board.weighed] == [
        ((o1, m7), "Blue"),
        ((c1, e7), "Red"),
    ]


def test_a_feared_reply_hops_over_a_marble_that_another_seat_moves_first(open_app):
    board = open_app(record_of("{game: checkers, players: 6, to_move: southeast}")).presenter.board
    m3, m5, m7 = (HOLE_NAMED[name] for name in ("m3", "m5", "m7"))
    line = ("j10-j9", "n2-m6", "m3-m7")
    board.show_thinking(Analysis(line[0], 0, line=line, feared=Reply("southwest", (m3, m7))))
    assert [arrow.holes for arrow in board.weighed if arrow.is_feared] == [(m3, m5, m7)]


def test_why_this_move_hands_the_lab_the_search_that_played(qtbot, open_app, monkeypatch):
    app = open_app(record_of("{game: checkers, players: 2, seats: {south: 'brs:depth=2'}}"))
    lab, calls = app.screen_of("lab"), []
    explain = lab.explain
    monkeypatch.setattr(lab, "explain", lambda *given: (calls.append(given), explain(*given)))
    assert not app.window.play.thinking.why.isEnabled()
    round_played(qtbot, app, "d1", "e5")
    click(app.window, "Why This Move?")
    [(_game, state, _seats, player, analysis)] = calls
    last = app.record.current
    assert (state, player, analysis.move) == (last.parent.state, parse_player(GAME, "brs:depth=2"), last.text)
    assert app.page == "lab"


def test_looking_back_shows_the_search_that_played_there(qtbot, open_app):
    app = open_app(record_of("{game: checkers, players: 2, seats: {south: 'brs:depth=2'}}"))
    panel = app.window.play.thinking
    round_played(qtbot, app, "d1", "e5")
    thought = panel.caption.text(), panel.sentence.text()
    round_played(qtbot, app, "d2", "e6")
    press(app, "Ctrl+Z")
    assert (panel.caption.text(), panel.sentence.text()) == thought


def test_the_expected_line_neither_erases_a_hint_nor_gives_away_a_win(qtbot, open_app):
    app = open_app(record_of("{game: blocks, size: [6, 5, 4], seats: {red: master}}"))
    app.turns.play(app.record.game.moves(app.record.state)[0])
    qtbot.waitUntil(lambda: len(moves_of(app)) == 2, timeout=PATIENCE)
    assert app.window.play.thinking.line.text() == f"Expects {moves_of(app)[1]}"
    app.play(record_of("{game: checkers, players: 2}"))
    press(app, "Ctrl+I")
    press(app, "Ctrl+G")
    qtbot.waitUntil(lambda: app.presenter.board.advice is not None, timeout=PATIENCE)
    hint = app.presenter.board.advice
    for is_hint in (False, True):
        press(app, "Ctrl+Shift+L")
        assert app.presenter.board.advice == replace(hint, is_hint=is_hint)


def test_the_sofa_works_by_mouse_and_shows_the_teams_and_who_is_next(qtbot, open_app):
    app = open_app(record_of("{game: checkers, teams: [[north, south]]}"))
    page = app.window.play
    click(app.window, "Sofa Mode")
    click_holes(app, "d1", "e5")
    assert (app.window.isFullScreen(), page.moves.isVisible()) == (True, False)
    assert (page.sofa_banner.headline, page.sofa_banner.detail) == ("Your turn, Yellow", "Green is next.")
    assert [style.title for style in page.sofa_seats.rows["north"].partners] == ["Blue"]
    click(page, "Undo")
    assert moves_of(app) == []
    click(page, "Hint")
    press(app, "Ctrl+G")
    qtbot.waitUntil(lambda: page.sofa_banner.detail.startswith("Hint: "), timeout=PATIENCE)
    click(page, "Leave Sofa Mode (Esc)")
    assert (app.window.isFullScreen(), page.seats.isVisible()) == (False, True)
    press(app, "F5")
    press(app, "Esc")
    assert not app.window.isFullScreen()


def test_the_sofa_offers_the_results_again_and_hands_their_button_back(qtbot, open_app):
    app = begin(open_app, NAMED)
    page = app.window.play
    resign(qtbot, app)
    for on_sofa in (True, False):
        click(page.results, "See the board")
        press(app, "F5")
        qtbot.waitUntil(page.results_button.isVisible)
        assert (page.sofa_side.isAncestorOf(page.results_button), page.end_button.isVisible()) == (
            on_sofa,
            False,
        )
        click(page.results_button)
        assert page.results.isVisible()


def test_the_table_shows_what_its_company_needs(open_app):
    app = open_app(record_of(NAMED))
    page = app.window.play

    def offered():
        names = {button.accessibleName() for button in page.findChildren(QPushButton) if button.isVisible()}
        return names & {"Step", "Why This Move?", "How Effective Is Minimax?"}

    QApplication.processEvents()
    assert offered() == {"Why This Move?", "How Effective Is Minimax?"}
    assert "Be first to bring all your marbles across" in page.detail.text()
    app.play(record_of("{game: checkers, players: 2}"))
    assert offered() == set()
    press(app, "Ctrl+Shift+T")
    assert offered() == {"Why This Move?"}
    press(app, "Ctrl+Shift+T")
    app.play(record_of("{game: checkers, players: 2, seats: {north: easy, south: easy}}"), paused=True)
    assert {"Step", "Why This Move?"} <= offered()


def test_the_end_of_a_long_game_recalls_why_the_winner_finished_short(qtbot, open_app):
    app = open_app(
        record_of(NEARLY_HOME.replace("n4, m7", "n4, l7").replace("j10,", "n3,").replace("n2,", "m6,"))
    )
    move_by_clicks(app, "m6", "n2")
    qtbot.waitUntil(lambda: app.turns.mover is None, timeout=PATIENCE)
    assert app.window.play.detail.text().startswith("Tester finishes with 1 marble outside")


def test_the_tools_menu_holds_only_this_games_tools(qtbot, open_app):
    app = open_app()
    [menu] = [action.menu() for action in app.window.menuBar().actions() if action.text() == "&Tools"]
    for game, own in (("triad", "Companion"), ("checkers", "Score Workshop")):
        with qtbot.waitSignal(app.open_games.switched, timeout=PATIENCE):
            app.show_game(game)
        assert {action.text() for action in menu.actions()} & {"Companion", "Score Workshop"} == {own}


def test_house_rules_are_folded_unless_one_is_in_force(qtbot):
    form = CheckersSetup([])
    qtbot.addWidget(form)
    form.show()
    for rules, is_shown in (("{}", False), ("{hops: long}", True)):
        table = record_of(f"{{game: checkers, rules: {rules}, seats: {{north: easy}}}}")
        form.show_table(table.state, table.seats)
        assert (form.options["hops"].isVisible(), form.editors[0].more.isVisible()) == (is_shown, is_shown)


def test_new_game_asks_only_who_plays_and_hides_nothing_that_is_in_force(open_app):
    press(open_app(), "Ctrl+N")
    dialog = open_dialog()
    form = dialog.body

    def controls():
        kinds = (QPushButton, QComboBox, QLineEdit)
        return {w for kind in kinds for w in dialog.findChildren(kind) if w.isVisible()}

    at_first = controls()
    assert len(at_first) == 17
    choose(form.editors[0].player, "Person")
    assert controls() - at_first == {form.editors[0].name}
    click(dialog, "House Rules and Options")
    choose(form.head_starts[0], "4 moves ahead")
    choose(form.editors[1].player, "OPPS")
    adjust(form.editors[1], "depth 2")
    click(dialog, "House Rules and Options")
    assert controls() - at_first == {form.editors[0].name, form.head_starts[0], form.editors[1].more}
    assert form.editors[1].more.text() == "depth 2"


def test_a_laptop_shows_a_whole_round_of_six_seats_moves(qtbot, open_app):
    app = open_app()
    app.window.resize(1366, 700)
    round_played(qtbot, app, "n2", "m6")
    moves = app.window.play.moves
    qtbot.waitUntil(lambda: moves.viewport().height() >= 6 * moves.sizeHintForRow(1))


def test_a_thought_about_an_earlier_position_gives_no_advice(qtbot, open_app):
    app = open_app(record_of("{game: blocks, size: [8, 8, 8], seats: {blue: master}}"))
    qtbot.waitUntil(lambda: app.turns.persons_turn, timeout=PATIENCE)
    panel = app.window.play.thinking
    assert panel.caption.text() == "Blue's last move · Master"
    assert panel.sentence.text() == "It has worked out how this ends."


def test_a_hints_words_last_as_long_as_its_arrow_and_a_fear_is_spoken_only_when_drawn(qtbot, open_app):
    app = open_app(record_of(NAMED))
    page = app.window.play
    hint = Analysis("c1-e7", 0, feared=Reply("south", (HOLE_NAMED["o1"], HOLE_NAMED["m7"])))
    app.presenter._thinking._show_hint(hint)
    assert "fears" not in page.thinking.sentence.text()
    click(page, "Show on Board")
    assert "fears Blue's reply" in page.thinking.sentence.text()
    assert any(arrow.is_feared for arrow in app.presenter.board.weighed)
    press(app, "Ctrl+P")
    assert page.detail.text().startswith("Hint: c1-e7.")


def test_closing_on_the_sofa_remembers_the_window_as_it_was_before(open_app):
    app = open_app()
    before = app.window.saveGeometry()
    press(app, "F5")
    assert app.window.usual_geometry() == before != app.window.saveGeometry()


def test_a_tools_button_gives_way_to_whose_turn_it_is(qtbot, open_app):
    app = begin(open_app, NAMED)
    page, headline = app.window.play, app.window.play.headline
    [tool] = [b for b in page.findChildren(QPushButton) if b.text() == "How Effective Is Minimax?"]
    app.window.resize(1024, 640)
    page.setSizes([500, 524])
    qtbot.waitUntil(lambda: tool.parent().y() > headline.geometry().bottom())
    qtbot.waitUntil(lambda: headline.width() >= headline.fontMetrics().horizontalAdvance(headline.text()))
    page.setSizes([10_000, 330])
    qtbot.waitUntil(lambda: tool.parent().y() < headline.geometry().bottom())


def test_a_hidden_thinking_panel_stays_hidden(open_app):
    app = open_app()
    click(app.window, "Hide the Thinking Panel")
    app.window.close()
    assert not open_app().window.play.thinking.isVisible()


def test_the_turn_timer_waits_for_the_first_move_and_a_pause_then_moves(qtbot, open_app):
    app = open_app(record_of("{game: checkers, players: 2}"))
    app.presenter.timer.allow(0.15)
    with qtbot.assertNotEmitted(app.turns.changed, wait=300):
        pass
    click_holes(app, "d1", "e5")
    app.window.play.pause.trigger()
    with qtbot.assertNotEmitted(app.turns.changed, wait=300):
        pass
    with qtbot.waitSignal(app.presenter.timer.ran_out, timeout=PATIENCE):
        app.window.play.pause.trigger()
    assert (len(moves_of(app)), notice(app)) == (2, "Time is up, so a move was made for Blue.")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows plays sounds without a program")
def test_sounds_go_to_the_player_that_works_unless_muted(qtbot, open_app, tmp_path):
    for name, script in (("broken", "exit 1"), ("working", f'cat "$1" >> "{tmp_path}/heard"')):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    app = open_app(record_of("{game: checkers, players: 1}"))
    app.speaker.players = [str(tmp_path / "broken"), str(tmp_path / "working")]
    click_holes(app, "d1", "e5")
    qtbot.waitUntil(lambda: app.speaker.players[0].endswith("working"), timeout=PATIENCE)
    press(app, "Ctrl+Shift+M")
    click_holes(app, "d2", "e6")
    qtbot.waitUntil(lambda: not app.jobs.busy, timeout=PATIENCE)
    assert ((tmp_path / "heard").read_bytes(), notice(app)) == (sounds.wav_of(sounds.knocks(1, 0)), "")


@pytest.mark.parametrize("sound", [sounds.WIN, sounds.TURN, sounds.HURRY, sounds.knocks(9, 0.8)])
def test_sounds_are_quiet_and_fade_out(sound):
    with wave.open(io.BytesIO(sounds.wav_of(sound))) as reader:
        samples = array.array("h", reader.readframes(reader.getnframes()))
    assert 2**15 / 20 < max(map(abs, samples)) < 2**15 / 4
    assert max(map(abs, samples[-50:])) < 50


def test_full_screen_leaves_f11_to_macos():
    assert (full_screen_key("darwin"), full_screen_key("win32")) == ("Meta+Ctrl+F", "F11")
