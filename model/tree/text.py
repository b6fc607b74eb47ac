"""A tree as people type and paste it: [[3, 12], [2, 4]], or [(1, 2, 3), (4, 0, 1)] for three players."""

import re

from model.errors import InputError
from model.files.document import parse_document
from model.files.text import check_size
from model.language import _
from model.tree.position import KEYS, leaf_values, read_position, read_tree
from model.tree.state import MOST_PLAYERS, State, Tree

_AS_YAML = str.maketrans("()−–", "[]--")
_CLOSING = {"[": "]", "(": ")"}
_LINE_WIDTH = 44


def parse_tree(text: str) -> State:
    """The nested lists alone, or a whole position as a file holds it."""
    check_size(len(text))
    bare = re.sub(r"#.*", "", text)
    _check_brackets(bare)
    document = parse_document(text.translate(_AS_YAML))
    if document.is_mapping:
        return read_position(document.mapping(("version", "game", *KEYS)))
    return State.at_root(read_tree(document, _count_players(bare)))


def format_tree(tree: Tree, indent: str = "") -> str:
    """On one line if that is short, or else a child to a line."""
    if not tree.children:
        values = ", ".join(map(str, leaf_values(tree)))
        return f"({values})" if len(tree.scores) > 2 else values
    parts = [format_tree(child, indent + " ") for child in tree.children]
    line = ", ".join(parts)
    flat = len(line) <= _LINE_WIDTH or tree.size == len(parts) + 1
    return "[" + (line if flat else f",\n{indent} ".join(parts)) + "]"


def _count_players(text: str) -> int:
    if not (first := re.search(r"\([^()\[\]]*\)", text)):
        return 2
    if not 3 <= (players := first[0].count(",") + 1) <= MOST_PLAYERS:
        message = _("Round brackets hold a value for each of 3 to {most} players. For two, give one number.")
        raise _error(text, first.start(), message.format(most=MOST_PLAYERS))
    return players


def _check_brackets(text: str) -> None:
    """YAML would name only the line, and a pasted tree often has just one."""
    opened: list[int] = []
    for match in re.finditer(r"[\[\]()]|(?<=[\[(,])\s*,|(?<=[\])\d])\s*(?=[\[(])", text):
        if match[0] in _CLOSING:
            opened.append(match.start())
        elif match[0].endswith(","):
            raise _error(text, match.end() - 1, _("A value is missing before this comma."))
        elif not match[0].strip():
            raise _error(text, match.end(), _("A comma is missing before this bracket."))
        elif not opened or _CLOSING[text[opened.pop()]] != match[0]:
            raise _error(text, match.start(), _("This bracket closes nothing. Remove it, or open one."))
    if opened:
        raise _error(text, opened[-1], _("This bracket is never closed."))


def _error(text: str, index: int, message: str) -> InputError:
    line, column = text.count("\n", 0, index) + 1, index - text.rfind("\n", 0, index)
    return InputError(
        _("line {line}, column {column}: {message}").format(line=line, column=column, message=message)
    )
