import json

import pytest
from PySide6.QtGui import QImage

from model.checkers import effectiveness
from tests.samples import SAMPLES

SAMPLE = SAMPLES / "score-1.yaml"


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(effectiveness, "POINT_GAMES", 3)


def test_every_point_gets_its_games_and_a_seed_repeats_them(run, tmp_path):
    asked = "effectiveness", "chart.png", "--seed", "1", "--json", "--evaluation", f"ours={SAMPLE}"
    found = json.loads(run(*asked).out)
    rows = {row["player"]: row for row in found["rows"]}
    assert {"easy", "opps:ahead=2:evaluation=ours", "opps:ahead=3:evaluation=learned"} < set(rows)
    assert {row["games"] for row in rows.values()} == {3, 6}
    assert {row["depth"] for row in rows.values()} == {1, 2, 3}
    wins = {depth: sum(row["wins"] for row in rows.values() if row["depth"] == depth) for depth in (1, 3)}
    assert wins[3] > wins[1]
    assert found["findings"][0].startswith("Too early to say")
    assert QImage(str(tmp_path / "chart.png")).width() == 1600
    assert json.loads(run(*asked).out) == found


def test_a_time_limit_ends_a_plan_that_has_no_end(run, tmp_path):
    ran = run("effectiveness", "chart.svg", "--seconds", "0.1", "--algorithms", "--opponent", "Easy")
    assert "five that play Easy" in ran.out
    assert "Which kind of minimax?" in (tmp_path / "chart.svg").read_text("utf-8")


def test_bad_input_is_refused_before_any_game_is_played(run, tmp_path):
    (tmp_path / "slow.py").write_text("def evaluate(position, seat):\n    return 0\n")
    assert ".png" in run("effectiveness", "chart.doc", "--seconds", "600").refusal
    assert "--seconds" in run("effectiveness", "chart.png", "--seconds", "soon").refusal
    assert "--opponent" in run("effectiveness", "chart.png", "--opponent", "mcts").refusal
    assert ".yaml" in run("effectiveness", "chart.png", "--evaluation", "slow=slow.py").refusal
    assert not list(tmp_path.glob("chart.*"))
