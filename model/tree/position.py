"""A tree in a file or request, with who acts at each level and the odds. docs/trees.md lists the keys."""

import re
from collections.abc import Iterator, Mapping
from itertools import repeat
from math import inf, isclose, prod
from typing import Any

from model.errors import InputError
from model.files.field import Field
from model.language import _, ngettext
from model.tree.notations import Written, read_tree
from model.tree.state import (
    CHANCE,
    LEVELS,
    MAX,
    MIN,
    MOST_LEVELS,
    MOST_NODES,
    MOST_PLAYERS,
    USUAL_LEVELS,
    State,
    Tree,
    check_limits,
    check_size,
    fork,
    grouped,
    leaf_values,
    uniform_branching,
)
from model.tree.syntax import read_number

KEYS = ("players", "tree", "leaves", "branching", "levels", "odds", "path")
_ROUNDING = 0.011  # by which odds may miss 1, as three times 0.33 do


def read_position(fields: Mapping[str, Field]) -> State:
    players = fields["players"].integer(2, MOST_PLAYERS) if fields["players"] else None
    if fields["tree"] and (extra := fields["leaves"] or fields["branching"]):
        raise extra.error(_("Give either 'tree', or 'leaves' with 'branching'."))
    if fields["leaves"]:
        tree = Written(_read_row(fields["leaves"], fields["branching"], players), {})
    else:
        tree = read_tree(fields["tree"], players)
    state = _with_odds(_with_levels(tree, fields["levels"], fields["tree"]), fields["odds"])
    for step in fields["path"].items():
        if not state.here.children:
            raise step.error(_("The path has reached a leaf already. Shorten it."))
        state = state.child(step.integer(1, len(state.here.children)) - 1)
    return state


def write_position(state: State) -> dict[str, Any]:
    data = {
        "players": state.players if state.players > 2 else None,
        "tree": _plain(state.root),
        "levels": list(state.levels) if state.levels != USUAL_LEVELS else None,
        "odds": written_odds(state),
        "path": [index + 1 for index in state.path],
    }
    return {key: value for key, value in data.items() if value}


def written_odds(state: State) -> list[float] | list[list[float]]:
    """Empty if all are even; one list if every chance node has it; or else a list for each."""
    nodes = _chance_nodes(state)
    if len({node.odds for node in nodes}) <= 1:
        return list(nodes[0].odds) if nodes else []
    return [list(odds_of(node)) for node in nodes]


def odds_of(node: Tree) -> tuple[float, ...]:
    return node.odds or (1 / len(node.children),) * len(node.children)


def _plain(tree: Tree) -> Any:
    values = [_plain(child) for child in tree.children] or leaf_values(tree)
    content = values if tree.children or len(values) > 1 else values[0]
    return {tree.name: content} if tree.name else content


def _read_row(leaves: Field, branching: Field, players: int | None) -> Tree:
    """A row of leaves, grouped by one branching factor, or by one for each level."""
    row = read_tree(leaves, players, is_row=True).tree
    if row.height > 1:
        raise leaves.error(_("Give the leaves as one row, or put the nested lists under 'tree'."))
    if not branching:
        raise branching.error(_("Say how many children each node has, such as 'branching: 2'."))
    factors = [item.integer(1, MOST_NODES) for item in _row_items(branching)[: MOST_LEVELS + 1]]
    count = len(row.children)
    if len(factors) == 1:
        factors = uniform_branching(count, factors[0]) or factors
    if prod(factors) != count or len(factors) > MOST_LEVELS:
        message = ngettext(
            "{count:,} leaf does not fill a tree that branches {factors}. Check both.",
            "{count:,} leaves do not fill a tree that branches {factors}. Check both.",
            count,
        )
        raise branching.error(message.format(count=count, factors=" × ".join(map(str, factors))))
    tree = grouped(row.children, factors)
    check_limits(tree)
    return tree


def _row_items(field: Field) -> list[Field]:
    """A list, which may be typed with spaces or commas and no brackets."""
    if not isinstance(field.value, str):
        return field.items()
    return [Field(word, field.path, field.line) for word in re.findall(r"[^\s,()\[\]]+(?: %)?", field.value)]


def _with_levels(written: Written, field: Field, source: Field) -> State:
    tree = written.tree
    levels = tuple(item.word(LEVELS) for item in _row_items(field)[:MOST_LEVELS])
    if levels and len(tree.scores) > 2:
        raise field.error(_("Three or more players move in turn. Remove 'levels'."))
    if levels in ((MAX,), (MIN,)) and not field.is_list:
        raise field.error(_("Name each level, such as [min, max]; [min] alone gives Min every move."))
    named = written.levels if len(tree.scores) == 2 else {}
    state = State.at_root(tree, levels or _all_levels(named, tree.height))
    if any(state.level(depth) != level for depth, level in named.items()):
        raise field.error(_("The nodes are named for other levels than these. Remove one or the other."))
    if all(state.level(depth) == CHANCE for depth in range(tree.height)):
        raise (field or source).error(_("Nobody chooses in this tree. Add a level of max or min."))
    if _chance_nodes(state) and {inf, -inf} <= {one.scores[0] for one in tree.leaves()}:
        raise (field or source).error(_("Chance cannot average +∞ with −∞. Use large numbers instead."))
    return state


def _all_levels(named: dict[int, str], height: int) -> tuple[str, ...]:
    """Where the nodes do not say who moves, Max and Min take turns."""
    if len(named) == height:
        return tuple(named[depth] for depth in range(height))
    for levels in (USUAL_LEVELS, (MIN, MAX)):
        if all(levels[depth % 2] == level for depth, level in named.items()):
            return levels
    raise InputError(_("Only some levels say who moves. Name them all, or give the key 'levels'."))


def _chance_nodes(state: State) -> list[Tree]:
    if CHANCE not in state.levels:
        return []
    return [node for node, depth in state.root.walk() if node.children and state.level(depth) == CHANCE]


def _with_odds(state: State, field: Field) -> State:
    if not (items := _row_items(field)):
        return state
    nodes = _chance_nodes(state)
    if not nodes:
        raise field.error(_("Odds need a level of chance, such as 'levels: [max, chance, min]'."))
    if items[0].is_list:
        check_size(state.root.size + sum(1 + len(node.children) for node in nodes), state.players)
        if len(items) != len(nodes):
            message = ngettext(
                "There is {count:,} chance node. Give one list of odds.",
                "There are {count:,} chance nodes. Give a list of odds for each, or one for all.",
                len(nodes),
            )
            raise field.error(message.format(count=len(nodes)))
    given: Iterator[Field] = iter(items) if items[0].is_list else repeat(field)

    def weigh(node: Tree, depth: int) -> Tree:
        if not node.children:
            return node
        odds = _read_odds(next(given), len(node.children)) if state.level(depth) == CHANCE else ()
        return fork([weigh(child, depth + 1) for child in node.children], node.name, odds)

    return State.at_root(weigh(state.root, 0), state.levels)


def _read_odds(field: Field, children: int) -> tuple[float, ...]:
    odds = []
    for item in _row_items(field):
        if not 0 < (chance := read_number(item.text()) or 0.0) <= 1:
            raise item.error(_("Give a chance above 0 and up to 1, such as 0.25, 1/4 or 25%."))
        odds.append(chance)
    if len(odds) != children:
        message = ngettext(
            "This chance node has {count} child, so give one chance, not {odds}.",
            "This chance node has {count} children, so give {count} chances, not {odds}.",
            children,
        )
        raise field.error(message.format(odds=len(odds), count=children))
    total = sum(odds)
    if abs(total - 1) > _ROUNDING:
        raise field.error(_("These odds add up to {total:.3g}. Make it 1.").format(total=total))
    scale = 1 if isclose(total, 1) else total
    return () if len(set(odds)) == 1 else tuple(chance / scale for chance in odds)
