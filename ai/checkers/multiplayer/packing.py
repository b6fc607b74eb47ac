"""From an experiment to the settings and first frame of a compiled search."""

import numpy as np

from ai.checkers.core.geometry import HOLE
from ai.checkers.core.layouts import MOST_MOVES, record
from ai.checkers.evaluation.learned import RUNAWAY, Blended, Learned
from ai.checkers.multiplayer import layouts
from ai.checkers.multiplayer.layouts import MINIMAX, Frame, Minimax
from ai.readable.opps import FREE_CHOICES, FREE_OPPONENTS
from ai.readable.root import HAIR
from model.checkers.evaluations import COST_UNIT, PLACE_BONUS, Distance, Shaped
from model.checkers.finishing import placed_sides
from model.checkers.state import State
from model.lab.experiment import Experiment

_REPLYING = {"brs": layouts.BEST_REPLY, "opps": layouts.OPPONENT_PRUNING}
_OWN_RANKINGS = {
    Distance: layouts.BY_GAIN,
    Shaped: layouts.BY_COST,
    Learned: layouts.BY_NETWORK,
    Blended: layouts.BY_NETWORK,
}


def pack_experiment(experiment: Experiment, state: State) -> Minimax:
    minimax = record(MINIMAX)
    _pack_table(minimax, state)
    _pack_frame(minimax["frames"][0], state)
    _pack_algorithm(minimax, experiment, state)
    scoring = experiment.scoring
    minimax["cost_unit"], minimax["place_bonus"], minimax["runaway"] = COST_UNIT, PLACE_BONUS, RUNAWAY
    minimax["learned"] = isinstance(scoring, Learned)
    minimax["cost_weight"] = scoring.shaped_weight if isinstance(scoring, Learned) else 1
    by_cost = scoring if isinstance(scoring, Distance) else Shaped()
    for colour, corner in enumerate(state.table.corners):
        minimax["costs"][corner] = np.array(by_cost.costs(corner, state.table.rules.marbles))[HOLE]
        minimax["frames"][0]["to_go"][corner] = by_cost.to_go(state, colour)
    return minimax


def _corner_set(state: State, colours: tuple[int, ...]) -> int:
    return sum(1 << state.table.corners[colour] for colour in colours)


def _pack_table(minimax: Minimax, state: State) -> None:
    table, corners = state.table, list(state.table.corners)
    minimax["next_seat"][corners] = [*corners[1:], corners[0]]
    minimax["side_of"][corners] = [table.sides.index(side) for side in table.side_of]
    minimax["sides"][: len(table.sides)] = [_corner_set(state, side) for side in table.sides]
    minimax["side_count"], minimax["seat_count"] = len(table.sides), len(corners)
    minimax["places_wanted"] = max(1, len(table.sides) - 1) if table.rules.play_on else 1


def _pack_frame(frame: Frame, state: State) -> None:
    table, corners = state.table, list(state.table.corners)
    placed = [table.sides.index(side) for side in placed_sides(state)]
    frame["steps"][corners], frame["fewest_steps"][corners] = state.distances, state.best
    frame["places"], frame["placed"] = layouts.UNPLACED, len(placed)
    frame["places"][placed] = range(len(placed))
    frame["playing"] = sum(1 << corner for corner in corners) - _corner_set(state, state.finished)
    frame["quiet"], frame["turn"], frame["open_share"] = state.quiet, corners[state.turn], 1


def _pack_algorithm(minimax: Minimax, experiment: Experiment, state: State) -> None:
    selection, crowded = experiment.selection, len(state.marbles) > 2
    minimax["searcher"] = state.table.corners[state.turn]
    minimax["allies"] = _corner_set(state, state.table.side_of[state.turn])
    minimax["replying"] = (
        _REPLYING.get(experiment.algorithm, layouts.EVERYONE) if crowded else layouts.EVERYONE
    )
    minimax["pruning"], minimax["strict"] = experiment.switches.pruning, experiment.strict
    minimax["own_ranking"] = minimax["others_ranking"] = (
        layouts.BY_GAIN if experiment.switches.ordering else layouts.NATURAL
    )
    minimax["free_opponents"], minimax["hair"] = FREE_OPPONENTS, HAIR
    minimax["widths"] = MOST_MOVES
    minimax["replies"] = FREE_CHOICES if minimax["replying"] == layouts.OPPONENT_PRUNING else MOST_MOVES
    minimax["logged_plies"] = 3 if selection else 2
    if selection:
        minimax["selective"], minimax["early_weight"] = True, selection.early_weight
        minimax["own_ranking"] = _OWN_RANKINGS[type(experiment.scoring)]
        for field, counts in (("widths", selection.widths), ("replies", selection.replies)):
            minimax[field] = counts[-1]
            minimax[field][: len(counts)] = counts
