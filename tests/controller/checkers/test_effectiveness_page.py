from dataclasses import replace

import pytest
from PySide6.QtTest import QTest

from model.arena.standings import Estimate
from model.checkers import effectiveness
from model.checkers.effectiveness import HEADLINE, Measured, Study
from model.player import GREEDY
from tests.driving import LEFT, PATIENCE, answer_file_dialog, choose, click, open_dialog, record_of
from view.effectiveness import EffectivenessPage, Replay, StudyChart


@pytest.fixture
def app(open_app, monkeypatch):
    monkeypatch.setattr(effectiveness, "POINT_GAMES", 2)
    app = open_app(record_of("{game: checkers, players: 2, seats: {south: easy}}"))
    click(app.window, "How Effective Is Minimax?")
    return app


def test_one_click_measures_and_a_point_can_be_watched_and_the_chart_exported(app, qtbot, tmp_path):
    page, screen = app.window.findChild(EffectivenessPage), app.screen_of("checkers-effectiveness")
    qtbot.waitUntil(lambda: not screen.running, timeout=PATIENCE)
    assert {player: result.games for player, result in screen.study.results.items()} == screen.study.plan()
    assert (page.headline.text()[:16], page.headline.property("role")) == ("Too early to say", "muted")
    assert "Master, which is stronger than Hard" in page.method.text()

    QTest.mouseClick(page.chart, LEFT, pos=page.chart.pixels()[2, 0].toPoint())
    qtbot.waitUntil(lambda: bool(page.findChild(Replay)), timeout=PATIENCE)
    replay = page.findChild(Replay)
    assert "1 move ahead, learned" in replay.caption.text()
    QTest.keySequence(replay.position, "End")
    assert replay.board.scene.state.finished
    click(open_dialog(), "Close")
    assert not app.record.has_moves

    click(page, "Export…")
    answer_file_dialog(tmp_path / "chart.svg")
    qtbot.waitUntil((tmp_path / "chart.svg").exists, timeout=PATIENCE)
    assert "Beginner" in (tmp_path / "chart.svg").read_text("utf-8")

    earlier = screen.study.results[HEADLINE]
    click(page, "Compare the Algorithms")
    assert (page.title.text(), screen.study.results[HEADLINE]) == ("Which kind of minimax?", earlier)
    choose(page.opponent, "Against Beginner")
    assert not screen.study.results
    assert "five that play Beginner" in page.method.text()
    click(page, "Back to the Game")
    assert not screen.running
    qtbot.waitUntil(lambda: not app.jobs.busy, timeout=PATIENCE)


def test_levels_that_stand_together_share_a_label(qtbot):
    study, chart = Study.of_scores(GREEDY), StudyChart()
    qtbot.addWidget(chart)
    shares = dict(zip(map(study.playing_for, study.levels), (0.0, 0.02, 0.3, 0.9), strict=True))
    results = {
        one: Measured(100, round(100 * share), Estimate(share, 0, 1), 1) for one, share in shares.items()
    }
    chart.show_study(replace(study, results=results))
    assert chart.series[-2].labels == ["", "Beginner, Easy", "Medium", "Hard"]
