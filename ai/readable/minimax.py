"""Minimax: we take the move that is best for us, and expect the reply that is worst for us.

With more than two seats, every seat outside our team minimises our score.
"""

from math import inf

from ai.readable.search import Found, Node, Search, expectation


def minimax(search: Search, node: Node, depth: float) -> Found:
    search.enter(node)
    if found := search.at_once(node, depth):
        return found
    if search.game.is_chance(node.state):
        average = expectation(search, node, lambda child: minimax(search, child, depth))
        return search.conclude(node, depth, average)

    maximising = search.maximises(node)
    best = Found(-inf if maximising else inf)
    for branch in search.branches(node):
        found = minimax(search, search.follow(branch), depth - 1)
        improved = found.value > best.value if maximising else found.value < best.value
        improved |= not best.line  # even a move worth infinitely little beats none
        if improved:
            best = found.after(branch)
        search.observer.compared(best, improved, -inf, inf)
    return search.conclude(node, depth, best)
