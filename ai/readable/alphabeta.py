"""Alpha-beta: minimax's value, without the moves that cannot change it.

Alpha is the score that we are already sure of, somewhere on the way to this node, and beta the
score that the opponents can already hold us to. Once alpha reaches beta, one side will never let
the game come here, and the node's other moves are cut. A value outside the window is only a bound.

With more than two seats this is paranoid search: to assume that all the others are against us
makes the game one of two sides again, and that is what allows the cuts.
"""

from math import inf

from ai.readable.search import Found, Node, Search, expectation
from model.analysis import Bound


def alphabeta(search: Search, node: Node, depth: float, alpha: float = -inf, beta: float = inf) -> Found:
    search.enter(node, alpha, beta)
    if found := search.at_once(node, depth, alpha, beta):
        return found
    if search.game.is_chance(node.state):
        average = expectation(search, node, lambda child: alphabeta(search, child, depth))
        return search.conclude(node, depth, average)

    window = alpha, beta
    maximising = search.maximises(node)
    best = Found(-inf if maximising else inf)
    branches = search.branches(node)
    for searched, branch in enumerate(branches, 1):
        found = alphabeta(search, search.follow(branch), depth - 1, alpha, beta)
        improved = found.value > best.value if maximising else found.value < best.value
        improved |= not best.line  # even a move worth infinitely little beats none
        if improved:
            best = found.after(branch)
        if maximising:
            alpha = max(alpha, best.value)
        else:
            beta = min(beta, best.value)
        search.observer.compared(best, improved, alpha, beta)
        if alpha > beta or (alpha == beta and not search.strict):
            search.observer.pruned(branches[searched:])
            break
    return search.conclude(node, depth, best, Bound.of(best.value, *window))
