import shutil
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from model.analysis import Limits
from model.arena.folder import claim_folder, continued, load_record, load_tournament, stored_results
from model.arena.standings import Result
from model.arena.terms import command_line
from model.arena.tournament import Tournament, games_for_rounds
from model.checkers import GAME
from model.errors import InputError
from model.files.field import Field
from model.files.saved_game import read_record
from model.files.writing import write_csv
from model.games import game_named
from model.player import bot, parse_player

SAMPLE = Path(__file__).parent / "version-1"


def tournament(players, game=GAME, **terms):
    return Tournament(game, tuple(parse_player(game, name) for name in players.split()), 1000, **terms)


def seatings(terms, opening=0):
    numbers = range(opening * terms.games_per_opening, (opening + 1) * terms.games_per_opening)
    return [tuple(entrant.name for entrant in terms.seating(number).values()) for number in numbers]


def test_an_entrant_is_read_and_written_with_its_own_limits():
    entrant = parse_player(GAME, "Bot:Mine:Nodes=1000000:seconds=.1")
    assert entrant == bot("mine").limited(Limits(seconds=0.1, nodes=10**6))
    assert str(entrant) == "bot:mine:seconds=0.1:nodes=1000000"


@pytest.mark.parametrize(
    ("players", "count"), [("easy hard", 2), ("easy hard brs", 6), ("hard" + " easy" * 5, 6)]
)
def test_a_small_table_plays_every_seating_once(players, count):
    played = seatings(tournament(players))
    assert len(played) == len(set(played)) == count


def test_at_a_large_table_everyone_takes_every_seat_and_neighbours_change():
    terms = tournament("beginner easy medium hard master greedy")
    assert all(len(set(seat)) == 6 for seat in zip(*seatings(terms), strict=True))
    assert set(seatings(terms, 0)) != set(seatings(terms, 1))


def test_every_seating_can_be_had_at_a_large_table_too():
    assert len(set(seatings(tournament("easy hard " * 3, every_seating=True)))) == 20


def test_teams_stay_together():
    start = read_record(
        Field.of(
            {"game": "checkers", "players": 4, "teams": [["north", "south"], ["northeast", "southwest"]]}
        )
    )
    assert seatings(tournament("easy hard easy hard", start=start.state)) == [
        ("easy", "hard", "easy", "hard"),
        ("hard", "easy", "hard", "easy"),
    ]


def test_in_a_round_robin_each_pair_meets_both_ways():
    assert set(
        Counter(map(frozenset, seatings(tournament("easy hard brs opps", round_robin=True)))).values()
    ) == {2}


@pytest.mark.parametrize("form", ["round_robin", "sampled"])
@pytest.mark.parametrize(("seats", "count"), [(2, 2), (3, 6), (4, 6), (6, 20)])
def test_a_pair_can_share_a_table_in_every_even_way(form, seats, count):
    played = seatings(
        tournament("easy hard", start=GAME.opening_for(seats, None), every_seating=True, **{form: True})
    )
    assert len(played) == len(set(played)) == count
    assert {seating.count("easy") for seating in played} == {seats // 2, (seats + 1) // 2}


def test_a_latecomer_gets_as_many_games_and_only_a_leavers_pairs_are_drawn_again():
    def field(numbers):
        return Tournament(GAME, tuple(bot(str(n)) for n in numbers), games_for_rounds(30, 10), sampled=True)

    def games(terms):
        return [tuple(one.name for one in terms.seating(n).values()) for n in range(terms.games)]

    begun = field(range(30))
    joined = field(range(31)).following(begun)
    assert games(joined)[: begun.games] == games(begun)
    assert len(set(games(joined))) == joined.games
    assert sum("30" in game for game in games(joined)) == 20
    assert field(range(31)).following(joined) == joined
    left = field(range(1, 31)).following(joined)
    for before, after in zip(games(joined), games(left), strict=True):
        assert after == before if "0" not in before else "0" not in after


def test_openings_follow_the_seed_and_are_shared_by_a_run_of_games():
    triad = game_named("triad")
    states = [
        tournament("easy hard", triad, seed=seed).opening(n).state
        for seed, n in ((1, 0), (1, 1), (1, 2), (2, 0))
    ]
    assert states[0] == states[1]
    assert len(set(states)) == 3


def test_random_moves_never_decide_a_game():
    tree = game_named("tree")
    assert (
        len(tournament("easy hard", tree, start=tree.opening(None), random_rounds=5).opening(0).main_line())
        == 1
    )


def test_level_seats_share_their_places_and_a_forfeit_is_last():
    result = Result(0, (("a",),), forfeits={"b": "It crashed."})
    assert result.ranks(("a", "b", "c", "d")) == {"a": 1, "c": 2.5, "d": 2.5, "b": 4}
    assert Result(0, (("a", "b"),)).winners(("a", "b")) == ()


@pytest.mark.parametrize("players", [2, 3, 7, 60])
def test_sampled_pairs_give_all_as_many_games_and_no_pair_twice_until_all_have_met(players):
    terms = tournament(" ".join(f"bot:{n}" for n in range(players)), sampled=True)
    games = [tuple(terms.seating(number).values()) for number in range(games_for_rounds(players, players))]
    assert len(games) == len(set(games)) == players * (players - 1)
    assert all(first == second[::-1] for first, second in zip(games[::2], games[1::2], strict=True))
    round_of_games = games[: games_for_rounds(players, 1)]
    assert set(Counter(player for game in round_of_games for player in game).values()) == {2}


@pytest.mark.parametrize("version", [1, 2, 3])
def test_the_sample_of_each_version_still_opens(version):
    sample = SAMPLE.with_name(f"version-{version}")
    terms = load_tournament(sample)
    results = list(stored_results(sample, terms))
    assert sorted(result.number for result in results) == list(range(terms.games))
    assert terms.players_version == version
    for result in results:
        record = load_record(sample, terms, result.number)
        assert record.game.outcome(record.state).places == result.places
        assert record.main_line()[0].state == terms.opening(result.number).main_line()[0].state


def test_the_kept_results_say_which_algorithms_master_chose():
    sample = SAMPLE.with_name("version-3-checkers")
    [result] = stored_results(sample, load_tournament(sample))
    assert (result.totals["north"].algorithms, result.totals["south"].algorithms) == (
        {"alphabeta", "mcts"},
        set(),
    )


def test_an_older_tournament_keeps_the_rules_of_its_day_and_its_command_resumes_it(tmp_path):
    shutil.copytree(SAMPLE.with_name("version-2-checkers"), tmp_path, dirs_exist_ok=True)
    asked = replace(tournament("greedy random", first_place_only=True), games=3)
    with claim_folder(tmp_path, continued(tmp_path, asked, extend=True)):
        terms = load_tournament(tmp_path)
    assert terms.opening(0).root.state == load_record(tmp_path, terms, 0).root.state
    assert (terms.table.table.rules.finish, asked.table.table.rules.finish) == ("full-goal", "near-goal")
    assert continued(tmp_path, asked) == terms


def test_depth_keeps_the_meaning_that_it_had_when_a_tournament_was_begun():
    for version, plies in ((2, 7), (3, 2)):
        terms = tournament("opps:width=4" + " greedy" * 5, limits=Limits(depth=2), players_version=version)
        assert terms.search_of(terms.lineup[0]).depth == plies


def test_beside_a_users_evaluation_a_built_in_one_breaks_ties_by_the_seed_too():
    for players, by_seed in (("opps opps:evaluation=mine", True), ("opps brs", False)):
        terms = tournament(players)
        assert terms.search_of(terms.lineup[0]).ties_by_seed == by_seed


def test_the_command_is_quoted_for_the_systems_own_shell(monkeypatch):
    terms = tournament("easy hard")
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line(terms, "", r"C:\My Games") == (
        r'plyground arena checkers --players "easy,hard" --games 1000 --seed 0 --out "C:\My Games"'
    )


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("tournament.yaml", "version: 1", "version: 4", "later Plyground"),
        ("tournament.yaml", "version: 1", "bots: {mine: rm}", "'bots' is not known"),
        ("results.jsonl", '"game":2', '"game":3', "results.jsonl: line 2: game"),
        ("results.jsonl", '"random"', '"easy"', "line 1: players"),
        ("results.jsonl", '["red"]', '["blue"]', "two places"),
    ],
)
def test_a_damaged_folder_is_refused_with_the_place(tmp_path, name, old, new, words):
    for file in SAMPLE.iterdir():
        (tmp_path / file.name).write_text(file.read_text().replace(old, new if file.name == name else old))
    with pytest.raises(InputError, match=words):
        list(stored_results(tmp_path, load_tournament(tmp_path)))


@pytest.mark.parametrize(("cut", "kept"), [(0, 2), (1, 2), (2, 1)])
def test_a_torn_last_line_is_dropped_but_not_one_that_only_lacks_its_newline(tmp_path, cut, kept):
    shutil.copytree(SAMPLE, tmp_path, dirs_exist_ok=True)
    lines = (SAMPLE / "results.jsonl").read_text().encode()
    (tmp_path / "results.jsonl").write_bytes(lines[: len(lines) - cut])
    terms = load_tournament(tmp_path)
    assert len(list(stored_results(tmp_path, terms))) == kept
    with claim_folder(tmp_path, terms):
        assert (tmp_path / "results.jsonl").read_bytes().splitlines(True) == lines.splitlines(True)[:kept]


def test_a_folder_serves_one_process_at_a_time(tmp_path):
    terms = tournament("easy hard")
    with claim_folder(tmp_path, terms), pytest.raises(InputError, match="running here"):
        claim_folder(tmp_path, terms).__enter__()
    with claim_folder(tmp_path, terms):
        assert load_tournament(tmp_path) == terms


def test_csv_keeps_text_from_becoming_a_formula(tmp_path):
    write_csv(path := tmp_path / "table.csv", [["=1+1", " @x", "-3", -3, "a,b", None]])
    assert path.read_bytes() == b"'=1+1,' @x,'-3,-3,\"a,b\",\r\n"
