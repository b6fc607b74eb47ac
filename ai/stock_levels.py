"""Five levels for a game that has only rules: alpha-beta, looking further and slipping less at each."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from ai.readable import search_tree
from ai.runtime.control import Control
from model.analysis import Analysis, Limits
from model.game import AnyGame
from model.grid.game import State
from model.language import _
from model.limits import SEARCH_NODES
from model.player import Player
from model.search import Experiment, Switches


class _Level(NamedTuple):
    depth: int | None
    slips: float  # the share of its moves that it makes at random, unless it sees a win


_LEVELS = {
    "beginner": _Level(1, 0.6),
    "easy": _Level(2, 0.3),
    "medium": _Level(3, 0.12),
    "hard": _Level(4, 0.03),
    "master": _Level(None, 0.0),
}
_SWITCHES = Switches(pruning=True, ordering=True, table=True)
_USUAL_WORK = 200_000  # positions times cells: about a second, and enough to solve tic-tac-toe
_MOST_SECONDS = 5.0  # for slow rules; but a seeded search must repeat, and so has no clock


def play_stock_level(
    game: AnyGame, state: State, player: Player, limits: Limits, control: Control
) -> Analysis:
    level, rng = _LEVELS[player.name], Random(limits.seed)
    if not limits.bounded:
        nodes = _USUAL_WORK // (state.board.height * state.board.width)
        limits = replace(limits, nodes=nodes, seconds=_MOST_SECONDS if limits.seed is None else None)
    depth = min(filter(None, (limits.depth, level.depth)), default=None)
    passes: list[Analysis] = []

    def note(found: Analysis) -> None:
        passes.append(found)
        control.report(found)
        if _result(game, state, found) and not limits.all_moves:
            deepening.stop()

    # With a count of nodes it deepens in steps, so the first win that it finds is the quickest.
    stepwise = replace(
        limits, nodes=limits.nodes or SEARCH_NODES, all_moves=limits.all_moves or level.slips > 0
    )
    with control.on_stop((deepening := Control(note)).stop):
        found = search_tree(Experiment(game, state, "alphabeta", _SWITCHES, depth), stepwise, deepening)
    if passes and (result := _result(game, state, found)):
        # Win soonest, or hold out longest.
        undecided = [one for one in passes if not _result(game, state, one)]
        chosen = passes[len(undecided)] if result > 0 else (undecided or [found])[-1]
        found = _playing(found, chosen.move, chosen.line if result > 0 else ())
        found = replace(found, proven=found.proven or not limits.all_moves)
    elif level.slips and found.values:
        slips = rng.random() < level.slips
        move = rng.choice([move for move, value in found.values.items() if slips or value == found.value])
        if found.values[move] < found.value:
            found = replace(found, note=_("This level sometimes moves at random, as it did here."))
        found = _playing(found, move)
    return found if limits.all_moves else replace(found, values={})


def _result(game: AnyGame, state: State, found: Analysis) -> int:
    """1 if the search's line ends in a win for the seat to move, -1 if in a loss, and otherwise 0."""
    seat = game.to_move(state)
    for move in found.line:
        state = game.apply(state, game.parse_move(state, move))
    winners = game.outcome(state).winners
    return 0 if not winners else 1 if seat in winners else -1


def _playing(found: Analysis, move: str, line: tuple[str, ...] = ()) -> Analysis:
    if move == found.move and not line:
        return found
    return replace(
        found, move=move, value=found.values.get(move, found.value), line=line or (move,), feared=None
    )
