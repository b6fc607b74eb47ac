"""A tree as people type and paste it, and as it is written out for them."""

import json
import re

from model.files.document import parse_document
from model.files.field import Field, fold
from model.tree.brackets import is_in_brackets, read_number
from model.tree.position import KEYS, leaf_values, read_position, written_odds
from model.tree.state import CHANCE, USUAL_LEVELS, State, Tree

_LINE_WIDTH = 44
_ASSIGNED_KEY = re.compile(r"(?im)^(tree|leaves|branching|levels|odds)(?:[ _]factor)?[ ]*+=")


def parse_tree(text: str) -> State:
    """The tree alone, in any notation, or a whole position as a file holds it."""
    return read_notation(text) or read_document(parse_document(text))


def read_notation(text: str) -> State | None:
    """None for a document with keys, unless they are assigned as in code: `branching = 2`."""
    if in_quotes := re.fullmatch(r'\s*+"([\[(][^"]*+)"\s*+', text):  # as a spreadsheet saves a cell
        text = in_quotes[1]
    keyed, assignments = _ASSIGNED_KEY.subn(r"\1: ", text)
    if assignments > 1:
        return read_document(parse_document(keyed))
    return read_document(Field(text)) if is_in_brackets(text) else None


def read_document(document: Field) -> State:
    if has_keys(document):
        return read_position(document.mapping(("version", "game", *KEYS)))
    return read_position(dict.fromkeys(KEYS, Field(None)) | {"tree": document})


def has_keys(document: Field) -> bool:
    """Whether it is a position, as against a tree whose nodes have names."""
    return isinstance(document.value, dict) and any(fold(key) in ("game", *KEYS) for key in document.value)


def format_state(state: State) -> str:
    """The text that `parse_tree` reads back as the state's root."""
    if state.levels == USUAL_LEVELS:
        text = format_tree(state.root)
        return "{" + text + "}" if fold(state.root.name) in ("game", *KEYS) else text
    lines = [f"levels: [{', '.join(state.levels)}]"]
    if CHANCE in state.levels:
        lines.append(f"odds: {written_odds(state) or '  # equal; or such as [0.9, 0.1]'}")
    tree = format_tree(state.root, " " * len("tree: "))
    return "\n".join((*lines, "tree: " + ("{" + tree + "}" if state.root.name else tree)))


def format_tree(tree: Tree, indent: str = "") -> str:
    """On one line if that is short, or else a child to a line."""
    name = f"{_format_name(tree.name)}: " if tree.name else ""
    if not tree.children:
        values = ", ".join(map(str, leaf_values(tree)))
        return name + (f"({values})" if len(tree.scores) > 2 else values)
    indent += " " * (len(name) + 1)
    parts = [format_tree(child, indent) for child in tree.children]
    line = ", ".join(parts)
    flat = len(line) <= _LINE_WIDTH or tree.height == 1
    return name + "[" + (line if flat else f",\n{indent}".join(parts)) + "]"


def _format_name(name: str) -> str:
    is_plain = re.fullmatch(r"[^\W\d]\w*", name) and read_number(name) is None and name.lower() != "null"
    return name if is_plain else json.dumps(name, ensure_ascii=False)
