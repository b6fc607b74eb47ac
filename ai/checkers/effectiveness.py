"""Playing the six-seat games that measure a player. They run in kernels, a thread to a core."""

import threading
import time
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from random import Random

from ai.arena.ratings import Mean
from ai.checkers.matches import Match, Played
from ai.runtime.control import Control
from model.checkers import GAME
from model.checkers.effectiveness import SEATS, Measured, Results
from model.checkers.state import Move, State
from model.player import Player, like_for_like
from model.record import Record
from model.seats import Seat

_START = GAME.opening_for(SEATS, Random())
_REPORT_SECONDS = 0.15


def match_of(player: Player, opponent: Player) -> Match:
    return Match(_START, player, like_for_like(opponent, [player]))


def measure(
    plan: Iterable[tuple[Player, int]], opponent: Player, seed: int, threads: int, control: Control
) -> Results:
    """Bring each player in turn up to so many games, and report the Results so far now and then.

    All meet the same openings. A stop keeps the games that had ended.
    """
    tally = _Tally(control)

    def play(player: Player, numbers: Iterable[int]) -> None:
        for game in match_of(player, opponent).play(seed, numbers, control):
            tally.add(player, game)

    with ThreadPoolExecutor(threads, "games") as pool:
        for player, games in plan:
            if control.stopped:
                break
            shared = iter(range(tally.games(player), games))  # each thread takes the next number
            list(pool.map(play, [player] * threads, [shared] * threads))
    return tally.results()


def replay(
    player: Player, opponent: Player, seed: int, number: int, control: Control
) -> tuple[Record[State, Move], str] | None:
    """One of the games that `measure` plays, and the player's seat in it. None if it is stopped."""
    for game in match_of(player, opponent).play(seed, [number], control):
        others = dict.fromkeys(GAME.seats(_START), Seat(like_for_like(opponent, [player])))
        record = Record(GAME, _START, others | {game.seat: Seat(player)})
        for move in game.moves:
            record.play(move)
        return record, game.seat
    return None


class _Tally:
    """Shared by the threads."""

    def __init__(self, control: Control) -> None:
        self._control, self._lock, self._reported = control, threading.Lock(), time.monotonic()
        self._shares: dict[Player, Mean] = defaultdict(Mean)
        self._totals: dict[Player, tuple[int, float]] = {}  # of wins and positions

    def games(self, player: Player) -> int:
        return self._shares[player].count

    def add(self, player: Player, game: Played) -> None:
        with self._lock:
            share, (wins, positions) = self._shares[player], self._totals.get(player, (0, 0.0))
            share.add(share.count, game.won)
            self._totals[player] = wins + game.won, positions + game.positions
            if time.monotonic() - self._reported > _REPORT_SECONDS:
                self._reported = time.monotonic()
                self._control.report(self.results())

    def results(self) -> Results:
        return {
            player: Measured(
                games := self.games(player), wins, self._shares[player].estimate(), nodes / games
            )
            for player, (wins, nodes) in self._totals.items()
        }
