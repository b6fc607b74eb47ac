"""Before and around the games: the players are tried and known by their content, and a worker is started."""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from copy import deepcopy
from dataclasses import replace

from ai.arena.worker import Worker
from ai.runtime.bots import BotCommands, Bots, ForfeitError
from ai.runtime.child import Child
from ai.runtime.control import Control
from model.analysis import Analysis
from model.arena.standings import Result
from model.arena.tournament import Tournament, content_key
from model.errors import InputError
from model.language import ENGLISH, _
from model.player import Player
from model.plugins.fingerprint import fingerprint, rules_fingerprint, score_fingerprint

_TRIALS_AT_ONCE = 4
_ERROR_LINES_SHOWN = 8


class Referee:
    """A process that plays a tournament's games, one after another. `kill` may come from any thread."""

    def __init__(self, tournament: Tournament, bots: BotCommands, watched: bool = False) -> None:
        # A copy, since another thread pickles it while this one fills the original's cached properties.
        self._terms = deepcopy((tournament, bots, watched))
        self._child, self._is_ready = Child(language=ENGLISH), False  # its words go into files
        self._readying = threading.Lock()
        self.kill, self.close = self._child.kill, self._child.close

    def get_ready(self) -> None:
        with self._readying:
            if not self._is_ready:
                self._child.keep(Worker, *self._terms, control=Control())
                self._is_ready = True

    def check(self) -> list[str]:
        self.get_ready()
        return self._child.call(Worker.check, control=Control())

    def play(self, number: int, control: Control) -> tuple[Result, bytes]:
        self.get_ready()
        return self._child.call(Worker.play, number, control=control)


def contents_of(tournament: Tournament, bots: BotCommands) -> dict[str, str]:
    """The fingerprint of each piece of the user's code in it. A bot without a command is refused."""
    rules = rules_fingerprint(tournament.game)
    return ({"game": rules} if rules else {}) | players_contents(tournament, bots)


def players_contents(tournament: Tournament, bots: BotCommands) -> dict[str, str]:
    game, contents = tournament.game, {}
    for player in tournament.entrants:
        if score := score_fingerprint(tournament.as_seated(player)):
            student = tournament.student_of(player)
            contents[content_key(player)] = score + (f" {student.search}" if student else "")
        elif player.is_bot:
            contents[content_key(player)] = bots.fingerprint(player)
        elif player.evaluation and (file := game.evaluation_files.get(player.evaluation.name)):
            contents[content_key(player)] = fingerprint(file)
    return contents


def check_bots(
    tournament: Tournament, players: Sequence[Player], bots: BotCommands, control: Control
) -> None:
    """Refuse a bot that cannot play, with the end of its standard error."""
    for player, failure in try_bots(tournament, players, bots, control).items():
        if isinstance(failure, ForfeitError):
            message = _("{player} cannot play, so no game was begun. {reason}")
            message = message.format(player=player, reason=failure)
            lines = [line[:200] for line in failure.error_lines[-_ERROR_LINES_SHOWN:]]
            if lines and not (len(lines) == 1 and lines[0] in message):
                message += "\n  ".join((" " + _("Its standard error ends:"), *lines))
            raise InputError(message)


def try_bots(
    tournament: Tournament, players: Sequence[Player], bots: BotCommands, control: Control
) -> dict[Player, Analysis | ForfeitError]:
    """What each bot among `players` does when asked for one move. Nothing, if it is stopped."""
    if not (tried := [player for player in players if tournament.as_seated(player).is_bot]):
        return {}
    game, state = tournament.game, tournament.first_position
    view, waiting = game.view(state, game.to_move(state)), iter(tried)
    answers: dict[Player, Analysis | ForfeitError] = {}

    def ask_in_turn(_thread: int) -> None:
        with closing(Bots(bots, most_running=1)) as running:
            for player in waiting:
                limits = replace(tournament.as_seated(player).limits, threads=1, seed=0)
                try:
                    if not control.stopped:
                        answers[player] = running.analyse(game, view, player, limits, control)
                except ForfeitError as error:
                    answers[player] = error

    with ThreadPoolExecutor(_TRIALS_AT_ONCE, "trial") as threads:
        list(threads.map(ask_in_turn, range(_TRIALS_AT_ONCE)))
    return {} if control.stopped else {player: answers[player] for player in tried}
