"""What the terms of a tree mean. A text is accepted only if a notation explains all of it in one way."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from math import inf
from typing import NamedTuple

from model import limits
from model.errors import InputError, quoted
from model.files.field import Field, PlacedError, fold, given_twice
from model.language import _
from model.tree.state import (
    LARGEST_VALUE,
    LEVELS,
    MAX,
    MIN,
    MOST_LEVELS,
    MOST_PLAYERS,
    Tree,
    check_limits,
    fork,
    format_tree,
    leaf,
)
from model.tree.syntax import (
    ARROW,
    BAR,
    BRACKETS,
    SIGNS,
    WORD,
    Term,
    data_terms,
    parse_terms,
    read_number,
    term_of,
)

_ROLES = {
    "id": ("id", "key", "index"),
    "name": ("name", "label", "title"),
    "value": ("value", "val", "score", "utility", "payoff", "eval", "evaluation", "heuristic", "data"),
    "children": ("children", "childs", "kids", "childnodes", "subtrees", "successors", "branches", "moves"),
    "child": ("left", "middle", "right"),
    "parent": ("parent", "parentid"),
    "level": ("type", "nodetype", "kind", "player", "turn"),
    "is_max": ("ismax", "ismaxnode", "maximizing", "ismaximizing", "maximizingplayer", "maximising"),
    "derived": ("depth", "isleaf", "leaf", "terminal", "isterminal"),
}
_ROLE_OF = {key: role for role, keys in _ROLES.items() for key in keys}
_TABLES = ("tree", "graph", "children", "edges", "nodes", "values", "leaves", "scores", "utilities")
_SETTINGS = ("depth", "height", "branching", "branchingfactor", "alpha", "beta", "start", "root", *_TABLES)
_CLASS = re.compile(r"(?i).*(?:node|tree|leaf|branch|state|terminal)")
_ARRAY = re.compile(r"(?:\w++\.)?(?:array|tensor|list|vector|dict)|List\.of|Arrays\.asList|listOf")
_LONGEST_SHOWN = 70


class AmbiguousTreeError(InputError):
    """A text that could be meant in several ways. Each of `readings` has a title."""

    readings: Sequence[tuple[str, Tree]] = ()


class Written(NamedTuple):
    tree: Tree
    levels: dict[int, str]  # who moves at each depth, as far as the nodes say


def read_tree(field: Field, players: int | None = None, is_row: bool = False) -> Written:
    """Data or text. Unless `players` is given, the brackets tell. `is_row` joins lines of numbers."""
    if not field:
        raise field.error(_("Give the tree as nested lists, such as [[3, 12, 8], [2, 4, 6]]."))
    if _is_as_saved(field):
        return _Reader(players or 2, is_literal=True).read(term_of(field))
    try:
        terms = parse_terms(field.value) if isinstance(field.value, str) else data_terms(field)
        if is_row and all(term.kind == WORD for term in terms):
            terms = [Term("[", "", field, terms)]
        return _read_terms(terms, players)
    except AmbiguousTreeError:
        raise
    except InputError as error:
        place = str(error).partition(":")[0]
        is_placed = isinstance(error, PlacedError) and field.path in place
        raise error if is_placed else field.error(str(error)) from None


def is_object(keys: Sequence[str]) -> bool:
    """Whether a mapping describes one node, as against naming its children."""
    return any(_ROLE_OF.get(fold(key)) in ("id", "name", "value", "children") for key in keys)


def _is_as_saved(field: Field) -> bool:
    """Lists, numbers and {name: node} are how a game is saved, so they never mean anything else."""
    if isinstance(field.value, str | None):
        return False
    items = field.value if isinstance(field.value, list) else list(field.value.values())
    is_plain = field.is_list or len(items) == 1
    return is_plain and all(
        read_number(item.value) is not None if isinstance(item.value, str) else _is_as_saved(item)
        for item in items
    )


def _players_shown(terms: Sequence[Term], in_square: bool = False) -> int:
    """Round brackets inside square ones hold a value for each player."""
    for term in filter(lambda term: term.items, terms):
        if in_square and (term.kind, term.text) == ("(", "") and _holds_only_numbers(term):
            if 3 <= len(term.items) <= MOST_PLAYERS:
                return len(term.items)
            message = _(
                "Round brackets inside square ones hold a value for each of 3 to {most} players. "
                "For Max and Min, use brackets of one kind."
            )
            raise term.error(message.format(most=MOST_PLAYERS))
        if players := _players_shown(term.items, in_square or term.kind == "["):
            return players
    return 0


def _read_terms(terms: Sequence[Term], players: int | None) -> Written:
    if not terms:
        raise InputError(_("This is empty."))
    if terms[1:] and not terms[0].is_name and all(term.kind in (WORD, BAR) for term in terms):
        return _Reader(players or 2).read(_rows(terms))
    if not (statements := _statements(terms)):
        raise terms[0].error(_("A value is missing here."))
    if statements[1:] and statements[0].kind == "[" and not _is_table(statements[0], alone=True):
        raise statements[1].error(_("There is more than one tree here. Put one bracket around them all."))
    whole = statements[0].items[0] if statements[0].kind == "=" else statements[0]
    inner = whole.items[0] if _has_keys(whole) and len(whole.items) == 1 else whole
    if inner.kind == ":" and _refers_to_itself(inner.items[0]):  # the key is a title, as in graph: {…}
        whole = inner.items[0]
    if len(statements) == 1 and not _is_table(whole, alone=True):
        written = _Reader(players or _players_shown([whole]) or 2).read(whole)
        if not written.levels and (other := _without_inner_values(written.tree)):
            leaves, labels = _("First numbers are leaves"), _("First numbers are labels")
            raise _ambiguous((labels, other), (leaves, written.tree))
        return written
    return _read_graph([whole] if len(statements) == 1 else statements, players)


def _ambiguous(*readings: tuple[str, Tree]) -> AmbiguousTreeError:
    def shown(tree: Tree) -> str:
        text = " ".join(format_tree(tree).split())
        return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "…"

    question = _("Which tree is meant? Give it as a list under the key 'tree', with no quotes.")
    error = AmbiguousTreeError(
        " ".join((question, *(f"{title}: {shown(tree)}." for title, tree in readings)))
    )
    error.readings = readings
    return error


def _without_inner_values(tree: Tree) -> Tree | None:
    """The tree if each node gave a label first, as in (0 (0 6 11) (0 4 5)) or (0, [(0, [6, 11]), …])."""

    def strip(node: Tree) -> Tree | None:
        own, *rest = node.children or (node,)
        if own.children or (own.name and node.children):
            return None
        if not rest:
            return replace(own, name=node.name)
        rest = list(rest[0].children) if len(rest) == 1 else rest
        children = [child for one in rest if (child := strip(one))]
        values.add(own.scores)
        shapes.add(len({bool(one.children) for one in rest}))
        return fork(children, node.name) if len(children) == len(rest) > 1 else None

    values, shapes = set[tuple[float, ...]](), set[int]()
    other = strip(tree) if tree.height > 1 else None
    # One placeholder throughout, or no other leaf beside a list
    is_likely = len(values) == 1 or shapes == {1}
    return other if other and other.height > 1 and is_likely else None


# Rows of leaves


def _rows(terms: Sequence[Term]) -> Term:
    """Bars and semicolons part the groups. A line's end may, or the row may have wrapped."""

    def joined(items: Sequence[Term]) -> Term:
        return Term("[", "", items[0].place, items)

    def grouped(row: Sequence[Term]) -> Term:
        groups = [list(run) for is_bar, run in groupby(row, lambda term: term.kind == BAR) if not is_bar]
        if not groups:
            raise row[0].error(_("A value is missing here."))
        if all(len(group) == 1 for group in groups) or len(groups) == 1:
            return joined([term for group in groups for term in group])
        return joined(list(map(joined, groups)))

    for one, after in pairwise(terms):
        if one.kind == after.kind == BAR and one.line == after.line:
            raise after.error(_("A value is missing here."))
    lines = [list(run) for _line, run in groupby(terms, lambda term: term.line)]
    by_line = joined(list(map(grouped, lines)))
    whole = joined([item for line in by_line.items for item in line.items])
    if len(lines) > 1 and any(len(line.items) > 1 for line in by_line.items):
        trees = [_Reader(2).read(term).tree for term in (by_line, whole)]
        if trees[0] != trees[1]:
            raise _ambiguous((_("A line for each child"), trees[0]), (_("One long row"), trees[1]))
    return whole


# Nodes that are listed one by one, and refer to each other


@dataclass
class _Node:
    """What is said of one node, in any notation."""

    term: Term
    name: str = ""
    values: Sequence[Term] = ()
    children: list[Term] = field(default_factory=list)
    level: str = ""
    id: str = ""
    parent: str = ""


def _statements(terms: Sequence[Term]) -> list[Term]:
    """What follows 'A ->', 'A:' or a lone name on its line is A's children."""
    lines: list[list[Term]] = [[]]
    for term in terms:
        head = lines[-1][0] if lines[-1] else None
        takes_more = head and (head.kind in (":", ARROW) or head.is_name) and head.line == term.line
        is_inline = head and head.kind == ARROW and term.kind in (":", "=")
        if term.kind == BAR:
            lines.append([])
        elif takes_more and (term.kind not in SIGNS or is_inline):
            lines[-1].append(term)
        else:
            lines.append([term])
    statements = []
    for head, *rest in filter(None, lines):
        children = [*head.items, *rest]
        if rest and children[1:]:
            children = [Term("[", "", head.place, children)]
        kind = ARROW if head.kind == WORD else head.kind
        statements.append(Term(kind, head.text, head.place, children) if rest else head)
    return statements


def _holds_only_numbers(term: Term) -> bool:
    return all(item.number is not None for item in term.items)


def _is_edge(term: Term) -> bool:
    return term.kind in BRACKETS and not term.text and [item.kind for item in term.items] == [WORD, WORD]


def _has_keys(term: Term) -> bool:
    return term.kind == "{" and bool(term.items) and all(item.kind in SIGNS for item in term.items)


def _is_object(term: Term) -> bool:
    return _has_keys(term) and is_object([item.text for item in term.items])


def _refers_to_itself(term: Term) -> bool:
    """Whether a mapping has a list that holds nothing but its other keys."""
    keys = {item.text for item in term.items} if _has_keys(term) else set()
    lists = (
        (item.text, {one.text for one in item.items[0].items if one.kind == WORD}) for item in term.items
    )
    return len(keys) > 2 and any(
        len(words) > 1 and words <= keys and key not in words for key, words in lists
    )


def _is_table(term: Term, alone: bool) -> bool:
    """A mapping from nodes to their children or values, a list of edges, or a list of objects with ids."""
    if term.kind not in BRACKETS or term.text or not term.items:
        return False
    if _has_keys(term):
        return not _is_object(term) and (len(term.items) > 1 or not alone)
    if all(map(_is_edge, term.items)):
        return not alone or any(edge.items[0].is_name and edge.items[1].is_name for edge in term.items)
    if not all(map(_is_object, term.items)):
        return False
    nodes = list(map(_object, term.items))
    ids = {node.id or node.name for node in nodes}
    refer = any(node.parent or any(child.text in ids for child in node.children) for node in nodes)
    return "" not in ids and (refer or not alone)


def _entries(statements: Sequence[Term]) -> Iterator[Term]:
    for term in statements:
        is_titled = term.kind == "=" or (term.kind == ":" and fold(term.text) in _TABLES)
        table = term.items[0] if is_titled else term
        is_children = is_titled and all(map(_holds_only_numbers, table.items))
        is_children = is_children and table.kind != "{" and fold(term.text) != "edges"
        if _is_table(table, alone=False) and not is_children:
            yield from _entries(table.items)
        elif not (term.kind in (":", "=") and fold(term.text) in ("root", "start") and term.items[0].is_name):
            yield term


def _read_graph(statements: Sequence[Term], players: int | None) -> Written:
    entries, nodes = list(_entries(statements)), dict[str, _Node]()
    if not entries:
        raise statements[0].error(_("A value is missing here."))
    players = players or _players_shown(entries) or 2
    reader = _Reader(players)
    for term in entries:
        node = reader.entry(term)
        key = node.id or node.name
        known = nodes.setdefault(key, node)
        if known is not node:
            if (known.values and node.values) or (
                known.children and node.children and term.kind in (":", "=")
            ):
                raise term.error(given_twice(key))
            known.children += node.children
            known.values, known.level = known.values or node.values, known.level or node.level
    for key, node in nodes.items():
        if node.parent in nodes and all(child.text != key for child in nodes[node.parent].children):
            nodes[node.parent].children.append(Term(WORD, key, node.term.place))
    children = [child for node in nodes.values() for child in node.children if child.kind == WORD]
    below = {child.text for child in children} & nodes.keys()
    is_numbered = any(child.number is not None and child.text in below for child in children)
    side_by_side = Term("{", "", entries[0].place, entries)
    may_be_siblings = all(term.kind == ":" for term in entries) and len(entries) == len(nodes)
    if may_be_siblings and not below:
        return reader.read(side_by_side)
    if not is_numbered:
        return reader.read_listed(nodes)
    # A number may then be a node or a value. Only if every one is a node is there no doubt.
    refer = [node for node in nodes.values() if node.children and {c.text for c in node.children} <= below]
    try:
        written = reader.read_listed(dict(nodes))
    except InputError:
        if refer or not may_be_siblings:
            raise
        return _Reader(players).read(side_by_side)
    if len(children) == len(nodes) - 1:
        return written
    readings = [(_("Keys refer to each other"), written.tree)]
    if may_be_siblings:
        readings.append((_("Keys are the root's children"), _Reader(players).read(side_by_side).tree))
    raise _ambiguous(*readings)


def _object(term: Term) -> _Node:
    """{name: B, children: […]}, or a class as in Node('B', 0, […]) or Leaf(value=3)."""
    node, seen = _Node(term, level=_level_of_class(term)), set[str]()
    for item in term.items:
        value = item.items[0] if item.kind in SIGNS else item
        role = _ROLE_OF.get(fold(item.text)) if item.kind in SIGNS else _role_by_look(item)
        if not role:
            message = _("{key} is not known in a node. Use name, value and children.")
            raise item.error(message.format(key=quoted(item.text)))
        if role == "derived" or (value.kind == WORD and not value.text):
            continue
        if role in seen and role != "child":
            raise item.error(
                _("This node has two of these. Write it as Node(name=…, value=…, children=[…]).")
            )
        seen.add(role)
        if role == "child":
            node.children.append(value)
        elif role == "children":
            node.children += value.items if value.kind in BRACKETS and not _is_object(value) else [value]
        elif role == "value":
            node.values = value.items if value.kind in BRACKETS else [value]
        elif value.kind != WORD:
            raise value.error(_("Give a single value here, not a list or a mapping."))
        elif role in ("level", "is_max"):
            node.level = _level(value, role == "is_max")
        else:
            setattr(node, role, value.text)
    if not (node.values or node.children) and read_number(node.name) is not None:
        node.name, node.values = "", [Term(WORD, node.name, term.place)]
    return node


def _level_of_class(term: Term) -> str:
    return next((level for level in LEVELS if term.text.lower() in (f"{level}node", f"{level}_node")), "")


def _role_by_look(argument: Term) -> str:
    if argument.kind != WORD:
        return "child" if argument.text or _has_keys(argument) else "children"
    if argument.text.lower() in ("true", "false"):
        raise argument.error(_("Say what this stands for, as in is_max=True."))
    return "level" if argument.text.lower() in LEVELS else "name" if argument.is_name else "value"


def _level(term: Term, is_flag: bool) -> str:
    word = term.text.lower()
    if is_flag and word in ("true", "false", "1", "0"):
        return MAX if word in ("true", "1") else MIN
    if not is_flag and word in ("leaf", "terminal"):
        return ""
    if is_flag or not (level := next(filter(word.startswith, LEVELS), "")):
        raise term.error(
            _("{text} does not say who moves. Write max, min or chance.").format(text=quoted(term.text))
        )
    return level


class _Reader:
    def __init__(self, players: int, is_literal: bool = False) -> None:
        self._players, self._is_literal = players, is_literal
        self._names_lead = False  # as in (A (B 3 12))
        self._classes: set[str] = set()
        self._listed: dict[str, _Node] = {}  # those not yet met
        self._met: set[str] = set()
        self._levels: dict[int, str] = {}
        self._has_inner_values = False  # as in Node(0, […])
        self._root_names_level = False  # as in max(3, 12)

    def read(self, term: Term) -> Written:
        """A name leads a list only if the root's does, or all leaves have one. Else a slip might pass."""
        if not self._is_literal:
            calls = Counter(one.text for one in _walk(term) if one.kind == "(" and one.text)
            self._classes = {
                name for name, count in calls.items() if count > 1 and name.lower() not in LEVELS
            }
            self._has_inner_values = any(
                self._is_class(one) and {item.number is None for item in one.items} == {True, False}
                for one in _walk(term)
            )
            lowest = (
                one for one in _walk(term) if one.items and all(item.kind == WORD for item in one.items)
            )
            self._names_lead = _leads_with_name(term) or all(map(_is_named_leaf, lowest))
        return self._whole(self._build(self._describe(term), 0), term)

    def read_listed(self, nodes: dict[str, _Node]) -> Written:
        below = {child.text for node in nodes.values() for child in node.children if child.kind == WORD}
        root = next(
            (key for key, node in nodes.items() if key not in below and node.children), next(iter(nodes))
        )
        self._listed, self._met, top = nodes, {root}, nodes.pop(root)
        tree = self._build(top, 0)
        for key, node in nodes.items():
            raise node.term.error(_("{name} is no node's child. Add it to one.").format(name=quoted(key)))
        return self._whole(tree, top.term)

    def entry(self, term: Term) -> _Node:
        """One statement about a node: an edge, an object, or its name with its children or value."""
        if _is_edge(term):
            term = Term(ARROW, term.items[0].text, term.place, term.items[1:])
        if _is_object(term):
            return _object(term)
        if term.kind not in SIGNS:
            if term.kind == WORD:
                raise term.error(_("{text} belongs to no node. Remove it.").format(text=quoted(term.text)))
            raise term.error(_("There is more than one tree here. Put one bracket around them all."))
        if term.items[0].is_name and term.items[0].text.lower() in LEVELS:
            return _Node(term, term.text, level=term.items[0].text.lower())
        return replace(self._describe(term), id=term.text)

    def _whole(self, tree: Tree, term: Term) -> Written:
        if not tree.children:
            raise term.error(_("This is a single leaf. Give nested lists, such as [[3, 12, 8], [2, 4, 6]]."))
        check_limits(tree)
        return Written(tree, self._levels)

    def _build(self, node: _Node, depth: int) -> Tree:
        term, name = node.term, node.name or node.id
        if depth > MOST_LEVELS:
            raise term.error(_("A tree may be at most {limit} moves deep.").format(limit=MOST_LEVELS))
        if len(name) > limits.NAME_LENGTH or not name.isprintable():
            raise term.error(
                _("Keep a name to one line of {limit} characters.").format(limit=limits.NAME_LENGTH)
            )
        if node.children:
            self._note_level(node, name.lower(), depth)
            return fork([self._build(self._describe(child), depth + 1) for child in node.children], name)
        if not node.values:
            message = _("{name} has neither children nor a value. Give it one or the other.")
            empty = _("This list is empty. Put a value in it, or remove it.")
            raise term.error(message.format(name=quoted(name)) if name else empty)
        if len(node.values) != (self._players if self._players > 2 else 1):
            message = _("With {count} players, give each leaf {count} values.")
            two = _("Give one value here, or one for each of 3 to {most} players, and the key 'players'.")
            raise term.error(
                (message if self._players > 2 else two).format(count=self._players, most=MOST_PLAYERS)
            )
        return leaf(*map(_leaf_value, node.values), name=name)

    def _note_level(self, node: _Node, name: str, depth: int) -> None:
        """A saved game has only the names, which count there if the root's is a level. So they must agree."""
        self._root_names_level |= not depth and name in LEVELS and self._players == 2
        name_counts = name in LEVELS and (self._root_names_level or not (self._is_literal or node.level))
        for level in filter(None, (node.level, name if name_counts else "")):
            if self._levels.setdefault(depth, level) != level:
                message = _("Call all the nodes of one level max, min or chance alike, or none of them.")
                raise node.term.error(message)

    def _describe(self, term: Term) -> _Node:
        if term.kind == WORD:
            if term.text in self._listed:
                self._met.add(term.text)
                return self._listed.pop(term.text)
            if term.text in self._met and term.is_name:
                raise term.error(
                    _("{name} has two parents. Give each a copy.").format(name=quoted(term.text))
                )
            return _Node(term, term.text) if self._met and term.is_name else _Node(term, values=[term])
        if term.kind in SIGNS:
            value = term.items[0]
            is_one_child = value.kind in SIGNS or value.is_name or (term.kind == ARROW and value.kind == WORD)
            if is_one_child or (_has_keys(value) and len(value.items) == 1 and not self._is_object(value)):
                return _Node(term, term.text, children=[value])
            if _refers_to_itself(value):
                raise value.error(_("These keys refer to each other. List all the nodes in one mapping."))
            node = self._describe(value)
            return replace(node, name=node.name or term.text)
        if self._is_object(term):
            return _object(term)
        if _has_keys(term):
            return self._siblings(term)
        return self._brackets(term)

    def _is_class(self, term: Term) -> bool:
        is_call = term.kind == "(" and term.text and not _ARRAY.fullmatch(term.text)
        return bool(is_call and (term.text in self._classes or _CLASS.fullmatch(term.text)))

    def _is_object(self, term: Term) -> bool:
        """Node(3, 12) has two leaves, unless nodes hold numbers of their own."""
        if not self._is_class(term):
            return not self._is_literal and _is_object(term)
        are_leaves = len(term.items) > 1 and _holds_only_numbers(term)
        return not are_leaves or self._has_inner_values or "leaf" in term.text.lower()

    def _siblings(self, term: Term) -> _Node:
        if len(term.items) == 1:
            return self._describe(term.items[0])
        keys = Counter(item.text for item in term.items)
        for item in term.items:
            if keys[item.text] > 1:
                raise item.error(given_twice(item.text))
            below = filter(_has_keys, item.items[0].items)  # with the same keys, these are objects
            is_alike = any(one.text in keys for mapping in below for one in mapping.items)
            if is_alike or fold(item.text) in _SETTINGS:
                message = _("{key} is not known in a node. Use name, value and children.")
                raise item.error(message.format(key=quoted(item.text)))
        return _Node(term, children=list(term.items))

    def _brackets(self, term: Term) -> _Node:
        name, items = "" if _ARRAY.fullmatch(term.text) else term.text, term.items
        if self._is_class(term):
            return _Node(term, children=list(items), level=_level_of_class(term))
        if term.kind == "{" and any(item.kind in SIGNS for item in items):
            stray = next(item for item in items if item.kind not in SIGNS)
            raise stray.error(_("This has no key, though the others have. Give it one."))
        if self._names_lead and not term.text and _is_named_leaf(term):
            key, value = items if items[0].is_name else items[::-1]
            return _Node(term, key.text, [value])
        if self._names_lead and _leads_with_name(term):
            name, items = items[0].text, items[1:]
        if term.kind == "(" and [(item.kind, item.items) for item in items] == [(WORD, ()), ("[", [])]:
            return _Node(term, name, items[:1])
        # max([3, 12]) and ('B', [3, 12]) are one node, not a node above a node.
        is_wrapped = len(items) == 1 and items[0].kind in BRACKETS and not items[0].text
        if is_wrapped and (name or term.text) and not (_leads_with_name(items[0]) or _has_keys(items[0])):
            is_tuple = self._players > 2 and all(item.kind == WORD for item in items[0].items)
            if not term.text or (term.kind, items[0].kind) == ("(", "[") or is_tuple:
                items = items[0].items
        if self._players > 2 and all(item.kind == WORD and not item.is_name for item in items):
            return _Node(term, name, items)
        return _Node(term, name, children=list(items))


def _walk(term: Term) -> Iterator[Term]:
    yield term
    for item in term.items:
        if item.items:
            yield from _walk(item)


def _leads_with_name(term: Term) -> bool:
    is_list = term.kind in BRACKETS and not term.text and len(term.items) > 1
    return is_list and term.items[0].is_name and term.items[0].text[0].isalpha()


def _is_named_leaf(term: Term) -> bool:
    names = [item.is_name for item in term.items]
    return _is_edge(term) and (names == [True, False] or (names == [False, True] and term.kind == "("))


def _leaf_value(term: Term) -> float:
    if term.kind == WORD and not term.text:
        raise term.error(_("A value is missing here."))
    if (value := term.number) is None or LARGEST_VALUE < abs(value) < inf:
        message = _("Give a number from {least:g} to {most:g}, or inf, not {text}.")
        raise term.error(message.format(least=-LARGEST_VALUE, most=LARGEST_VALUE, text=quoted(term.text)))
    return value
