import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from random import Random

import pytest

from model.checkers.seating import evened, new_game
from model.checkers.state import Rules
from model.errors import InputError, LaterVersionError
from model.files.document import parse_document
from model.files.saved_game import read_record
from model.people.results import Rating, Result, SeatResult, rated, result_of, suggested_level
from model.people.store import PeopleStore
from model.player import LEVELS
from model.record import Apart
from model.seats import Seat
from tests.samples import SAMPLES
from view.text.people import Progress, place_in_words, scores_of


@pytest.fixture
def store(tmp_path):
    return PeopleStore(tmp_path / "people.sqlite3")


def seats_of(*order):
    """Best first. A capital letter is a person, and any other word a computer."""
    return tuple(
        SeatResult(who, "human", place, place, who) if who[0].isupper() else SeatResult("", who, place, place)
        for place, who in enumerate(order, 1)
    )


def result(number, *order, apart=(), final=True):
    date = datetime(2026, 12, 24, tzinfo=UTC)
    return Result(str(number), "checkers", date, frozenset(apart), final, seats_of(*order))


def points(store, name):
    return [rating.points for rating in Progress(store.games_of(name)).ratings]


def test_a_win_raises_a_rating_and_more_so_against_a_stronger_level():
    after = [rated(seats_of("A", name), {})["A"].mu for name in LEVELS]
    assert Rating().mu < after[0] < after[1] < after[2] < after[3] < after[4]
    assert rated(seats_of("easy", "A"), {})["A"].mu < Rating().mu
    assert rated(seats_of("A", "greedy"), {}) == {}


@pytest.mark.parametrize("others", [1, 5])
def test_a_person_who_plays_like_medium_is_offered_medium(others):
    rng, rating = Random(1), Rating()
    for _game in range(40):
        strengths = [("A", 2), *((name, LEVELS.index(name)) for name in rng.choices(LEVELS, k=others))]
        order = sorted(strengths, key=lambda pair: rng.gauss(pair[1], 0.6), reverse=True)
        rating = rated(seats_of(*(who for who, _strength in order)), {"A": rating})["A"]
    assert suggested_level(rating).name == "medium"


def test_tied_winners_gain_alike_and_more_than_the_player_behind_them():
    after = rated(
        [SeatResult(name, "human", place, ord(name)) for name, place in zip("ABC", (1, 1, 2), strict=True)],
        {},
    )
    assert after["A"] == after["B"] > Rating() > after["C"]


def test_help_counts_only_against_whoever_took_it():
    first, helped, last = seats_of("A", "B", "C")
    after = rated([first, helped._replace(apart={Apart.HINT}), last], {})
    assert after == {"A": rated(seats_of("A", "B", "C"), {})["A"], "C": rated(seats_of("A", "C"), {})["C"]}


def test_a_level_just_beaten_is_not_the_one_to_try_next(store):
    store.keep(result(1, "easy", "A"), result(2, "A", "easy"))
    assert Progress(store.games_of("A")).suggestion() == "Level to try next: Medium."


def test_a_loss_does_not_send_someone_back_to_a_level_that_they_keep_beating(store):
    store.keep(result(1, "A", "easy"), result(2, "A", "easy"), *(result(n, "medium", "A") for n in (3, 4, 5)))
    assert suggested_level(store.games_of("A")[-1].rating).name == "easy"
    assert Progress(store.games_of("A")).suggestion() == "Level to try next: Medium."


def test_a_place_is_one_of_as_many_as_played_whatever_the_ties(store):
    seats = [seat._replace(place=min(seat.place, 2)) for seat in seats_of("A", "B", *["easy"] * 4)]
    store.keep(result(1)._replace(seats=tuple(seats)))
    assert [place_in_words(store.games_of(name)[0]) for name in "AB"] == ["1st of 6", "Joint 2nd of 6"]


def test_every_finished_game_enters_tonights_standings_and_the_duels(store):
    last_week = result(0, "B", "A")._replace(date=datetime(2026, 12, 17, tzinfo=UTC))
    store.keep(last_week, result(1, "A", "B", apart=[Apart.SET_UP]), result(2, "easy", "A", "B"))
    store.keep(result(3, "B", "A", apart=[Apart.UNFINISHED], final=False), last := result(4, "A", "B"))
    record = read_record(parse_document("{game: checkers, players: 2}"))
    assert scores_of(record, last, store.scoreboard("4")).sentences[-2:] == [
        "Wins tonight, after 3 games: A (2), computers (1), B (0).",
        "Head to head: A 3–1 B.",
    ]


def test_an_identity_outlasts_a_change_of_name(store):
    store.keep(result(1, "A", "B"))
    store.rename("A", "Ann")
    store.keep(result(2, "A", "B"))
    store.mend("B", "Ben")
    assert {name: len(points(store, name)) for name in store.names()} == {"Ann": 2, "Ben": 2}


def test_a_result_waits_while_another_program_holds_the_records(store, monkeypatch):
    monkeypatch.setattr("model.people.store._TURN_SECONDS", 0.01)
    store.add([Seat(name="A")])
    with closing(sqlite3.connect(store.path)) as db:
        db.execute("BEGIN EXCLUSIVE")
        with pytest.raises(InputError, match="Results wait"):
            store.keep(result(1, "A", "easy"))
    assert len(points(PeopleStore(store.path), "A")) == 1
    assert not list(store.path.parent.glob("*/*.json"))


@pytest.mark.parametrize(
    "damage",
    [
        "",
        "UPDATE games SET date = 'soon'",
        "UPDATE seats SET player = CAST(x'ff' AS TEXT)",
        "DROP TABLE seats",
    ],
)
def test_an_empty_file_or_a_bad_value_is_set_aside(store, damage):
    store.keep(result(1, "A", "easy"))
    with closing(sqlite3.connect(store.path)) as db, db:
        db.execute(damage) if damage else store.path.write_bytes(b"")
    with pytest.raises(InputError, match="is kept as"):
        store.games_of("A")
    assert (store.games_of("A"), len(list(store.path.parent.glob("*.damaged-*")))) == ([], 1)


def test_partners_rise_together():
    seats = [
        SeatResult(name, "human", place, place) for name, place in zip("ABCD", (1, 2, 1, 2), strict=True)
    ]
    after = rated(seats, {})
    assert after["A"] == after["C"] > Rating() > after["B"] == after["D"]


def test_a_final_result_stands_and_a_provisional_one_gives_way(store):
    store.keep(result(1, "A", "B", "C", final=False))
    store.keep(result(1, "A", "C", "B"))
    store.keep(result(1, "B", "C", "A"))
    assert [[played.place for played in store.games_of(name)] for name in "abc"] == [[1], [3], [2]]
    assert store.scoreboard("1").ratings["A"].before == Rating()


def test_a_helped_game_counts_apart(store):
    store.keep(result(1, "easy", "A"), result(2, "A", "master", apart=[Apart.UNDO]))
    assert len(points(store, "A")) == 1
    assert Progress(store.games_of("A")).tally() == "Won 0 of 1 game. Counted apart: won 1 of 1."


def test_merging_gives_the_ratings_of_one_person_all_along(store, tmp_path):
    games = [("A", "B"), ("B", "Aa", "easy"), ("Aa", "hard"), ("A", "Aa", "B")]
    one = PeopleStore(tmp_path / "one")
    for number, order in enumerate(games):
        store.keep(result(number, *order))
        one.keep(result(number, *(who.replace("Aa", "A") for who in order)))
    store.merge("Aa", "A")
    assert store.names() == ["A", "B"]
    assert [store.games_of(name) for name in "AB"] == [one.games_of(name) for name in "AB"]
    assert len(points(store, "A")) == 4


def test_renaming_keeps_the_games_and_deleting_keeps_the_others(store):
    store.keep(result(1, "A", "B"))
    before = points(store, "A")
    with pytest.raises(InputError, match="use Merge"):
        store.rename("A", " b")
    store.rename("A", "O'Z; <b>")
    store.delete("B")
    assert (store.names(), store.games_of("B"), points(store, "o'z; <b>")) == (["O'Z; <b>"], [], before)


def test_two_windows_lose_none_of_each_others_results(store):
    def keep(number):
        PeopleStore(store.path).keep(result(number, "A", "easy"))

    with ThreadPoolExecutor(2) as windows:
        list(windows.map(keep, range(20)))
    assert points(store, "A") == sorted(set(points(store, "A")))
    assert len(points(store, "A")) == 20


def test_a_damaged_file_is_set_aside_and_a_later_one_left_alone(store):
    store.path.write_bytes(b"not a database" * 20)
    with pytest.raises(InputError, match="is kept as"):
        store.names()
    assert next(store.path.parent.glob("*.damaged-*")).read_bytes() == b"not a database" * 20
    with closing(sqlite3.connect(store.path)) as db:
        db.execute("PRAGMA user_version = 99")
    later = store.path.read_bytes()
    with pytest.raises(LaterVersionError):
        store.add([Seat(name="A")])
    assert store.path.read_bytes() == later


@pytest.mark.parametrize("version", [1, 2])
def test_the_kept_samples_open_whole(store, version):
    shutil.copy(SAMPLES / f"people-{version}.sqlite3", store.path)
    assert store.names() == ["Blue team", "Red team"]
    games = store.games_of("Red team")
    assert [(played.place, played.sides, played.apart) for played in games] == [
        (1, 3, set()),
        (2, 2, {"hint"}),
    ]
    assert games[0].rating.points == 1134


@pytest.mark.parametrize(
    ("extra", "resigns", "apart"),
    [("", True, set()), ("", False, {"unfinished"}), (", head_start: {north: 2}", True, {"handicap"})],
)
def test_what_counts_apart(extra, resigns, apart):
    record = read_record(parse_document(f"{{game: checkers, players: 2, seats: {{south: easy}}{extra}}}"))
    assert result_of(record) is None
    record.resign("north") if resigns else record.end_here()
    result = result_of(record)
    assert result.apart | result.seats[0].apart == apart


def test_the_next_head_start_makes_up_most_of_the_gap():
    def after(head_start, steps_behind):
        start = new_game({0: 0, 3: head_start}, Rules(), "none", 0)
        finish = start._replace(distances=tuple(start.table.least_distance + n for n in (0, steps_behind)))
        return evened(start, finish, ["north", "south"]).table.head_starts

    assert (after(0, 1), after(0, 20), after(10, 2), after(20, 60)) == ((), (0, 10), (0, 10), (0, 24))
