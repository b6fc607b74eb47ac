from random import Random

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from ai.players import analyse
from model.analysis import Limits
from model.checkers import GAME
from model.record import Record
from tests.driving import PATIENCE, choose, click, moves_of, press, record_of


def review(qtbot, app, wait=True):
    click(app.window, "Review")
    screen = app.screens["review"]
    if wait:
        qtbot.waitUntil(lambda: not screen.running, timeout=PATIENCE)
    return screen, screen.widget


def checkers_game(moves, blunder_at=None):
    record = Record(GAME, GAME.opening_for(2, Random()))
    for number in range(1, moves + 1):
        state = record.state
        if number == blunder_at:
            record.play(min(GAME.moves(state), key=lambda move: GAME.gain(state, move)))
        else:
            record.play_text(analyse(GAME, state, "greedy", Limits(seed=1)).move)
    return record


def test_a_planted_blunder_comes_out_on_top_and_can_be_tried_again(qtbot, open_app, monkeypatch):
    monkeypatch.setattr(
        "controller.review.screen.limits_for", lambda *_: Limits(nodes=20_000, threads=1, seed=0)
    )
    app = open_app(checkers_game(16, blunder_at=13))
    played = moves_of(app)
    screen, page = review(qtbot, app)
    assert page.worst.item(0).text().startswith(f"Move 13: {played[12]} cost")
    assert page.headline.text().startswith("Move 13")
    assert [len(series.points) for series in page.chart.series] == [17, 17]
    better = screen.review.judgements[13].best
    assert better in page.detail.text()
    click(page.retry)
    assert (app.page, moves_of(app), app.turns.persons_turn) == ("play", played[:12], True)
    app.turns.play(GAME.parse_move(app.record.state, better))
    assert [node.text for node in app.record.current.parent.children] == [better, played[12]]


def test_a_proven_mistake_is_named_and_the_moves_can_be_stepped_through(qtbot, open_app):
    app = open_app(record_of("game: blocks\nsize: [12, 1, 1]\nmoves: [x7, x6, x4, x3, x2, x1]"))
    _screen, page = review(qtbot, app)
    assert [page.worst.item(row).text() for row in range(page.worst.count())] == [
        "Move 3: x4 turned a win into a loss; better x3"
    ]
    assert [value for _move, value in page.chart.series[0].points] == [1, 1, 1, -1, -1, -1, -1]
    press(app, "Right")
    assert (page.headline.text(), page.detail.text()) == ("Move 4: Red played x3", "No move was better.")
    QTest.keyClick(page.worst, Qt.Key.Key_Home)
    assert page.number == 3
    choose(page.whose, "Red")
    assert page.worst.count() == 0


def test_a_review_stops_and_goes_on_where_it_was(qtbot, open_app):
    app = open_app(checkers_game(60))
    screen, page = review(qtbot, app, wait=False)
    qtbot.waitUntil(lambda: bool(screen.review.judgements), timeout=PATIENCE)
    click(page, "Stop")
    found = dict(screen.review.judgements)
    assert page.status.text() == f"Stopped at {len(found)} of 60 moves"
    click(page, "Go On")
    qtbot.waitUntil(lambda: len(screen.review.judgements) > len(found), timeout=PATIENCE)
    assert all(screen.review.judgements[number] is one for number, one in found.items())
    click(app.window, "Play")
    assert not screen.running


def test_a_game_with_no_moves_says_so(qtbot, open_app):
    _screen, page = review(qtbot, open_app(record_of("game: checkers")))
    assert (page.headline.text(), page.retry.isEnabled()) == ("Nothing to review yet", False)
