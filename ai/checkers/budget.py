"""Counting positions against a search's limit, and noticing its stop flag."""

from ai.checkers.records import Search
from ai.checkers.typed import Flag, compiled
from ai.compiled import is_raised


@compiled
def spend(search: Search, flag: Flag, positions: int) -> bool:
    """Count these positions, unless the search must halt: then return False, now and from now on."""
    if search.nodes + positions > search.most_nodes or is_raised(flag):
        search.halted = True
    if not search.halted:
        search.nodes += positions
    return not search.halted
