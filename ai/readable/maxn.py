"""Max^n: a position has a score for every seat, and each seat takes what is best for itself.

Nobody is assumed to gang up on us. The price is that one seat's gain need not be another's loss,
so there are no bounds to prune by.
"""

from math import inf

from ai.readable.search import Found, Node, Search, expectation


class EverySeat(Search):
    def evaluate(self, node: Node) -> Found:
        own = super().evaluate(node).value
        score = self.evaluation.score
        return Found(
            own, (), tuple(own if seat == self.seat else score(node.state, seat) for seat in self.seats)
        )


def maxn(search: Search, node: Node, depth: float) -> Found:
    search.enter(node)
    if found := search.at_once(node, depth):
        return found
    if search.game.is_chance(node.state):
        average = expectation(search, node, lambda child: maxn(search, child, depth))
        return search.conclude(node, depth, average)

    mover = search.seats.index(search.game.to_move(node.state))
    best = Found(-inf, (), (-inf,) * len(search.seats))
    for branch in search.branches(node):
        found = maxn(search, search.follow(branch), depth - 1)
        improved = not best.line or found.scores[mover] > best.scores[mover]
        if improved:
            best = found.after(branch)
        search.observer.compared(best, improved, -inf, inf)
    return search.conclude(node, depth, best)
