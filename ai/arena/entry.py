"""Before the first game: can each player play at all?"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

from ai.players import analyse
from ai.runtime.bots import BotCommands, Bots, ForfeitError
from ai.runtime.control import Control
from model.analysis import Limits
from model.arena.tournament import Tournament
from model.errors import InputError
from model.language import _
from model.player import ALGORITHMS, Player
from model.record import AnyRecord

_TRIALS_AT_ONCE = 4
_ERROR_LINES_SHOWN = 8


def check_terms(tournament: Tournament, bots: BotCommands) -> None:
    """Refuse a bot without a command, or an algorithm that does not fit the game."""
    bots.check(tournament.entrants)
    state = _first_position(tournament).state
    for player in dict.fromkeys(entrant.limited(Limits()) for entrant in tournament.entrants):
        if player.name in ALGORITHMS and not player.is_bot:
            try:
                analyse(tournament.game, state, player, Limits(depth=1, nodes=1))
            except InputError as error:
                raise InputError(f"{player}: {error}") from None


def check_bots(tournament: Tournament, bots: BotCommands, control: Control) -> None:
    """Refuse a bot that cannot play, with the end of its standard error."""
    for player, failure in try_bots(tournament, tournament.entrants, bots, control).items():
        message = _("{player} cannot play, so no game was begun. {reason}").format(
            player=player, reason=failure
        )
        lines = [line[:200] for line in failure.error_lines[-_ERROR_LINES_SHOWN:]]
        if lines and not (len(lines) == 1 and lines[0] in message):
            message += "\n  ".join((" " + _("Its standard error ends:"), *lines))
        raise InputError(message)


def try_bots(
    tournament: Tournament, players: Sequence[Player], bots: BotCommands, control: Control
) -> dict[Player, ForfeitError]:
    """The bots among `players` that fail at `hello` or at one move. None is blamed for a stop."""
    game, state = tournament.game, _first_position(tournament).state
    view = game.view(state, game.to_move(state))

    def failure(player: Player) -> ForfeitError | None:
        limits = replace(tournament.as_seated(player).limits, threads=1, seed=0)
        with closing(Bots(bots)) as running:
            try:
                if not control.stopped:
                    running.analyse(game, view, player, limits, control)
            except ForfeitError as error:
                return error
        return None

    tried = [player for player in players if player.is_bot]
    with ThreadPoolExecutor(_TRIALS_AT_ONCE, "trial") as threads:
        failures = dict(zip(tried, threads.map(failure, tried), strict=True))
    return {player: error for player, error in failures.items() if error and not control.stopped}


def _first_position(tournament: Tournament) -> AnyRecord:
    record = tournament.opening(0)
    record.settle_chance(tournament.random("chance", 0))
    return record
