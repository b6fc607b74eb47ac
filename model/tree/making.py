"""Trees made to order: at random, or with their children sorted to help or hinder pruning."""

from random import Random

from model.tree.position import check_size
from model.tree.state import Tree, fork, leaf


def random_tree(branching: int, depth: int, players: int, rng: Random) -> Tree:
    check_size(sum(branching**level for level in range(depth + 1)), players)

    def grow(levels: int) -> Tree:
        if levels:
            return fork([grow(levels - 1) for _ in range(branching)])
        return leaf(rng.randint(-9, 20)) if players == 2 else leaf(*rng.choices(range(10), k=players))

    return grow(depth)


def reordered(tree: Tree, best_first: bool) -> Tree:
    """The same game with each mover's best, or worst, move first, when all oppose the first player."""

    def sort(node: Tree, ply: int) -> tuple[float, Tree]:
        if not node.children:
            return node.scores[0], node
        maximising = ply % len(node.scores) == 0
        children = [sort(child, ply + 1) for child in node.children]
        children.sort(key=lambda child: child[0], reverse=maximising == best_first)
        return children[0 if best_first else -1][0], fork([child for _value, child in children])

    return sort(tree, 0)[1]
