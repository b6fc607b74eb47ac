"""Valuing the moves of a game with the strongest player."""

from collections.abc import Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial
from heapq import nlargest

from ai.engine import engine_of
from ai.players import choose, search_once
from ai.runtime.control import Control, threads_for
from ai.runtime.loading import load_player
from model.analysis import Analysis, Limits
from model.coach.coach import Verdict, coach_of, value_of
from model.coach.review import PlayedMove
from model.errors import InputError
from model.game import AnyGame
from model.player import STRONGEST

_CONTENDERS = 3  # a move valued among so many is called a fault only after a longer search
_GLANCE, _HINT = 1 / 8, 1 / 2  # shares of the coach's nodes, unless it is to be thorough


def analyse_all(
    game: AnyGame, played_moves: Sequence[PlayedMove], thorough: bool, control: Control, spare_cores: int = 1
) -> None:
    """Report each Analysis, with the position that it serves. One whose search was stopped is left out.

    One that may be a glance is reported with its PlayedMove instead, as it is too short to judge another.
    """
    load_player(game, STRONGEST)
    coach = coach_of(game)
    glances = coach.limits(False).nodes and not thorough
    with ThreadPoolExecutor(threads_for(Limits(), spare_cores) if engine_of(game).kernels else 1) as pool:
        analyses = pool.map(
            lambda played: None if control.stopped else analyse_move(game, played, thorough, control),
            played_moves,
        )
        for played, analysis in zip(played_moves, analyses, strict=True):
            if analysis and not control.stopped:
                is_glance = (
                    glances and coach.judge(played.seen, analysis, played.move).verdict is Verdict.BEST
                )
                control.report((played if is_glance else played.seen, analysis))


def analyse_move(game: AnyGame, played: PlayedMove, thorough: bool, control: Control) -> Analysis:
    """A glance can show that the move is best. Any other verdict takes the whole search.

    The highest of many estimates is often the luckiest, so the move to beat is chosen as Hint chooses it.
    """
    coach, quiet = coach_of(game), Control()
    hint = cache(partial(choose, game, played.seen, STRONGEST, control=quiet))

    def limits(share: float) -> Limits:
        whole = coach.limits(thorough)
        return whole if thorough or not whole.nodes else replace(whole, nodes=int(share * whole.nodes))

    def verdict(found: Analysis) -> Verdict:
        return coach.judge(played.seen, found, played.move).verdict

    def against(chosen: Analysis, valued: Analysis) -> Analysis:
        """Both moves' values come from one search, so that they compare."""
        value = valued.values.get(chosen.move)
        return valued if value is None else replace(valued, move=chosen.move, value=value)

    with control.on_stop(quiet.stop):
        for effort in dict.fromkeys((limits(_GLANCE), limits(1))):
            valued, is_estimate = _valued(game, played, effort, quiet)
            is_in_doubt = is_estimate and verdict(valued) is not Verdict.BEST
            found = against(hint(limits(_HINT)), valued) if is_in_doubt else valued
            if verdict(found) is Verdict.BEST:
                return found
        is_contender = played.move in nlargest(_CONTENDERS, valued.values, key=valued.values.__getitem__)
        is_disputed = is_in_doubt and is_contender and verdict(found).is_fault
        return against(hint(coach.limits(True)), valued) if is_disputed else found


def _valued(game: AnyGame, played: PlayedMove, limits: Limits, control: Control) -> tuple[Analysis, bool]:
    """It values the played move and the best. Also whether those are bare estimates, out of many."""
    try:
        found = search_once(game, played.seen, STRONGEST, limits, control)
    except InputError:  # the moves are too many to list
        found = choose(game, played.seen, STRONGEST, limits, control)
    values = {**found.values, found.move: value_of(found, found.move)}
    found = replace(found, values=values, tree=(), weighed=())
    if played.move in values:
        return found, not (found.proven or found.odds)
    return _with_value_of(game, played, found, limits, control), False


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
        reply = choose(game, state, STRONGEST, limits, control)
        value, proven = reply.value if game.to_move(state) == seat else -reply.value, reply.proven
    return replace(found, values={**found.values, played.move: value}, proven=found.proven and proven)
