import os
import subprocess
import sys
import threading
import time
from contextlib import closing
from pathlib import Path
from random import Random

import psutil
import pytest

from ai.runtime.bots import BotCommands, Bots, ForfeitError, split_command
from ai.runtime.control import Control
from model.analysis import Limits
from model.blocks import GAME
from model.errors import InputError
from model.files.stores import try_lock
from model.games import GAME_NAMES, game_named
from model.player import bot

ROOT = Path(__file__).parents[3]
EXAMPLE = f"'{sys.executable}' '{ROOT / 'examples' / 'bot.py'}'"
GREETING = "import sys, time\ninput()\nprint('{}', flush=True)\ninput()\n"
BLOCK = GAME.opening(Random(0))


def script(folder, text):
    (folder / "bot.py").write_text(text, "utf-8")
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
        "from model.files.stores import Path, try_lock\n"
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


SLEEPER = "import os, sys, time; open(sys.argv[1], 'w').write(str(os.getpid())); time.sleep(120)"


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("apart", "then", "reason"),
    [
        ("process_group=0", "time.sleep(120)", "no answer"),
        ("start_new_session=True", "time.sleep(120)", "no answer"),
        ("process_group=0", "sys.exit(3)", "exit status 3"),
    ],
)
def test_what_a_bot_has_started_ends_with_it_and_hides_no_reason(tmp_path, apart, then, reason):
    pid, control = tmp_path / "pid", Control()
    wrapper = (
        f"{GREETING}import os, subprocess\n"
        f"subprocess.Popen([sys.executable, '-c', {SLEEPER!r}, {str(pid)!r}], {apart * (os.name != 'nt')})\n"
        f"while not os.path.getsize({str(pid)!r}): time.sleep(0.01)\n{then}"
    )
    pid.touch()
    if reason == "no answer":
        threading.Thread(target=lambda: eventually(pid.read_text) and control.stop()).start()
    with pytest.raises(ForfeitError, match=reason):
        ask(script(tmp_path, wrapper), control=control)
    eventually(lambda: is_gone(int(pid.read_text())))


@pytest.mark.skipif(os.name != "nt", reason="batch files")
def test_a_bot_started_by_a_batch_file_ends_with_it(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHON", sys.executable)  # a batch file's own text is in the console's encoding
    pid, control = tmp_path / "pid", Control()
    pid.touch()
    (tmp_path / "bot.py").write_text(SLEEPER)
    (tmp_path / "bot.bat").write_text('@"%PYTHON%" "%~dp0bot.py" "%~dp0pid"')
    threading.Thread(target=lambda: eventually(pid.read_text) and control.stop()).start()
    with pytest.raises(ForfeitError, match="no answer"):
        ask(f'"{tmp_path / "bot.bat"}"', control=control)
    eventually(lambda: is_gone(int(pid.read_text())))


def test_of_a_flood_on_standard_error_only_the_end_is_kept(tmp_path):
    with pytest.raises(ForfeitError, match="Its last words: enough") as forfeit:
        ask(script(tmp_path, GREETING + "sys.exit('noise\\n' * 500_000 + 'enough')"))
    assert len("".join(forfeit.value.error_lines)) < 4000


def test_a_flood_on_standard_output_is_no_answer(tmp_path):
    with pytest.raises(ForfeitError, match=r"no answer.*It sent 'xxx"):
        ask(script(tmp_path, GREETING + "while True: sys.stdout.write('x' * 9999)"), patience=2)


@pytest.mark.skipif(os.name == "nt", reason="signals")
def test_a_bot_that_loops_is_told_where(tmp_path):
    with pytest.raises(ForfeitError, match=r"It was at bot\.py, line 5"):
        ask("'" + script(tmp_path, GREETING + "while True: pass").split("'")[-2] + "'", patience=2)


def test_stray_prints_are_passed_over(tmp_path):
    noise = """print('My bot', {'move': 1}); print('{"depth": 1}'); print('Thinking... ', end='')\n"""
    source = "print('Hi')\nprint(input())\nprint('{}', flush=True)\nprint(input())\n" + noise
    assert ask(script(tmp_path, source + """print('{"depth": 2, "move": "x6"}')""")).move == "x6"


def test_blank_lines_are_passed_over(tmp_path):
    assert ask(script(tmp_path, "print()\n" + GREETING + """print(' \\n\\n{"move": "x6"}')""")).move == "x6"


def test_a_python_file_needs_no_python_on_the_path_and_its_neighbours_hide_no_module(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "random.py").write_text("1 / 0")
    (tmp_path / "helper.py").write_text("MOVE = 'x6'")
    script(tmp_path, GREETING + "import helper, json, random; print(json.dumps({'move': helper.MOVE}))")
    assert ask(f"'{tmp_path / 'bot.py'}'").move == "x6"


def test_a_bots_own_modules_are_not_taken_for_plygrounds(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))  # on the path, as in a wheel or a bundle
    (tmp_path / "ai.py").write_text("from model.best import MOVE")
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "__init__.py").touch()
    (tmp_path / "model" / "best.py").write_text("MOVE = 'x6'")
    script(tmp_path, GREETING + "import ai, json; print(json.dumps({'move': ai.MOVE}))")
    assert ask(f"'{tmp_path / 'bot.py'}'").move == "x6"


def test_a_python_file_need_not_flush(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    script(tmp_path, """input(); print('{}'); input(); print('{"move": "x6"}'); input()""")
    assert ask(f"'{tmp_path / 'bot.py'}'").move == "x6"


def test_a_command_is_words_and_no_shell_reads_it():
    assert split_command(f"'{sys.executable}' 'my bot.py' ; $HOME #1")[1:] == [
        "my bot.py",
        ";",
        "$HOME",
        "#1",
    ]
    for command in ("", "'unclosed", "no-such-program --fast", "no-such-file.py"):
        with pytest.raises(InputError):
            split_command(command)
