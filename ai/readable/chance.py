"""Chance nodes: where nobody chooses, a position is worth the average of what may follow."""

from collections.abc import Callable
from itertools import zip_longest
from math import inf

from ai.readable.nodes import Branch, Found, Node
from ai.readable.search import Search


def expectation(search: Search, node: Node, search_child: Callable[[Node], Found]) -> Found:
    """Each child needs its exact value, so no window of alpha and beta passes through."""
    search.certain = False
    total = Found(0.0)
    for event, chance in search.game.chances(node.state):
        state = search.game.apply(node.state, event)
        found = search_child(Node(state, Branch(node.state, event, node.deviations, node.past)))
        pairs = zip_longest(total.scores, found.scores, fillvalue=0.0)
        total = Found(total.value + chance * found.value, (), tuple(a + chance * b for a, b in pairs))
        search.observer.compared(total, False, -inf, inf)
    return total
