"""From the fields under `tree` or `leaves` to nodes."""

import json
import re
from collections.abc import Sequence
from math import inf, prod

from model import limits
from model.errors import InputError, quoted
from model.files.document import parse_document
from model.files.field import Field
from model.language import _
from model.tree.brackets import parse_brackets, read_number
from model.tree.state import LARGEST_VALUE, MOST_LEVELS, MOST_NAMED_LEVELS, MOST_NODES, Tree, fork, leaf

_NAME_COST = 2  # the further values that a name takes in a saved game
_INDENTED_NAMES = re.compile(r"\s*+\w[\w ]*+:[ ]*+\n\s*+\w[\w ]*+:")


def read_tree(field: Field, players: int | None = None) -> Tree:
    """Data, or text in brackets. Unless `players` is given, the brackets tell."""
    if not field:
        raise field.error(_("Give the tree as nested lists, such as [[3, 12, 8], [2, 4, 6]]."))
    if isinstance(field.value, list | dict) and not _holds_unparsed_text(field):
        return _read_fields(field, players or 2)
    try:
        if isinstance(field.value, str) and _INDENTED_NAMES.match(field.value):
            return read_tree(parse_document(field.value), players)
        document, counted = parse_brackets(field.value if isinstance(field.value, str) else _as_text(field))
        return _read_fields(document, players or counted)
    except InputError as error:
        raise field.error(str(error)) from None


def read_row(leaves: Field, branching: Field, players: int | None) -> Tree:
    """A row of leaves, grouped by one branching factor, or by one for each level."""
    row = read_tree(leaves, players)
    if row.height > 1:
        raise leaves.error(_("Give the leaves as one row, or put the nested lists under 'tree'."))
    if not branching:
        raise branching.error(_("Say how many children each node has, such as 'branching: 2'."))
    factors = [item.integer(1, MOST_NODES) for item in row_items(branching)[: MOST_LEVELS + 1]]
    count = len(row.children)
    if len(factors) == 1:
        factors = uniform_branching(count, factors[0]) or factors
    if prod(factors) != count or len(factors) > MOST_LEVELS:
        message = _("{count:,} leaves do not fill a tree that branches {factors}. Check both.")
        raise branching.error(message.format(count=count, factors=" × ".join(map(str, factors))))
    tree = grouped(row.children, factors)
    _check_limits(tree)
    return tree


def row_items(field: Field) -> list[Field]:
    """A list, which may be typed with spaces or commas and no brackets."""
    if not isinstance(field.value, str):
        return field.items()
    return [Field(word, field.path, field.line) for word in re.findall(r"[^\s,()\[\]]+(?: %)?", field.value)]


def uniform_branching(leaves: int, factor: int) -> list[int]:
    """The factor once for each level; empty if the leaves do not fill such a tree."""
    return next(([factor] * depth for depth in range(1, MOST_LEVELS + 1) if factor**depth == leaves), [])


def grouped(leaves: Sequence[Tree], factors: Sequence[int]) -> Tree:
    for factor in reversed(factors):
        leaves = [fork(leaves[start : start + factor]) for start in range(0, len(leaves), factor)]
    return leaves[0]


def check_size(nodes: int, players: int) -> None:
    limit = MOST_NODES if players == 2 else MOST_NODES // (players + 1)
    if nodes > limit:
        message = _("This tree has {count:,} nodes, and the limit is {limit:,}. Make it smaller.")
        raise InputError(message.format(count=nodes, limit=limit))


def _read_fields(field: Field, players: int) -> Tree:
    tree = _Reader(players).root(field)
    if not tree.children:
        raise field.error(_("This is a single leaf. Give nested lists, such as [[3, 12, 8], [2, 4, 6]]."))
    _check_limits(tree)
    return tree


def _check_limits(tree: Tree) -> None:
    names = sum(bool(node.name) for node, _depth in tree.walk())
    check_size(tree.size + _NAME_COST * names, len(tree.scores))
    if names and tree.height > MOST_NAMED_LEVELS:
        message = _("A tree with names may be at most {limit} moves deep.")
        raise InputError(message.format(limit=MOST_NAMED_LEVELS))


class _Reader:
    def __init__(self, players: int) -> None:
        self._players = players
        self._names_lead = False  # as in (A (B 3 12)). Only if the root's does, or a typing slip would be one
        self._defined: dict[str, Field] = {}  # as in {A: [B, C], B: [3, 12], C: [2, 4]}; each is used once

    def root(self, field: Field) -> Tree:
        self._names_lead = _leading_name(field) is not None
        entries = field.value if isinstance(field.value, dict) else {}
        lists = (entry.items() for entry in entries.values() if entry.is_list)
        below = {item.value for items in lists for item in items if _is_name(item)}
        if len(entries) < 2 or below.isdisjoint(entries):
            return self._item(field, 0)
        self._defined = dict(entries)
        name = next((name for name in entries if name not in below), next(iter(entries)))
        tree = self._node(self._defined.pop(name), name, 0)
        for name, entry in self._defined.items():
            raise entry.error(_("{name} is no node's child. Add it to one.").format(name=quoted(name)))
        return tree

    def _item(self, field: Field, level: int) -> Tree:
        """An item of a list, which may bring its own name."""
        if isinstance(field.value, dict) and len(field.value) == 1:
            [(name, content)] = field.value.items()
            return self._node(content, name, level)
        if isinstance(field.value, str) and field.value in self._defined:
            return self._node(self._defined.pop(field.value), field.value, level)
        if self._names_lead and (leading := _leading_name(field)):
            rest = field.items()[1:]
            is_leaf = len(rest) == 1 and not rest[0].is_list
            return self._node(rest[0] if is_leaf else Field(rest, field.path, field.line), leading, level)
        return self._node(field, "", level)

    def _node(self, field: Field, name: str, level: int) -> Tree:
        if level > MOST_LEVELS:
            raise field.error(_("A tree may be at most {limit} moves deep.").format(limit=MOST_LEVELS))
        if len(name) > limits.NAME_LENGTH or not name.isprintable():
            message = _("Keep a name to one line of {limit} characters.")
            raise field.error(message.format(limit=limits.NAME_LENGTH))
        if field.value in ([], {}):
            raise field.error(_("This list is empty. Put a value in it, or remove it."))
        if isinstance(field.value, dict):
            return fork([self._node(item, key, level + 1) for key, item in field.value.items()], name)
        items = field.items()
        if field.is_list and (self._players == 2 or any(i.is_list or i.is_mapping for i in items)):
            return fork([self._item(item, level + 1) for item in items], name)
        if self._players > 2 and len(items) != self._players:
            message = _("With {count} players, give each leaf {count} values.")
            raise field.error(message.format(count=self._players))
        return leaf(*map(_leaf_value, items or [field]), name=name)


def _leaf_value(field: Field) -> float:
    value = read_number(field.text())
    if value is None or LARGEST_VALUE < abs(value) < inf:
        message = _("Give a number from {least:g} to {most:g}, or inf, not {text}.")
        raise field.error(message.format(least=-LARGEST_VALUE, most=LARGEST_VALUE, text=quoted(field.text())))
    return value


def _is_name(field: Field) -> bool:
    return isinstance(field.value, str) and field.value[:1].isalpha() and read_number(field.value) is None


def _leading_name(field: Field) -> str | None:
    items = field.items() if field.is_list else []
    return items[0].text() if len(items) > 1 and _is_name(items[0]) else None


def _holds_unparsed_text(field: Field) -> bool:
    """YAML cuts [(1, 2, 3)] into '(1', '2' and '3)', and leaves [3 12 8] in one piece."""
    if isinstance(field.value, list | dict):
        return any(
            map(_holds_unparsed_text, field.value if isinstance(field.value, list) else field.value.values())
        )
    text = field.value or ""
    if text.startswith(("(", "[")) or text.count("(") != text.count(")"):
        return True
    return " " in text and all(read_number(word) is not None for word in text.split())


def _as_text(field: Field) -> str:
    if isinstance(field.value, dict):
        return (
            "{" + ", ".join(f"{json.dumps(key)}: {_as_text(item)}" for key, item in field.value.items()) + "}"
        )
    if isinstance(field.value, list):
        return "[" + ", ".join(map(_as_text, field.value)) + "]"
    return field.value or "~"
