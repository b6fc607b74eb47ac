"""One request for a move: what every search starts from, and how each one reports."""

import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from math import inf
from random import Random
from typing import Any

import numpy as np

from ai.checkers.core.board import has_finished, next_corner, play
from ai.checkers.core.layouts import MOST_PLIES, SEARCH, Search, record
from ai.checkers.core.packing import pack_board, pack_rules, unpack_move
from ai.checkers.evaluation.learned import RUNAWAY, Learned
from ai.checkers.evaluation.network import FINISHED, WIDEST_LEAD, load_network, ranked_moves
from ai.checkers.evaluation.opponent_model import gain
from ai.checkers.evaluation.selection import (
    is_blocked,
    makes_progress,
    moves_network,
    table_network,
    walls_in_own_goal,
)
from ai.checkers.evaluation.stored import MOVE
from ai.runtime.control import Control, threads_for
from model.analysis import Analysis, Limits, Reply, SearchedMove, weigh
from model.checkers import GAME
from model.checkers.board import CORNERS
from model.checkers.ladders import gain_of_retreat, rivals_of, steps_gained
from model.checkers.notation import format_move
from model.checkers.state import QUIET_ROUNDS, State, Table
from model.record import History
from model.search import Experiment, Switches, own_moves

_RUIN = 6 * MOVE  # a loss as large as that of a marble about to be shut in
_RETREATS_ASKED = 2  # of the network's favourite moves; asking takes a millisecond or two


def blank_search(table: Table, network: str | None) -> Search:
    search = record(SEARCH)
    search["rules"] = pack_rules(table)
    if network:
        search["network"] = load_network(f"{network}-{table.rules.marbles}")
        search["gives_lead"] = network.endswith("lead")
    return search


class SearchRequest:
    """Moves are in the kernels' form throughout, and become text only in an Analysis."""

    def __init__(
        self, state: State, limits: Limits, control: Control, history: History = (), threads: int = 0
    ) -> None:
        self._started = time.perf_counter()
        self.control = control
        self._searches: list[Search] = []
        self.state, self.history = state, history
        self.limits = limits
        self.corner = state.table.corners[state.turn]
        colours = [*range(state.turn, len(state.marbles)), *range(state.turn)]
        self.turn_order = [state.table.corners[colour] for colour in colours if colour not in state.finished]
        self.flag = np.frombuffer(control.flag, np.uint8)
        self.random = Random(limits.seed)
        self.plies = min(limits.depth or MOST_PLIES, MOST_PLIES - 1)
        self.ahead = own_moves(limits.depth, len(self.turn_order)) if limits.depth else MOST_PLIES - 1
        self.threads = threads or threads_for(limits)

    def new_search(self, network: str | None) -> Search:
        return self.begin(blank_search(self.state.table, network))

    def begin(self, search: Search) -> Search:
        """Give one thread's workspace the board, and its share of the nodes that are left."""
        search["board"], search["nodes"], search["halted"] = pack_board(self.state), 0, False
        search["most_nodes"] = ((self.limits.nodes or 1 << 62) - self._nodes()) // self.threads
        self._searches.append(search)
        return search

    def report(self, line: Iterable[int], depth: int, values: Mapping[int, float], **more: Any) -> Analysis:
        """Pass on a result so far, and return it. `values` holds the line's first move, at least."""
        moves = [unpack_move(move) for move in line]
        by_move = {unpack_move(move): float(value) for move, value in values.items()}
        texts = tuple(map(format_move, moves))
        asked = {format_move(move): value for move, value in by_move.items()} if self.limits.all_moves else {}
        more = {"weighed": weigh(by_move, moves[0]), **self._effort()} | more
        result = Analysis(texts[0], by_move[moves[0]], line=texts, depth=depth, values=asked, **more)
        self.control.report(result)
        return result

    def searched(self, move: int, value: float, **more: Any) -> SearchedMove:
        """A move of the root's, for the tree that a search shows."""
        return SearchedMove(CORNERS[self.corner], unpack_move(move), float(value), **more)

    def stamped(self, analysis: Analysis) -> Analysis:
        """With the nodes and time spent up to now."""
        return replace(analysis, **self._effort())

    def _effort(self) -> dict[str, Any]:
        return {"nodes": self._nodes(), "seconds": time.perf_counter() - self._started}

    def share_spent(self) -> float:
        """Of the nodes allowed or, without such a limit, of the time; 0 if there is neither."""
        if self.limits.nodes:
            return self._nodes() / self.limits.nodes
        return min(1, (time.perf_counter() - self._started) / (self.limits.seconds or inf))

    def _nodes(self) -> int:
        return 1 + sum(int(search["nodes"]) for search in self._searches)


class RankedRequest(SearchRequest):
    """With the network that fits the table, and the root's moves as it ranks them."""

    def __init__(
        self, state: State, limits: Limits, control: Control, history: History = (), may_retreat: bool = False
    ) -> None:
        super().__init__(state, limits, control, history)
        self.network = table_network(state)
        self.search = self.new_search(self.network)
        legal = ranked_moves(self.search, self.corner)
        if self.network != moves_network(state) and RUNAWAY * MOVE < abs(max(legal.values())) < FINISHED:
            self.network = moves_network(state)
            self.search = self.new_search(self.network)
            legal = ranked_moves(self.search, self.corner)
        self.search["nodes"] = min(len(legal), self.search["most_nodes"])
        wise = {m: value for m, value in legal.items() if not walls_in_own_goal(state, unpack_move(m))}
        # The moves to consider, best first, with the network's static estimate of each.
        self.estimates = wise if wise and not limits.all_moves else legal
        if not (is_blocked(state) or limits.all_moves):
            self.estimates = (None if may_retreat else self._without_idle_retreats()) or self.estimates
        elif not limits.all_moves:
            # A blocker that steps to and fro would change the best plan at every turn, and none be begun.
            self.estimates = self.progressing() or self.estimates

    def _without_idle_retreats(self) -> dict[int, int]:
        """A retreat needs a gain that the board can show. One that looks poor is not asked for it."""
        return {
            move: value
            for place, (move, value) in enumerate(self.estimates.items())
            if steps_gained(self.state, plain := unpack_move(move)) >= 0
            or (place < _RETREATS_ASKED and gain_of_retreat(self.state, plain))
        }

    def progressing(self) -> dict[int, int]:
        """The estimates of the moves that make progress, short of ruinous ones."""
        least = max(self.estimates.values()) - _RUIN
        return {
            move: value
            for move, value in self.estimates.items()
            if value >= least and makes_progress(self.state, unpack_move(move))
        }

    def ran(self, algorithm: str, depth: int) -> Experiment:
        """One of master's searches, all of which the network guides."""
        switches = Switches(pruning=True, ordering=True, table=True)
        return Experiment(GAME, self.state, algorithm, switches, depth, Learned(self.network), "tuned")

    def report(self, line: Iterable[int], depth: int, values: Mapping[int, float], **more: Any) -> Analysis:
        """Everyone moves in turn along these lines. A hundredth of a move is finer than the network."""
        line = list(line)
        feared = feared_reply(self.state, zip(self.turn_order, line, strict=False))
        rounded = {move: round(float(value), 2) for move, value in values.items()}
        return super().report(line, depth, rounded, feared=feared, **more)


def feared_reply(state: State, replies: Iterable[tuple[int, int]]) -> Reply | None:
    """Of some replies, each a corner and its move, the rival's that gains most."""
    allies = [state.table.corners[colour] for colour in state.table.side_of[state.turn]]
    hostile = [(corner, move) for corner, move in replies if corner not in allies]
    if not hostile:
        return None
    corner, move = max(hostile, key=lambda reply: gain(*reply))
    return Reply(CORNERS[corner], unpack_move(move))


Foresight = Callable[[int], int | None]  # from the corner to move: its move, or None for the network's


def expected_line(
    request: RankedRequest, first: int, plies: int, foresee: Foresight = lambda _corner: None
) -> list[int]:
    """Everyone's moves in turn, as far as they are legal and nobody finishes or passes."""
    board, rules, state = request.search["board"], request.search["rules"], request.state
    playing = [corner for corner in state.table.corners if (board["playing"] >> corner) & 1]
    before, corner, line = board.copy(), request.corner, [first]
    while len(line) < plies and _is_sure_to_go_on(state, len(line), len(playing)):
        play(board, corner, line[-1])
        if any(has_finished(board, rules, each) for each in playing):
            break
        corner = next_corner(board, corner)
        legal, foreseen = ranked_moves(request.search, corner), foresee(corner)
        move = next(iter(legal), 0) if foreseen is None else foreseen
        if move not in legal:
            break
        line.append(move)
    request.search["board"] = before
    return line


def _is_sure_to_go_on(state: State, plies: int, playing: int) -> bool:
    """Whether the no-progress rule cannot yet have ended the game."""
    seats = len(state.marbles)
    return state.quiet + -(-plies // playing) * seats < QUIET_ROUNDS * seats


def rival_corners(state: State, colour: int) -> list[int]:
    return [state.table.corners[rival] for rival in rivals_of(state, colour)]


def rival_moves(search: Search, corner: int) -> float:
    """The moves that a rival needs by a network that counts them, and half a move for moving later."""
    values = ranked_moves(search, corner).values()
    return 1.5 - min(0, max(values, default=0)) / MOVE


def leads(estimates: dict[int, int], to_beat: float) -> dict[int, float]:
    """Each move's lead over a rival who needs `to_beat` moves, from a network that counts moves."""
    return {move: to_beat - 1 + min(0, value) / MOVE for move, value in estimates.items()}


def first_leads(request: RankedRequest) -> dict[int, float]:
    """Each move's lead before any search, whichever network the table has."""
    if request.search["gives_lead"]:
        return {move: min(value, WIDEST_LEAD) / MOVE for move, value in request.estimates.items()}
    rivals = (
        rival_moves(request.search, corner) for corner in rival_corners(request.state, request.state.turn)
    )
    return leads(request.estimates, min(rivals, default=0.0))
