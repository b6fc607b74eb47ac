from random import Random

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from model.checkers import GAME
from model.coach.coach import Verdict
from model.record import Apart, Record
from tests.driving import LEFT, PATIENCE, choose, click, moves_of, press, record_of, spot

BLOCK = "game: blocks\nsize: [12, 1, 1]\nmoves: [x7, x6, x4, x3, x2, x1]"


def review(qtbot, app, wait=True):
    click(app.window.page_tabs["review"])  # a finished game soon shows a second button of that name
    screen = app.screens["review"]
    if wait:
        qtbot.waitUntil(lambda: not screen.running, timeout=PATIENCE)
    return screen, screen.widget


def checkers_game(moves):
    """Greedy on both sides, but the last move goes as far back as it can."""
    record = Record(GAME, GAME.opening_for(2, Random()))
    for number in range(1, moves + 1):
        pick = min if number == moves else max
        record.play(pick(GAME.moves(record.state), key=lambda move: GAME.gain(record.state, move)))
    return record


def drag(board, move):
    start, end = (spot(board, hole) for hole in move.split("-"))
    QTest.mousePress(board, LEFT, pos=start)
    QTest.mouseMove(board, end)
    QTest.mouseRelease(board, LEFT, pos=end)


def listed(page):
    return [page.summary.listed.item(row).text() for row in range(page.summary.listed.count())]


def test_a_planted_blunder_is_the_turning_point_and_a_second_try_is_compared_with_it(qtbot, open_app):
    app = open_app(checkers_game(9))
    original, played = app.record, moves_of(app)
    screen, page = review(qtbot, app)
    stage, judgement = page.stage, screen.review.judgements[9]
    assert not stage.bubble.verdict.is_fault
    assert [line.split()[2] for line in listed(page)[:2]] == ["Red:", "Blue:"]
    click(page, "Mistakes")
    assert (page.number, stage.bubble.verdict) == (9, judgement.verdict)
    assert judgement.verdict >= Verdict.MISTAKE
    assert listed(page)[0] == f"Move 9, Red: {stage.bubble.sentence.text()}"
    assert page.summary.turning_point.text() == "Turning point: move 9, by Red"
    click(page, "As Played")
    assert (stage.board.scene.state, stage.board.scene.subject) == (original.state, "north")
    assert stage.layer.annotations.better == GAME.parse_move(original.current.parent.state, judgement.best)

    facing = stage.board.facing
    press(app, "Ctrl+Right")
    assert stage.board.facing != facing

    click(page, "Try Again")
    assert listed(page) == []
    drag(stage.board, played[-1])
    assert stage.bubble.sentence.text() == "That is the move that was played."
    assert judgement.best not in stage.bubble.detail.text()
    click(page, "Try Again")
    drag(stage.board, judgement.best)
    assert (stage.bubble.sentence.text(), stage.bubble.verdict) == (
        "Better than the move played!",
        Verdict.BEST,
    )

    click(page, "Play On from Here")
    assert (app.page, moves_of(app)) == ("play", [*played[:-1], judgement.best])
    assert Apart.UNDO in app.record.apart
    assert [node.text for node in original.main_line()] == played
    assert all(len(node.children) < 2 for node in original.root.onward())
    app.play(original)
    review(qtbot, app, wait=False)
    assert (screen.running, screen.review.judgements[9]) == (False, judgement)


def test_a_proven_mistake_is_named_and_the_moves_can_be_stepped_through(qtbot, open_app):
    app = open_app(record_of(BLOCK))
    _screen, page = review(qtbot, app)
    assert page.stage.bubble.sentence.text() == "It wins, with best play."
    click(page, "Mistakes")
    assert listed(page) == ["Move 3, Blue: It turned a win into a loss; x3 would have won."]
    assert [label.text() for label in page.summary.accuracy.values()] == ["67%", "100%"]
    assert [value for _move, value in page.summary.chart.series[0].points] == [1, 1, 1, -1, -1, -1, -1]
    press(app, "Right")
    assert page.stage.headline.text() == "Move 4: Red played x3"
    assert page.stage.bubble.sentence.text() == "It wins, with best play."
    QTest.keyClick(page.summary.listed, Qt.Key.Key_Home)
    assert page.number == 3
    choose(page.summary.whose, "Red")
    assert listed(page) == []


def test_a_try_in_a_block_too_large_to_list_is_searched_for_itself(qtbot, open_app):
    app = open_app(record_of("game: blocks\nsize: [1000000, 1, 1]\nmoves: [x999999]"))
    _screen, page = review(qtbot, app)
    click(page, "Mistakes")
    click(page, "Try Again")
    QTest.keyClicks(page.stage.board.entry, "x999998\r")
    qtbot.waitUntil(lambda: page.stage.bubble.verdict is not None, timeout=PATIENCE)
    assert page.stage.bubble.sentence.text() == "Much like the move played."
    click(page, "Back to the Review")
    assert page.stage.headline.text() == "Move 1: Blue played x999999"


def test_a_review_stops_and_goes_on_where_it_was(qtbot, open_app):
    app = open_app(checkers_game(60))
    screen, page = review(qtbot, app, wait=False)
    qtbot.waitUntil(lambda: bool(screen.review.judgements), timeout=PATIENCE)
    click(page, "Stop")
    found = screen.review.judgements
    assert page.summary.status.text() == f"Stopped at {len(found)} of 60"
    click(page, "Go On")
    page.summary.chart.clicked.emit(59)
    qtbot.waitUntil(lambda: 59 in screen.review.judgements, timeout=PATIENCE)
    assert 58 not in screen.review.judgements
    assert all(screen.review.judgements[number] is one for number, one in found.items())
    click(app.window, "Play")
    assert not screen.running


def test_a_game_with_no_moves_says_so(qtbot, open_app):
    _screen, page = review(qtbot, open_app(record_of("game: checkers")))
    assert (page.stage.headline.text(), page.retry.isEnabled()) == ("Nothing to review yet", False)
