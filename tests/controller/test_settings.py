import json
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from controller.plugins import Plugins
from controller.settings import Settings
from model import limits
from model.files.field import Field
from model.puzzles import Tally, read_tally
from tests.samples import SAMPLES


def test_windows_that_save_at_the_same_moment_lose_nothing():
    def save_many(window):
        settings = Settings()
        for number in range(15):
            settings.put(f"{window}{number}", "kept")
            settings.save()

    with ThreadPoolExecutor() as pool:
        list(pool.map(save_many, "abc"))
    settings = Settings()
    assert {settings.get(f"{window}{n}", Field.text, "lost") for window in "abc" for n in range(15)} == {
        "kept"
    }


def reopened(*keys):
    return [Settings().get(key, Field.plain, None) for key in keys]


@pytest.mark.parametrize(
    "huge", ["x" * limits.FILE_BYTES, [1] * limits.VALUES, json.loads("[" * 50 + "]" * 50), "\udc80"], ids=len
)
def test_an_entry_that_could_not_be_read_back_is_announced_and_costs_no_other(huge):
    settings, told = Settings(), []
    settings.on_problem = told.append
    settings.put("table", "small")
    settings.save()
    settings.put("table", huge)
    settings.put("theme", "dark")
    settings.save()
    assert reopened("table", "theme") == ["small", "dark"]
    assert ["'table'" in sentence for sentence in told] == [True]


def test_a_damaged_file_stays_until_a_save_and_is_then_kept_beside_the_new_one(home):
    home.mkdir()
    text = "version: 1\nbots: [unclosed\ntheme: dark\n"
    (home / "settings.yaml").write_text(text)
    settings, told = Settings(), []
    settings.on_problem = told.append
    assert "line 3" in settings.problem
    assert settings.path.read_text() == text
    settings.put("speed", "fast")
    settings.save()
    [kept] = home.glob("*.damaged-*")
    assert kept.read_text() == text
    assert kept.name in told[0]
    assert (reopened("speed"), Settings().problem) == (["fast"], "")


def test_an_entry_from_a_later_release_is_never_written_over(home):
    home.mkdir()
    (home / "settings.yaml").write_text("version: 1\ntallies: {version: 9, won: 3}\n")
    settings = Settings()
    assert settings.get("tallies", lambda field: field.check_version(1), "usual") == "usual"
    assert "later Plyground" in settings.problem
    settings.put("tallies", {"version": 1})
    settings.put("theme", "dark")
    settings.save()
    assert reopened("tallies", "theme") == [{"version": "9", "won": "3"}, "dark"]


def test_a_removed_key_leaves_the_file():
    settings = Settings()
    for change in (lambda: settings.put("old", "1"), lambda: settings.put("old", None)):
        change()
        settings.save()
    assert settings.path.read_text() == "version: 1\n"


def test_plugins_evaluations_and_puzzles_are_read_in_format_1():
    plugins = Plugins(settings := Settings(SAMPLES / "settings-extras-1.yaml"))
    assert plugins.stored_games == [SAMPLES / "code" / "connect4.py"]
    assert plugins.stored_evaluations == {"mine": SAMPLES / "code" / "mine.py"}
    assert settings.get("puzzles", read_tally, None) == Tally({"blocks": 3}, date(2026, 12, 28), 2)
