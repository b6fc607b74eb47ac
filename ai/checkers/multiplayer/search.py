"""Where paranoid, max^n, BRS and OPPS pick their move: the root, and iterative deepening."""

from dataclasses import replace
from functools import cache, partial
from itertools import takewhile
from math import inf
from typing import Any, NamedTuple

from ai.checkers.core.layouts import MOST_PLIES, spend
from ai.checkers.core.moves import ANY_RETREAT
from ai.checkers.core.packing import unpack_move
from ai.checkers.evaluation.learned import Learned
from ai.checkers.multiplayer.layouts import DEVIATES, EVERYONE, OUT_OF_TURN
from ai.checkers.multiplayer.packing import pack_experiment
from ai.checkers.multiplayer.ranking import add_moves, unpack_ranked
from ai.checkers.multiplayer.recursion import alphabeta, maxn
from ai.checkers.multiplayer.ties import tie_break
from ai.checkers.request import SearchRequest, feared_reply
from ai.readable.deepening import depths, unfinished_note
from ai.readable.root import HAIR
from model.analysis import Analysis
from model.checkers.board import CORNERS as SEATS
from model.lab.experiment import Experiment, method_title
from model.searched import Bound, SearchedMove

_TOO_LATE_TO_DEEPEN = 0.12  # of the limit: a round more takes about eight times as long as all before it
_PLY = 6  # its place in a logged node
_MOVES_OPENED = 16  # of the root's, in the tree that is shown


class _Result(NamedTuple):
    """Of one of the root's moves."""

    value: float
    line: list[int]  # steps
    log: Any


def search_minimax(request: SearchRequest, experiment: Experiment) -> Analysis:
    return _Root(request, experiment).search()


class _Root:
    def __init__(self, request: SearchRequest, experiment: Experiment) -> None:
        self._request, self._experiment = request, experiment
        scoring = experiment.scoring
        self._search = request.new_search(scoring.network if isinstance(scoring, Learned) else None)
        self._minimax = minimax = pack_experiment(experiment, request.state)
        self._every_move = request.limits.all_moves
        retreat = 0 if experiment.selection and not self._every_move else ANY_RETREAT
        count = add_moves(self._search, minimax, 0, request.corner, 0, retreat)
        ranked = sorted(minimax["ranked"][0, :count].tolist(), reverse=True)
        kept = ranked if self._every_move else ranked[: minimax["widths"][0]]
        self._ranked = {unpack_ranked(each)[1]: each for each in kept}  # by move, in the order to search them
        self._tie_break = cache(partial(tie_break, self._search, request.corner))

    def search(self) -> Analysis:
        request, experiment, minimax = self._request, self._experiment, self._minimax
        analysis, results, best = None, {}, 0
        for depth in depths(experiment, request.limits):
            minimax["met_horizon"] = False
            if analysis and not spend(self._search, request.flag, 1):  # the root, once more
                break
            found, favourite = self._search_moves(int(min(experiment.plies(depth), MOST_PLIES - 2)))
            is_whole = not self._search["halted"]
            # The former best move is searched first, so any move that beats it in half a pass is better.
            if is_whole or (found and (not analysis or (experiment.selection and not self._every_move))):
                results, best = found, favourite
                analysis = self._report(results, best, (depth or 0) - (not is_whole), is_whole)
            if not (is_whole and self._may_deepen(depth or 0)):
                break
            if experiment.selection:
                order = sorted(results, key=lambda move: (move != best, -results[move].value))
                self._ranked = {move: self._ranked[move] for move in order}
        if not analysis:
            best = max(self._ranked, key=self._tie_break)
            analysis = request.report(
                [best], 0, {best: experiment.scoring.score(request.state, SEATS[request.corner])}
            )
        if not analysis.depth:
            analysis = replace(analysis, note=unfinished_note())
        return replace(analysis, tree=self._tree(results), method=method_title(experiment))

    def _may_deepen(self, depth: int) -> bool:
        if not self._minimax["met_horizon"] or self._experiment.plies(depth + 1) > MOST_PLIES - 2:
            return False
        is_late = self._request.share_spent() > _TOO_LATE_TO_DEEPEN and not self._experiment.depth
        return not (self._experiment.selection and is_late)

    def _search_moves(self, plies: int) -> tuple[dict[int, _Result], int]:
        """One pass, as far as it gets, and its best move. Ties are broken as at the readable root."""
        search, minimax, flag = self._search, self._minimax, self._request.flag
        found: dict[int, _Result] = {}
        best, highest = 0, -inf
        for move, ranked in self._ranked.items():
            wins_tie = bool(best and minimax["met_horizon"]) and self._tie_break(move) > self._tie_break(best)
            minimax["logged"] = 0
            if self._experiment.algorithm == "maxn":
                value = maxn(search, minimax, flag, 1, ranked, plies - 1)
            else:
                alpha = highest - HAIR * wins_tie if minimax["pruning"] and not self._every_move else -inf
                value = alphabeta(search, minimax, flag, 1, ranked, 0, plies - 1, alpha, inf)
            if search["halted"]:
                break
            line = list(takewhile(bool, minimax["lines"][1].tolist()))
            found[move] = _Result(value, line, minimax["log"][: minimax["logged"]].copy())
            if value > highest or (wins_tie and value == highest):
                best, highest = move, value
        return found, best

    def _report(self, results: dict[int, _Result], best: int, depth: int, is_whole: bool) -> Analysis:
        minimax, steps = self._minimax, results[best].line
        line = [step & 0xFFFF for step in takewhile(lambda step: not step & OUT_OF_TURN, steps)]
        replies = list(takewhile(lambda step: _corner(step) != self._request.corner, steps[1:]))
        chosen = [step for step in replies if step & DEVIATES] or replies
        left_nothing_out = not self._experiment.selection and minimax["replying"] == EVERYONE
        return self._request.report(
            line,
            depth,
            {move: result.value for move, result in results.items()},
            feared=feared_reply(self._request.state, [(_corner(step), step & 0xFFFF) for step in chosen]),
            proven=bool(is_whole and left_nothing_out and not minimax["met_horizon"]),
        )

    def _tree(self, results: dict[int, _Result]) -> tuple[SearchedMove, ...]:
        opened = sorted(results, key=lambda move: -results[move].value)[:_MOVES_OPENED]
        logs = (result.log[: None if move in opened else 1] for move, result in results.items())
        return tuple(self._subtree(log.tolist()[::-1]) for log in logs)

    def _subtree(self, entries: list[tuple[Any, ...]]) -> SearchedMove:
        """Take a node and all below it off the end of a reversed log."""
        scores, value, alpha, beta, nodes, step, ply, cut = entries.pop()
        children = []
        while entries and entries[-1][_PLY] > ply:
            children.append(self._subtree(entries))
        corners = self._request.state.table.corners if self._experiment.algorithm == "maxn" else ()
        bound = Bound.of(value, alpha, beta) if nodes > 1 else Bound.EXACT
        by_seat = {SEATS[corner]: float(scores[corner]) for corner in corners}
        return SearchedMove(
            SEATS[_corner(step)],
            unpack_move(step & 0xFFFF),
            value,
            bound,
            nodes,
            0,
            by_seat,
            tuple(children),
            cut,
        )


def _corner(step: int) -> int:
    return (step >> 16) & 7
