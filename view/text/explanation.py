"""Why a computer played its move: a sentence, and the top of the tree that its search kept, as a trace."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf, nan

from model.analysis import Analysis, Bound, SearchedMove
from model.coach.coach import Remark, coach_of
from model.game import AnyGame
from model.lab.trace import NONE, ROOT, Act, Counts, Kind, Step, Trace
from model.language import _
from model.player import GREEDY, MATCH_ME, Player, algorithm
from model.search import Experiment
from model.wording import number
from view.text.analysis import player_title, search_title
from view.text.narration import value_text


@dataclass(frozen=True)
class Played:
    """A move, with who chose it, what its search said, and the search for the Lab to show."""

    player: Player
    analysis: Analysis
    experiment: Experiment
    has_own_tree: bool  # it is the very search that played: a tree that was kept, or the search run again

    @staticmethod
    def of(game: AnyGame, state: Hashable, player: Player, analysis: Analysis) -> "Played":
        """A level may be a tree search, or have one stand in for it. A solver is too deep to run again."""
        ran = analysis.search
        if ran and ran.is_tree_search and (not analysis.tree if ran.switches.table else ran.evaluation):
            return Played(player, analysis, ran, True)
        return Played(
            player,
            analysis,
            Experiment(game, state, evaluation=ran.evaluation if ran else None),
            bool(analysis.tree),
        )

    def merit(self, titles: Mapping[str, str]) -> Remark:
        """The coach's remark, where the coach has one that rests on the board alone."""
        coach, state = coach_of(self.experiment.game), self.experiment.state
        return (
            coach.merit(state, self.analysis, self.analysis.move, titles)
            if coach.sees_the_board
            else Remark("")
        )

    def method(self) -> str:
        method = search_title(self.analysis.search) if self.analysis.search else player_title(self.player)
        if self.analysis.tree:
            words = _("The search: {method}.")
        elif self.has_own_tree and not self.analysis.depth:
            words = _("The search: {method}. Its first pass is run to the end here.")
        elif self.has_own_tree:
            words = _("The search: {method}. It is run again here, to the depth that it reached.")
        else:
            words = _(
                "The player: {method}. It keeps no tree, so here is the Lab's own search of the position."
            )
        return " ".join(filter(None, (words.format(method=method.rstrip(".")), self.analysis.note)))

    def reason(self, trace: Trace, titles: Mapping[str, str]) -> str:
        analysis, experiment = self.analysis, trace.experiment
        if self.player.name == MATCH_ME.name and analysis.tree and analysis.note:  # it held a move back
            words = _("{seat} played {move} to keep the game close.")
        elif self.experiment.slips and analysis.note:
            words = _("{seat} played {move} by a slip.")
        elif self.has_own_tree and not analysis.depth:
            words = _("{seat} played {move}, the best that it had when its search was cut short.")
        elif self.has_own_tree and trace.is_complete and not trace.is_chance(ROOT):
            return _why(trace, analysis, titles, self.merit(titles).text)
        elif self.player.is_bot:
            words = _("{seat} played {move}. A bot does not say why.")
        elif self.player.bare == algorithm("random"):
            words = _("{seat} played {move}, picked at random.")
        elif self.player.bare == GREEDY:
            words = _("{seat} played {move} because no move gains more at once.")
        elif analysis.proven:
            words = _("{seat} played {move} because it is proven to be worth {value}, and no move is better.")
        else:
            words = _("{seat} played {move}, which it put at {value}.")
        value = number(experiment.game.as_shown(experiment.state, analysis.value), exact=analysis.proven)
        return words.format(seat=titles[trace.searcher], move=analysis.move, value=value)


def summary_trace(experiment: Experiment, analysis: Analysis) -> Trace:
    """It has one step, the result: a compiled search is too quick to write down how it went."""
    trace = Trace(experiment)
    trace.is_summary, trace.totals = True, Counts(nodes=analysis.nodes)
    game, moves = experiment.game, tuple(analysis.tree)
    played = next(
        (one for one in moves if game.format_move(experiment.state, one.move) == analysis.move), None
    )
    trace.analysis = analysis = replace(analysis, value=played.value) if played else analysis  # unrounded
    scores, visits = played.scores if played else {}, sum(one.visits for one in moves)
    root = SearchedMove("", None, analysis.value, Bound.EXACT, analysis.nodes, visits, scores, moves)
    _add(trace, NONE, root, experiment.state, any(one.scores for one in moves))
    trace.best[ROOT] = next((c for c in trace.children(ROOT) if trace.move_text(c) == analysis.move), NONE)
    trace.add_step(Step(Act.RETURN, ROOT, -inf, inf, trace.value[ROOT], trace.best[ROOT]))
    return trace


def _add(trace: Trace, parent: int, found: SearchedMove, state: Hashable, has_scores: bool) -> int:
    game, move, mover = trace.experiment.game, NONE, NONE
    if parent != NONE:
        mover = trace.seats.index(found.seat)
        before = trace.turned(state, mover)
        move, state = (
            trace.move_number(found.move, game.format_move(before, found.move)),
            game.apply(before, found.move),
        )
        if trace.is_pooled(parent):  # after the one reply, the other opponents pass
            state = trace.turned(state, trace.seats.index(trace.searcher))
    seat = trace.seats.index(found.children[0].seat) if found.children else trace.seat_at(state)
    is_leaf = found.nodes <= 1 and found.visits <= 1 and not found.children
    node = trace.add_node(parent, move, mover, seat, Kind.LEAF if is_leaf else Kind.INNER)
    trace.value[node], trace.bound[node] = trace.sign * found.value, trace.sign * found.bound
    trace.left[node], trace.searched_below[node] = 0, found.nodes - 1
    trace.pools_replies |= len({child.seat for child in found.children}) > 1
    if found.visits:
        trace.visits[node] = found.visits
    if has_scores:
        trace.scores.extend(found.scores.get(name, nan) for name in trace.seats)
    by_visits = sorted(found.children, key=lambda child: -child.visits)  # other searches keep their order
    children = [_add(trace, node, child, state, has_scores) for child in by_visits]
    trace.best[node] = _preferred(trace, node, children)
    if found.cut:
        cut = trace.add_node(node, NONE, NONE, NONE, Kind.PRUNED)
        trace.stands_for[cut], trace.left[cut] = found.cut, 0
        trace.scores.extend([nan] * len(trace.seats) * has_scores)
    trace.end[node] = len(trace.parent)
    return node


def _preferred(trace: Trace, node: int, children: Sequence[int]) -> int:
    return max(children, key=lambda child: _preference(trace, node, child), default=NONE)


def _preference(trace: Trace, node: int, child: int) -> tuple[float, float, bool]:
    """Higher for the child that the mover at `node` likes better."""
    scores = trace.scores_of(child)
    value = (
        scores[trace.mover[child]] if scores else trace.value[child] * (1 if trace.maximises(node) else -1)
    )
    return trace.visits.get(child, 0), value, trace.bound[child] == Bound.EXACT


def _why(trace: Trace, played: Analysis, titles: Mapping[str, str], merit: str) -> str:
    seat, children = titles[trace.searcher], [c for c in trace.children(ROOT) if not trace.was_skipped(c)]
    chosen = next((child for child in children if trace.move_text(child) == played.move), NONE)
    if chosen == NONE:
        return _("{seat} played {move}.").format(seat=seat, move=played.move)
    if len(trace.experiment.game.moves(trace.experiment.state)) == 1:
        return _("{seat} played {move}, the only move there was.").format(seat=seat, move=played.move)
    rival = _preferred(trace, ROOT, [child for child in children if child != chosen])
    if trace.visits:
        reason = _("It kept doing well in the search, and got {share} of {visits:,} visits.")
    elif rival != NONE and _preference(trace, ROOT, rival)[1] > _preference(trace, ROOT, chosen)[1]:
        reason = _("This search puts it at {value}.")
    elif trace.analysis.proven:
        reason = _("It is proven to be worth {value}, and no move is better.")
    elif trace.experiment.round > 2 and trace.experiment.ahead > 1:
        reason = _("Looking {ahead} of its own moves ahead, {seat} found that it scores best: {value}.")
    elif trace.analysis.depth > 1:
        reason = _("Searched to depth {depth}, it scores best: {value}.")
    else:
        reason = _("It scores best at once: {value}.")
    opening = _("{seat} played {move}.").format(seat=seat, move=played.move)
    sentence = reason.format(
        seat=seat,
        move=played.move,
        value=_own_value(trace, chosen),
        depth=trace.analysis.depth,
        ahead=trace.experiment.ahead,
        share=_share(trace, chosen),
        visits=trace.visits.get(ROOT, 0),
    )
    return " ".join(
        filter(None, (opening, merit, sentence, _rival(trace, chosen, rival), _reply(trace, chosen, titles)))
    )


def _rival(trace: Trace, chosen: int, rival: int) -> str:
    if rival == NONE:
        return ""
    if trace.visits:
        words = _("Next came {move}, with {share}.")
    elif trace.bound[rival] and not trace.scores:
        words = _("Every other move that it tried was shown to be no better.")
        if _preference(trace, ROOT, rival)[1] > _preference(trace, ROOT, chosen)[1]:
            words = _("{move} gets {value}.")
    elif trace.value[rival] == trace.value[chosen]:
        words = _("{move} is just as good.")
    else:
        words = _("{move} gets {value}.")
    return words.format(
        move=trace.move_text(rival), value=_own_value(trace, rival), share=_share(trace, rival)
    )


def _reply(trace: Trace, chosen: int, titles: Mapping[str, str]) -> str:
    reply = trace.best[chosen]
    if reply == NONE or trace.mover[reply] == NONE:
        return ""
    seat = titles[trace.seats[trace.mover[reply]]]
    return _("It expects {seat} to answer {move}.").format(seat=seat, move=trace.move_text(reply))


def _own_value(trace: Trace, node: int) -> str:
    if not trace.scores:
        return value_text(trace, node)
    return number(trace.value[node], (trace.value[child] for child in trace.children(ROOT)))


def _share(trace: Trace, node: int) -> str:
    return f"{trace.visits.get(node, 0) / trace.visits.get(ROOT, 1):.0%}"
