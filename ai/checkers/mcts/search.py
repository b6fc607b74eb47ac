"""Where Monte Carlo tree search picks its move: a tree for each thread, their roots added up."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from math import inf, sqrt
from typing import Any

import numpy as np

from ai.checkers.core.layouts import Search, record
from ai.checkers.core.packing import unpack_move
from ai.checkers.evaluation.network import FINISHED, ranked_moves
from ai.checkers.evaluation.opponent_model import LEARNED_SPREAD, OpponentModel, model_opponents
from ai.checkers.evaluation.stored import MOVE
from ai.checkers.mcts.nodes import (
    NODE,
    PASS,
    SIMULATION,
    Nodes,
    PlanHistory,
    Simulation,
    add_node,
    new_history,
    on_root_scale,
)
from ai.checkers.mcts.puct import ROOM_FOR_A_SIMULATION, grow
from ai.checkers.request import RankedRequest, expected_line, first_leads, rival_corners
from model.analysis import MOST_WEIGHED, Analysis, Bound, SearchedMove, Weighed
from model.checkers.board import CORNERS
from model.checkers.state import State
from model.search import plies_to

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
        simulation["searcher"], simulation["horizon"] = request.corner, request.ahead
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

    def describe(self, candidate: int, lead: float, visits: int, is_opened: bool) -> SearchedMove:
        """A node knows only its own mover's value, so each shows those of the seats that moved down to it."""
        move, width, first, own_visits, *_rest = self.candidates[candidate].item()
        seat, *others = self._seats[:_PLIES_SHOWN]
        scores = {seat: lead}
        below = (
            self._describe_below(self.nodes[first:][:width], own_visits, others, scores) if is_opened else ()
        )
        return SearchedMove(seat, unpack_move(move), lead, Bound.EXACT, visits, visits, scores, below)

    def _describe_below(
        self, children: Nodes, all_visits: int, seats: list[str], above: dict[str, float]
    ) -> tuple[SearchedMove, ...]:
        described, lead = [], above[self._seats[0]]
        for move, width, first, visits, estimate, _prior, residual in children.tolist() if seats else ():
            if visits and move != PASS:
                scores = above | {seats[0]: estimate + residual / visits}
                is_opened = visits >= _OPENED_FROM * all_visits
                below = (
                    self._describe_below(self.nodes[first:][:width], visits, seats[1:], scores)
                    if is_opened
                    else ()
                )
                described.append(
                    SearchedMove(
                        seats[0], unpack_move(move), lead, Bound.EXACT, visits, visits, scores, below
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


_CANDIDATES = 14
_BATCHES = range(32, 4097)  # simulations between two checks of the roots
_SIMULATIONS_TO_DEPTH = (0, 0, 128, 512, 2048, 8192, 32_768, 131_072)  # the last serves for any deeper
_FIRST_REPORT, _REPORT_GROWTH = 512, 4


def search_mcts(request: RankedRequest) -> Analysis:
    leads, best = first_leads(request), next(iter(request.estimates))
    result = request.report([best], 1, leads)
    if request.ahead > 1 and len(request.estimates) > 1 and request.estimates[best] != FINISHED:
        # A search by depth or nodes depends on the position alone, so that anyone can repeat it.
        timed = not (request.limits.nodes or request.limits.depth)
        opponents = model_opponents(request.search, request.history if timed else ())
        result = _RootParallel(request, opponents, leads).search() or result
    tree = result.tree or tuple(request.searched(move, lead) for move, lead in leads.items())
    return replace(result, tree=tree, search=request.ran("mcts", result.depth))


class _RootParallel:
    def __init__(self, request: RankedRequest, opponents: OpponentModel, leads: dict[int, float]) -> None:
        self._request = request
        self._moves = list(request.estimates)[: None if request.limits.all_moves else _CANDIDATES]
        self._leads = np.array([leads[move] for move in self._moves])
        searches, history = (
            [request.search, *(request.new_search(request.network) for _ in range(1, request.threads))],
            new_history(),
        )
        for search in searches:
            opponents.write_into(search, request.corner)
        self._trees = [Tree(request, search, history, self._moves) for search in searches]
        for tree in self._trees[1:]:
            tree.simulation["seed"] = request.random.getrandbits(60)

    def search(self) -> Analysis | None:
        """The result, unless the search was halted before its first simulation."""
        request, (own, *others) = self._request, self._trees
        most = _SIMULATIONS_TO_DEPTH[: request.ahead + 1][-1] if request.limits.depth else inf
        simulations, next_report = 0, _FIRST_REPORT
        with ThreadPoolExecutor(request.threads) as pool:
            while not (own.search["halted"] or self._is_settled() or simulations >= most):
                batch = min(max(simulations // 4 // request.threads, _BATCHES[0]), _BATCHES[-1])
                helping = [pool.submit(tree.grow, batch, request.random.getrandbits(60)) for tree in others]
                own.grow(batch, request.random.getrandbits(60))
                for helper in helping:
                    helper.result()
                simulations += batch * request.threads
                if request.control.is_heard and simulations >= next_report and not own.search["halted"]:
                    next_report = _REPORT_GROWTH * simulations
                    self._report()
        if not (visits := self._total("visits")).any():
            return None
        opened = set(np.argsort(-visits, kind="stable")[:_CANDIDATES].tolist())
        moves = (
            own.describe(index, value, int(visits[index]), index in opened)
            for index, value in enumerate(self._values().tolist())
        )
        return replace(self._report(), tree=tuple(moves))

    def _total(self, field: str) -> Any:
        return np.sum([tree.candidates[field] for tree in self._trees], axis=0)

    def _is_settled(self) -> bool:
        """Whether the runner-up would need over half of the simulations still to come, to catch up."""
        visits, spent = np.sort(self._total("visits")), self._request.share_spent()
        lead = visits[-1] - visits[-2]
        return not self._request.limits.all_moves and bool(2 * lead * spent > visits.sum() * (1 - spent))

    def _values(self) -> Any:
        visits, residuals = self._total("visits"), self._total("residual")
        usual = residuals.sum() / (visits.sum() + 1)
        return self._leads + (residuals + usual) / (visits + 1)

    def _report(self) -> Analysis:
        visits, values, request = self._total("visits"), self._values(), self._request
        index = int((values if request.limits.all_moves else visits).argmax())
        later = iter(self._trees[0].likeliest_after(index))
        line = expected_line(
            request, self._moves[index], len(request.state.marbles) + 1, lambda _corner: next(later, None)
        )
        depth = plies_to(
            max(int(tree.simulation["deepest"]) for tree in self._trees), len(request.turn_order)
        )
        likeliest = sorted(range(len(visits)), key=lambda each: (each != index, -visits[each]))[:MOST_WEIGHED]
        weighed = (
            Weighed(unpack_move(self._moves[each]), min(1, sqrt(visits[each] / max(1, visits[index]))))
            for each in likeliest
        )
        return request.report(
            line, depth, dict(zip(self._moves, values, strict=True)), weighed=tuple(weighed)
        )
