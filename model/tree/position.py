"""A tree in a file or request. docs/lab.md lists the keys."""

from collections.abc import Mapping
from typing import Any

from model.errors import InputError
from model.files.field import Field
from model.language import _
from model.tree.state import LARGEST_VALUE, MOST_LEVELS, MOST_NODES, MOST_PLAYERS, State, Tree, fork, leaf

KEYS = ("players", "tree", "path")


def read_position(fields: Mapping[str, Field]) -> State:
    players = fields["players"].integer(2, MOST_PLAYERS) if fields["players"] else 2
    state = State.at_root(read_tree(fields["tree"], players))
    for step in fields["path"].items():
        if not state.here.children:
            raise step.error(_("The path has reached a leaf already. Shorten it."))
        state = state.child(step.integer(1, len(state.here.children)) - 1)
    return state


def write_position(state: State) -> dict[str, Any]:
    data = {"players": state.players} if state.players > 2 else {}
    path = {"path": [index + 1 for index in state.path]} if state.path else {}
    return {**data, "tree": _plain(state.root), **path}


def read_tree(field: Field, players: int) -> Tree:
    if not field.is_list:
        raise field.error(_("Give the tree as nested lists, such as [[3, 12, 8], [2, 4, 6]]."))
    tree = _read_node(field, players)
    if not tree.children:
        raise field.error(_("This is a single leaf. Put two or more of them in a list."))
    check_size(tree.size, players)
    return tree


def check_size(nodes: int, players: int) -> None:
    limit = MOST_NODES if players == 2 else MOST_NODES // (players + 1)
    if nodes > limit:
        message = _("This tree has {count:,} nodes, and the limit is {limit:,}. Make it smaller.")
        raise InputError(message.format(count=nodes, limit=limit))


def leaf_values(tree: Tree) -> list[float]:
    """A leaf as it is written: one number for two players, whole numbers without a point."""
    scores = tree.scores if len(tree.scores) > 2 else tree.scores[:1]
    return [int(score) if score == int(score) else score for score in scores]


def _read_node(field: Field, players: int, level: int = 0) -> Tree:
    if level > MOST_LEVELS:
        raise field.error(_("A tree may be at most {limit} moves deep.").format(limit=MOST_LEVELS))
    if field.is_mapping:
        raise field.error(_("Give a number or a list here."))
    items = field.items()
    if field.is_list and not items:
        raise field.error(_("This list is empty. Put a value in it, or remove it."))
    if field.is_list and (players == 2 or any(item.is_list for item in items)):
        return fork([_read_node(item, players, level + 1) for item in items])
    if players > 2 and len(items) != players:
        raise field.error(_("With {count} players, give each leaf {count} values.").format(count=players))
    return leaf(*(item.number(-LARGEST_VALUE, LARGEST_VALUE) for item in items or [field]))


def _plain(tree: Tree) -> Any:
    if tree.children:
        return [_plain(child) for child in tree.children]
    values = leaf_values(tree)
    return values if len(values) > 1 else values[0]
