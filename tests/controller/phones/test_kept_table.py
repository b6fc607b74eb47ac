import os
import shutil
import time
from pathlib import Path

import pytest

from controller.phones.kept_table import KEPT_HOURS, load_table, store_table, table_path
from model.errors import InputError
from model.phones.guests import Guest


@pytest.fixture
def sample(tmp_path):
    return Path(
        shutil.copyfile(Path(__file__).parents[2] / "samples" / "phones-1.yaml", tmp_path / "kept.yaml")
    )


def test_version_1_opens_whole_and_is_written_back_privately(sample):
    store_table(path := table_path("copy"), load_table(sample).as_data())
    kept = load_table(path)
    assert (kept.address, kept.port, kept.record.current.text) == ("127.0.0.1", 8642, "d1-e5")
    assert kept.guests.guests == {
        "sample-guest-000000001": Guest("Ann", {"triad": "blue", "checkers": "south"}),
        "sample-guest-000000002": Guest("", {"checkers": "north"}, has_left=True),
    }
    assert (kept.guests.offered, kept.guests.allows_hints) == ({("triad", "red")}, True)
    assert os.name == "nt" or path.parent.stat().st_mode & 0o077 == 0


def test_last_weeks_table_is_not_opened(sample):
    os.utime(sample, (0, time.time() - KEPT_HOURS * 3600 - 60))
    assert load_table(sample) is None


def test_a_guessable_link_is_refused(sample):
    sample.write_text(sample.read_text().replace("sample-guest-000000001", "a"))
    with pytest.raises(InputError, match="line 7"):
        load_table(sample)
