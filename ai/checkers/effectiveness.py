"""Playing the games that show how effective minimax is. They run in kernels, a thread to a core."""

import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from math import sqrt
from random import Random
from typing import NamedTuple

import numpy as np

from ai.arena.intervals import Mean
from ai.checkers.core.packing import unpack_move
from ai.checkers.evaluation.selection import moves_network, table_network
from ai.checkers.multiplayer.packing import pack_experiment
from ai.checkers.multiplayer.whole_games import play_against_greedy
from ai.checkers.request import SearchRequest
from ai.runtime.control import Control
from model.analysis import Limits
from model.checkers import GAME
from model.checkers.effectiveness import SEATS, TRIALS, Effectiveness, Measured, Trial
from model.checkers.state import Move
from model.lab.experiment import experiment_of

_LONGEST_GAME = 300 * SEATS  # moves; one that nobody has won by then counts as not won
_BATCH_SECONDS = 0.05  # cheap games are played several at a time, so that Python holds the GIL less
_REPORT_SECONDS = 0.5


class Played(NamedTuple):
    won: bool
    positions: float  # visited for a move, on average
    steps: list[int]

    @property
    def moves(self) -> list[Move]:
        return [unpack_move(step & 0xFFFF) for step in self.steps]


def measure_effectiveness(seconds: float, seed: int, threads: int, control: Control) -> Effectiveness:
    """Play for so long, and report the Effectiveness so far now and then."""
    tally = _Tally()

    def work(timed: Control) -> None:
        while not timed.stopped:
            (trial, numbers), started = tally.next_games(), time.thread_time()
            games = play_games(trial, seed, numbers, timed)
            if games and tally.add(trial, games, time.thread_time() - started):
                control.report(tally.so_far())

    with control.within(seconds) as timed, ThreadPoolExecutor(threads, "effectiveness") as pool:
        list(pool.map(work, [timed] * threads))
    return tally.so_far()


def play_games(trial: Trial, seed: int, numbers: range, control: Control) -> list[Played]:
    """The searcher takes each seat in turn. All trials meet the same openings. A stop drops a game."""
    state = GAME.opening_for(SEATS, Random())
    request, experiment = (
        SearchRequest(state, Limits(), control),
        experiment_of(GAME, state, trial.player, Limits()),
    )
    search, runaway = (request.new_search(network(state)) for network in (table_network, moves_network))
    minimax = pack_experiment(experiment, state)
    board, frame, steps = (
        search["board"].copy(),
        minimax["frames"][0].copy(),
        np.zeros(_LONGEST_GAME, np.int64),
    )
    plies, games = int(experiment.plies(trial.depth)), []
    for number in numbers:
        corner, luck = number % SEATS, Random(f"{seed} {number}").getrandbits(62)
        search["board"], search["nodes"], runaway["nodes"] = board, 0, 0
        minimax["frames"][0], minimax["searcher"], minimax["allies"] = frame, corner, 1 << corner
        count = play_against_greedy(search, runaway, minimax, request.flag, plies, luck, steps)
        if control.stopped:
            break
        searches = int((steps[SEATS:count] >> 16 == corner).sum())
        positions = 1 + int(search["nodes"] + runaway["nodes"]) / searches
        games.append(
            Played(bool(minimax["frames"][0]["places"][corner] == 0), positions, steps[:count].tolist())
        )
    return games


class _Tally:
    """Shared by the threads."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._started = self._reported = time.monotonic()
        self._begun: Counter[Trial] = Counter()
        self._shares: dict[Trial, Mean] = defaultdict(Mean)
        self._seconds: dict[Trial, float] = defaultdict(float)
        self._results: dict[Trial, Measured] = {}

    def next_games(self) -> tuple[Trial, range]:
        """Games in inverse proportion to the root of their cost give the least error in all."""
        with self._lock:
            trial = min(TRIALS, key=lambda one: (self._begun[one] + 1) * sqrt(self._cost(one)))
            first = self._begun[trial]
            self._begun[trial] += max(1, min(first, round(_BATCH_SECONDS / self._cost(trial))))
            return trial, range(first, self._begun[trial])

    def add(self, trial: Trial, games: list[Played], seconds: float) -> bool:
        """Count some games, and say whether a report is due."""
        with self._lock:
            share, before = self._shares[trial], self._results.get(trial)
            positions = sum(game.positions for game in games) + (
                before.positions * before.games if before else 0
            )
            for game in games:
                share.add(share.count, game.won)
            wins = sum(game.won for game in games) + (before.wins if before else 0)
            self._results[trial] = Measured(share.count, wins, share.estimate(), positions / share.count)
            self._seconds[trial] += seconds
            if is_due := time.monotonic() - self._reported > _REPORT_SECONDS:
                self._reported = time.monotonic()
            return is_due

    def so_far(self) -> Effectiveness:
        with self._lock:
            return Effectiveness(dict(self._results), time.monotonic() - self._started)

    def _cost(self, trial: Trial) -> float:
        """The seconds a game takes. A guess counts as one game, as the clock may be too coarse at first."""
        return float((self._seconds[trial] + 5**trial.depth / 10_000) / (self._shares[trial].count + 1))
