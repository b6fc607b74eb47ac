"""Valuing the moves of a game with the strongest player."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from ai.players import analyse
from ai.runtime.control import Control
from ai.runtime.loading import load_player
from model.analysis import Analysis, Limits
from model.coach.coach import coach_of, value_of
from model.coach.review import PlayedMove
from model.errors import InputError
from model.game import AnyGame
from model.player import STRONGEST


def analyse_all(game: AnyGame, played_moves: Sequence[PlayedMove], thorough: bool, control: Control) -> None:
    """Report each position with its Analysis. One whose search was stopped is left out."""
    load_player(game, STRONGEST)
    for played in played_moves:
        analysis = analyse_move(game, played, thorough, control)
        if control.stopped:
            return
        control.report((played.seen, analysis))


def analyse_move(game: AnyGame, played: PlayedMove, thorough: bool, control: Control) -> Analysis:
    """It values the played move and the best: in one search where that can be, so that they compare."""
    limits, quiet = coach_of(game).limits(thorough), Control()
    with control.on_stop(quiet.stop):
        try:
            found = analyse(game, played.seen, STRONGEST, limits, quiet)
        except InputError:  # the moves are too many to list
            limits = replace(limits, all_moves=False)
            found = analyse(game, played.seen, STRONGEST, limits, quiet)
        values = {**found.values, found.move: value_of(found, found.move)}
        found = replace(found, values=values, tree=(), weighed=())
        return found if played.move in values else _with_value_of(game, played, found, limits, quiet)


def _with_value_of(
    game: AnyGame, played: PlayedMove, found: Analysis, limits: Limits, control: Control
) -> Analysis:
    """For a move that the search left unvalued."""
    seat = game.to_move(played.seen)

    def after(move: str) -> Hashable:
        state: Hashable = game.apply(played.seen, game.parse_move(played.seen, move))
        return state

    if len(game.seats(played.seen)) > 2:  # no reply's value can be turned into ours
        scores = {move: game.evaluation.score(after(move), seat) for move in (found.move, played.move)}
        return replace(found, values=scores, proven=False)
    state = after(played.move)
    if game.is_over(state) or game.is_chance(state):
        value, proven = game.evaluation.score(state, seat), game.is_over(state)
    else:
        reply = analyse(game, state, STRONGEST, replace(limits, all_moves=False), control)
        value, proven = reply.value if game.to_move(state) == seat else -reply.value, reply.proven
    return replace(found, values={**found.values, played.move: value}, proven=found.proven and proven)
