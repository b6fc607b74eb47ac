"""One game of a tournament, as a worker process plays it."""

import gc
import sys
import time
from collections import defaultdict
from math import inf

from ai.players import analyse
from ai.runtime.bots import BotCommands, Bots, ForfeitError
from ai.runtime.control import Control
from ai.runtime.loading import load_player
from model.analysis import Analysis, Limits
from model.arena.result import Result, SearchTotals
from model.arena.standings import LiveGame
from model.arena.tournament import Tournament
from model.files.journal import journal_line
from model.files.saved_game import write_record
from model.language import _
from model.seats import Seat
from model.session import Session, Turn

_REPORT_SECONDS = 0.1
_LATE_FACTOR, _LATE_SECONDS = 1.1, 0.01  # the leeway that the engine protocol allows on a time limit
_LONGEST_REASON = 1000


class Worker:
    """Plays a tournament's games in this process, one after another. No clock runs while it is made."""

    def __init__(self, tournament: Tournament, bots: BotCommands, watched: bool, _control: Control) -> None:
        self._tournament, self.bots = tournament, Bots(bots)
        self._next_report = -inf if watched else inf  # when the game under way is next shown
        modules = len(sys.modules)
        for entrant in tournament.entrants:
            load_player(tournament.game, entrant)
        if len(sys.modules) > modules:
            gc.freeze()  # a sweep over the compiler's many objects would eat a short search's time

    def play(self, number: int, control: Control) -> tuple[Result, bytes]:
        """The result, and the saved game as a line of JSON."""
        game = TournamentGame(self._tournament, number, self.bots)
        while game.advance():
            if time.monotonic() > self._next_report:
                control.report(LiveGame(number, game.record.state))
                self._next_report = time.monotonic() + _REPORT_SECONDS
        return game.result(), journal_line(write_record(game.record))


class TournamentGame:
    def __init__(self, tournament: Tournament, number: int, bots: Bots) -> None:
        self.record = tournament.opening(number)
        seating = tournament.seating(number).items()
        self.record.seats = {seat: Seat(tournament.as_seated(entrant)) for seat, entrant in seating}
        self._session = Session(
            self.record, tournament.random("chance", number // tournament.games_per_opening)
        )
        self._tournament, self._number, self._bots = tournament, number, bots
        self._seeds = tournament.random("players", number)
        self._totals: dict[str, SearchTotals] = defaultdict(SearchTotals)

    def advance(self) -> bool:
        """Take one turn, unless the game has ended."""
        session, turn = self._session, self._session.turn
        if turn is None or (self._tournament.first_place_only and session.has_winner):
            return False
        try:
            session.play(self._choose(turn).move)
        except ForfeitError as reason:
            session.forfeit(turn.seat, str(reason)[:_LONGEST_REASON])
        return True

    def result(self) -> Result:
        return Result(self._number, self._session.places, self._session.forfeits, dict(self._totals))

    def _choose(self, turn: Turn) -> Analysis:
        limits = turn.player.limits_within(Limits(threads=1, seed=self._seeds.getrandbits(31)))
        request = (self.record.game, turn.view, turn.player, limits, Control())
        analysis = (
            self._bots.analyse(*request) if turn.player.is_bot else analyse(*request, self.record.history)
        )
        if turn.seat not in self._session.forfeits:
            self._count(turn, analysis, limits.seconds or inf)
        return analysis

    def _count(self, turn: Turn, analysis: Analysis, allowed: float) -> None:
        seconds = analysis.seconds
        late = seconds > _LATE_FACTOR * allowed + _LATE_SECONDS
        spent = SearchTotals(1, seconds, int(analysis.depth), int(analysis.nodes), seconds, int(late))
        self._totals[turn.seat] = self._totals[turn.seat].plus(spent)
        if late and turn.player.is_bot and self._tournament.overtime_forfeits:
            message = _("It took {seconds:.3f} s over a move, and the limit is {allowed:g} s.")
            raise ForfeitError(message.format(seconds=seconds, allowed=allowed))
