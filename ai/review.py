"""Valuing the moves of a game with the strongest player."""

from collections.abc import Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from heapq import nlargest

from ai.engine import engine_of
from ai.players import search_once
from ai.runtime.control import Control, threads_for
from ai.runtime.loading import load_player
from model.analysis import Analysis, Limits
from model.coach.coach import Verdict, coach_of, value_of
from model.coach.review import PlayedMove
from model.errors import InputError
from model.game import AnyGame
from model.player import STRONGEST

_CONTENDERS = 3  # a move valued among so many is called a fault only after a longer search


def analyse_all(
    game: AnyGame, played_moves: Sequence[PlayedMove], thorough: bool, control: Control, spare_cores: int = 1
) -> None:
    """Report each position with its Analysis. One whose search was stopped is left out."""
    load_player(game, STRONGEST)
    with ThreadPoolExecutor(threads_for(Limits(), spare_cores) if engine_of(game).kernels else 1) as pool:
        analyses = pool.map(
            lambda played: None if control.stopped else analyse_move(game, played, thorough, control),
            played_moves,
        )
        for played, analysis in zip(played_moves, analyses, strict=True):
            if not control.stopped:
                control.report((played.seen, analysis))


def analyse_move(game: AnyGame, played: PlayedMove, thorough: bool, control: Control) -> Analysis:
    """It values the played move and the best: in one search where that can be, so that they compare."""
    limits, quiet = coach_of(game).limits(thorough), Control()
    with control.on_stop(quiet.stop):
        try:
            found = search_once(game, played.seen, STRONGEST, limits, quiet)
        except InputError:  # the moves are too many to list
            limits = replace(limits, all_moves=False)
            found = search_once(game, played.seen, STRONGEST, limits, quiet)
        values = {**found.values, found.move: value_of(found, found.move)}
        found = replace(found, values=values, tree=(), weighed=())
        if played.move not in values:
            return _with_value_of(game, played, found, limits, quiet)
        return found if found.proven or found.odds else _with_hints_move(game, played, found, thorough, quiet)


def _with_hints_move(
    game: AnyGame, played: PlayedMove, found: Analysis, thorough: bool, control: Control
) -> Analysis:
    """The highest of many estimates is often the luckiest, so the best move is chosen as Hint chooses it."""
    coach = coach_of(game)

    def chosen(thorough: bool) -> Analysis:
        move = search_once(
            game, played.seen, STRONGEST, replace(coach.limits(thorough), all_moves=False), control
        ).move
        return replace(found, move=move, value=found.values[move]) if move in found.values else found

    top, *others = nlargest(2, found.values, key=found.values.__getitem__)
    by_values = replace(found, move=top, value=found.values[top])

    def verdict(move: str) -> Verdict:
        return coach.judge(played.seen, by_values, move).verdict

    is_plain = game.gain(played.seen, game.parse_move(played.seen, top)) > 0 and all(
        verdict(move).is_fault for move in others
    )
    if verdict(played.move) is Verdict.BEST or (
        is_plain and not thorough
    ):  # no second search could change it
        return by_values
    first = chosen(thorough)
    is_contender = played.move in nlargest(_CONTENDERS, found.values, key=found.values.__getitem__)
    is_disputed = is_contender and coach.judge(played.seen, first, played.move).verdict.is_fault
    return chosen(True) if is_disputed and not thorough else first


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
        reply = search_once(game, state, STRONGEST, replace(limits, all_moves=False), control)
        value, proven = reply.value if game.to_move(state) == seat else -reply.value, reply.proven
    return replace(found, values={**found.values, played.move: value}, proven=found.proven and proven)
