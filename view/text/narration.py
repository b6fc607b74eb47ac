"""A trace in words: a sentence for each step and node, the pseudocode, and the quiz's question."""

from collections.abc import Iterable, Mapping
from math import isnan

from model.analysis import Bound
from model.lab.trace import MOST_NODES, NONE, ROOT, Act, Kind, Step, Trace
from model.language import _, ngettext
from model.wording import number

_SIGNS = {Bound.AT_MOST: "≤", Bound.EXACT: "", Bound.AT_LEAST: "≥"}


def bounded(value: float, bound: Bound, among: Iterable[float] = (), exact: bool = False) -> str:
    return _SIGNS[bound] + number(value, among, exact)


def score_texts(scores: Iterable[float]) -> tuple[str, ...]:
    """A Monte Carlo tree has no value for a seat that has yet to move."""
    return tuple("" if isnan(score) else number(score) for score in scores)


def value_text(trace: Trace, node: int) -> str:
    """A finished node's value, with its bound, told apart from its siblings'; for max^n, every seat's."""
    if scores := trace.scores_of(node):
        return "(" + ", ".join(text or "–" for text in score_texts(scores)) + ")"
    rivals = trace.children(ROOT if node == ROOT else trace.parent[node])
    return bounded(
        trace.value[node], trace.bound_of(node), map(trace.value.__getitem__, rivals), trace.analysis.proven
    )


def cut_rule(trace: Trace, holds: bool = True) -> str:
    if trace.experiment.strict:
        return "α > β" if holds else "α ≤ β"
    return "α ≥ β" if holds else "α < β"


def pseudocode(trace: Trace, index: int) -> tuple[list[str], int]:
    """The lines, and which of them a step performs."""
    experiment, step = trace.experiment, trace.step(index)
    on, maxn = experiment.switches, experiment.algorithm == "maxn"
    window = ", α, β" if on.pruning else ""
    keep = _("keep the mover's best v") if maxn else _("keep the highest or lowest v")
    lines = (
        (True, 0, _("search(node{window}):").format(window=window), index == 0),
        (True, 1, _("if a leaf: return its score"), step.act == Act.SCORE),
        (on.table, 1, _("if in the table: return that"), step.act == Act.RECALL),
        (bool(trace.odds), 1, _("if chance: return Σ odds × v"), _is_averaging(trace, step)),
        (on.symmetry, 1, _("leave out mirror images"), step.act == Act.MIRROR),
        (True, 1, _("for each move, likeliest first:") if on.ordering else _("for each move:"), False),
        (True, 2, _("v = search(child{window})").format(window=window), step.act == Act.ENTER),
        (True, 2, _("keep best v; raise α or lower β") if on.pruning else keep, step.act == Act.COMPARE),
        (on.pruning, 2, _("if {rule}: cut the rest").format(rule=cut_rule(trace)), step.act == Act.PRUNE),
        (True, 1, _("return the best v"), step.act == Act.RETURN),
    )
    shown = [("  " * indent + text, is_current) for is_shown, indent, text, is_current in lines if is_shown]
    return [text for text, _is_current in shown], [is_current for _text, is_current in shown].index(True)


def _is_averaging(trace: Trace, step: Step) -> bool:
    return step.node in trace.odds if step.act == Act.ENTER else trace.is_chance(step.node)


def is_question(trace: Trace, index: int) -> bool:
    """Whether the search is about to test alpha against beta, with moves still to try."""
    step = trace.step(index)
    if not trace.experiment.switches.pruning or step.act != Act.COMPARE or index == trace.last_step:
        return False
    chooses = step.best != NONE and trace.seat[step.node] != NONE and step.node != ROOT
    return chooses and trace.acts[index + 1] in (Act.ENTER, Act.PRUNE)


def is_cut_next(trace: Trace, index: int) -> bool:
    return trace.acts[index + 1] == Act.PRUNE


def caveat(trace: Trace) -> str:
    """Why the trace is not the whole of a finished search, if it is not."""
    stopped = _("The search was stopped before it finished.") if trace.is_stopped else ""
    limit = _("Recording stopped at the limit of {limit:,} nodes; the search went on.").format(
        limit=MOST_NODES
    )
    return " ".join(filter(None, (limit if trace.is_truncated else "", stopped)))


class Narrator:
    def __init__(self, trace: Trace, titles: Mapping[str, str]) -> None:
        self._trace = trace
        self._titles = [titles[seat] for seat in trace.seats]
        self._searcher, self._viewpoint = titles[trace.searcher], titles[trace.viewpoint]

    def step(self, index: int) -> str:
        step = self._trace.step(index)
        tell = {
            Act.ENTER: self._enter,
            Act.COMPARE: self._compare,
            Act.PRUNE: self._prune,
            Act.MIRROR: self._mirror,
        }
        return tell[step.act](step, index) if step.act in tell else self.node(step.node, index)

    def node(self, node: int, index: int) -> str:
        """What is known of a node at a step."""
        trace = self._trace
        if trace.entered[node] > index:
            return _("The search has not come this far yet.")
        if trace.left[node] > index:
            return _("The search has not finished with this position.")
        return self._verdict(node).format(
            value=value_text(trace, node),
            bare=number(trace.value[node]),
            searcher=self._searcher,
            seat=self._viewpoint,
            move=self._move(trace.best[node]) if trace.best[node] != NONE else trace.analysis.move,
            count=trace.stands_for[node] if trace.was_skipped(node) else trace.nodes_below(node),
            visits=trace.visits.get(node, 0),
        )

    def origin(self, node: int) -> str:
        """How a finished node came by its value."""
        trace = self._trace
        children = [child for child in trace.children(node) if not trace.was_skipped(child)]
        values = [number(trace.value[child]) for child in children]
        if trace.is_chance(node):
            terms = (f"{number(trace.odds[c])} × {value}" for c, value in zip(children, values, strict=True))
            words, listed = _("Chance acts here: {values} = {value}."), " + ".join(terms)
        elif trace.maximises(node):
            words, listed = (
                _("{seat} takes the highest that it searched ({values}): {value}."),
                ", ".join(values),
            )
        else:
            words, listed = (
                _("{seat} takes the lowest that it searched ({values}): {value}."),
                ", ".join(values),
            )
        return words.format(seat=self._chooser(node), values=listed, value=number(trace.value[node]))

    def _verdict(self, node: int) -> str:
        trace, kind = self._trace, Kind(self._trace.kind[node])
        if trace.is_summary and (words := self._summary(node)):
            return words
        if kind == Kind.LEAF and trace.scores:
            return _("This is a leaf, with a score for each seat: {value}.")
        if kind == Kind.LEAF and trace.seat[node] == NONE:
            return _("Play ends here, and is worth {value} to {seat}.")
        if kind != Kind.INNER:
            return {
                Kind.LEAF: _("The search looks no deeper, and puts this at {value} for {seat}."),
                Kind.RECALLED: _("The table has met this position before, and gives its value as {value}."),
                Kind.PRUNED: _("Cut: nothing here could have changed the result, so it was never searched."),
                Kind.MIRRORED: _("Left out: it is the mirror image of a move that was searched."),
            }[kind]
        if trace.seat[node] == NONE:
            return _(
                "Chance acts here, so the value is the average of what may follow, by the odds: {value}."
            )
        if node == ROOT:
            return _("The search is done: {searcher} plays {move}, which is worth {value}.")
        return {
            Bound.EXACT: _("This position is worth exactly {value}, which goes back up."),
            Bound.AT_MOST: _("This is worth at most {bare}, and that is all the search needs to know."),
            Bound.AT_LEAST: _("This is worth at least {bare}, and that is all the search needs to know."),
        }[trace.bound_of(node)]

    def _summary(self, node: int) -> str:
        trace = self._trace
        if trace.was_skipped(node):
            return ngettext(
                "Cut: one more move was never searched.",
                "Cut: {count} more moves were never searched.",
                trace.stands_for[node],
            )
        if trace.was_only_listed(node):
            return _("The search never came here. Its first estimate is {value}.")
        if node in trace.visits:
            return ngettext(
                "The search came here once.", "The search came here {visits:,} times.", trace.visits[node]
            )
        if trace.kind[node] != Kind.INNER:
            return ""
        return ngettext(
            "The search puts this at {value}, from one position below it.",
            "The search puts this at {value}, from {count:,} positions below it.",
            trace.nodes_below(node),
        )

    def _enter(self, step: Step, index: int) -> str:
        trace, node = self._trace, step.node
        if node == ROOT and trace.seat[node] == NONE:
            words = _("Start at the root, where chance acts.")
        elif node == ROOT and trace.maximises(node):
            words = _("Start at the root, where {seat} chooses and wants the highest value.")
        elif node == ROOT:
            words = _("Start at the root, where {seat} chooses and wants the lowest value.")
        elif trace.mover[node] == NONE:
            words = _("Suppose that chance brings {move}, whose odds are {odds}.")
        elif step.beta > trace.betas[index - 1]:
            words = _("Try {move}, which gains more at once and would win a tie, so β is a hair higher.")
        elif step.alpha < trace.alphas[index - 1]:
            words = _("Try {move}, which gains more at once and would win a tie, so α is a hair lower.")
        elif trace.alphas[index - 1] == trace.betas[index - 1] and trace.acts[index - 1] == Act.COMPARE:
            words = _("α = β is no cut under the strict rule, so {mover} goes on to {move}.")
        elif trace.is_chance(node):
            words = _("{mover} tries the move {move}, and then chance acts.")
        elif trace.kind[node] != Kind.INNER or trace.seat[node] == NONE:
            words = _("{mover} tries the move {move}.")
        elif trace.scores:
            words = _("{mover} tries the move {move}, and then {seat} wants its own score highest.")
        elif trace.maximises(node):
            words = _("{mover} tries the move {move}, and then {seat} wants the highest value.")
        else:
            words = _("{mover} tries the move {move}, and then {seat} wants the lowest value.")
        return words.format(
            move=self._move(node),
            mover=self._titles[trace.mover[node]],
            seat=self._chooser(node),
            odds=number(trace.odds.get(node, 1)),
        )

    def _compare(self, step: Step, index: int) -> str:
        trace, child = self._trace, self._trace.step_nodes[index - 1]
        before = trace.step(trace.entered[child] - 1)
        if trace.seat[step.node] == NONE:
            words = _("{value} × {odds} is added, and the sum so far is {sum}.")
        elif step.best != child:
            words = _("{value} is no better for {seat} than {best}, so nothing changes.")
        elif step.alpha > before.alpha:
            words = _("{value} is the best yet for {seat}, so α rises to {sum}.")
        elif step.beta < before.beta:
            words = _("{value} is the best yet for {seat}, so β falls to {sum}.")
        else:
            words = _("{value} is the best yet for {seat}, and is kept.")
        best = value_text(trace, step.best) if step.best != NONE else ""
        return words.format(
            value=value_text(trace, child),
            seat=self._chooser(step.node),
            best=best,
            sum=number(step.value, (before.value,)),
            odds=number(trace.odds.get(child, 1)),
        )

    def _prune(self, step: Step, index: int) -> str:
        count = self._skipped(step.node, Kind.PRUNED)
        if self._trace.maximises(step.node):
            words = ngettext(
                "{rule}: the other side can keep to {beta} elsewhere, so the last move here is cut.",
                "{rule}: the other side can keep to {beta} elsewhere, so {count} moves here are cut.",
                count,
            )
        else:
            words = ngettext(
                "{rule}: {searcher} is sure of {alpha} elsewhere, so the last move here is cut.",
                "{rule}: {searcher} is sure of {alpha} elsewhere, so {count} moves here are cut.",
                count,
            )
        return words.format(
            alpha=number(step.alpha),
            beta=number(step.beta),
            count=count,
            searcher=self._viewpoint,
            rule=cut_rule(self._trace),
        )

    def _mirror(self, step: Step, index: int) -> str:
        count = self._skipped(step.node, Kind.MIRRORED)
        return ngettext(
            "One move here is the mirror image of another, and is left out.",
            "{count} moves here are mirror images of others, and are left out.",
            count,
        ).format(count=count)

    def _skipped(self, node: int, kind: Kind) -> int:
        trace = self._trace
        return sum(trace.stands_for[child] for child in trace.children(node) if trace.kind[child] == kind)

    def _move(self, node: int) -> str:
        return self._trace.names.get(node) or self._trace.move_text(node)

    def _chooser(self, node: int) -> str:
        return _("the other side") if self._trace.is_pooled(node) else self._titles[self._trace.seat[node]]


def step_text(trace: Trace, step: int) -> str:
    return _("Step {step:,} of {steps:,}").format(step=step + 1, steps=trace.last_step + 1)


def result_text(trace: Trace, step: int) -> str:
    """Kept back until the last step, so that a class can work it out first."""
    found = trace.analysis
    if step < trace.last_step or trace.is_stopped:
        return ""
    if trace.is_chance(ROOT):
        words = _("Expected value {value}")
    elif trace.odds:
        words = _("Move {move}, expected value {value}")
    else:
        words = _("Move {move}, value {value} (proven)") if found.proven else _("Move {move}, value {value}")
    name = trace.names.get(trace.best[ROOT])
    move = f"{found.move} ({name})" if name else found.move
    return words.format(move=move, value=number(trace.sign * found.value, exact=found.proven))


def counts_text(trace: Trace, step: int) -> str:
    if trace.is_summary:
        words = ngettext(
            "{nodes:,} position in {seconds:.3g} s.",
            "{nodes:,} positions in {seconds:.3g} s. The first plies are drawn, and the rest counted.",
            trace.analysis.nodes,
        )
        return words.format(nodes=trace.analysis.nodes, seconds=max(0.001, round(trace.analysis.seconds, 3)))
    counts, on = trace.counts(step), trace.experiment.switches
    distinct = ngettext("{count:,} distinct position", "{count:,} distinct positions", counts.distinct)
    if trace.is_truncated and step == trace.last_step:
        distinct = _("at least {count:,} distinct positions")
    parts = (
        (True, ngettext("{count:,} node", "{count:,} nodes", counts.nodes), counts.nodes),
        (True, distinct, counts.distinct),
        (True, ngettext("{count:,} leaf", "{count:,} leaves", counts.leaves), counts.leaves),
        (on.pruning, ngettext("{count:,} cut", "{count:,} cuts", counts.cuts), counts.cuts),
        (on.table, ngettext("{count:,} table hit", "{count:,} table hits", counts.recalled), counts.recalled),
    )
    return "  ·  ".join(words.format(count=count) for shown, words, count in parts if shown)
