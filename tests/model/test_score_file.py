import pytest

from model.checkers import GAME
from model.checkers.board import HOLE_NAMED
from model.checkers.score import LADDERS
from model.errors import InputError
from model.files.score_file import load_score, save_score
from tests.samples import SAMPLES

SAMPLE = SAMPLES / "score-1.yaml"


def test_the_kept_sample_opens_whole_and_is_written_back_the_same(tmp_path):
    score = load_score(GAME, "mine", SAMPLE)
    assert (score.terms, score.holes) == (LADDERS.terms, {HOLE_NAMED["i5"]: -0.5})
    save_score(GAME, score, tmp_path / "again.yaml")
    assert load_score(GAME, "mine", tmp_path / "again.yaml") == score


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("version: 1", "version: 2", "later|newer"),
        ("score: checkers", "game: checkers", "score: checkers"),
        ("own-ladder", "own-lader", "line 3.*own-ladder"),
        ("0.25", "lots", "line 3.*rivals-ladders.*number"),
        ("0.25", "0,25", "line 3"),
        ("i5", "i15", "line 4"),
    ],
)
def test_a_fault_is_named_with_its_file_and_place(tmp_path, old, new, cause):
    (path := tmp_path / "mine.yaml").write_text(SAMPLE.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(InputError, match=f"mine.yaml.*({cause})"):
        load_score(GAME, "mine", path)
