"""Judging the moves of a game with the strongest player."""

from collections.abc import Sequence
from dataclasses import replace

from ai.players import analyse
from ai.runtime.control import Control
from ai.runtime.loading import load_player
from model.analysis import Limits
from model.errors import InputError
from model.game import AnyGame
from model.player import STRONGEST
from model.review import Judgement, PlayedMove

_USUAL_TOTAL_SECONDS = 15.0
_SECONDS_A_MOVE = (0.1, 1.0)


def limits_for(moves: int, thoroughness: float = 1.0) -> Limits:
    """A short game gets more time for each move than a long one."""
    least, most = _SECONDS_A_MOVE
    seconds = min(most, max(least, _USUAL_TOTAL_SECONDS / max(1, moves)))
    return Limits(seconds=seconds * thoroughness, threads=1, seed=0)


def judge_all(game: AnyGame, played_moves: Sequence[PlayedMove], limits: Limits, control: Control) -> None:
    """Report a Judgement for each. One whose search was stopped is left out."""
    load_player(game, STRONGEST)
    for played_move in played_moves:
        quiet = Control()
        with control.on_stop(quiet.stop):
            judgement = judge(game, played_move, limits, quiet)
        if control.stopped:
            return
        control.report(judgement)


def judge(game: AnyGame, played_move: PlayedMove, limits: Limits, control: Control) -> Judgement:
    """Both values come from one search where that can be, so that they differ only by the move."""
    try:
        best = analyse(game, played_move.seen, STRONGEST, replace(limits, all_moves=True), control)
    except InputError:  # the moves are too many to list
        best = analyse(game, played_move.seen, STRONGEST, limits, control)
    best_value, proven = best.values.get(best.move, best.value), best.proven
    if played_move.played == best.move:
        played_value = best_value
    elif played_move.played in best.values:
        played_value = best.values[played_move.played]
    elif len(game.seats(played_move.seen)) > 2:  # no reply's value can be turned into ours
        best_value, played_value = (
            _score_after(game, played_move, move) for move in (best.move, played_move.played)
        )
        proven = False
    else:
        played_value, proven_after = _value_after(game, played_move, limits, control)
        proven = proven and proven_after
    return Judgement(
        played_move.number, best.move, best_value, played_value, proven, proven or bool(best.odds)
    )


def _score_after(game: AnyGame, played_move: PlayedMove, move: str) -> float:
    state = played_move.seen
    return game.evaluation.score(game.apply(state, game.parse_move(state, move)), game.to_move(state))


def _value_after(
    game: AnyGame, played_move: PlayedMove, limits: Limits, control: Control
) -> tuple[float, bool]:
    """The played move's value from the reply to it, and whether that is proven."""
    seat = game.to_move(played_move.seen)
    after = game.apply(played_move.seen, game.parse_move(played_move.seen, played_move.played))
    if game.is_over(after) or game.is_chance(after):
        return game.evaluation.score(after, seat), game.is_over(after)
    reply = analyse(game, after, STRONGEST, limits, control)
    return reply.value if game.to_move(after) == seat else -reply.value, reply.proven
