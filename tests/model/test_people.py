import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import pytest

from model.checkers import GAME
from model.errors import InputError, LaterVersionError
from model.files.document import parse_document
from model.files.saved_game import read_record
from model.people.pacing import paced
from model.people.progress import Progress
from model.people.rating import Rating, rated, suggested_level
from model.people.results import Result, SeatResult, result_of
from model.people.store import PeopleStore
from model.player import LEVELS
from model.record import Apart


@pytest.fixture
def store(tmp_path):
    return PeopleStore(tmp_path / "people.sqlite3")


def seats_of(*order):
    """Best first. A capital letter is a person, and any other word a computer."""
    return tuple(
        SeatResult(who, "human", place, place) if who[0].isupper() else SeatResult("", who, place, place)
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
    assert store.rating_changes("1")["a"].before == Rating()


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
    with pytest.raises(InputError, match="are kept as"):
        store.names()
    assert next(store.path.parent.glob("*.damaged-*")).read_bytes() == b"not a database" * 20
    with closing(sqlite3.connect(store.path)) as db:
        db.execute("PRAGMA user_version = 99")
    later = store.path.read_bytes()
    with pytest.raises(LaterVersionError):
        store.add(["A"])
    assert store.path.read_bytes() == later


def test_the_kept_sample_opens_whole(store):
    shutil.copy(Path(__file__).parents[1] / "samples" / "people-1.sqlite3", store.path)
    assert store.names() == ["Blue team", "Red team"]
    games = store.games_of("Red team")
    assert [(played.place, played.places, played.apart) for played in games] == [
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
    assert result_of(record).apart == apart


def test_match_me_holds_back_only_when_it_would_lead():
    state = GAME.opening_for(2, Random())
    hop = GAME.parse_move(state, "c1-e7")
    gentle = paced(GAME, state, hop, ["south"], Random(1))
    assert 0 < GAME.gain(state, gentle) < GAME.gain(state, hop)
    behind = GAME.apply(
        GAME.with_turn(state, "south"), GAME.parse_move(GAME.with_turn(state, "south"), "o1-m7")
    )
    assert paced(GAME, behind, hop, ["south"], Random(1)) == hop
