"""The window as a process: killed, signalled, and started where it cannot run."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import pytest

from controller import qt_check
from controller.main import main
from model.files.saved_game import load_game

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="signals and system libraries")

# The real entry point, which also prints the length of the game whenever it changes.
WATCHED = """
import os, sys
from controller.main import main
from controller.window.background import searcher
from controller.window.shell import app

class Watched(app.App):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.turns.changed.connect(self.tell)
        self.tell()
        {extra}

    def tell(self):
        slot = self.open_games.current.slot
        os.write(1, b"%s %d\\n" % (slot.name.encode(), len(self.record.current.path())))

app.App, searcher.Searcher.prepare = Watched, lambda *_: None
sys.exit(main(sys.argv[1:]))
"""


@pytest.fixture
def launch(home, tmp_path):
    home.mkdir()
    corners = ("north", "northeast", "southeast", "south", "southwest", "northwest")
    seats = ", ".join(f"{corner}: random" for corner in corners)
    (home / "settings.yaml").write_text(
        f"speed: instant\ncheckers_table: {{game: checkers, seats: {{{seats}}}}}"
    )
    started = []

    def launch(extra=""):
        command = [sys.executable, "-c", WATCHED.format(extra=extra)]
        root = Path(__file__).parents[3]
        started.append(
            subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        )
        return started[-1]

    yield launch
    for process in started:
        process.kill()
        process.communicate()


def told(line):
    slot, length = line.split()
    return slot, int(length)


def test_killed_at_random_moments_it_loses_one_move_at_most(launch, home, soak):
    rng, last = Random(1), None
    for _ in range(201 if soak else 4):
        process = launch()
        lines = [process.stdout.readline()]
        slot, length = told(lines[0])
        if last and slot == last[0]:
            assert length >= last[1] - 1
        elif last:
            finished = load_game(home / "games" / last[0])
            assert finished.game.is_over(finished.state)
        lines += [process.stdout.readline()]
        time.sleep(rng.uniform(0, 0.15))
        process.kill()
        lines += process.stdout.readlines()
        process.wait()
        last = told(lines[-1])
    assert not list(home.rglob("*damaged*"))


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_ends_it_cleanly(launch, home, number):
    process = launch()
    lines = [process.stdout.readline() for _ in range(3)]
    process.send_signal(number)
    slot, length = told([*lines, *process.stdout.readlines()][-1])
    assert process.wait(60) == 0
    assert "Traceback" not in process.stderr.read()
    assert len(load_game(home / "games" / slot).main_line()) == length
    assert not list(home.rglob("*.lock"))


def test_an_error_in_a_slot_is_shown_and_logged(launch, home):
    process = launch(
        "from PySide6.QtCore import QTimer; QTimer.singleShot(0, lambda: 1 / 0); "
        "QTimer.singleShot(50, lambda: (print(self.window.notice.label.text()), self.window.close()))"
    )
    assert "Something went wrong (ZeroDivisionError" in process.communicate(timeout=60)[0]
    assert "Traceback" in (home / "plyground.log").read_text()


def test_with_no_display_it_says_so(monkeypatch, capsys):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(qt_check, "missing_libraries", lambda platform: [])
    assert main([]) == 2
    assert "no display" in capsys.readouterr().err


def test_a_missing_library_gives_the_line_that_installs_it(tmp_path, monkeypatch, capsys):
    for name, body in (("ldd", "echo '  libEGL.so.1 => not found'"), ("apt-get", "")):
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", os.fspath(tmp_path))
    assert main([]) == 2
    assert (
        "libEGL.so.1. Install them with:\n  sudo apt-get install -y libglib2.0-0 libegl1"
        in capsys.readouterr().err
    )
