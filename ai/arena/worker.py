"""One game of a tournament, as a worker process plays it."""

import gc
import threading
import time
from collections import defaultdict
from math import inf
from typing import Any

from ai.asking import ask
from ai.engine import engine_of
from ai.players import analyse
from ai.runtime.bots import BotCommands, Bots, ForfeitError
from ai.runtime.control import Control
from ai.runtime.loading import load_player
from model.analysis import Limits
from model.arena.standings import LiveGame, Result, SearchTotals
from model.arena.tournament import Tournament
from model.driver import Driver, OnFailure
from model.errors import InputError
from model.files.journal import journal_line
from model.files.saved_game import write_record
from model.language import _
from model.player import ALGORITHMS, Kind
from model.plugins.watchdog import patience
from model.seats import Seat

_REPORT_SECONDS = 0.1
_LATE_FACTOR, _LATE_SECONDS = 1.1, 0.01  # the leeway that the engine protocol allows on a time limit
_LONGEST_REASON = 1000
_BEAT_SECONDS, _PAUSE_SECONDS = 0.05, 0.3
_MOST_ATTEMPTS = 3  # at a game; a machine that stalls all the time must still finish


class Worker:
    """Plays a tournament's games in this process, one after another. No clock runs while it is made."""

    def __init__(self, tournament: Tournament, bots: BotCommands, watched: bool, _control: Control) -> None:
        self._tournament, self._bots = tournament, Bots(bots)
        self._next_report = -inf if watched else inf  # when the game under way is next shown
        patience.to_load, patience.to_answer = bots.patience, min(bots.patience, patience.to_answer)
        gc.disable()  # sweeps over the compiler's many objects would slow its loading, and eat short searches
        for entrant in tournament.entrants:
            load_player(tournament.game, tournament.as_seated(entrant))
        self._shortcut = shortcut_for(tournament)
        gc.freeze()
        gc.enable()
        self._beat, self._was_paused = time.time(), False
        self._is_timed = any(tournament.as_seated(one).limits.seconds for one in tournament.entrants)
        if self._is_timed:
            threading.Thread(target=self._keep_time, name="pauses", daemon=True).start()

    def check(self, _control: Control) -> list[str]:
        """Refuse an algorithm that does not fit the game. Returns any doubts about the evaluations."""
        game, state, doubts = self._tournament.game, self._tournament.first_position, []
        for player in dict.fromkeys(entrant.limited(Limits()) for entrant in self._tournament.entrants):
            if player.name in ALGORITHMS and not player.is_bot:
                try:
                    analyse(game, state, player, Limits(depth=1, nodes=1))
                except InputError as error:
                    raise InputError(f"{player}: {error}") from None
                if player.evaluation and (doubt := player.evaluation.doubt(state)):
                    doubts.append(doubt)
        return list(dict.fromkeys(doubts))

    def play(self, number: int, control: Control) -> tuple[Result, bytes]:
        """The result, and the saved game as a line of JSON.

        A timed game begins again after Ctrl-Z or a closed lid, which would have cut a search short.
        """
        for _attempt in range(_MOST_ATTEMPTS):
            self._beat, self._was_paused = time.time(), False
            played = self._play_once(number, control)
            self._note_time()
            if not (self._is_timed and self._was_paused):
                break
        return played

    def _keep_time(self) -> None:
        while True:
            time.sleep(_BEAT_SECONDS)
            self._note_time()

    def _note_time(self) -> None:
        now = time.time()  # the only clock that counts a computer's sleep on every system
        self._was_paused |= now - self._beat > _PAUSE_SECONDS
        self._beat = now

    def _play_once(self, number: int, control: Control) -> tuple[Result, bytes]:
        game = TournamentGame(self._tournament, number, self._bots, self._shortcut)
        while game.advance():
            if time.monotonic() > self._next_report:
                control.report(LiveGame(number, game.record.state))
                self._next_report = time.monotonic() + _REPORT_SECONDS
        return game.result(), journal_line(write_record(game.record))


def shortcut_for(tournament: Tournament) -> Any:
    """The game's, if it serves every entrant, so that their times compare. It changes no move."""
    players = list(map(tournament.as_seated, tournament.entrants))
    is_timed = any(player.limits.seconds for player in players)
    return None if is_timed else engine_of(tournament.game).shortcut(tournament.table, players)


class TournamentGame:
    def __init__(self, tournament: Tournament, number: int, bots: Bots, shortcut: Any = None) -> None:
        self.record = tournament.opening(number)
        seating = tournament.seating(number).items()
        self.record.seats = {seat: Seat(tournament.as_seated(entrant)) for seat, entrant in seating}
        chance = tournament.random("chance", number // tournament.games_per_opening)
        self._driver = Driver(self.record, OnFailure.FORFEIT, rng=chance)
        self._forfeits: dict[str, str] = {}  # by seat, the reason
        self._tournament, self._number, self._bots = tournament, number, bots
        self._seeds = tournament.random("players", number)
        self._spent: dict[str, list[SearchTotals]] = defaultdict(list)  # by seat, on each move
        self._shortcut = shortcut

    def advance(self) -> bool:
        """Take one turn, unless the game has ended."""
        seat = self._driver.mover
        if seat is None or (self._tournament.first_place_only and self.record.outcome.places):
            return False
        seed, began = self._seeds.getrandbits(31), time.perf_counter()
        if self._shortcut and (chosen := self._shortcut.choose(self.record, seed)):
            (move, depth, nodes), seconds = chosen, time.perf_counter() - began
            self._spent[seat].append(SearchTotals(1, seconds, depth, nodes, seconds))
            self.record.play(move)  # it is legal, and nothing in such a game is left for the driver to do
            return True
        try:
            self._driver.make(self._ask(seed))
        except ForfeitError as reason:
            self._driver.fail(reason)
            self._forfeits = (
                dict.fromkeys(self.record.resigned, str(reason)[:_LONGEST_REASON]) | self._forfeits
            )
        return True

    def result(self) -> Result:
        places = tuple(group for group in self.record.outcome.places if group[0] not in self._forfeits)
        totals = {seat: SearchTotals.of(moves) for seat, moves in self._spent.items()}
        return Result(self._number, places, self._forfeits, totals)

    def _ask(self, seed: int) -> str:
        record, turn = self.record, self._driver.session.turn
        assert turn
        found = ask(record.game, turn, Limits(threads=1, seed=seed), record.history, self._bots, Control())
        if turn.seat in self._forfeits:
            return found.move
        seconds, allowed = found.seconds, turn.player.limits.seconds or inf
        late = seconds > _LATE_FACTOR * allowed + _LATE_SECONDS
        picks_its_search = turn.player.kind is Kind.LEVEL and turn.player.name not in record.game.levels
        ran = frozenset([found.search.algorithm] if picks_its_search and found.search else [])
        self._spent[turn.seat].append(
            SearchTotals(1, seconds, int(found.depth), int(found.nodes), seconds, late, ran)
        )
        minds_its_clock = turn.player.is_bot and turn.player.name not in self._bots.commands.searches
        if late and minds_its_clock and self._tournament.overtime_forfeits:
            message = _("It took {seconds:.3f} s over a move, and the limit is {allowed:g} s.")
            raise ForfeitError(message.format(seconds=seconds, allowed=allowed))
        return found.move
