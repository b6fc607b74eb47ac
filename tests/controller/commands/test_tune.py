import json
import shutil

from model.checkers import GAME
from model.files.score_file import load_score
from tests.samples import SAMPLES

SAMPLE = SAMPLES / "score-1.yaml"


def test_the_score_that_is_rated_is_the_one_that_is_written(run, tmp_path):
    found = json.loads(run("tune", "out.yaml", "--start", SAMPLE, "--seconds", "0.5", "--json").out)
    written = load_score(GAME, "out", tmp_path / "out.yaml").weights()
    assert written == {"terms": found["terms"], "holes": {"i5": -0.5}}
    assert found["games"] == found["start"]["games"] >= 24
    assert 0 < found["wins"] < found["games"]


def test_bad_input_is_refused_before_any_game_is_played(run, tmp_path):
    shutil.copy(SAMPLE, "mine.yaml")
    assert "input" in run("tune", "mine.yaml", "--start", "mine.yaml").refusal
    assert ".yaml" in run("tune", "out.png").refusal
    assert "nowhere" in run("tune", "nowhere/out.yaml").refusal
    assert "missing.yaml" in run("tune", "out.yaml", "--start", "missing.yaml").refusal
    assert "--ahead" in run("tune", "out.yaml", "--ahead", "9").refusal
    assert [path.name for path in tmp_path.glob("*.yaml")] == ["mine.yaml"]
