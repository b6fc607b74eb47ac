import csv
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from model.arena.folder import load_tournament
from model.arena.terms import command_line
from model.files.saved_game import load_game
from model.games import GAME_NAMES
from tests.student_code import RACE

ROOT = Path(__file__).parents[3]
EXAMPLE = ROOT / "examples" / "bot.py"
SMALL = ("arena", "blocks", "--players", "alphabeta,random", "--games", 6, "--depth", 2, "--workers", 1)


def numbers(folder):
    return [json.loads(line)["game"] for line in Path(folder, "results.jsonl").read_text().splitlines()]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def wait_for_games(folder, count):
    results = Path(folder, "results.jsonl")
    wait_for(lambda: results.exists() and results.read_bytes().count(b"\n") >= count)


def test_the_standings_say_what_master_and_monte_carlo_ran_also_when_they_are_read_again(run):
    players = "master,mcts,mcts:evaluation=distance:nodes=5"
    command = ("arena", "checkers", "--players", players, "--games", 1, "--nodes", 2000, "--out", "t")
    lines = run(*command).out.splitlines()
    assert {
        "master: Monte Carlo.",
        "mcts: Monte Carlo, learned score.",
        "mcts:nodes=5:evaluation=distance: Monte Carlo, distance score.",
    } <= set(lines)
    rows = {row["player"]: row for row in json.loads(run(*command, "--json").out)["standings"]}
    assert rows["master"]["algorithms"] == ["mcts"]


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
        ("blocks", "master,easy", ["--overtime", "forfeit"], "Only a time limit"),
        ("blocks", "master,easy", ["--bots-from", "nowhere"], "no such folder"),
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
    assert (
        re.sub(r"[\d.]+ ms", "", run(*SMALL, "--out", "t").out).split()
        == re.sub(r"[\d.]+ ms", "", first).split()
    )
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


def example_bot(path, before=""):
    """The example, which runs `before` whenever it is asked for a move."""
    text = EXAMPLE.read_text().replace("    if position[", f"    {before}\n    if position[")
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, "utf-8")
    return "--bot", f"{Path(path).stem}='{Path(path).resolve()}'"


def rows_of(ran):
    return {row["player"]: row for row in json.loads(ran.out)["standings"]}


SECOND_MOVE_FAILS = "choose.asked = getattr(choose, 'asked', 0) + 1; assert choose.asked < 2"


def test_a_bot_that_forfeits_comes_last_while_the_others_play_on(run):
    bots = (*example_bot("good.py"), *example_bot("bad.py", SECOND_MOVE_FAILS))
    terms = ("--players", "bot:good,bot:bad,greedy", "--games", 2, "--workers", 1, "--first-place-only")
    ran = run("arena", "checkers", *terms, *bots, "--out", "t", "--json")
    rows = rows_of(ran)
    assert (rows["bot:bad"]["forfeits"], rows["bot:bad"]["mean_place"]) == (2, 3)
    assert rows["bot:good"]["forfeits"] == 0
    assert "bot:bad forfeits as South-east. It ended" in ran.err
    assert not any("bad.py" in file.read_text() for file in Path("t").iterdir())


BOT_TERMS = ("arena", "blocks", "--players", "bot:mine,random", "--games", 4, "--workers", 1)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("no-such-bot.py", "can't open file"),
        ("""-c "print('My bot')" """, "It sent 'My bot'"),
        ("-c 1/0", "Its standard error ends:\n  Traceback"),
    ],
)
def test_a_bot_that_can_never_play_is_refused_and_nothing_is_kept(run, words, said):
    ran = run(*BOT_TERMS, "--out", "t", "--bot", f"mine='{sys.executable}' {words}")
    assert (ran.status, ran.out, Path("t").exists()) == (2, "", False)
    assert said in ran.err


PRESS_CTRL_C = """
import ctypes, os, signal, sys, threading, time
from controller.main import main

def press():
    results = os.path.join(sys.argv[-1], "results.jsonl")
    while not (os.path.exists(results) and os.path.getsize(results) > 1000):
        time.sleep(0.01)
    os.kill(0, getattr(signal, "CTRL_C_EVENT", signal.SIGINT))  # all that share its terminal

if os.name == "nt":
    ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)  # it may have inherited deafness
threading.Thread(target=press, daemon=True).start()
sys.exit(main(sys.argv[1:]))
"""


def test_ctrl_c_does_not_reach_the_bots_and_stores_no_forfeit(run, tmp_path):
    note = f"__import__('signal').signal(2, lambda *_: open({str(tmp_path / 'reached')!r}, 'w') and 1 / 0)"
    terms = (*BOT_TERMS, "--games", 9000, *example_bot("mine.py", note), "--out", tmp_path / "t")
    own_terminal = {"creationflags": getattr(subprocess, "CREATE_NO_WINDOW", 0), "start_new_session": True}
    command = [sys.executable, "-c", PRESS_CTRL_C, *map(str, terms)]
    ran = subprocess.run(command, cwd=ROOT, text=True, capture_output=True, timeout=120, **own_terminal)
    assert (ran.returncode, ran.stderr[:8], Path("reached").exists()) == (130, "Stopped.", False)
    assert "forfeits" not in Path("t/results.jsonl").read_text()


def test_forfeited_games_are_played_again_on_request(run, monkeypatch):
    flaky = example_bot("mine.py", f"{SECOND_MOVE_FAILS} or __import__('os').getenv('MENDED')")
    terms = (*BOT_TERMS, *flaky, "--out", "t")
    assert "--replay-forfeits" in run(*terms).out
    monkeypatch.setenv("MENDED", "1")
    forfeits = rows_of(run(*terms, "--json"))["bot:mine"]["forfeits"]
    assert run(*terms, "--json", "--replay-forfeits").out == run(*terms, "--json", "--out", "new").out
    assert sorted(numbers("t")) == [1, 2, 3, 4]
    assert Path("t/replaced.jsonl").read_text().count("forfeits") == forfeits > 0


def test_a_slow_bot_is_flagged_or_made_to_lose(run):
    slow = (
        *BOT_TERMS,
        "--games",
        1,
        "--seconds",
        0.01,
        *example_bot("mine.py", "__import__('time').sleep(0.05)"),
    )
    assert "bot:mine took longer than its 0.01 s over" in run(*slow, "--out", "t").out
    row = rows_of(run(*slow, "--out", "t", "--json"))["bot:mine"]
    assert row["worst_seconds"] >= row["mean_seconds"] > 0.04
    assert (row["late_moves"] > 0, row["forfeits"]) == (True, 0)
    row = rows_of(run(*slow, "--out", "strict", "--overtime", "forfeit", "--json"))["bot:mine"]
    assert (row["late_moves"], row["forfeits"], row["wins"]) == (1, 1, 0)


def test_games_whose_moves_were_lost_are_played_again(run):
    whole = run(*SMALL, "--out", "t", "--json").out
    moves = Path("t/games.jsonl").read_bytes()
    Path("t/games.jsonl").write_bytes(b"".join(moves.splitlines(True)[:4]))
    ran = run(*SMALL, "--out", "t", "--json")
    assert "missing from games.jsonl, so 2 games are played again" in ran.err
    assert (ran.out, Path("t/games.jsonl").read_bytes()) == (whole, moves)
    Path("t/games.jsonl").write_bytes(moves.replace(b'":', b'": '))
    assert "so 6 games" in run(*SMALL, "--out", "t").err
    Path("t/games.jsonl").unlink()
    assert run(*SMALL, "--out", "t", "--json") == (0, whole, "")
    assert "absent or empty" in run(*SMALL, "--out", "t", "--save-game", 1).err


def test_a_tournament_of_an_earlier_release_resumes_and_says_that_the_players_have_changed(run):
    shutil.copytree(ROOT / "tests" / "model" / "arena" / "version-1", "t")
    terms = ("arena", "blocks", "--players", "alphabeta:depth=2,random", "--seed", 3, "--out", "t")
    before = Path("t/tournament.yaml").read_bytes()
    assert "players have changed" in run(*terms, "--games", 2).err
    assert Path("t/tournament.yaml").read_bytes() == before
    for _run in range(2):
        assert "players have changed" in run(*terms, "--games", 4, "--extend", "--save-game", 1).err
    assert sorted(numbers("t")) == [1, 2, 3, 4]


def test_a_start_that_was_left_in_the_folder_is_not_passed_off(run):
    Path("t").mkdir()
    for name, size in (("t/start.yaml", 3), ("mine.yaml", 4)):
        Path(name).write_text(f"game: blocks\nsize: [{size}, 4, 4]\n")
    assert "not where this tournament starts" in run(*SMALL, "--out", "t").refusal
    terms = ("arena", "mine.yaml", *SMALL[2:], "--out", "t")
    assert "not where this tournament starts" in run(*terms).refusal
    stale = Path("t/start.yaml").rename("stale.yaml")
    assert run(*terms).status == 0
    stale.replace("t/start.yaml")
    assert run(*terms).status == 0
    assert load_game(Path("t/start.yaml")).state == load_game(Path("mine.yaml")).state


@pytest.mark.parametrize("name", ["standings.csv", "games.csv", "game-1.yaml"])
def test_an_unrelated_file_is_not_overwritten(run, name):
    Path(name).write_text("marks")
    assert "would be lost" in run(*SMALL, "--out", ".", "--save-game", 1).refusal
    assert [(file.name, file.read_text()) for file in Path().iterdir()] == [(name, "marks")]


def write_own_code(kind, figure):
    """Code whose play depends on a figure in a file beside it, and the options that enter it."""
    Path("figures.py").write_text(f"FIGURE = {figure}")
    Path("figure.txt").write_text(str(figure))
    if kind == "evaluation":
        body = "figures.FIGURE * (position['board'][1][1] == seat)"
        Path("mine.py").write_text(f"import figures\ndef evaluate(position, seat):\n    return {body}")
        return (
            "tictactoe",
            "--evaluation",
            "mine=mine.py",
            "--players",
            "minimax:evaluation=mine,random,greedy",
        )
    if kind == "plugin":
        Path("mine.py").write_text(f"{RACE}\n# {figure}")
        return "race", "--plugin", "mine.py", "--players", "easy,random,greedy"
    reading = "from figures import FIGURE" if kind == "bot" else "FIGURE = int(open('figure.txt').read())"
    example_bot("mine.py", f"{reading}; return moves[FIGURE % len(moves)]")
    return "tictactoe", "--bot", f"mine='{sys.executable}' mine.py", "--players", "bot:mine,random,greedy"


@pytest.mark.parametrize(("kind", "again"), [("evaluation", 8), ("bot", 8), ("data", 8), ("plugin", 12)])
def test_edited_code_plays_its_games_again_and_no_others(run, kind, again):
    terms = ("--round-robin", "--depth", 1, "--workers", 1, "--json")
    first = run("arena", *write_own_code(kind, 1), *terms, "--games", 12, "--out", "t")
    assert run("arena", *write_own_code(kind, 1), *terms, "--games", 12, "--out", "t") == (0, first.out, "")
    edited = run("arena", *write_own_code(kind, -1), *terms, "--games", 18, "--extend", "--out", "t")
    assert f"has changed, so {again} games are played again" in edited.err
    assert edited.out == run("arena", *write_own_code(kind, -1), *terms, "--games", 18, "--out", "fresh").out
    assert Path("t/replaced.jsonl").read_text().count("\n") == again


def test_a_bot_that_keeps_a_log_is_the_same_bot_but_one_edited_during_play_is_not(run):
    terms = (*BOT_TERMS, "--out", "t", *example_bot("mine.py", "print(1, file=open('log.txt', 'a'))"))
    assert run(*terms).status == 0
    assert "played again" not in run(*terms).err
    example_bot("mine.py", "print('#', file=open(__file__, 'a'))")
    assert "edited during play" in (ran := run(*terms)).err
    assert (ran.status, ran.out) == (2, "")


ONE_SIDED = "def evaluate(position, seat):\n    return ''.join(position['board']).count('x')"


@pytest.mark.parametrize(("ending", "doubts"), [("", 1), (" * (1 if seat == 'x' else -1)", 0), (" * 0", 0)])
def test_an_evaluation_that_scores_from_one_side_is_noticed(run, ending, doubts):
    Path("mine.py").write_text(ONE_SIDED + ending)
    players = ("--evaluation", "mine=mine.py", "--players", "minimax:evaluation=mine,random")
    assert (
        run(*SMALL[:1], "tictactoe", *SMALL[4:], *players, "--out", "t").out.count("from one side") == doubts
    )


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-Z")
def test_a_pause_is_not_charged_to_a_bot(spawn, tmp_path):
    asked = tmp_path / "asked"
    bot = example_bot(tmp_path / "mine.py", f"open({str(asked)!r}, 'w'); __import__('time').sleep(0.2)")
    limits = ("--games", 1, "--seconds", 1, "--overtime", "forfeit", "--json")
    process = spawn(*BOT_TERMS, *bot, *limits, "--out", tmp_path / "t")
    wait_for(lambda: (tmp_path / "t" / "results.jsonl").exists())
    asked.unlink()
    wait_for(asked.exists)
    ours = [psutil.Process(process.pid), *psutil.Process(process.pid).children()]
    for act in (psutil.Process.suspend, lambda _one: time.sleep(4.5 / len(ours)), psutil.Process.resume):
        for one in ours:
            act(one)
    rows = {row["player"]: row for row in json.loads(process.communicate(timeout=60)[0])["standings"]}
    assert (rows["bot:mine"]["forfeits"], rows["bot:mine"]["late_moves"]) == (0, 0)
