"""Trees made to order: at random, or with their children sorted to help or hinder pruning."""

from random import Random

from model.tree.position import odds_of
from model.tree.state import CHANCE, MAX, State, Tree, check_size, fork, leaf


def random_tree(branching: int, depth: int, players: int, rng: Random) -> Tree:
    check_size(sum(branching**level for level in range(depth + 1)), players)

    def grow(levels: int) -> Tree:
        if levels:
            return fork([grow(levels - 1) for _ in range(branching)])
        return leaf(rng.randint(-9, 20)) if players == 2 else leaf(*rng.choices(range(10), k=players))

    return grow(depth)


def with_new_leaves(state: State, rng: Random) -> State:
    """Another exercise of the same shape, for Max and Min."""

    def refill(node: Tree) -> Tree:
        if node.children:
            return fork([refill(child) for child in node.children], node.name, node.odds)
        return leaf(rng.randint(-9, 20), name=node.name)

    return State.at_root(refill(state.root), state.levels)


def reordered(state: State, best_first: bool) -> State:
    """The same game with each mover's best, or worst, move first, when all oppose the first player."""

    def sort(node: Tree, depth: int) -> tuple[float, Tree]:
        if not node.children:
            return node.scores[0], node
        children = [sort(child, depth + 1) for child in node.children]
        if state.level(depth) == CHANCE:
            value = sum(chance * child[0] for chance, child in zip(odds_of(node), children, strict=True))
        else:
            maximising = state.level(depth) == MAX if state.players == 2 else depth % state.players == 0
            children.sort(key=lambda child: child[0], reverse=maximising == best_first)
            value = children[0 if best_first else -1][0]
        return value, fork([child for _value, child in children], node.name, node.odds)

    return State.at_root(sort(state.root, 0)[1], state.levels)
