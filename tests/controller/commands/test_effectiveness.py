import json

from PySide6.QtGui import QImage


def test_the_chart_is_drawn_from_games_played_now(run, tmp_path):
    ran = run("effectiveness", "chart.png", "--seconds", "1", "--seed", "1", "--json")
    found = json.loads(ran.out)
    assert found["games"] == sum(row["games"] for row in found["rows"])
    assert all(0 <= row["wins"] <= row["games"] for row in found["rows"])
    assert all(f"depth={row['depth']}" in row["player"] for row in found["rows"])
    assert len(found["findings"]) == 2
    assert QImage(str(tmp_path / "chart.png")).width() == 2000


def test_a_bad_name_is_refused_before_any_game_is_played(run, tmp_path):
    assert ".png" in run("effectiveness", "chart.doc", "--seconds", "600").refusal
    assert "--seconds" in run("effectiveness", "chart.png", "--seconds", "soon").refusal
    assert not list(tmp_path.glob("chart.*"))
