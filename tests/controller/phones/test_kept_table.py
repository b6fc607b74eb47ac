import os
import shutil
import time
from pathlib import Path

import pytest

from controller.phones.kept_table import is_tonights, load_table, store_table, table_path
from model.driver import Driver, OnFailure
from model.errors import InputError
from model.guests import Seating
from tests.driving import record_of
from tests.phoning import CLOSED_TRIAD
from tests.samples import SAMPLES


@pytest.fixture
def sample(tmp_path):
    return Path(shutil.copyfile(SAMPLES / "phones-1.yaml", tmp_path / "kept.yaml"))


def test_version_1_opens_whole_and_is_written_back_privately(sample):
    store_table(path := table_path("copy"), load_table(sample).as_data())
    kept = load_table(path)
    assert (kept.address, kept.port, kept.record.current.text) == ("127.0.0.1", 8642, "d1-e5")
    driver = Driver(kept.record, OnFailure.PAUSE)
    seating, (ann, nameless) = Seating(driver, kept.guests), kept.guests.guests
    assert (kept.guests.seated(driver.record), kept.guests.allows_hints) == (
        {"south": ann, "north": nameless},
        True,
    )
    assert (driver.record.seats["south"].name, driver.record.state.table.rules.finish) == ("Ann", "full-goal")
    driver.sit(record_of(CLOSED_TRIAD + "moves: [A1, V2]"))
    seating.follow()
    assert (kept.guests.seated(driver.record), seating.free_seats()) == ({"blue": ann}, ["red"])
    assert os.name == "nt" or path.parent.stat().st_mode & 0o077 == 0


def test_version_2_opens_whole():
    kept = load_table(SAMPLES / "phones-2.yaml")
    seating = Seating(Driver(kept.record, OnFailure.PAUSE), kept.guests)
    assert (kept.guests.seated(kept.record), seating.free_seats()) == ({"x": "sample-guest-000000001"}, ["o"])


def test_last_weeks_links_are_not_taken_up(sample):
    assert is_tonights(sample)
    os.utime(sample, (0, time.time() - 13 * 3600))
    assert not is_tonights(sample)


def test_a_guessable_link_is_refused(sample):
    sample.write_text(sample.read_text().replace("sample-guest-000000001", "a"))
    with pytest.raises(InputError, match="line 7"):
        load_table(sample)
