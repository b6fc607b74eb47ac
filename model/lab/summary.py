"""A trace's result and counts, in a line each."""

from model.lab.narration import number
from model.lab.trace import Trace
from model.language import _, ngettext


def result_text(trace: Trace, step: int) -> str:
    """Kept back until the last step, so that a class can work it out first."""
    found = trace.analysis
    if step < trace.last_step or trace.is_stopped:
        return ""
    words = _("Move {move}, value {value} (proven)") if found.proven else _("Move {move}, value {value}")
    return words.format(move=found.move, value=number(found.value))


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
