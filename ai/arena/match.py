"""One game of a tournament, as a worker process plays it."""

import gc
import time
from collections import defaultdict
from dataclasses import dataclass, replace
from math import inf

from ai.bots import BotCommands, Bots, ForfeitError
from ai.control import Control
from ai.loading import load_player
from ai.players import analyse
from model.analysis import Analysis, Limits
from model.arena.result import Effort, Result
from model.arena.standings import LiveGame
from model.arena.tournament import Tournament
from model.files.journal import journal_line
from model.files.saved_game import write_record
from model.seats import BOT_PREFIX, Seat

_STAND_IN = "greedy"  # moves for a seat that has forfeited, so that the others can finish
_REPORT_SECONDS = 0.1


@dataclass
class _Worker:
    tournament: Tournament
    bots: Bots
    next_report: float  # when the game under way is next shown; never, if nobody watches


_worker: _Worker | None = None


def prepare(tournament: Tournament, bots: BotCommands, watched: bool, _control: Control) -> None:
    """Ready this process for `play`. No clock runs meanwhile."""
    global _worker
    _worker = _Worker(tournament, Bots(bots), -inf if watched else inf)
    for entrant in tournament.entrants:
        load_player(tournament.game, entrant.player)
    gc.freeze()  # a sweep over the compiler's many objects would eat a short search's time


def play(number: int, control: Control) -> tuple[Result, bytes]:
    """The result, and the saved game as a line of JSON."""
    assert _worker
    match = Match(_worker.tournament, number, _worker.bots)
    while match.advance():
        if time.monotonic() > _worker.next_report:
            control.report(LiveGame(number, match.record.state))
            _worker.next_report = time.monotonic() + _REPORT_SECONDS
    return match.result(), journal_line(write_record(match.record))


class Match:
    def __init__(self, tournament: Tournament, number: int, bots: Bots) -> None:
        self.record = tournament.opening(number)
        self.record.seats = {
            seat: Seat(entrant.player, limits=tournament.limits_of(entrant))
            for seat, entrant in tournament.seating(number).items()
        }
        self._tournament, self._number, self._bots = tournament, number, bots
        self._game = tournament.game
        self._chance = tournament.random("chance", number // tournament.games_per_opening)
        self._seeds = tournament.random("players", number)
        self._forfeits: dict[str, str] = {}
        self._effort: dict[str, Effort] = defaultdict(Effort)

    def advance(self) -> bool:
        """Take one turn, unless the game has ended."""
        if not self._ended():
            self.record.settle_chance(self._chance)
        if self._ended():
            return False
        seat = self._game.to_move(self.record.state)
        try:
            self.record.play_text(self._choose(seat).move)
        except ForfeitError as reason:
            self._forfeits |= dict.fromkeys(self._game.allies(self.record.state, seat), str(reason))
        return True

    def result(self) -> Result:
        places, rest = self._places(), self._still_playing()
        if self._is_one_side(rest):
            places.append(rest)
        return Result(self._number, tuple(places), self._forfeits, dict(self._effort))

    def _choose(self, seat: str) -> Analysis:
        view, sitter = self._game.view(self.record.state, seat), self.record.seats[seat]
        seed = self._seeds.getrandbits(31)
        if seat in self._forfeits:
            return analyse(self._game, view, _STAND_IN, Limits(seed=seed))
        ask = self._bots.analyse if sitter.player.startswith(BOT_PREFIX) else analyse
        analysis = ask(
            self._game, view, sitter.player, replace(sitter.limits, threads=1, seed=seed), Control()
        )
        effort = Effort(1, analysis.seconds, int(analysis.depth), int(analysis.nodes))
        self._effort[seat] = self._effort[seat].plus(effort)
        return analysis

    def _ended(self) -> bool:
        if self._game.is_over(self.record.state):
            return True
        if self._forfeits and (not (rest := self._still_playing()) or self._is_one_side(rest)):
            return True
        return self._tournament.first_place_only and bool(self._places())

    def _places(self) -> list[tuple[str, ...]]:
        groups = self._game.outcome(self.record.state).places
        return [kept for group in groups if (kept := tuple(s for s in group if s not in self._forfeits))]

    def _still_playing(self) -> tuple[str, ...]:
        return Result(self._number, tuple(self._places()), self._forfeits).unplaced(self._tournament.seats)

    def _is_one_side(self, seats: tuple[str, ...]) -> bool:
        return bool(seats) and set(seats) <= set(self._game.allies(self.record.state, seats[0]))
