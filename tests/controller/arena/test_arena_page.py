import csv
import json
import shlex
import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtTest import QTest

from ai.arena.runner import Runner
from ai.runtime.control import Control
from tests.controller.commands.test_arena import SECOND_MOVE_FAILS, example_bot
from tests.driving import LEFT, PATIENCE, answer_file_dialog, choose, click, notice, pick_from_menu, record_of
from view.text import arena as report


@pytest.fixture
def arena(open_app):
    def arena():
        app = open_app(record_of("game: blocks\nsize: [9, 8, 7]"))
        pick_from_menu(app, "Arena")
        return app, app.screens["arena"]

    return arena


def set_up(screen, players, games):
    form = screen.setup
    while len(form.rows) > len(players):
        click(form.rows[-1].remove)
    for one, player in zip(form.rows, players, strict=True):
        choose(one.player, player)
    choose(form.limit, "100 nodes")
    form.games.selectAll()
    QTest.keyClicks(form.games, str(games))


def finish(qtbot, screen):
    qtbot.waitUntil(lambda: screen.results.headline.text().startswith("Finished"), timeout=PATIENCE)


def export(screen, words):
    [action] = [one for one in screen.results.export.menu().actions() if words in one.text()]
    action.trigger()


def test_a_tournament_is_stopped_and_resumed_in_another_window(qtbot, arena, tmp_path):
    app, screen = arena()
    set_up(screen, ["Monte Carlo", "Random"], 200)
    screen.setup.workers.setValue(1)  # or many cores would finish before the click
    click(screen.setup.begin)
    qtbot.waitUntil(lambda: screen.standings.games >= 2, timeout=PATIENCE)
    assert screen.results.picture_caption.text().endswith("live")
    click(screen.widget, "Stop")
    qtbot.waitUntil(lambda: not screen.running, timeout=PATIENCE)
    assert screen.results.headline.text() == f"Stopped at {screen.results.games.cells.count} of 200 games"
    stopped = screen.standings
    app.window.close()

    app, screen = arena()
    qtbot.waitUntil(lambda: screen.standings.games == stopped.games, timeout=PATIENCE)
    click(screen.widget, "Resume")
    finish(qtbot, screen)
    lines = (screen.results.index.folder / "results.jsonl").read_text().splitlines()
    assert sorted(json.loads(line)["game"] for line in lines) == list(range(1, 201))
    unbroken = Runner(terms := screen.results.tournament, tmp_path / "unbroken").run(Control())
    assert report.standings_data(terms, screen.standings) == report.standings_data(terms, unbroken)
    assert screen.results.standings.cells.words(0)[:3] == ("Monte Carlo", "200", str(unbroken.rows[0].wins))


def test_results_are_exported_and_a_game_is_replayed(qtbot, arena, tmp_path):
    app, screen = arena()
    set_up(screen, ["Master", "Greedy", "Random"], 12)
    click(screen.setup.begin)
    finish(qtbot, screen)
    for words, name in (
        ("Standings", "s.csv"),
        ("Every Game", "g.csv"),
        ("Chart", "c.png"),
        ("Report", "r.html"),
    ):
        export(screen, words)
        answer_file_dialog(tmp_path / name)
        qtbot.waitUntil(lambda name=name: name in notice(app), timeout=PATIENCE)
    assert next(csv.DictReader((tmp_path / "s.csv").read_text().splitlines()))["player"] == "master"
    assert len((tmp_path / "g.csv").read_text().splitlines()) == 13
    assert QImage(str(tmp_path / "c.png")).width() == 1600
    assert "Greedy" in (tmp_path / "r.html").read_text("utf-8")
    export(screen, "Command")
    assert shlex.split(QGuiApplication.clipboard().text())[2:5] == [
        "blocks",
        "--players",
        "master,greedy,random",
    ]

    tabs, games = screen.results.tabs.tabBar(), screen.results.games
    QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(2).center())
    QTest.mouseClick(games.viewport(), LEFT, pos=games.visualRect(games.model().index(1, 1)).center())
    qtbot.waitUntil(lambda: screen.results.picture_caption.text().startswith("Game 2,"), timeout=PATIENCE)
    QTest.keyClick(games, Qt.Key.Key_Down)
    qtbot.waitUntil(lambda: screen.results.picture_caption.text().startswith("Game 3,"), timeout=PATIENCE)
    click(screen.results.replay)
    assert (app.page, app.turns.paused, app.record.current) == ("play", True, app.record.root)
    assert [seat.player.name for seat in app.record.seats.values()] == ["greedy", "master"]
    assert app.record.game.is_over(app.record.main_line()[-1].state)


def test_players_that_do_not_fit_the_table_are_refused_in_the_form(arena, home):
    _app, screen = arena()
    choose(screen.setup.format, "One player a seat")
    click(screen.setup.begin)
    assert "has 2 seats" in screen.setup.problem.text()
    assert not (home / "tournaments").exists()


def test_the_sequential_test_answers_its_question(qtbot, arena):
    _app, screen = arena()
    click(screen.widget, "Is A stronger than B?")
    click(screen.setup.begin)
    finish(qtbot, screen)
    assert screen.results.verdict.text().startswith("Yes: Master is stronger than Greedy")


def test_closing_the_window_ends_a_tournament_under_way(qtbot, arena):
    app, screen = arena()
    set_up(screen, ["Monte Carlo", "Random"], 100_000)
    click(screen.setup.begin)
    qtbot.waitUntil(lambda: screen.standings.games > 0, timeout=PATIENCE)
    app.window.close()
    qtbot.waitUntil(lambda: not app.jobs.busy, timeout=PATIENCE)
    assert screen.standings.games < 100_000


@pytest.fixture
def old_folder(tmp_path):
    return Path(shutil.copytree(Path(__file__).parents[2] / "model/arena/version-1", tmp_path / "old"))


def test_the_header_counts_the_games_in_the_tables_and_changed_players_are_noted(qtbot, arena, old_folder):
    terms, results = old_folder / "tournament.yaml", old_folder / "results.jsonl"
    terms.write_text(terms.read_text().replace("games: 2", "games: 9"))
    results.write_text(results.read_text().replace('"game":2', '"game":4'))  # it waits for games 2 and 3
    _app, screen = arena()
    screen.open(old_folder)
    qtbot.waitUntil(lambda: screen.standings.games == 1, timeout=PATIENCE)
    assert screen.results.headline.text() == "Stopped at 1 of 9 games"
    assert "players have changed" in screen.results.warnings.text()


def test_a_tree_search_takes_an_evaluation_and_a_width(arena):
    _app, screen = arena()
    set_up(screen, ["Alpha-beta", "Random"], 2)
    first, second = screen.setup.rows
    choose(first.evaluation, "Usual score")
    choose(first.width_choice, "best 4 moves")
    assert not second.evaluation.isVisible()
    assert [str(one) for one in screen.setup.tournament().lineup] == [
        "alphabeta:evaluation=usual:width=4",
        "random",
    ]


def test_a_mended_bots_forfeits_are_replayed(qtbot, arena, tmp_path):
    app, screen = arena()
    example_bot(tmp_path / "mine.py", SECOND_MOVE_FAILS)
    app.settings.bots = {"mine": f"'{tmp_path / 'mine.py'}'"}
    screen.enter()
    set_up(screen, ["Bot mine", "Random"], 2)
    click(screen.setup.begin)
    finish(qtbot, screen)
    assert "forfeited" in screen.results.warnings.text()
    example_bot(tmp_path / "mine.py")
    qtbot.waitUntil(screen.results.replay_forfeits.isVisible, timeout=PATIENCE)
    click(screen.results.replay_forfeits)
    qtbot.waitUntil(lambda: not screen.running, timeout=PATIENCE)
    assert (screen.results.warnings.text(), screen.standings.games) == ("", 2)
