"""The selected node in words: how it was reached, and the parts of its score."""

from collections.abc import Mapping
from math import isclose, isnan

from model.lab.trace import Kind, Trace
from model.language import _
from model.wording import number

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
