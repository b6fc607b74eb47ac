"""Measures what reading a file costs: at the usual size, at ten times that, and past each limit."""

import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path
from random import Random

from model import limits
from model.checkers import GAME
from model.files.saved_game import load_game, save_game
from model.record import Record

BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 10)
)
PAST_A_LIMIT = {
    "size": "# padding\n" * limits.FILE_BYTES,
    "nesting": "[" * (limits.FILE_BYTES - 1),
    "values": "[" + "1," * (limits.FILE_BYTES // 2 - 1) + "]",
    "keys": "".join(f"k{n}: 1\n" for n in range(limits.VALUES)),
    "aliases": BOMB,
    "moves": "game: checkers\nmoves: [" + "d1-e5, " * 10 * limits.MOVES + "]",
}


def game_of(moves: int) -> Record:
    rng = Random(1)
    record = Record(GAME, GAME.opening(rng))
    for number in range(moves):
        if number % 300 == 0 or GAME.is_over(record.state):
            record.go_to(record.root)
        record.play(rng.choice(GAME.moves(record.state)))
    return record


def within_the_limits(path: Path) -> None:
    for moves in (300, 3000):
        save_game(game_of(moves), path)
        start = time.perf_counter()
        load_game(path)
        seconds = time.perf_counter() - start
        tracemalloc.start()
        load_game(path)
        print(f"{moves} moves: {1000 * seconds:.0f} ms, {tracemalloc.get_traced_memory()[1] / 1e6:.2f} MB")
        tracemalloc.stop()


def past_the_limits(path: Path) -> None:
    for name, text in PAST_A_LIMIT.items():
        path.write_text(text)
        start = time.perf_counter()
        process = subprocess.Popen([sys.executable, "-m", "controller.main", "analyse", path])
        usage = os.wait4(process.pid, 0)[2]
        print(
            f"Past the limit on {name}: {time.perf_counter() - start:.2f} s, {usage.ru_maxrss / 1024:.0f} MB"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        within_the_limits(Path(folder) / "game.yaml")
        past_the_limits(Path(folder) / "game.yaml")
