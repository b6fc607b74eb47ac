"""What a game costs a Dask scheduler, and the computer that keeps the tournament, apart from playing it.

python benchmarks/cluster.py ADDRESS
"""

import sys
import tempfile
import time
from pathlib import Path

from distributed import Client

from ai.arena.runner import Runner
from ai.runtime.control import Control
from model.arena.tournament import Tournament
from model.blocks import GAME
from model.player import GREEDY, algorithm

GAMES = 400

with Client(sys.argv[1]) as client, tempfile.TemporaryDirectory() as folder:
    tournament = Tournament(GAME, (GREEDY, algorithm("random")), GAMES)
    before = client.run_on_scheduler(time.process_time), time.process_time()
    Runner(tournament, Path(folder), cluster=sys.argv[1]).run(Control())
    after = client.run_on_scheduler(time.process_time), time.process_time()
for name, start, end in zip(("The scheduler", "This computer"), before, after, strict=True):
    print(f"{name}: {1000 * (end - start) / GAMES:.1f} ms of CPU a game")
