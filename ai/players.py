"""The one way to ask any built-in player for a move."""

from dataclasses import replace

from ai.engine import engine_of
from ai.readable import run_algorithm
from ai.runtime.control import Control
from model.analysis import Analysis, Limits
from model.errors import InputError
from model.game import Game, M, S
from model.language import _
from model.player import STRONGEST, TREE_SEARCHES, Kind, Player, parse_player, plies_of, spelt_out
from model.record import History
from model.search import Experiment

_WITHOUT_SEARCH = ("random", "greedy")
_SHARE_TO_CHOOSE = 0.8  # of the seconds, when every move is to be valued afterwards


def analyse(
    game: Game[S, M],
    state: S,
    player: str | Player = STRONGEST,
    limits: Limits | None = None,
    control: Control | None = None,
    history: History = (),
) -> Analysis:
    """Search on the calling thread. The player knows all that `state` holds: give a seat its view.

    From `history`, a player may judge how the others play.
    """
    player = parse_player(game, player) if isinstance(player, str) else player
    if game.is_over(state):
        raise InputError(_("The game is over, so there is no move to find."))
    if player.is_bot:
        raise InputError(_("Here a bot can only take a seat in a game. Choose a level or an algorithm."))
    limits, control = player.limits_within(limits or Limits()), control or Control()
    player = player.limited(Limits())
    if limits.against not in (None, "perfect") and not (
        player.kind is Kind.LEVEL and engine_of(game).models_opponents
    ):
        raise InputError(_("Only Triad's levels can play 'against' a kind of opponent. Leave it out."))
    is_unaffected = player.name in _WITHOUT_SEARCH or (
        player.kind is Kind.LEVEL and engine_of(game).values_as_it_chooses
    )
    if is_unaffected or not limits.all_moves:
        return search_once(game, state, player, limits, control, history)
    if player.name in TREE_SEARCHES and _is_one_pass(game, state, limits):
        valued = search_once(game, state, player, limits, control, history)
        ran = valued.search
        if valued.proven or (ran and not (ran.switches.pruning or ran.selection)):
            return valued
        return _with_values(choose(game, state, player, limits, control, history), valued)
    sooner = replace(limits, seconds=limits.seconds and _SHARE_TO_CHOOSE * limits.seconds)
    chosen = choose(game, state, player, sooner, control, history)
    rest = replace(limits, seconds=limits.seconds and max(limits.seconds - chosen.seconds, 0.001))
    valuing = Control(lambda found: control.report(_with_values(chosen, found)))
    with control.on_stop(valuing.stop):
        return _with_values(chosen, search_once(game, state, player, rest, valuing, history))


def search_once(
    game: Game[S, M], state: S, player: Player, limits: Limits, control: Control, history: History = ()
) -> Analysis:
    """With `all_moves` its values compare with each other, but its move may not be the player's usual one."""
    engine, full = engine_of(game), spelt_out(game, player, limits)
    if full.evaluation:
        full.evaluation.load()
    if player.kind is Kind.ALGORITHM and not engine.plays(full):
        doubt = full.evaluation and full.evaluation.doubt(state)
        found = run_algorithm(game, state, player, limits, control)
        found = replace(found, note=doubt) if doubt else found
        return found if found.search else replace(found, search=Experiment(game, state, player.name))
    player = full if player.kind is Kind.ALGORITHM else player
    if full.name not in TREE_SEARCHES:
        limits = replace(limits, depth=plies_of(game, state, player.name, limits), ahead=None)
    found = engine.analyse(state, player.limited(Limits()), limits, control, history)
    return (
        found
        if found.search
        else replace(found, search=Experiment(game, state, engine.algorithm, depth=found.depth))
    )


def _is_one_pass(game: Game[S, M], state: S, limits: Limits) -> bool:
    return not (limits.seconds or limits.nodes) and (limits.bounded or game.is_small(state))


def choose(
    game: Game[S, M], state: S, player: Player, limits: Limits, control: Control, history: History = ()
) -> Analysis:
    """The move comes from the very search that would have run had no values been asked for."""
    with control.on_stop((silent := Control()).stop):
        return search_once(game, state, player, replace(limits, all_moves=False), silent, history)


def _with_values(chosen: Analysis, valued: Analysis) -> Analysis:
    """Where the two searches differ over the move, the one that chose it saw more, and found none better."""
    values = dict(valued.values)
    if values.get(chosen.move) != chosen.value:
        values = {move: min(value, chosen.value) for move, value in values.items()}
        values[chosen.move] = chosen.value
    return replace(chosen, values=values, seconds=chosen.seconds + valued.seconds)
