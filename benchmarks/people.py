"""Measures people's records at 5,000 games, the worth of a head start, and how close `match-me` stays."""

import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from random import Random
from statistics import mean

from ai.players import analyse
from model.analysis import Limits
from model.checkers import GAME
from model.checkers.seating import new_game
from model.checkers.state import Rules, State
from model.checkers.turns import steps_left
from model.people.results import Result, SeatResult
from model.people.store import PeopleStore
from model.player import LEVELS, parse_player

GAMES = 5000
MATCH_GAMES = 60


def timed(what: str, work: Callable[[], object]) -> None:
    start = time.process_time()
    work()
    print(f"{what}: {1000 * (time.process_time() - start):.0f} ms of CPU")


def result(number: int, rng: Random) -> Result:
    seated = [(name, "human") for name in "ABC"] + [("", level) for level in rng.choices(LEVELS, k=3)]
    seats = (SeatResult(*seat, place, place) for place, seat in enumerate(rng.sample(seated, 6), 1))
    return Result(str(number), "checkers", datetime.now().astimezone(), frozenset(), True, tuple(seats))


def records() -> None:
    with tempfile.TemporaryDirectory() as folder:
        store, rng = PeopleStore(Path(folder) / "people.sqlite3"), Random(1)
        store.keep(*(result(number, rng) for number in range(GAMES)))
        print(f"{GAMES:,} games of six seats: {store.path.stat().st_size / 1e6:.1f} MB")
        timed("Keeping one more", lambda: store.keep(result(GAMES, rng)))
        timed("The scoreboard after it", lambda: store.scoreboard(str(GAMES)))
        timed("Reading a person's games", lambda: store.games_of("A"))
        timed("Merging two people", lambda: store.merge("B", "C"))


def race(north: str, south: str, head_start: int, seed: int) -> State:
    players = [replace(parse_player(GAME, name), rivals=("north",)) for name in (north, south)]
    state, rng = new_game({0: head_start, 3: 0}, Rules(), "none", 3 * (seed % 2)), Random(seed)
    while not state.over:
        found = analyse(GAME, state, players[state.turn], Limits(seed=rng.randrange(2**31), threads=1))
        state = GAME.apply(state, GAME.parse_move(state, found.move))
    return state


def match(north: str, south: str, head_start: int = 0) -> None:
    ends = [race(north, south, head_start, seed) for seed in range(MATCH_GAMES)]
    wins = sum(GAME.outcome(state).winners == ("north",) for state in ends)
    margin = mean(abs(steps_left(state, 0) - steps_left(state, 1)) for state in ends)
    print(
        f"{north} +{head_start} against {south}: won {wins} of {len(ends)}, margin {margin:.1f} steps",
        flush=True,
    )


if __name__ == "__main__":
    records()
    for weaker, stronger, head_starts in (("beginner", "easy", (0, 12, 24)), ("easy", "medium", (0, 12, 15))):
        for moves in head_starts:
            match(weaker, stronger, moves)
    for person in LEVELS[:3]:
        match(person, "match-me")
