from tests.driving import PATIENCE, answer_file_dialog, click, record_of
from view.effectiveness.page import EffectivenessPage


def test_one_click_measures_and_the_chart_can_be_stopped_exported_and_left(open_app, qtbot, tmp_path):
    app = open_app(record_of("{game: checkers, players: 2}"))
    click(app.window, "How Effective Is Minimax?")
    page = app.window.findChild(EffectivenessPage)
    qtbot.waitUntil(lambda: "came first in" in page.headline.text(), timeout=PATIENCE)
    click(page, "Stop")
    games = page.chart.found.games
    qtbot.waitUntil(lambda: not app.jobs.busy, timeout=PATIENCE)
    assert f"{games:,} games" in page.method.text()

    click(page, "Export…")
    answer_file_dialog(tmp_path / "chart.svg")
    qtbot.waitUntil((tmp_path / "chart.svg").exists, timeout=PATIENCE)
    assert f"{games:,} games" in (tmp_path / "chart.svg").read_text("utf-8")

    click(page, "Measure Again")
    assert not page.chart.found.games
    click(page, "Back to the Game")
    qtbot.waitUntil(lambda: not app.jobs.busy, timeout=PATIENCE)
    assert not page.isVisible()
