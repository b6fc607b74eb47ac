"""A tournament on a Dask cluster of this test's own, on loopback."""

import json
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.controller.commands.test_arena import ROOT, numbers, wait_for_games


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, and the processes of two workers."""
    processes, file = [], tmp_path / "scheduler.json"

    def start(part, *options):
        command = [sys.executable, "-m", f"distributed.cli.dask_{part}", "--scheduler-file", file, *options]
        quiet = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
        processes.append(subprocess.Popen([*command, *quiet], cwd=ROOT, stderr=subprocess.DEVNULL))
        return processes[-1]

    try:
        start("scheduler", "--port", "0")
        options = ("--nthreads", "2", "--no-nanny", "--local-directory", tmp_path)
        workers, deadline = [start("worker", *options) for _ in range(2)], time.monotonic() + 120
        while not (file.exists() and file.read_text().rstrip().endswith("\n}")):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        yield json.loads(file.read_text())["address"], workers
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_that_loses_a_worker_and_is_resumed_gives_the_local_standings(
    run, spawn, cluster, tmp_path
):
    terms = ("arena", "blocks", "--players", "mcts,alphabeta", "--games", 120, "--nodes", 200, "--json")
    local, (address, workers) = run(*terms, "--out", "local", "--workers", 1).out, cluster
    remote = (*terms, "--out", tmp_path / "remote", "--cluster", address)
    first = spawn(*remote)
    wait_for_games("remote", 10)
    first.kill()
    first.wait()
    kept = len(numbers("remote"))
    second = spawn(*remote)
    wait_for_games("remote", kept + 10)
    workers[0].kill()
    assert len(numbers("remote")) < 120
    assert second.communicate(timeout=120)[0] == local
    assert sorted(numbers("remote")) == list(range(1, 121))
    assert Path("remote/games.csv").read_text() == Path("local/games.csv").read_text()

    longer = spawn(*remote, "--games", 9000, "--extend")
    wait_for_games("remote", 121)
    workers[1].kill()
    assert "lost all its workers" in longer.stderr.readline()
