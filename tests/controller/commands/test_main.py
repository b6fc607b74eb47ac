import io
import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from controller.main import COMMANDS
from model import __version__

posix = pytest.mark.skipif(sys.platform == "win32", reason="signals differ on Windows")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["analyze", "x.yaml"], "Did you mean 'analyse'?"),
        (["missing.yaml"], "missing.yaml"),
        (["--bogus"], "--help"),
        (["analyse"], "FILE"),
        (["analyse", "missing.yaml"], "missing.yaml"),
        (["analyse", "."], "folder"),
        (["analyse", "blocks", "--depth", "0"], "--depth: Give a whole number from 1"),
        (["analyse", "blocks", "--depth", ""], "--depth"),
        (["analyse", "blocks", "--seconds", "nan"], "--seconds"),
        (["analyse", "blocks", "--player", "mastre"], "Did you mean 'master'?"),
        (["analyse", "blocks", "--player", "bot:mine"], "no bot called 'mine'"),
        (["play", "chekers"], "Did you mean 'checkers'?"),
        (["play", "blocks", "--seat", "green=easy"], "--seat"),
        (["play", "blocks", "--player", "bot:mine"], "no bot called 'mine'"),
        (["bench", "chess"], "'chess'"),
    ],
)
def test_bad_input_gets_status_2_and_one_message(run, arguments, words):
    assert words in run(*arguments).refusal


def test_a_fault_in_a_file_is_placed(run):
    Path("bad.yaml").write_text("game: checkers\nmoves: [d1-q1]\n")
    assert "bad.yaml: line 2, moves[1]" in run("analyse", "bad.yaml").refusal


def test_version(run, capsys):
    with pytest.raises(SystemExit, match="0"):
        run("--version")
    assert capsys.readouterr().out == f"Plyground {__version__}\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(run, capsys, command):
    with pytest.raises(SystemExit, match="0"):
        run(command, "--help")
    assert capsys.readouterr().out.startswith(f"usage: plyground {command}")


def test_no_command_loads_qt_or_numba_merely_to_start():
    imports = "; ".join(f"import controller.commands.{name}" for name in COMMANDS)
    code = f"import sys; {imports}; print([m for m in ('PySide6.QtWidgets', 'numba') if m in sys.modules])"
    assert (
        subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[3]).strip() == b"[]"
    )


def test_analyse_shows_the_board_the_move_and_every_value(run):
    out = run("analyse", "tree", "--player", "minimax", "--all").out
    assert "1: [3, 12, 8]" in out
    assert "Best move: 1\nValue: +3 (proven)\nLine: 1 1\n" in out
    assert out.split("Every move:")[1].split() == ["1", "+3", "2", "+2", "3", "+2"]


def test_analyse_prints_json_alone(run):
    reply = json.loads(run("analyse", "tree", "--player", "minimax", "--json").out)
    assert (reply["move"], reply["value"], reply["proven"], reply["nodes"]) == ("1", 3, True, 13)


def test_analyse_of_a_finished_game_tells_the_result(run):
    Path("over.yaml").write_text("game: blocks\nsize: [2, 1, 1]\nmoves: [x1]\n")
    assert "Blue won" in run("analyse", "over.yaml").out
    assert "over.yaml: The game is over" in run("analyse", "over.yaml", "--json").refusal


def test_bench_prints_a_games_figures(run):
    assert "Block Cutting\n  Solving a block" in run("bench", "blocks").out


@posix
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_a_long_search_cleanly(spawn, number):
    engine = spawn("engine")
    long = {"op": "analyse", "position": {"game": "checkers"}, "player": "minimax", "depth": 30}
    print("{}", json.dumps(long), sep="\n", file=engine.stdin, flush=True)
    engine.stdout.readline()
    engine.send_signal(number)
    assert engine.communicate(timeout=60) == ("", "")
    assert engine.returncode == 128 + number


def test_a_closed_pipe_ends_it_quietly(spawn):
    process = spawn("play", "checkers", "--seat", "north=greedy", "--player", "greedy")
    process.stdout.close()
    assert (process.wait(60), process.stderr.read()) == (0, "")


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "ascii"])
def test_signs_that_the_output_cannot_encode_are_spelled_out(run, monkeypatch, encoding):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(output := io.BytesIO(), encoding))
    run("lab", "[[-3,-5],[-7,-9]]", "--compare")
    print("α ≤ −∞ 李", flush=True)
    assert b"-5" in output.getvalue()
    assert b"?" not in output.getvalue()
    assert output.getvalue().split()[-1] == rb"\u674e"


def test_a_signal_that_lands_in_a_finaliser_still_ends_the_command(run, monkeypatch):
    class Doomed:
        def __del__(self):
            signal.raise_signal(signal.SIGTERM)

    def work(_options):
        Doomed()
        for _wait in range(3000):
            time.sleep(0.01)
        return 0

    monkeypatch.setattr("controller.commands.cards.run", work)
    assert run("cards").status == 128 + signal.SIGTERM
