"""Opponent-Pruning Paranoid Search (Baier and Kaisers, 2020): everyone moves, but few may choose.

Best-Reply Search sees far by letting opponents pass, and so plans in positions that cannot arise.
Here the turns keep their order, and the opponents' moves are thinned instead. Between two of our
moves, one opponent may pick from its few most promising moves; the others play their first choice.
The tree has two sides, so alpha-beta searches it as it stands.
"""

from ai.readable.search import Branch, Node, Search

FREE_OPPONENTS = 1  # how many may leave their first choice between two of our moves
FREE_CHOICES = 3  # how many moves such an opponent may pick from, unless the width is limited


class OpponentPruning(Search):
    def candidates(self, node: Node) -> list[Branch]:
        branches = super().candidates(node)
        if self.maximises(node) or len(self.seats) <= 2:  # a lone opponent is searched in full
            return branches
        self.certain = False
        first, *others = sorted(branches, key=self.gain, reverse=True)
        kept = [first._replace(deviations=node.deviations)]
        if node.deviations < FREE_OPPONENTS:
            choices = others if self.selection else others[: FREE_CHOICES - 1]
            kept += [other._replace(deviations=node.deviations + 1) for other in choices]
        return kept
