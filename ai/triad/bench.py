"""The solver's speed on fixed deals."""

from collections.abc import Iterator
from random import Random
from statistics import fmean

from ai.runtime.control import Control, usable_cores
from ai.triad.levels import advise
from model.analysis import Limits
from model.language import _
from model.player import STRONGEST
from model.triad.hidden import draw_elements
from model.triad.library import built_in
from model.triad.rules import FF8, FFXIV, describe_rules
from model.triad.state import HAND, State, Table

_DEALS = 10
_TABLES = (
    (FF8, ()),
    (FF8, ("same", "plus")),
    (FF8, ("same", "same-wall", "elemental")),
    (FFXIV, ("ascension",)),
    (FFXIV, ("descension",)),
)


def deals(rules: frozenset[str], edition: str = FF8) -> list[State]:
    table, cards = Table(edition, rules), built_in(edition).cards
    return [
        State(table, tuple(rng.sample(cards, 2 * HAND)), elements=draw_elements(table, rng))
        for rng in map(Random, range(_DEALS))
    ]


def lines() -> Iterator[str]:
    """All that the engine does for a request: the values, the choice among equal moves, and the line."""
    words = _("All 45 opening moves, {rules}, threads {threads}: {time:.1f} ms and {nodes:,} nodes a deal")
    for edition, rules in _TABLES:
        for threads in sorted({1, usable_cores()}):
            limits = Limits(threads=threads, all_moves=True)
            found = [
                advise(state, STRONGEST.name, limits, Control()) for state in deals(frozenset(rules), edition)
            ]
            time, nodes = 1000 * fmean(one.seconds for one in found), round(fmean(one.nodes for one in found))
            yield words.format(rules=describe_rules(edition, rules), threads=threads, time=time, nodes=nodes)
