import csv
import json
import shlex
import signal
import sys
import time
from pathlib import Path

import pytest

from model.arena.folder import load_tournament
from model.arena.terms import command_line
from model.files.saved_game import load_game
from model.games import GAME_NAMES

EXAMPLE = Path(__file__).parents[3] / "examples" / "bot.py"
SMALL = ("arena", "blocks", "--players", "alphabeta,random", "--games", 6, "--depth", 2, "--workers", 1)


def numbers(folder):
    return [json.loads(line)["game"] for line in Path(folder, "results.jsonl").read_text().splitlines()]


def wait_for_games(folder, count):
    deadline, results = time.monotonic() + 120, Path(folder, "results.jsonl")
    while not (results.exists() and results.read_bytes().count(b"\n") >= count):
        assert time.monotonic() < deadline
        time.sleep(0.002)


@pytest.mark.parametrize("game", GAME_NAMES)
def test_every_game_plays_and_its_games_reopen(run, game):
    options = ("--games", 2, "--nodes", 30, "--workers", 1, "--save-game", 2, "--json")
    data = json.loads(run("arena", game, "--players", "mcts,greedy", "--out", "t", *options).out)
    assert data["games"] == 2
    assert sum(row["wins"] for row in data["standings"]) + data["standings"][0]["draws"] == 2
    record = load_game(Path("t/game-2.yaml"))
    assert record.game.is_over(record.state)
    assert [seat.player.name for seat in record.seats.values()] == ["greedy", "mcts"]


@pytest.mark.parametrize("number", [signal.SIGTERM, getattr(signal, "SIGKILL", signal.SIGTERM)])
def test_standings_are_the_same_on_any_workers_and_after_a_kill(run, spawn, tmp_path, number):
    terms = ("arena", "blocks", "--players", "mcts,alphabeta", "--games", 120, "--nodes", 200, "--json")
    whole = run(*terms, "--out", "whole", "--workers", 1).out
    process = spawn(*terms, "--out", tmp_path / "killed", "--workers", 3)
    wait_for_games("killed", 5)
    process.send_signal(number)
    assert "Traceback" not in process.communicate(timeout=60)[1]  # the workers hold this pipe until they end
    before = Path("killed/results.jsonl").read_bytes()
    assert 5 <= len(numbers("killed")) < 120
    for name in ("results", "games"):
        with Path(f"killed/{name}.jsonl").open("ab") as file:
            file.write(b'{"game": 1, "pla')
    assert run(*terms, "--out", "killed", "--workers", 2).out == whole
    assert sorted(numbers("killed")) == list(range(1, 121))
    assert Path("killed/results.jsonl").read_bytes().startswith(before)
    assert Path("killed/games.csv").read_text() == Path("whole/games.csv").read_text()


@pytest.mark.parametrize(
    ("game", "players", "options", "words"),
    [
        ("blocks", "master,mastre", [], "Did you mean 'master'?"),
        ("blocks", "master,human", [], "no player called 'human'"),
        ("blocks", "master,", [], "--players"),
        ("blocks", "master,easy:deep=2", [], "Did you mean 'depth'?"),
        ("blocks", "master,easy,random", [], "has 2 seats"),
        ("checkers", ",".join(["greedy"] * 7), [], "has 6 seats"),
        ("blocks", "master,master", ["--round-robin"], "each named once"),
        ("blocks", "master,master", ["--sprt"], "two different players"),
        ("blocks", "master,bot:mine", [], "no bot called 'mine'"),
        ("blocks", "master,bot:mine", ["--bot", "mine=no-such-program"], "no program called"),
        ("blocks", "master,easy", ["--chart", "chart.gif"], ".png or .svg"),
        ("huge.yaml", "master,greedy", [], "greedy: This block has"),
    ],
)
def test_bad_terms_are_refused_before_anything_is_written(run, game, players, options, words):
    Path("huge.yaml").write_text("game: blocks\nsize: [1000000000, 1, 1]\n")
    assert words in run("arena", game, "--players", players, "--games", 2, "--out", "t", *options).refusal
    assert not Path("t").exists()


def test_a_folder_keeps_to_its_own_tournament(run):
    first = run(*SMALL, "--out", "t").out
    kept = Path("t/results.jsonl").read_bytes()
    assert "differs in: seed" in run(*SMALL, "--out", "t", "--seed", 9).refusal
    assert "--extend" in run(*SMALL, "--out", "t", "--games", 8).refusal
    assert "This is a file" in run(*SMALL, "--out", "t/games.csv").refusal
    assert run(*SMALL, "--out", "t").out == first
    assert Path("t/results.jsonl").read_bytes() == kept
    run(*SMALL, "--out", "t", "--games", 8, "--extend")
    assert numbers("t") == list(range(1, 9))


def test_the_sequential_test_stops_early_at_the_same_game_on_any_workers(run):
    terms = ("arena", "blocks", "--players", "master,random", "--games", 2000, "--sprt", "--json")
    one, three = (json.loads(run(*terms, "--out", n, "--workers", n).out) for n in (1, 3))
    assert one == three
    assert (one["sprt"]["verdict"], one["games"] < 100) == ("stronger", True)


def test_a_round_robin_is_exported_and_repeated_by_its_command(run, spawn, tmp_path):
    Path("start.yaml").write_text("game: blocks\nsize: [5, 4, 4]\n")
    players = "random,alphabeta:depth=2,alphabeta:depth=6"
    terms = ("--players", players, "--games", 12, "--seed", 4, "--round-robin", "--random-rounds", 0)
    process = spawn(
        "arena", tmp_path / "start.yaml", *terms, "--out", tmp_path / "t", "--chart", tmp_path / "c.svg"
    )
    out, err = process.communicate(timeout=120)
    assert (process.returncode, err) == (0, "")
    assert "Alpha-beta" in Path("c.svg").read_text()
    rows = list(csv.DictReader(Path("t/standings.csv").read_text().splitlines()))
    assert [row["games"] for row in rows] == ["8"] * 3
    assert all(float(row["elo_low"]) < float(row["elo"]) < float(row["elo_high"]) for row in rows)
    assert all(row["player"] in out for row in rows)
    run(*shlex.split(command_line(load_tournament(Path("t")), "t/start.yaml", "again"))[1:])
    assert Path("again/standings.csv").read_text() == Path("t/standings.csv").read_text()


def test_a_bot_that_forfeits_comes_last_while_the_others_play_on(run):
    bots = ("--bot", f"good='{sys.executable}' '{EXAMPLE}'", "--bot", f"bad='{sys.executable}' -c 'print(1)'")
    terms = ("--players", "bot:good,bot:bad,greedy", "--games", 2, "--workers", 1, "--first-place-only")
    ran = run("arena", "checkers", *terms, *bots, "--out", "t", "--json")
    rows = {row["player"]: (row["forfeits"], row["mean_place"]) for row in json.loads(ran.out)["standings"]}
    assert rows["bot:bad"] == (2, 3)
    assert rows["bot:good"][0] == 0
    assert "bot:bad forfeits as South-east. It sent '1'" in ran.err
    assert not any(sys.executable in file.read_text() for file in Path("t").iterdir())
