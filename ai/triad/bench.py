"""The solver's speed on fixed deals."""

from collections.abc import Iterator
from random import Random
from time import perf_counter

from ai.runtime.control import Control
from ai.runtime.threads import usable_cores
from ai.triad.solver import Solver
from model.language import _
from model.triad.library import built_in
from model.triad.rules import FF8, describe_rules
from model.triad.state import HAND, State, Table
from model.triad.turns import plays

_DEALS = 10


def deals(rules: frozenset[str]) -> list[State]:
    cards = built_in(FF8).cards
    return [State(Table(FF8, rules), tuple(Random(seed).sample(cards, 2 * HAND))) for seed in range(_DEALS)]


def lines() -> Iterator[str]:
    words = _("All 45 opening moves, {rules}, threads {threads}: {time:.1f} ms and {nodes:,} nodes a deal")
    for rules in (frozenset[str](), frozenset({"same", "plus"})):
        for threads in sorted({1, usable_cores()}):
            solver, started = Solver(Control(), threads=threads), perf_counter()
            for state in deals(rules):
                solver.load(state)
                solver.margins(plays(state))
            time, nodes = 1000 * (perf_counter() - started) / _DEALS, solver.nodes // _DEALS
            yield words.format(rules=describe_rules(FF8, rules), threads=threads, time=time, nodes=nodes)
