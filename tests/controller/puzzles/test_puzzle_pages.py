from datetime import date

from PySide6.QtTest import QTest

from controller.settings import Settings
from model.coach.coach import Verdict
from model.puzzles import Tally, read_tally
from tests.driving import LEFT, PATIENCE, click, record_of, spot
from view.puzzles import TutorialOffer
from view.review.marks import AnnotationLayer


def puzzles(qtbot, app, kind):
    click(app.window, "Puzzles")
    screen = app.screens["puzzles"]
    click(screen.widget, kind)
    return screen, screen.widget


def next_turn(qtbot, screen):
    qtbot.waitUntil(lambda: screen.solving.awaits_move, timeout=PATIENCE)
    return screen.solving.attempt


def move(stage, text):
    """By clicks on the star, or by keys at Triad."""
    if "-" not in text:
        QTest.keyClicks(stage.board, text)
        return
    start, end = text.split("-")
    for hole in (start, end):
        QTest.mouseClick(stage.board, LEFT, pos=spot(stage.board, hole))
    if stage.board.chain:
        QTest.mouseClick(stage.board, LEFT, pos=spot(stage.board, end))


def solve(qtbot, screen):
    while screen.widget.stage.bubble.verdict is not Verdict.BEST:
        move(screen.widget.stage, next_turn(qtbot, screen).answer)


def test_a_wrong_move_is_taken_back_and_only_an_unhinted_solution_counts(qtbot, open_app):
    app = open_app(record_of("game: checkers"))
    screen, page = puzzles(qtbot, app, "Win from Here")
    attempt = next_turn(qtbot, screen)
    wrong, objection = next(iter(attempt.puzzle.first_turn.objections.items()))
    move(page.stage, wrong)
    assert (page.stage.bubble.sentence.text(), page.stage.bubble.verdict) == (objection, Verdict.MISTAKE)
    assert next_turn(qtbot, screen).record.state == attempt.puzzle.start
    solve(qtbot, screen)
    click(page, "Start Again")
    solve(qtbot, screen)
    assert page.kinds["win"].tally.text() == "1 solved"

    click(page, "Home in a Few")
    attempt = next_turn(qtbot, screen)
    click(page, "Hint")
    assert page.stage.board.advice.analysis.move == attempt.answer
    solve(qtbot, screen)
    assert page.kinds["home"].tally.text() == ""
    assert not app.record.has_moves


def test_the_page_opens_on_the_game_that_is_on_the_table(qtbot, open_app):
    app = open_app()
    for game in ("triad", "checkers"):
        with qtbot.waitSignal(app.open_games.switched, timeout=PATIENCE):
            app.show_game(game)
        click(app.window, "Puzzles")
        assert next_turn(qtbot, app.screens["puzzles"]).puzzle.game.name == game


def test_the_daily_puzzle_is_remembered_as_solved(qtbot, open_app):
    app = open_app(record_of("game: checkers"))
    screen, page = puzzles(qtbot, app, "Today's Puzzle")
    solve(qtbot, screen)
    assert page.kinds["daily"].tally.text() == "Solved"
    app.shut_down()
    assert Settings().get("puzzles", read_tally, Tally()).streak(date.today()) == 1


def test_solitaire_counts_moves_and_hints_off_the_known_way(qtbot, open_app):
    screen, page = puzzles(qtbot, open_app(record_of("game: checkers")), "Solitaire")
    attempt = next_turn(qtbot, screen)
    game, start = attempt.puzzle.game, attempt.puzzle.start
    move(page.stage, game.format_move(start, min(game.moves(start), key=lambda each: game.gain(start, each))))
    assert page.stage.bubble.detail.text() == f"1 move so far. Par is {attempt.puzzle.par}."
    click(page, "Hint")
    qtbot.waitUntil(lambda: page.stage.board.advice is not None, timeout=PATIENCE)
    click(page, "Undo")
    assert (page.stage.board.scene.state, page.stage.board.advice) == (start, None)


def test_a_mistake_at_the_table_comes_back_as_a_puzzle(qtbot, open_app):
    app = open_app(record_of("game: blocks\nsize: [12, 1, 1]\nseats: {blue: {name: Ann}}\nmoves: [x11]"))
    screen, page = puzzles(qtbot, app, "Your Own Mistakes")
    next_turn(qtbot, screen)
    assert page.stage.bubble.sentence.text() == "In a game, Ann played x11 here. Find a better move."
    [layer] = page.stage.board.findChildren(AnnotationLayer)
    assert layer.annotations.unplayed == app.record.current.move
    click(page, "Next Puzzle")
    qtbot.waitUntil(lambda: page.stage.bubble.sentence.text().startswith("No new mistake"), timeout=PATIENCE)
    assert not page.stage.board.isVisible()


def test_only_the_first_launch_offers_the_tutorial(open_app):
    app = open_app()
    click(app.window, "Learn in a Minute")
    assert app.page == "tutorial"
    app.shut_down()
    assert not open_app().window.findChildren(TutorialOffer)


def test_the_tutorial_is_four_moves_and_ends_at_the_checkers_table(qtbot, open_app):
    app = open_app(record_of("game: blocks\nsize: [12, 1, 1]"))
    app.show_tool("tutorial")
    screen = app.screens["tutorial"]
    page = screen.widget
    move(page.stage, "o2-m8")
    assert page.stage.bubble.sentence.text().startswith("That was a hop")
    for button in ("Next", "Next", "Next", "Play a Game"):
        next_turn(qtbot, screen)
        assert not page.next.isEnabled()
        move(page.stage, page.stage.board.advice.analysis.move)
        click(page, button)
    qtbot.waitUntil(lambda: app.page == "play", timeout=PATIENCE)
    assert app.record.game.name == "checkers"
