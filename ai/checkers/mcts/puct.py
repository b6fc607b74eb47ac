"""Monte Carlo tree search with PUCT selection and max^n back-ups: each colour chooses by its own mean value.

A node keeps the network's estimate, and the sum of its residuals: by how much each simulation beat it.
"""

from math import sqrt

from ai.checkers.core.board import copy_board, has_finished, next_corner, play
from ai.checkers.core.geometry import CORNERS
from ai.checkers.core.layouts import MOST_PLIES, Search, spend
from ai.checkers.evaluation.network import final_lead
from ai.checkers.evaluation.opponent_model import LEARNED
from ai.checkers.evaluation.stored import MOVE
from ai.checkers.mcts.nodes import (
    MOST_CHILDREN,
    Node,
    Nodes,
    PlanHistory,
    Simulation,
    expand,
    expected_residual,
    extended,
    note_residual,
    slot_of,
)
from ai.runtime.kernels import Flag, kernel, scatter, scramble

ROOM_FOR_A_SIMULATION = MOST_CHILDREN * MOST_PLIES
_EXPLORATION, _ROOT_EXPLORATION = 0.6, 0.8  # moves
_FRESH_PLIES = 4  # the least that a simulation adds to the tree
_JITTER = 0.3 / 65536  # moves, for each unit of `scatter`


@kernel
def _select_by_prior(nodes: Nodes, parent: Node) -> int:
    """For a seat with a modelled style: each move is visited as often as it is likely."""
    best: int = parent.first
    for index in range(parent.first + 1, parent.first + parent.width):
        if nodes[index].prior * (nodes[best].visits + 1) > nodes[best].prior * (nodes[index].visits + 1):
            best = index
    return best


@kernel
def _select_puct(
    nodes: Nodes, history: PlanHistory, simulation: Simulation, parent: Node, ply: int, corner: int
) -> int:
    """The best mean, with a bonus for a likely move that has had few visits."""
    visits, residual = 0, 0.0
    for index in range(parent.first, parent.first + parent.width):
        visits += nodes[index].visits
        residual += nodes[index].residual
    usual = residual / (visits + 1)
    exploration = (_EXPLORATION if ply else _ROOT_EXPLORATION) * sqrt(visits)
    luck = scramble(simulation.seed + ply)
    best, highest = 0, -1e9
    for index in range(parent.first, parent.first + parent.width):
        node = nodes[index]
        guess = usual + exploration * node.prior
        if ply:
            guess += expected_residual(history, slot_of(extended(simulation.plans[corner], node.move)))
        if ply and simulation.seed:
            guess += _JITTER * scatter(luck, node.move)
        score = node.estimate + (node.residual + guess) / (node.visits + 1)
        if score > highest:
            best, highest = index, score
    return best


@kernel
def _take(nodes: Nodes, simulation: Simulation, ply: int, corner: int, index: int) -> None:
    play(simulation.board, corner, nodes[index].move)
    simulation.plans[corner] = extended(simulation.plans[corner], nodes[index].move)
    simulation.made[corner] += 1
    simulation.values[corner] = nodes[index].estimate
    simulation.path[ply], simulation.movers[ply], simulation.slots[ply] = (
        index,
        corner,
        slot_of(simulation.plans[corner]),
    )


@kernel
def _start(search: Search, simulation: Simulation) -> None:
    copy_board(simulation.board, search.board)
    for corner in range(CORNERS):
        simulation.plans[corner] = (corner + 1) << 16
        simulation.made[corner], simulation.values[corner] = 0, simulation.starts[corner]


@kernel
def _end_game(search: Search, simulation: Simulation, winner: int) -> None:
    for corner in range(CORNERS):
        if (simulation.board.playing >> corner) & 1:
            simulation.values[corner] = final_lead(simulation.board, search.rules, corner, False) / MOVE
    simulation.values[winner] = final_lead(simulation.board, search.rules, winner, True) / MOVE


@kernel
def _descend(search: Search, flag: Flag, nodes: Nodes, history: PlanHistory, simulation: Simulation) -> int:
    """Follow the tree, and add to it, until a move of the searcher's. Returns the number of plies."""
    _start(search, simulation)
    corner, index, fresh = simulation.searcher, 0, 0
    for ply in range(MOST_PLIES):
        parent = nodes[index]
        if parent.width == 0:
            fresh += 1
            spend(search, flag, expand(search, nodes, simulation, parent, corner))
        if search.styles[corner] == LEARNED:
            index = _select_puct(nodes, history, simulation, parent, ply, corner)
        else:
            index = _select_by_prior(nodes, parent)
        _take(nodes, simulation, ply, corner, index)
        if has_finished(simulation.board, search.rules, corner):
            simulation.board.playing ^= 1 << corner
            if search.gives_lead:
                _end_game(search, simulation, corner)
            if search.gives_lead or corner == simulation.searcher:
                break
        if corner == simulation.searcher and (
            fresh >= _FRESH_PLIES or simulation.made[corner] == simulation.horizon
        ):
            break
        corner = next_corner(simulation.board, corner)
    spend(search, flag, ply + 1 - fresh)
    return ply + 1


@kernel
def _back_up(nodes: Nodes, history: PlanHistory, simulation: Simulation, plies: int) -> None:
    for ply in range(plies):
        node, corner = nodes[simulation.path[ply]], simulation.movers[ply]
        residual = simulation.values[corner] - node.estimate
        for other in range(CORNERS):
            residual += simulation.utilities[corner, other] * (
                simulation.values[other] - simulation.starts[other]
            )
        node.visits += 1
        node.residual += residual
        if (
            simulation.values[corner] != node.estimate
        ):  # else no later move of the colour's has put it to the test
            note_residual(history, simulation.slots[ply], residual)


@kernel
def grow(
    search: Search, flag: Flag, nodes: Nodes, history: PlanHistory, simulation: Simulation, simulations: int
) -> int:
    """Run these many simulations; return how many were left when it halted or the tree was full."""
    while simulations and simulation.used + ROOM_FOR_A_SIMULATION <= len(nodes):
        plies = _descend(search, flag, nodes, history, simulation)
        if search.halted:
            break
        _back_up(nodes, history, simulation, plies)
        simulation.deepest = max(simulation.deepest, simulation.made[simulation.searcher])
        simulations -= 1
    return simulations
