"""What each node of a trace shows at one step, and what its card says when it is selected."""

from collections.abc import Mapping
from enum import Enum, auto
from math import isclose, isnan
from typing import NamedTuple

from model.analysis import Bound
from model.lab.trace import NONE, Kind, Trace
from model.language import _, ngettext
from model.wording import number, short_count
from view.text.narration import bounded, score_texts, value_text


class Glyph(Enum):
    EXACT = auto()
    BOUND = auto()  # also a node still being searched
    LEAF = auto()
    RECALLED = auto()
    SKIPPED = auto()
    AHEAD = auto()  # not reached yet


class Label(NamedTuple):
    glyph: Glyph
    text: str = ""
    scores: tuple[str, ...] = ()  # in place of the text, where each seat has its own value
    is_right: bool | None = None  # of a student's answer, once it is marked


class Labels:
    def __init__(self, trace: Trace, step: int) -> None:
        self.trace, self.step = trace, step
        is_done = step == trace.last_step and trace.is_complete
        self._open = {} if is_done else trace.open_nodes(step)
        self.line = trace.best_line() if is_done else list(self._open)  # the nodes to stress

    def is_reached(self, node: int) -> bool:
        return self.trace.entered[node] <= self.step

    def is_cut(self, node: int) -> bool:
        return self.trace.was_skipped(node) and self.is_reached(node)

    def is_mirrored(self, node: int) -> bool:
        return self.trace.kind[node] == Kind.MIRRORED

    def is_drawn(self, node: int) -> bool:
        return self.trace.is_whole or self.is_reached(node)

    def label(self, node: int) -> Label:
        trace, kind = self.trace, self.trace.kind[node]
        is_leaf = kind == Kind.LEAF or (trace.was_skipped(node) and not isnan(trace.value[node]))
        if self.is_cut(node):
            many = _("×{count}").format(count=trace.stands_for[node]) if trace.stands_for[node] > 1 else ""
            return self._valued(Glyph.SKIPPED, node) if is_leaf else Label(Glyph.SKIPPED, many)
        if not self.is_reached(node) or (trace.left[node] > self.step and is_leaf and trace.is_whole):
            return self._valued(Glyph.AHEAD, node) if is_leaf else Label(Glyph.AHEAD)
        if trace.left[node] > self.step:
            return self._so_far(node)
        if kind == Kind.INNER:
            return self._valued(Glyph.BOUND if trace.bound[node] else Glyph.EXACT, node)
        return self._valued(Glyph.LEAF if is_leaf else Glyph.RECALLED, node)

    def branch(self, node: int) -> str:
        """On the edge that leads to a node: its odds, or else its name or its move."""
        if node in self.trace.odds:
            return number(self.trace.odds[node])
        return "" if node in self.trace.names else self.trace.move_text(node)

    def window(self, node: int) -> str:
        """Alpha and beta, at a node that the search is inside."""
        trace = self.trace
        has_window = trace.experiment.switches.pruning and trace.kind[node] == Kind.INNER
        if node not in self._open or not has_window or trace.is_chance(node):
            return ""
        window = self._open[node].alpha, self._open[node].beta
        return f"α {number(window[0], window)}   β {number(window[1], window)}"

    def effort(self, node: int) -> str:
        """How much of the search went on below a node whose children are not drawn."""
        trace = self.trace
        if visits := trace.visits.get(node):
            return ngettext("{count} visit", "{count} visits", visits).format(count=short_count(visits))
        is_finished = trace.left[node] <= self.step and not trace.was_skipped(node)
        below = trace.nodes_below(node) if is_finished else 0
        return _("+{count}").format(count=short_count(below)) if below else ""

    def row_title(self, node: int) -> str | None:
        """Who moves at a node, if that is not a seat."""
        if self.trace.is_chance(node):
            return _("Chance")
        return _("Others") if self.trace.is_pooled(node) else None

    def _valued(self, glyph: Glyph, node: int) -> Label:
        scores = score_texts(self.trace.scores_of(node))
        if any(scores) and not self.trace.was_skipped(node):
            return Label(glyph, scores=scores)
        return Label(glyph, "" if scores else value_text(self.trace, node))

    def _so_far(self, node: int) -> Label:
        trace, step = self.trace, self._open[node]
        if step.best == NONE or trace.seat[node] == NONE:
            return Label(Glyph.BOUND, "?")
        if trace.scores:
            return self._valued(Glyph.BOUND, step.best)
        bound = Bound.AT_LEAST if trace.maximises(node) else Bound.AT_MOST
        # A child's bound that points the other way says nothing yet of this node.
        return Label(Glyph.BOUND, "?" if trace.bound[step.best] == -bound else bounded(step.value, bound))


Rows = list[tuple[str, str]]


def node_title(trace: Trace, node: int) -> str:
    moves = " → ".join(
        filter(None, (trace.names.get(one) or trace.move_text(one) for one in trace.path(node)[1:]))
    )
    return _("After {moves}").format(moves=moves) if moves else _("The root")


def line_from(trace: Trace, node: int, step: int) -> tuple[str, ...]:
    """The moves that the search expects next, up to any that is made out of turn."""
    moves, seat = [], trace.seat_at(trace.state_of(node))
    for child in trace.best_line(node, step)[1:]:
        if trace.mover[child] != seat:
            break
        moves.append(trace.move_text(child))
        if trace.is_pooled(trace.parent[child]):
            break
        seat = trace.seat[child]
    return tuple(moves)


def seat_values(trace: Trace, node: int, step: int, titles: Mapping[str, str]) -> Rows:
    """Where each seat has a value of its own."""
    scores = trace.scores_of(node) if trace.left[node] <= step else ()
    pairs = zip(trace.seats, scores, strict=False)
    return [
        (_("Value for {seat}").format(seat=titles[seat]), number(one))
        for seat, one in pairs
        if not isnan(one)
    ]


def score_parts(trace: Trace, node: int, titles: Mapping[str, str]) -> Rows:
    """The last row is their sum. A slow evaluation makes this slow."""
    scoring, state, seat = trace.experiment.scoring, trace.state_of(node), trace.viewpoint
    parts, score = dict(scoring.parts(state, seat)), scoring.score(state, seat)
    total = _("Score for {seat} without searching")
    selection, is_leaf = trace.experiment.selection, trace.kind[node] == Kind.LEAF
    if (
        selection
        and selection.early_weight
        and is_leaf
        and not isclose(trace.value[node], score, abs_tol=1e-6)
    ):
        parts[_("Earlier positions weighed in")] = trace.value[node] - score
        total, score = _("Value for {seat}"), trace.value[node]
    return [
        (title, number(value)) for title, value in (*parts.items(), (total.format(seat=titles[seat]), score))
    ]
