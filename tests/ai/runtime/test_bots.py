import subprocess
import sys
import threading
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from ai.runtime.bots import BotCommands, Bots, ForfeitError, split_command
from ai.runtime.control import Control
from model.analysis import Limits
from model.blocks import GAME
from model.errors import InputError
from model.files.locking import try_lock
from model.games import GAME_NAMES, game_named
from model.player import bot

ROOT = Path(__file__).parents[3]
EXAMPLE = f"'{sys.executable}' '{ROOT / 'examples' / 'bot.py'}'"
GREETING = "import sys, time\ninput()\nprint('{}', flush=True)\ninput()\n"
BLOCK = GAME.opening(Random(0))


def script(folder, text):
    (folder / "bot.py").write_text(text)
    return f"'{sys.executable}' '{folder / 'bot.py'}'"


def ask(command, game=GAME, state=BLOCK, patience=60, control=None):
    with closing(Bots(BotCommands({"mine": command}, patience))) as bots:
        return bots.analyse(game, state, bot("mine"), Limits(seed=1), control or Control())


@pytest.mark.parametrize("game", [*map(game_named, GAME_NAMES)], ids=GAME_NAMES)
def test_the_example_plays_every_game(game):
    state = game.opening(Random(0))
    assert game.parse_move(state, ask(EXAMPLE, game, state).move) in game.moves(state)


@pytest.mark.parametrize(
    ("behaviour", "reason"),
    [
        ("1 / 0", "exit status 1. Its last words: ZeroDivisionError"),
        ("""print('{"move": "x1"}')""", "illegal move 'x1'"),
        ("""print('{"move": ["x6"]}')""", "no 'move'"),
        ("""print('{"error": "tired"}')""", "an error: tired"),
        ("print('thinking...')", "'thinking...', which is not a JSON object"),
        ("while True: sys.stdout.write('x' * 9999)", "not a JSON object"),
    ],
)
def test_a_misbehaving_bot_forfeits_with_the_reason(tmp_path, behaviour, reason):
    with pytest.raises(ForfeitError, match=reason):
        ask(script(tmp_path, GREETING + behaviour))


@pytest.mark.parametrize(("last", "reason"), [("print(1)", "It sent '1'"), ("exit(3)", "exit status 3")])
def test_the_reason_is_the_same_when_the_bot_is_gone_before_it_is_asked(tmp_path, last, reason):
    deaf = "import os\ninput()\nos.close(0)\nprint('{}', flush=True)\n"
    with pytest.raises(ForfeitError, match=reason):
        ask(script(tmp_path, deaf + last))


def test_last_words_written_before_the_request_are_kept(tmp_path):
    with pytest.raises(ForfeitError, match="Its last words: no weights"):
        ask(script(tmp_path, "import os\nos.write(2, b'no weights')\n" + GREETING))


def test_a_bot_that_hangs_forfeits(tmp_path):
    with pytest.raises(ForfeitError, match=r"no answer within 0\.2 seconds"):
        ask(script(tmp_path, GREETING + "time.sleep(600)"), patience=0.2)


def test_figures_that_make_no_sense_cost_no_game(tmp_path):
    reply = """print('{"move": "X6", "value": NaN, "depth": -3, "nodes": 12}')"""
    analysis = ask(script(tmp_path, GREETING + reply))
    assert (analysis.move, analysis.value, analysis.depth, analysis.nodes) == ("x6", 0, 0, 12)


def test_a_stop_does_not_wait_for_the_bot(tmp_path):
    control = Control()
    threading.Timer(0.1, control.stop).start()
    with pytest.raises(ForfeitError):
        ask(script(tmp_path, "import time; time.sleep(9999)"), patience=9999, control=control)


def test_a_hung_bot_ends_when_plyground_is_killed(tmp_path):
    lock, ready = tmp_path / "lock", tmp_path / "ready"
    bot = script(
        tmp_path,
        f"import sys, time; sys.path.insert(0, {str(ROOT)!r})\n"
        "from model.files.locking import Path, try_lock\n"
        f"held = try_lock(Path({str(lock)!r})); input(); Path({str(ready)!r}).touch(); time.sleep(120)",
    )
    command = [
        sys.executable,
        "-m",
        "controller.main",
        "play",
        "blocks",
        "--seat",
        "blue=bot:a",
        "--bot",
        f"a={bot}",
    ]
    with subprocess.Popen(command, cwd=ROOT) as plyground:
        eventually(ready.exists)
        assert try_lock(lock) is None
        plyground.kill()
    eventually(lambda: try_lock(lock)).release()


def eventually(check):
    deadline = time.monotonic() + 60
    while not (found := check()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def test_a_command_is_words_and_no_shell_reads_it():
    assert split_command(f"'{sys.executable}' 'my bot.py' ; $HOME #1")[1:] == [
        "my bot.py",
        ";",
        "$HOME",
        "#1",
    ]
    for command in ("", "'unclosed", "no-such-program --fast"):
        with pytest.raises(InputError):
            split_command(command)
