import io
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from controller.main import main

ROOT = Path(__file__).parents[3]


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def refusal(self):
        """The one message of a command that was given bad input."""
        assert (self.status, self.out, self.err.count("\n")) == (2, "", 1)
        return self.err


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs a command in this process, from an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, typed=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), "utf-8"))
        return Ran(main([str(argument) for argument in arguments]), *capsys.readouterr())

    return run


@pytest.fixture
def spawn():
    """Starts a command as a process of its own."""
    processes = []

    def spawn(*arguments):
        command = [sys.executable, "-m", "controller.main", *map(str, arguments)]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        processes.append(subprocess.Popen(command, cwd=ROOT, text=True, **pipes))
        return processes[-1]

    yield spawn
    for process in processes:
        with process:
            process.kill()
