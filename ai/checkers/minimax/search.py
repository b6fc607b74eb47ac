"""A compiled minimax search from Python's side: iterative deepening, and what it has to show for itself."""

import threading
from collections.abc import Sequence
from dataclasses import fields, replace
from functools import cached_property, partial
from itertools import takewhile
from typing import Any

import numpy as np

from ai.checkers.core.layouts import Search, corner_of, move_in, spend
from ai.checkers.core.packing import unpack_move
from ai.checkers.evaluation.learned import Learned
from ai.checkers.evaluation.selection import walls_in_own_goal
from ai.checkers.minimax.layouts import (
    DEEPEST,
    DEVIATES,
    EVERYONE,
    LOGGED,
    OUT_OF_TURN,
    Minimax,
    pack_experiment,
    pack_frame,
)
from ai.checkers.minimax.root import after_slip, list_root, search_root, tie_break
from ai.checkers.request import SearchRequest, blank_search, feared_reply
from ai.readable.deepening import slipped, unfinished_note
from ai.runtime.kernels import scramble
from model.analysis import Analysis, Bound, SearchedMove
from model.checkers.board import CORNERS as SEATS
from model.checkers.notation import format_move
from model.checkers.state import State
from model.search import Experiment

_TOO_LATE_TO_DEEPEN = 0.12  # of the limit: a round more takes about eight times as long as all before it
_PLY = (LOGGED.names or ()).index("ply")
_MOST_KEPT = 8
_MOVES_OPENED = 16  # of the root's, in the tree that is shown


def search_minimax(request: SearchRequest, experiment: Experiment, spares_lodgers: bool = False) -> Analysis:
    """With `spares_lodgers` it never walls a foreign marble into its goal, where that would stop both."""
    return _Deepening(request, experiment, spares_lodgers).search()


_KEPT = threading.local()


def _workspaces(experiment: Experiment, state: State) -> tuple[Search, Minimax]:
    """A thread keeps those of its last few players: setting them up takes longer than a short search."""
    kept = vars(_KEPT).setdefault("workspaces", {})
    scoring = experiment.scoring
    settings = (getattr(experiment, each.name) for each in fields(Experiment) if each.name != "state")
    key = state.table, scoring, *settings
    if (found := kept.get(key)) is None:
        if len(kept) >= _MOST_KEPT:
            kept.clear()
        network = scoring.network if isinstance(scoring, Learned) else None
        found = kept[key] = blank_search(state.table, network), pack_experiment(experiment, state)
    pack_frame(found[1]["frames"][0], state)
    return found[0], found[1]


class _Deepening:
    def __init__(self, request: SearchRequest, experiment: Experiment, spares_lodgers: bool) -> None:
        self._request, self._experiment = request, experiment
        self._seed, state = scramble(request.random.getrandbits(62)), request.state
        search, minimax = _workspaces(experiment, state)
        self._search, self._minimax = request.begin(search), minimax
        minimax["every_move"] = request.limits.all_moves
        list_root(search, minimax, self._seed)
        self._moves: list[int] = minimax["root_moves"][: minimax["root_count"]].tolist()
        if spares_lodgers and state.table.rules.finish == "all-marbles" and not request.limits.all_moves:
            self._order(
                [m for m in self._moves if not walls_in_own_goal(state, unpack_move(m))] or self._moves
            )

    def search(self) -> Analysis:
        request, experiment, minimax = self._request, self._experiment, self._minimax
        has_budget = request.limits.seconds or request.limits.nodes
        analysis, best, values = None, 0, dict[int, float]()
        for depth in experiment.depths(DEEPEST) if has_budget else [int(minimax["plies"])]:
            if analysis:
                if not spend(self._search, request.flag, 1):  # the root, once more
                    break
                if experiment.selection:
                    self._order(sorted(values, key=lambda move: (move != best, -values[move])))
            favourite = search_root(self._search, minimax, request.flag, depth, self._seed)
            is_whole = not self._search["halted"]
            # The former best move is searched first, so any move that beats it in half a pass is better.
            is_news = not analysis or (experiment.selection and not request.limits.all_moves)
            if is_whole or (favourite and is_news):
                found = minimax["root_values"][: minimax["searched"]].tolist()
                best, values = favourite, dict(zip(self._moves, found, strict=False))
                analysis = self._report(
                    values, depth if is_whole else analysis.depth if analysis else 0, is_whole
                )
            if not (is_whole and has_budget and self._may_deepen()):
                break
        if not analysis:
            best = max(self._moves, key=partial(tie_break, self._search, request.corner))
            score = experiment.scoring.score(request.state, SEATS[request.corner])
            analysis = request.report([best], 0, {best: score}, **self._said_of(0))
        played = after_slip(self._search, minimax, self._seed, best) if experiment.slips else best
        return slipped(analysis, format_move(unpack_move(played)), values.get(played))

    def _said_of(self, depth: int) -> dict[str, Any]:
        experiment = self._experiment
        ran = experiment if depth == experiment.depth else replace(experiment, depth=max(1, depth))
        return {"search": ran, "note": "" if depth else unfinished_note()}

    def _order(self, moves: list[int]) -> None:
        ranked = self._minimax["ranked"][0]
        ranked[: len(moves)] = ranked[[self._moves.index(move) for move in moves]]
        self._moves, self._minimax["root_count"] = moves, len(moves)

    def _may_deepen(self) -> bool:
        is_late = self._request.share_spent() > _TOO_LATE_TO_DEEPEN and not self._experiment.depth
        return bool(self._minimax["met_horizon"]) and not (self._experiment.selection and is_late)

    def _report(self, values: dict[int, float], depth: int, is_whole: bool) -> Analysis:
        minimax, request = self._minimax, self._request
        steps = list(takewhile(bool, minimax["lines"][0, 1:].tolist()))
        line = [move_in(step) for step in takewhile(lambda step: not step & OUT_OF_TURN, steps)]
        replies = list(takewhile(lambda step: corner_of(step) != request.corner, steps[1:]))
        chosen = [step for step in replies if step & DEVIATES][:1] or replies
        corners = request.state.table.corners
        left_nothing_out = not self._experiment.selection and minimax["replying"] == EVERYONE
        return request.report(
            line,
            depth,
            values,
            feared=feared_reply(request.state, [(corner_of(step), move_in(step)) for step in chosen]),
            proven=bool(is_whole and left_nothing_out and not minimax["met_horizon"]),
            tree=_LoggedTree(
                minimax["log"][: minimax["logged"]].copy(), corners if minimax["is_maxn"] else ()
            ),
            **self._said_of(depth),
        )


class _LoggedTree(Sequence[SearchedMove]):
    """The root's moves. They are made from the log only when asked for, as most are never looked at."""

    def __init__(self, log: Any, scored_corners: tuple[int, ...]) -> None:
        self._log, self._scored_corners = log, scored_corners

    def __len__(self) -> int:
        return len(self._moves)

    def __getitem__(self, index: Any) -> Any:
        return self._moves[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._moves == tuple(other)

    @cached_property
    def _moves(self) -> tuple[SearchedMove, ...]:
        """Only the best few are shown with what is below them."""
        starts = np.flatnonzero(self._log["ply"] == 1).tolist()
        opened = sorted(starts, key=lambda start: -self._log["value"][start])[:_MOVES_OPENED]
        spans = zip(starts, [*starts[1:], len(self._log)], strict=False)
        logs = (self._log[start : end if start in opened else start + 1] for start, end in spans)
        return tuple(self._subtree(log.tolist()[::-1]) for log in logs)

    def _subtree(self, entries: list[tuple[Any, ...]]) -> SearchedMove:
        """Take a node and all below it off the end of a reversed log."""
        scores, value, alpha, beta, nodes, step, ply, cut = entries.pop()
        children = []
        while entries and entries[-1][_PLY] > ply:
            children.append(self._subtree(entries))
        bound = Bound.of(value, alpha, beta) if nodes > 1 else Bound.EXACT
        by_seat = {SEATS[corner]: float(scores[corner]) for corner in self._scored_corners}
        return SearchedMove(
            SEATS[corner_of(step)],
            unpack_move(move_in(step)),
            value,
            bound,
            nodes,
            0,
            by_seat,
            tuple(children),
            cut,
        )
