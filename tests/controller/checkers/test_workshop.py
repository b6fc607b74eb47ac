import shutil
from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from controller.checkers import WORKSHOP, workshop
from controller.checkers.workshop import favourite_moves
from model.checkers import GAME
from model.checkers.board import HOLE_NAMED
from model.checkers.effectiveness import PLAINEST, as_draft
from model.checkers.score import LADDERS, SHAPED
from model.files.score_file import load_score
from model.games import evaluations_of
from model.record import Act
from tests.driving import (
    LEFT,
    PATIENCE,
    answer_file_dialog,
    choose,
    click,
    notice,
    open_dialog,
    record_of,
    spot,
)
from tests.samples import SAMPLES
from view.controls.seat_editor import SeatEditor

TABLE = "{game: checkers, players: 2, seats: {south: easy}}"


@pytest.fixture
def app(open_app, monkeypatch):
    monkeypatch.setattr(workshop, "MATCH_GAMES", 60)
    monkeypatch.setattr(workshop, "GENERATIONS", 1)
    return open_app(record_of(TABLE))


@pytest.fixture
def screen(app):
    app.show_tool(WORKSHOP)
    return app.screen_of(WORKSHOP)


def wait_for_the_match(qtbot, screen):
    qtbot.waitUntil(lambda: screen.current in screen.tries, timeout=PATIENCE)
    return screen.tries[screen.current]


def test_each_change_starts_a_match_and_an_earlier_try_can_be_had_back(app, screen, qtbot):
    page = screen.page
    plain = wait_for_the_match(qtbot, screen)
    assert not any("own ladder" in line.text() for line in page.favourites)
    for _press in range(5):
        QTest.keyClick(page.sliders["own-ladder"].slider, Qt.Key.Key_PageUp)
    assert screen.score.terms == {"distance": 1, "own-ladder": 0.5}
    assert any("own ladder" in line.text() for line in page.favourites)
    assert not page.share.text()
    assert wait_for_the_match(qtbot, screen).wins > plain.wins
    assert page.tries.item(0).text().endswith("Own ladder 0.5")

    QTest.mouseClick(page.tries.viewport(), LEFT, pos=page.tries.visualItemRect(page.tries.item(1)).center())
    assert (screen.score, page.sliders["own-ladder"].slider.value()) == (PLAINEST, 0)
    assert page.share.text() == f"First in {plain.share.value:.0%}"

    click(page, "Tune")
    qtbot.waitUntil(lambda: page.tune.text() == "Tune", timeout=PATIENCE)
    assert screen.score != PLAINEST
    assert wait_for_the_match(qtbot, screen).games == 60

    assert not app.record.log
    choose(page.position, "Your game (a hint)")
    assert (screen.state, app.record.log[-1].act) == (app.record.state, Act.HINT)


def test_a_painted_score_is_named_exported_seated_and_kept(app, screen, open_app, qtbot, tmp_path):
    page, hole = screen.page, HOLE_NAMED["i5"]
    next(action for action in page.starts.actions() if action.text() == "Shaped").trigger()
    assert screen.score.terms == SHAPED.terms
    for brush, cost in (("Dearer", 0.5), ("Rub Out", None), ("Cheaper", -0.5)):
        click(page, brush)
        QTest.mouseClick(page.board, LEFT, pos=spot(page.board, hole))
        assert screen.score.holes.get(hole) == cost
    click(page, "Export…")
    answer_file_dialog(tmp_path / "ours.yaml")
    qtbot.waitUntil((tmp_path / "ours.yaml").exists, timeout=PATIENCE)
    assert as_draft(load_score(GAME, "ours", tmp_path / "ours.yaml")) == screen.score

    for name, cause in (("", "a name first"), ("shaped", "built-in"), ("a/b", "cannot name")):
        page.name.setText(name)
        click(page, "Save")
        assert cause in notice(app)
    page.name.setText("Big Hops")
    click(page, "Play Against It")
    qtbot.waitUntil(lambda: not page.isVisible(), timeout=PATIENCE)
    seated = app.record.seats["south"].player.evaluation
    assert (seated.name, seated.weights()) == ("big-hops", screen.score.weights())
    assert app.record.seats["north"].player.is_person
    app.shut_down()

    later = open_app(record_of(TABLE))
    assert evaluations_of(later.plugins.games[0])["big-hops"] == seated
    later.show_tool(WORKSHOP)
    page = later.screen_of(WORKSHOP).page
    assert later.screen_of(WORKSHOP).score == screen.score
    QTest.keyClick(page.sliders["stragglers"].slider, Qt.Key.Key_Right)
    page.name.setText("big-hops")
    click(page, "Save")
    assert "Another evaluation is called" in notice(later)


def test_the_tries_are_there_again_in_the_next_window(app, screen, open_app, qtbot):
    wait_for_the_match(qtbot, screen)
    screen.page.name.setText("ours")
    click(screen.page, "Save")
    qtbot.waitUntil(lambda: "Saved" in notice(app), timeout=PATIENCE)
    for opponent in ("Against Easy", "Against the score Shaped", "Against the score ours"):
        choose(screen.page.opponent, opponent)
        QTest.keyClick(screen.page.sliders["own-ladder"].slider, Qt.Key.Key_PageUp)
        wait_for_the_match(qtbot, screen)
    app.shut_down()

    later = open_app(record_of(TABLE))
    later.show_tool(WORKSHOP)
    again = later.screen_of(WORKSHOP)
    assert list(again.tries.items()) == list(screen.tries.items())
    tries, offered = again.page.tries, again.page.opponent.count()
    QTest.mouseClick(tries.viewport(), LEFT, pos=tries.visualItemRect(tries.item(0)).center())
    assert (again.current, again.page.opponent.count()) == (screen.current, offered)


def test_the_kept_sample_of_a_draft_and_its_tries_opens(open_app, home):
    home.mkdir()
    shutil.copy(SAMPLES / "workshop-settings-1.yaml", home / "settings.yaml")
    app = open_app(record_of(TABLE))
    app.show_tool(WORKSHOP)
    screen = app.screen_of(WORKSHOP)
    assert (screen.score.terms["own-ladder"], screen.score.holes) == (0.57, {HOLE_NAMED["j6"]: -0.5})
    assert [(one.wins, one.games) for one in screen.tries.values()] == [(171, 1200), (668, 1200)]


def test_the_keyboard_paints_a_hole(screen):
    QTest.keyClick(screen.page.board, Qt.Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    QTest.keyClick(screen.page.board, Qt.Key.Key_Space)
    assert screen.score.holes == {HOLE_NAMED["q1"]: -0.5}


def test_a_computers_seat_leads_to_the_workshop(app):
    app.dialogs.change_seat("south")
    editor = open_dialog().findChild(SeatEditor)
    click(editor.more)
    click(editor.options, "Make a Score of Your Own…")
    assert app.page == WORKSHOP


def test_the_favourite_moves_are_the_best_by_the_score_and_their_parts_add_up():
    state, score, luck = GAME.opening(Random()), as_draft(LADDERS), Random(1)
    for _turn in range(50):
        state = GAME.apply(state, luck.choice(GAME.forward_moves(state)))
    seat = GAME.to_move(state)
    gains = {m: score.score(GAME.apply(state, m), seat) - score.score(state, seat) for m in GAME.moves(state)}
    liked = favourite_moves(state, score)
    assert [gains[move] for move in liked] == pytest.approx(sorted(gains.values(), reverse=True)[:3])
    assert [sum(parts.values()) for parts in liked.values()] == pytest.approx([gains[move] for move in liked])
