import json
import re
import sys

import pytest

from controller.plugins import Plugins
from controller.settings import Settings
from model.player import TREE_SEARCHES
from tests.student_code import CONNECT_FOUR, EVALUATION, EXAMPLES, RACE, line_of, written

# It wants the corner 3, which no other evaluation prefers.
CORNER = "def evaluate(position, seat):\n    print('noise')\n    return position['board'][2][2] == seat"
TYPO = "def helper(position):\n    return position['bord']\n\ndef evaluate(position, seat):\n    return helper(position)"  # noqa: E501
MINE = ("--evaluation", "mine=mine.py")
BOT = ("--bot", f"mine='{sys.executable}' '{EXAMPLES / 'bot.py'}'")


def analysed(run, *arguments):
    ran = run("analyse", *arguments, "--json")
    assert ran.status == 0, ran.err
    return json.loads(ran.out)


# Evaluations


@pytest.mark.parametrize("player", TREE_SEARCHES)
def test_an_evaluation_guides_every_tree_search(run, tmp_path, player):
    written(tmp_path, CORNER)
    found = analysed(run, "tictactoe", *MINE, "--player", f"{player}:evaluation=mine", "--depth", 2)
    assert (found["move"], found["value"]) == ("3", 1)


@pytest.mark.parametrize("player", ["opps", "maxn", "mcts"])
@pytest.mark.parametrize("seats", [1, 2, 6])
def test_the_example_suits_any_table_of_checkers(run, tmp_path, player, seats):
    written(tmp_path, f"game: checkers\nplayers: {seats}", "start.yaml")
    options = "--evaluation", f"mine={EVALUATION}", "--player", f"{player}:evaluation=mine"
    assert analysed(run, "start.yaml", *options, "--nodes", 30, "--seed", 1)["move"][0] in "cd"


def test_the_example_scores_every_seat_alike_at_the_opening(run):
    names = {}
    exec(EVALUATION.read_text("utf-8"), names)
    game = Plugins(Settings()).games[0]
    position = game.spell_out(state := game.opening(None))
    assert [names["evaluate"](position, seat) for seat in game.seats(state)] == pytest.approx(
        [0] * 6, abs=0.01
    )


def test_an_evaluation_need_not_know_who_has_won(run, tmp_path):
    written(tmp_path, CORNER)
    written(tmp_path, "game: tictactoe\nmoves: [7, 4, 8, 5]", "game.yaml")
    found = analysed(run, "game.yaml", *MINE, "--player", "alphabeta:evaluation=mine", "--depth", 1)
    assert (found["move"], found["value"]) == ("9", 1_000_000)


@pytest.mark.parametrize("size", ["10**7", "1e300", "float('inf')"])
def test_no_value_outweighs_a_win(run, tmp_path, size):
    written(tmp_path, CORNER.replace("return", f"return {size} if") + " else 0")
    written(tmp_path, "game: tictactoe\nmoves: [7, 4, 8, 5]", "game.yaml")
    found = analysed(run, "game.yaml", *MINE, "--player", "alphabeta:evaluation=mine", "--depth", 9)
    assert found["move"] == "9"


def test_the_lab_and_the_engine_use_it(run, tmp_path):
    written(tmp_path, CORNER)
    player = "alphabeta:evaluation=mine"
    assert "Move 3, value 1" in run("lab", "tictactoe", *MINE, "--player", player, "--depth", 2).out
    request = {"op": "analyse", "position": {"game": "tictactoe"}, "player": player, "depth": 1}
    assert json.loads(run("engine", *MINE, typed=json.dumps(request).encode()).out)["move"] == "3"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (TYPO, "mine.py, line 2: KeyError: 'bord'."),
        ("def evaluate(position, seat)\n    return 0", "mine.py, line 1: SyntaxError"),
        ("\ndef evaluate(position, seat):\n    pass", "line 2: evaluate must return a number, not None."),
        ("def evaluate(position, seat):\n    return float('nan')", "line 1: evaluate must return a number"),
        ("def evaluate(position):\n    return 0", "mine.py, line 1: TypeError"),
        ("def evaluate(position, seat):\n    return evaluate(position, seat)", "line 2: RecursionError"),
        ("def score(position, seat):\n    return 0", "mine.py: Define the function evaluate"),
    ],
)
def test_a_fault_in_an_evaluation_is_told_with_its_file_and_line(run, tmp_path, source, words):
    written(tmp_path, source)
    assert words in run("analyse", "tictactoe", *MINE, "--player", "minimax:evaluation=mine").refusal


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--evaluation", "mine.py"], "NAME=FILE.py"),
        (["--evaluation", "mine=absent.py"], "absent.py: No such file"),
        (["--evaluation", "learned=mine.py"], "A built-in evaluation"),
        ([*MINE, *MINE], "Two evaluations"),
        ([*MINE, "--player", "minimax:evaluation=mien"], "Did you mean 'mine'?"),
        ([*MINE, "--player", "master:evaluation=mine"], "does not take this option"),
        (["--plugin", "mine.py"], "an evaluation, not a game"),
    ],
)
def test_a_slip_on_the_command_line_is_named(run, tmp_path, arguments, words):
    written(tmp_path, CORNER)
    assert words in run("analyse", "tictactoe", *arguments).refusal


def test_the_arenas_workers_play_a_plugin_with_an_evaluation_and_tell_its_fault(run, tmp_path):
    arena = "arena", "connect4", "--plugin", CONNECT_FOUR, *MINE, "--depth", 2, "--games", 4, "--workers", 1
    arena += "--players", "alphabeta:evaluation=mine,random", "--out", "cup", "--json"
    written(tmp_path, TYPO)
    assert "mine.py, line 2: KeyError" in run(*arena).refusal
    written(
        tmp_path, "def evaluate(position, seat):\n    return sum(r[3] == seat[0] for r in position['board'])"
    )
    standings = json.loads(run(*arena).out)["standings"]
    assert {row["player"]: row["wins"] for row in standings} == {"alphabeta:evaluation=mine": 4, "random": 0}
    assert not [path for path in (tmp_path / "cup").iterdir() if b".py" in path.read_bytes()]


# Only the command line and the settings name code


@pytest.mark.parametrize(
    "text",
    [
        "game: mine",
        "game: mine.py",
        "game: tictactoe\nplugin: mine.py",
        "game: tictactoe\nseats: {x: {player: minimax, evaluation: mine}}",
        "game: tictactoe\nseats: {x: {player: minimax, evaluation: mine.py}}",
        "game: tictactoe\nseats: {x: 'minimax:evaluation=mine=mine.py'}",
    ],
)
def test_a_game_file_cannot_run_the_python_beside_it(run, tmp_path, text):
    written(tmp_path, f"open('ran', 'w').close()\n{RACE}\n{CORNER}")
    written(tmp_path, text, "game.yaml")
    assert run("play", "game.yaml").status == 2
    assert not (tmp_path / "ran").exists()


def test_a_game_opens_without_its_evaluation(run, tmp_path):
    written(tmp_path, "game: tictactoe\nseats: {x: {player: minimax, evaluation: mine}}", "game.yaml")
    assert analysed(run, "game.yaml", "--depth", 1)["move"]


def test_the_settings_serve_the_commands_and_a_broken_entry_is_only_left_out(run, tmp_path):
    settings, broken = Settings(), written(tmp_path, "\n1 / 0", "broken.py")
    Plugins(settings).store_evaluations({"mine": written(tmp_path, CORNER)})
    settings.put("plugins", [str(broken), str(CONNECT_FOUR)])
    settings.save()
    ran = run("analyse", "connect4", "--player", "minimax:evaluation=mine", "--depth", 1)
    assert ran.status == 0
    assert "broken.py, line 2: ZeroDivisionError" in ran.err


# Games


def test_an_installed_package_offers_its_game(run, tmp_path, monkeypatch):
    written(tmp_path, RACE, "pawn_race.py")
    (info := tmp_path / "pawn_race-1.dist-info").mkdir()
    written(info, "Metadata-Version: 2.1\nName: pawn-race\nVersion: 1\n", "METADATA")
    entries = "[plyground.games]\nrace = pawn_race:Race\nlost = no_such_module:Game\n"
    written(info, entries, "entry_points.txt")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))  # for the Arena's worker
    ran = run("arena", "race", "--players", "easy,random", "--games", 2, "--workers", 1, "--out", "cup")
    del sys.modules["pawn_race"]
    assert ran.status == 0
    assert "left out. no_such_module:Game: ModuleNotFoundError" in ran.err


def test_a_plugins_game_is_played_saved_and_reviewed(run, tmp_path):
    plugin = "--plugin", written(tmp_path, RACE)
    played = run(
        "play", "race", *plugin, "--seat", "black=human", typed=b"32\n00\n22\n01\n12\nsave won.yaml\n"
    )
    assert "White won" in played.out
    written(tmp_path, "game: race\nmoves: ['32', '00']", "game.yaml")
    assert [
        one["move"] for one in json.loads(run("review", "game.yaml", *plugin, "--json").out)["moves"]
    ] == [
        "32",
        "00",
    ]
    assert "give --plugin FILE.py" in run("analyse", "game.yaml").refusal


def test_the_tutorial_does_what_it_says(run, tmp_path):
    page = (EXAMPLES.parent / "docs" / "own-code.md").read_text("utf-8")
    evaluation, game = re.findall(r"```python\n(.*?)```", page, re.S)
    written(tmp_path, evaluation)
    assert (
        analysed(run, "tictactoe", *MINE, "--player", "alphabeta:evaluation=mine", "--depth", 2)["move"]
        == "5"
    )
    assert run("check", written(tmp_path, game, "hexapawn.py")).status == 0
    found = analysed(run, "hexapawn", "--plugin", "hexapawn.py", "--seed", 0)
    assert (found["value"], found["proven"]) == (-1, True)


def test_a_game_that_can_go_round_is_not_blamed_for_an_endless_search(run, tmp_path):
    deep = "def deep(n):\n    return n and deep(n - 1)\n"
    source = RACE.replace('if move == "wait"', "if not deep(20)") + deep
    assert (
        "Choose a depth"
        in run("lab", "race", "--plugin", written(tmp_path, source), "--depth", "end").refusal
    )


def test_check_passes_the_example(run):
    ran = run("check", CONNECT_FOUR, "--games", 2)
    assert (ran.status, ran.out.count("ok  ")) == (0, 6)
    assert "Connect Four passes, in 2 random games" in ran.out


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("moves + [", "moves * 2 + [", "is listed twice"),
        ('"wait"', '"wait a bit"', "typed as one word"),
        (
            "return board\n",
            "self.seats = self.seats[::-1]; return board.put((1, 1), self.seats[0])\n",
            "two results",
        ),
        ('if move == "wait"', "if True", "had not ended"),
        ("return pawn", "return pwan", f"line {line_of(RACE, 'return pawn')}: NameError"),
    ],
)
def test_check_shows_the_position_where_a_game_fails(run, tmp_path, right, wrong, words):
    ran = run("check", written(tmp_path, RACE.replace(right, wrong)))
    assert ran.status == 1
    assert words in ran.out
    assert "After " in ran.out or "At the start" in ran.out


# Bots


def test_analyse_asks_a_bot(run):
    assert analysed(run, "tictactoe", "--player", "bot:mine", *BOT)["move"] in "123456789"
    assert "only its own move" in run("analyse", "blocks", "--player", "bot:mine", *BOT, "--all").refusal
    crashing = "--bot", f"mine='{sys.executable}' -c 1/0"
    assert "ZeroDivisionError" in run("analyse", "blocks", "--player", "bot:mine", *crashing).refusal


# Code that loops, prints, or imports the files beside it

LOOPS = {
    "while True: pass": 2,
    "while True:\n        try: [0 for _ in iter(int, 1)]\n        except Exception: pass": 3,
    "__import__('time').sleep(1e6)": 2,
}
RANDOM_GAMES = ("--players", "random,random", "--games", 9, "--workers", 1, "--out", "t")
HASTY = ("--patience", 0.3, "--depth", 1)


@pytest.mark.parametrize(("loop", "line"), LOOPS.items())
@pytest.mark.parametrize("command", ["analyse", "arena"])
def test_an_evaluation_that_never_returns_is_ended_at_its_line(spawn, tmp_path, command, loop, line):
    mine = written(tmp_path, f"def evaluate(position, seat):\n    {loop}")
    player = ["--player", "minimax:evaluation=mine"]
    if command == "arena":
        player = ["--players", "minimax:evaluation=mine,random", "--games", 1, "--out", tmp_path / "t"]
    process = spawn(command, "tictactoe", "--evaluation", f"mine={mine}", *player, *HASTY)
    assert f"mine.py, line {line}: It had not finished after 0.3 s" in process.communicate(timeout=60)[1]
    assert process.returncode == 2


@pytest.mark.parametrize("right", ["return pawn", "class Race"])
def test_rules_that_loop_are_ended_too(run, tmp_path, right):
    source = RACE.replace(right, "while 1: pass" + "\nclass Race" * right.startswith("class"))
    ran = run("arena", "race", "--plugin", written(tmp_path, source), *HASTY[:2], *RANDOM_GAMES)
    assert f"mine.py, line {line_of(RACE, right)}: It had not finished" in ran.refusal


def test_nothing_that_it_writes_reaches_the_json(spawn, tmp_path):
    noise = "sys.stdout.write('a'); os.write(1, b'b'); print('c', file=sys.__stdout__); os.system('echo d')"
    mine = written(
        tmp_path, f"import os, sys\n{noise}\ndef evaluate(position, seat):\n    {noise}\n    return 0"
    )
    options = "--evaluation", f"mine={mine}", "--player", "minimax:evaluation=mine", "--depth", 1
    out, err = spawn("analyse", "tictactoe", *options, "--json").communicate(timeout=60)
    assert json.loads(out)["depth"] == 1
    assert set("abcd") <= set(err)


@pytest.mark.parametrize("name", ["helper", "model"])
def test_it_imports_the_files_beside_it_as_they_are_now(run, tmp_path, name):
    imports = f"from model.grid import Board\nimport {name}\n"
    written(tmp_path, f"{imports}def evaluate(position, seat):\n    return {name}.worth()")
    options = "tictactoe", *MINE, "--player", "minimax:evaluation=mine", "--depth", 1
    (tmp_path / "parts").mkdir()
    written(tmp_path, "from parts.figures import N\ndef worth():\n    return 12 // N", f"{name}.py")
    for number in (3, 4):
        written(tmp_path / "parts", f"N = {number}", "figures.py")
        assert analysed(run, *options)["value"] == 12 // number
    written(tmp_path / "parts", "N = 0", "figures.py")
    assert f"{name}.py, line 3: ZeroDivisionError" in run("analyse", *options).refusal
    assert not list(tmp_path.rglob("*.pyc"))


def test_options_may_come_anywhere(run, tmp_path):
    ran = run("--plugin", CONNECT_FOUR, "lab", "connect4", "--depth", 1, "tree.csv")
    assert (ran.status, (tmp_path / "tree.csv").exists()) == (0, True)
