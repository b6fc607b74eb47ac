"""Every Checkers algorithm against `greedy` at two, three and six seats, as a Markdown table.

python benchmarks/algorithms.py FOLDER

The folder keeps a tournament for each cell, so the same command resumes.
"""

import sys
from pathlib import Path
from random import Random

from ai.arena.runner import Runner
from ai.runtime.control import Control
from model.analysis import Limits
from model.arena.tournament import Tournament
from model.checkers import GAME
from model.player import ALGORITHMS, GREEDY, STRONGEST, Player, algorithm

GAMES, NODES, SEATS = 204, 10_000, (2, 3, 6)
PLAYERS = [*(algorithm(name) for name in (*ALGORITHMS, "lookahead") if name != GREEDY.name), STRONGEST]


def cell(folder: Path, player: Player, seats: int) -> str:
    player = player.limited(Limits(nodes=NODES))
    lineup = player, *[GREEDY] * (seats - 1)
    tournament = Tournament(GAME, lineup, GAMES, GAME.opening_for(seats, Random()), 1, first_place_only=True)
    standings = Runner(tournament, folder / f"{player.name}-{seats}").run(Control())
    [share] = (row.win_share for row in standings.rows if row.entrant == player)
    return f"{share.value:.0%} ({100 * share.low:.0f} to {100 * share.high:.0f})"


print("| Player", *(f"{seats} seats" for seats in SEATS), sep=" | ", end=" |\n")
print("| ---", *("---" for _seats in SEATS), sep=" | ", end=" |\n")
for player in PLAYERS:
    cells = (cell(Path(sys.argv[1]), player, seats) for seats in SEATS)
    print(f"| `{player}`", *cells, sep=" | ", end=" |\n", flush=True)
