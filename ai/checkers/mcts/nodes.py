"""The data of the tree search, and how a node gets its children. Its values are in moves."""

from typing import Annotated, Any

import numpy as np

from ai.checkers.core.board import has_finished, play
from ai.checkers.core.geometry import CORNERS, VIEW
from ai.checkers.core.layouts import BOARD, MOST_PLIES, Search, layout, origin_of, target_of
from ai.checkers.evaluation.network import FINISHED, bring_forward, final_lead, sum_features, value_after
from ai.checkers.evaluation.opponent_model import LEARNED, styled_moves
from ai.checkers.evaluation.stored import MOVE
from ai.runtime.kernels import kernel

# Five replies part a move from the next, so the same plan comes up in thousands of branches. Sharing what was
# learnt of it lets a colour find a ladder without trying it out in each.

_BITS = 14
_DOUBT = 8  # a plan starts with this many visits whose residual was 0
_PLAN = np.dtype([("residual", np.float32), ("visits", np.float32)])
PlanHistory = Annotated[Any, [_PLAN]]


def new_history() -> PlanHistory:
    """Threads share one without locks: a lost update, like two plans in one slot, only blurs a guess."""
    return np.zeros(1 << _BITS, _PLAN)


@kernel
def extended(plan: int, move: int) -> int:
    return (plan ^ (plan >> 29) ^ move) * 0x2545F4914F6CDD1D


@kernel
def slot_of(plan: int) -> int:
    return (plan >> (64 - _BITS)) & ((1 << _BITS) - 1)


@kernel
def expected_residual(history: PlanHistory, slot: int) -> float:
    mean: float = history[slot].residual
    return mean


@kernel
def note_residual(history: PlanHistory, slot: int, residual: float) -> None:
    plan = history[slot]
    plan.visits += 1
    plan.residual += (residual - plan.residual) / (plan.visits + _DOUBT)


PASS = 0  # from a cell to itself, which changes nothing
MOST_CHILDREN = 8  # of a node below the root

NODE = np.dtype(
    [
        ("move", np.uint16),
        ("width", np.uint16),  # how many children, which stand side by side; 0 until it is expanded
        ("first", np.int32),
        ("visits", np.int32),
        ("estimate", np.float32),  # the network's value, for the colour that made the move
        ("prior", np.float32),  # how likely the move is before any search: 1 for the favourite
        ("residual", np.float64),  # by how much its visits have beaten its estimate, all told
    ],
    align=True,
)
# One thread's simulation from the root to a leaf.
SIMULATION = layout(
    board=BOARD,
    path=(np.int64, MOST_PLIES),  # by ply: the node,
    movers=(np.int64, MOST_PLIES),  # whose move it is,
    slots=(np.int64, MOST_PLIES),  # and its place in the history
    plans=(np.int64, CORNERS),  # by corner: a hash of its moves on this simulation,
    made=(np.int64, CORNERS),  # their number,
    values=(np.float64, CORNERS),  # and its value after the last
    starts=(np.float64, CORNERS),  # the values at the root
    utilities=(np.float64, (CORNERS, CORNERS)),  # by corner, what a move gained by each other is worth to it
    searcher=np.int64,  # the corner to move at the root
    horizon=np.int64,  # the most moves that it may make
    deepest=np.int64,  # and the most that it has made
    used=np.int64,  # nodes
    seed=np.int64,  # if set, it makes this tree grow unlike the others
)
Node = Annotated[Any, NODE]
Nodes = Annotated[Any, [NODE]]
Simulation = Annotated[Any, SIMULATION]


@kernel
def add_node(nodes: Nodes, simulation: Simulation, move: int, estimate: float, shortfall: float) -> None:
    """The shortfall is how far the move is behind the favourite, in spreads."""
    node = nodes[simulation.used]
    node.move, node.estimate, node.prior = move, estimate, 1 / (1 + shortfall + shortfall * shortfall)
    node.width = node.visits = node.residual = 0
    simulation.used += 1


@kernel
def on_root_scale(search: Search, simulation: Simulation, corner: int, move: int, value: int) -> float:
    """The network's value of a move, made comparable with those of the colour's earlier moves."""
    if not search.gives_lead:
        moves: int = simulation.made[corner]
        return (0 if value == FINISHED else min(value / MOVE, -1)) - moves
    if value == FINISHED:
        play(simulation.board, corner, move)
        value = final_lead(simulation.board, search.rules, corner, True)
        play(simulation.board, corner, move)
    return value / MOVE


@kernel
def expand(search: Search, nodes: Nodes, simulation: Simulation, parent: Node, corner: int) -> int:
    """Give a node the mover's likeliest moves as children, and return the number of positions looked at."""
    board, out, style = simulation.board, search.plies[0], search.styles[corner]
    parent.first, parent.width = simulation.used, 1
    if has_finished(board, search.rules, corner):  # another's move filled the last gap
        add_node(nodes, simulation, PASS, on_root_scale(search, simulation, corner, PASS, FINISHED), 0)
        return 1
    count = styled_moves(search, board, corner, style)
    is_valued = style == LEARNED and count > 0
    direct = 0 if is_valued else sum_features(board, search.network, corner, out)
    if count == 0:
        out.moves[0], out.values[0], count = PASS, 0, 1
    for index in range(min(count, MOST_CHILDREN)):
        bring_forward(out, index, count, 0)
        move, value = out.moves[index], out.values[index]
        shortfall = (out.values[0] - value) / search.spreads[corner]
        if not is_valued:
            lifted, placed = VIEW[corner, origin_of(move)], VIEW[corner, target_of(move)]
            value = direct + value_after(search.network, out, lifted, placed)
        add_node(nodes, simulation, move, on_root_scale(search, simulation, corner, move, value), shortfall)
        if value == FINISHED:
            break
    parent.width = simulation.used - parent.first
    return count
