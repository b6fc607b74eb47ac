"""A trace in words: a sentence for each step and node, the pseudocode, and the quiz's question."""

from collections.abc import Mapping

from model.lab.experiment import Experiment
from model.lab.trace import MOST_NODES, NONE, ROOT, Act, Kind, Step, Trace
from model.language import _, ngettext
from model.searched import Bound
from model.wording import number

_SIGNS = {Bound.AT_MOST: "≤", Bound.EXACT: "", Bound.AT_LEAST: "≥"}


def bounded(value: float, bound: Bound) -> str:
    return _SIGNS[bound] + number(value)


def value_text(trace: Trace, node: int) -> str:
    """A finished node's value, with its bound; for max^n, every seat's."""
    if scores := trace.scores_of(node):
        return "(" + ", ".join(map(number, scores)) + ")"
    return bounded(trace.value[node], trace.bound_of(node))


def pseudocode(experiment: Experiment) -> list[tuple[str, Act | None]]:
    """Each line, with the act that it performs."""
    on, maxn = experiment.switches, experiment.algorithm == "maxn"
    window = ", α, β" if on.pruning else ""
    keep = _("keep the mover's best v") if maxn else _("keep the highest or lowest v")
    lines = (
        (True, 0, _("search(node{window}):").format(window=window), None),
        (True, 1, _("if a leaf: return its score"), Act.SCORE),
        (on.table, 1, _("if in the table: return that"), Act.RECALL),
        (on.symmetry, 1, _("leave out mirror images"), Act.MIRROR),
        (True, 1, _("for each move, likeliest first:") if on.ordering else _("for each move:"), None),
        (True, 2, _("v = search(child{window})").format(window=window), Act.ENTER),
        (True, 2, _("keep best v; raise α or lower β") if on.pruning else keep, Act.COMPARE),
        (on.pruning, 2, _("if α ≥ β: cut the rest"), Act.PRUNE),
        (True, 1, _("return the best v"), Act.RETURN),
    )
    return [("  " * indent + text, act) for shown, indent, text, act in lines if shown]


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
        self._searcher = titles[trace.searcher]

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
            move=trace.analysis.move,
        )

    def _verdict(self, node: int) -> str:
        trace, kind = self._trace, Kind(self._trace.kind[node])
        if kind == Kind.LEAF and trace.scores:
            return _("This is a leaf, with a score for each seat: {value}.")
        if kind == Kind.LEAF and trace.seat[node] == NONE:
            return _("Play ends here, and is worth {value} to {searcher}.")
        if kind != Kind.INNER:
            return {
                Kind.LEAF: _("The search looks no deeper, and puts this at {value} for {searcher}."),
                Kind.RECALLED: _("The table has met this position before, and gives its value as {value}."),
                Kind.PRUNED: _("Cut: nothing here could have changed the result, so it was never searched."),
                Kind.MIRRORED: _("Left out: it is the mirror image of a move that was searched."),
            }[kind]
        if trace.seat[node] == NONE:
            return _("Chance acts here, so the value is the average of what may follow: {value}.")
        if node == ROOT:
            return _("The search is done: {searcher} plays {move}, which is worth {value}.")
        return {
            Bound.EXACT: _("This position is worth exactly {value}, which goes back up."),
            Bound.AT_MOST: _("This is worth at most {bare}, and that is all the search needs to know."),
            Bound.AT_LEAST: _("This is worth at least {bare}, and that is all the search needs to know."),
        }[trace.bound_of(node)]

    def _enter(self, step: Step, index: int) -> str:
        trace, node = self._trace, step.node
        if node == ROOT:
            words = _("Start at the root, where {seat} chooses and wants the highest value.")
            words = _("Start at the root, where chance acts.") if trace.seat[node] == NONE else words
        elif trace.mover[node] == NONE:
            words = _("Suppose that chance brings {move}.")
        elif step.alpha < trace.alphas[index - 1]:
            words = _("Try {move}, which gains more at once and would win a tie, so α is a hair lower.")
        elif trace.kind[node] != Kind.INNER or trace.seat[node] == NONE:
            words = _("{mover} tries the move {move}.")
        elif trace.scores:
            words = _("{mover} tries the move {move}, and then {seat} wants its own score highest.")
        elif trace.maximises(node):
            words = _("{mover} tries the move {move}, and then {seat} wants the highest value.")
        else:
            words = _("{mover} tries the move {move}, and then {seat} wants the lowest value.")
        return words.format(
            move=trace.move_text(node), mover=self._titles[trace.mover[node]], seat=self._chooser(node)
        )

    def _compare(self, step: Step, index: int) -> str:
        trace, child = self._trace, self._trace.step_nodes[index - 1]
        before = trace.step(trace.entered[child] - 1)
        if trace.seat[step.node] == NONE:
            words = _("{value} is weighed by its chance, and the sum so far is {sum}.")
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
            value=value_text(trace, child), seat=self._chooser(step.node), best=best, sum=number(step.value)
        )

    def _prune(self, step: Step, index: int) -> str:
        count = self._skipped(step.node, Kind.PRUNED)
        if self._trace.maximises(step.node):
            words = ngettext(
                "α ≥ β: the other side can keep to {beta} elsewhere, so the last move here is cut.",
                "α ≥ β: the other side can keep to {beta} elsewhere, so {count} moves here are cut.",
                count,
            )
        else:
            words = ngettext(
                "α ≥ β: {searcher} is sure of {alpha} elsewhere, so the last move here is cut.",
                "α ≥ β: {searcher} is sure of {alpha} elsewhere, so {count} moves here are cut.",
                count,
            )
        return words.format(
            alpha=number(step.alpha), beta=number(step.beta), count=count, searcher=self._searcher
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

    def _chooser(self, node: int) -> str:
        return _("the other side") if self._trace.is_pooled(node) else self._titles[self._trace.seat[node]]


def result_text(trace: Trace, step: int) -> str:
    """Kept back until the last step, so that a class can work it out first."""
    found = trace.analysis
    if step < trace.last_step or trace.is_stopped:
        return ""
    words = _("Move {move}, value {value} (proven)") if found.proven else _("Move {move}, value {value}")
    return words.format(move=found.move, value=number(found.value, exact=found.proven))


def counts_text(trace: Trace, step: int) -> str:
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
