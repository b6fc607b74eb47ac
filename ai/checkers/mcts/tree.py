"""One thread's tree, from Python's side."""

import numpy as np

from ai.checkers.core.layouts import Search, record
from ai.checkers.core.packing import unpack_move
from ai.checkers.evaluation.network import ranked_moves
from ai.checkers.evaluation.stored import MOVE
from ai.checkers.evaluation.styles import LEARNED_SPREAD
from ai.checkers.expected_line import rival_corners
from ai.checkers.mcts.history import PlanHistory
from ai.checkers.mcts.nodes import NODE, PASS, SIMULATION, Node, Nodes, Simulation, add_node, on_root_scale
from ai.checkers.mcts.puct import ROOM_FOR_A_SIMULATION, grow
from ai.checkers.request import RankedRequest
from model.checkers.board import CORNERS
from model.checkers.state import State
from model.searched import Bound, SearchedMove

MOST_NODES = 2_500_000  # 80 MB, for all the threads together
_PLIES_SHOWN = 3
_OPENED_FROM = 0.25  # of its parent's visits, for a node to be shown with its children


class Tree:
    """The root is node 0, and the candidate moves follow it."""

    def __init__(
        self, request: RankedRequest, search: Search, history: PlanHistory, moves: list[int]
    ) -> None:
        self._flag, self._history, self.search = request.flag, history, search
        self._seats = [CORNERS[corner] for corner in request.turn_order]
        room = min(MOST_NODES // request.threads, int(search["most_nodes"]))  # each node costs a position
        self.nodes: Nodes = np.zeros(max(room, 0) + 1 + len(moves) + ROOM_FOR_A_SIMULATION, NODE)
        self.nodes[0]["first"], self.nodes[0]["width"] = 1, len(moves)
        self.candidates: Nodes = self.nodes[1 : 1 + len(moves)]
        simulation = self.simulation = record(SIMULATION)
        simulation["board"], simulation["used"] = search["board"], 1
        simulation["searcher"], simulation["horizon"] = request.corner, request.deepest
        if not search["gives_lead"]:
            write_utilities(request.state, search, simulation)
        for move in moves:
            estimate = on_root_scale(search, simulation, request.corner, move, request.estimates[move])
            shortfall = (request.estimates[moves[0]] - request.estimates[move]) / LEARNED_SPREAD
            add_node(self.nodes, simulation, move, estimate, 0 if request.limits.all_moves else shortfall)

    def grow(self, simulations: int, seed: int) -> None:
        """A full tree starts again from its candidates, which keep what they have learnt."""
        while simulations := grow(
            self.search, self._flag, self.nodes, self._history, self.simulation, simulations
        ):
            if self.search["halted"]:
                return
            self.candidates["width"] = 0
            self.simulation["used"], self.simulation["seed"] = 1 + len(self.candidates), seed + simulations

    def likeliest_after(self, candidate: int) -> list[int]:
        node, line = self.candidates[candidate], []
        while node["width"]:
            children = self.nodes[node["first"] :][: node["width"]]
            node = children[children["visits"].argmax()]
            line.append(int(node["move"]))
        return line

    def describe(self, candidate: int, lead: float, visits: int) -> SearchedMove:
        """A node knows only its own mover's value, so each shows those of the seats that moved down to it."""
        node, seats = self.candidates[candidate], self._seats
        scores = {seats[0]: float(lead)}
        below = self._describe_below(node, seats[1:_PLIES_SHOWN], scores)
        return SearchedMove(
            seats[0], unpack_move(node["move"]), float(lead), Bound.EXACT, visits, visits, scores, below
        )

    def _describe_below(
        self, parent: Node, seats: list[str], above: dict[str, float]
    ) -> tuple[SearchedMove, ...]:
        described = []
        for node in self.nodes[parent["first"] :][: parent["width"]] if seats else ():
            if (visits := int(node["visits"])) and node["move"] != PASS:
                scores = above | {seats[0]: float(node["estimate"] + node["residual"] / visits)}
                below = (
                    self._describe_below(node, seats[1:], scores)
                    if visits >= _OPENED_FROM * parent["visits"]
                    else ()
                )
                lead = above[self._seats[0]]
                described.append(
                    SearchedMove(
                        seats[0], unpack_move(node["move"]), lead, Bound.EXACT, visits, visits, scores, below
                    )
                )
        return tuple(described)


def write_utilities(state: State, search: Search, simulation: Simulation) -> None:
    """A partner's moves count as one's own, and the rivals together weigh as much as one's side."""
    table = state.table
    playing = {colour: corner for colour, corner in enumerate(table.corners) if colour not in state.finished}
    for colour, corner in playing.items():
        simulation["starts"][corner] = min(-1, max(ranked_moves(search, corner).values(), default=0) / MOVE)
        side = [playing[other] for other in playing if other in table.side_of[colour]]
        rivals = rival_corners(state, colour)
        simulation["utilities"][corner, side] = 1
        simulation["utilities"][corner, rivals] = -len(side) / max(1, len(rivals))
        simulation["utilities"][corner, corner] = 0  # its own value is counted anyway
