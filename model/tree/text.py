"""A tree as people type and paste it: telling it from other documents, and writing it out for them."""

import re
from contextlib import suppress
from itertools import islice

from model.errors import InputError
from model.files.document import parse_document
from model.files.field import Field, fold
from model.language import _
from model.tree.notations import is_object
from model.tree.position import KEYS, read_position, written_odds
from model.tree.state import CHANCE, USUAL_LEVELS, State, format_tree
from model.tree.syntax import PLAIN, is_outline, read_number

_ASSIGNED_KEY = re.compile(r"(?im)^(tree|leaves|branching|levels|odds)(?:[ _]factor)?[ ]*+=(?![ ]*+\{)")
_KEY = re.compile(
    r"""(?im)(?:^|\A\s*+\{\s*+|^[ \t]++(?=["']))["']?"""
    r"""(?:game|version|tree|leaves)["']?[ ]*+:(?![^\n]*\][ ]*=)"""
)
_FOLDED_ROWS = re.compile(r"(?im)^tree:[ ]*+\n?[ \t]*+[-+]?\d[^\n]*+\n[ \t]++[-+]?\d")
_SURROUNDINGS = re.compile(r"(?:\s++|(?:#|//|;|```)[^\n]*+|[`$]|>>>)*+")
_START = re.compile(
    r"""(?x) '?[\[(] | \{\s*+(?:[-+{(] | ["']?\d | \w++, | [^{\[]*?\bchildren\b)
      | [^\W\d][\w.]*+[ ]?[\[(]  # brackets
      | [^\W\d][\w \t:<>\[\],.*]{0,80}+=  # an assignment
      | digraph\b | ["']?\w++["']?[ ]*+(?:--?>|→) | [^\W\d]\w*+[ ,]++\w[\w ,]*+\n\w++[ ,]++[-\w]  # edges
      | \d++:"""
)
_LISTED_NODE = re.compile(r"(?m)^(\w++)[ ]*+[:=]([^\n]*+)")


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
    if _FOLDED_ROWS.search(text):
        raise InputError(_("YAML joins the lines under 'tree' into one. Write 'tree: |' above them."))
    return read_document(Field(text)) if is_tree_text(text) else None


def is_tree_text(text: str) -> bool:
    """Whether a file or a paste is a tree's text alone, as against a document with keys."""
    if _KEY.search(text) or ": &" in text or not re.search(r"(?i)\d|∞|inf", text):
        return False
    around = _SURROUNDINGS.match(text := text.translate(PLAIN))
    assert around
    start = text[around.end() :]
    if _START.match(start) or (is_outline(text) and ":" not in start.partition("\n")[0]):
        return True
    if lines := _LISTED_NODE.findall(start):
        children = {word for _name, rest in lines for word in re.findall(r"[^\W\d]\w*", rest)}
        return bool(_LISTED_NODE.match(start)) and any(name in children for name, _rest in lines)
    words = [word[0] for word in islice(re.finditer(r"(?:[-+] )?[^\s,;|]+", start), 8)]
    numbers = [word for word in words if read_number(word) is not None]
    # A row with strange signs between its numbers is no document either, and is better refused as a tree.
    return len(numbers) > 1 and (numbers == words or (numbers[0] == words[0] and ":" not in text))


def read_document(document: Field) -> State:
    if _has_keys(document):
        return read_position(document.mapping(("version", "game", *KEYS)))
    return read_position(dict.fromkeys(KEYS, Field(None)) | {"tree": document})


def is_tree_document(document: Field) -> bool:
    """With no `game` key: `tree` or `leaves`, lists of numbers, an object, or nodes that name each other."""
    if _has_keys(document) and (document.peek("tree") or document.peek("leaves")):
        return True
    if isinstance(document.value, dict):
        keys, values = {*map(fold, document.value)}, list(document.value.values())
        first = values[0] if values else Field(None)
        is_nested = first.is_mapping or any(item.is_list or item.is_mapping for item in first.items())
        signs = (
            is_nested and len(values) == 1,
            is_object(list(keys)) and not keys.isdisjoint(("children", "left", "kids", "subtrees")),
            "edges" in keys or (first.is_mapping and first.peek("children")),
            any(str(item.value) in document.value for one in values if one.is_list for item in one.items()),
            all(
                isinstance(item.value, str) and re.match(r"[-+.\d]+,? [-+]?\d", item.value) for item in values
            ),
        )
        if not any(signs):
            return False
    return not isinstance(document.value, str) and _holds_number(document)


def _holds_number(field: Field) -> bool:
    if isinstance(field.value, list | dict):
        return any(map(_holds_number, field.value if isinstance(field.value, list) else field.value.values()))
    return read_number((field.value or "").partition(" ")[0]) is not None


def _has_keys(document: Field) -> bool:
    """Whether it is a position, as against a tree whose nodes have names."""
    return isinstance(document.value, dict) and any(fold(key) in ("game", *KEYS) for key in document.value)


def format_state(state: State) -> str:
    """The text that `parse_tree` reads back as the state's root. Under `tree`, a list has one meaning."""
    if state.levels == USUAL_LEVELS:
        with suppress(InputError):
            if parse_tree(text := format_tree(state.root)) == State.at_root(state.root):
                return text
    lines = [f"levels: [{', '.join(state.levels)}]"] if state.levels != USUAL_LEVELS else []
    if CHANCE in state.levels:
        lines.append(f"odds: {written_odds(state) or '  # equal; or such as [0.9, 0.1]'}")
    tree = format_tree(state.root, " " * len("tree: "))
    return "\n".join((*lines, "tree: " + ("{" + tree + "}" if state.root.name else tree)))
