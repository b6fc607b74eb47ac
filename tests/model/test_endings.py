"""Resigning, ending a game early, and the second format of a saved game."""

from datetime import UTC, datetime
from random import Random

import pytest

from model.errors import InputError
from model.files.document import parse_document
from model.files.saved_game import load_game, read_record, write_record
from model.files.writing import format_document
from model.record import Apart
from tests.samples import SAMPLES


def record_of(text):
    return read_record(parse_document(text))


def test_ending_here_ranks_by_progress():
    record = record_of("{game: checkers, players: 3, moves: [c1-e7]}")
    record.end_here()
    assert record.outcome.places == (("north",), ("southeast", "southwest"))
    assert "progress" in record.outcome.reason
    record.resume()
    assert (record.is_over, record.outcome.places) == (False, ())


def test_who_resigns_first_comes_last_and_the_others_play_on():
    record = record_of("{game: checkers, players: 3, moves: [c1-e7]}")
    record.resign("north")
    assert (record.is_over, record.still_playing()) == (False, ("southeast", "southwest"))
    record.resign("southwest")
    assert record.outcome.places == (("southeast",), ("southwest",), ("north",))
    assert not record.outcome.reason


def test_play_ends_when_the_last_person_resigns_and_a_team_resigns_together():
    teams = "teams: [[north, south]], seats: {northeast: easy, southwest: easy}"
    record = record_of(f"{{game: checkers, players: 4, {teams}}}")
    record.resign("south")
    assert record.outcome.places == (("northeast", "southwest"), ("north", "south"))


def test_a_resignation_lies_ahead_when_looking_back_and_goes_when_play_differs():
    record = record_of("{game: checkers, players: 2, moves: [d1-e5]}")
    record.resign("south")
    last = record.current
    record.go_to(record.root)
    assert (record.is_over, record.resigned) == (False, ())
    record.go_to(last)
    assert record.outcome.winners == ("north",)
    record.go_to(record.root)
    record.play_text("d1-e5")
    assert (record.is_over, record.resigned) == (False, ())


def test_the_kept_sample_of_format_2_opens_whole_and_is_written_back():
    record = load_game(SAMPLES / "checkers-2.yaml")
    for each in (record, record_of(format_document(write_record(record)))):
        assert (each.id, each.date) == ("0123456789ab", datetime(2026, 12, 24, 18, 30, tzinfo=UTC))
        assert (each.apart, each.resigned) == ({Apart.HINT, Apart.UNDO}, ("south",))
        assert (each.outcome.winners, each.state.table.head_starts) == (("north",), (0, 2))


def test_the_kept_sample_of_format_3_opens_whole_and_is_written_back():
    record = load_game(SAMPLES / "checkers-3.yaml")
    for each in (record, record_of(format_document(write_record(record)))):
        assert [each.chooser(node) for node in each.head.path()] == ["@a1", "@b2", "medium"]
        assert [node.text for node in each.current.path()] == ["d4-e9"]
        assert [(entry.act, entry.who.name) for entry in each.log] == [("hint", "Ben"), ("left", "Ann")]
        assert (each.waiting["south"].name, each.live.outcome.winners) == ("Cy", ("north",))


def test_the_next_game_after_one_of_an_earlier_release_has_todays_default_finish():
    stored = load_game(SAMPLES / "checkers-2.yaml")
    record = record_of(format_document(write_record(stored)))
    finishes = [game.state.table.rules.finish for game in (record, record.rematch(Random()))]
    assert finishes == ["full-goal", "near-goal"]


@pytest.mark.parametrize(
    ("line", "words"),
    [("date: 01/02/2026", "year-month-day"), ("ended: 1", "from 0 to 0"), ("resigned: {east: 0}", "east")],
)
def test_a_wrong_circumstance_is_refused(line, words):
    with pytest.raises(InputError, match=f"line 2.*{words}"):
        record_of(f"game: checkers\n{line}")
