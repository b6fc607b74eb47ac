"""From a tree's text or data to terms: words, brackets and pairs. `notations` says what they mean."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from math import inf
from typing import TYPE_CHECKING, Any

from model import limits
from model.errors import InputError, quoted, too_deep, too_many_values
from model.files.document import parse_document, parse_json
from model.files.field import Field
from model.files.text import check_size
from model.language import _

if TYPE_CHECKING:
    from lark import Lark, Token

WORD, ARROW, BAR = "word", "->", "|"
BRACKETS, SIGNS = ("[", "(", "{"), (":", "=", ARROW)

_GRAMMAR = r"""
    start: (item COMMA? | BAR)* -> whole
    ?item: word | group | CALLEE group -> call | word SIGN item -> pair
    word: WORD | QUOTED
    !group: "[" _items "]" | "(" _items ")" | "{" _items "}"
    _items: (item COMMA?)*

    COMMA: ","
    BAR: /[|;]/
    SIGN.3: /--?>|--|→|=>|[:=]/
    CALLEE.2: /(?!float\()[^\W\d][\w.]{0,80}+(?=[(\[])/
    QUOTED.2: /"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'/
    WORD: /(?:[-+] ?)?(?:float\(['"][-+\w]++['"]\)|(?:(?!->|--)[^\s\[\](){},:;=|→#"])++)/
    AROUND.4: /\s+|(?:#|\/\/|```)[^\n]*|[`$]|>>>|\.(?=\s*+\Z)/
    %ignore AROUND
"""
# One character for another, so that columns stay where they were.
PLAIN = str.maketrans(
    "−–—‐‑‒－“”‘’，（）⟨⟩\u200b\ufeff０１２３４５６７８９", "-------\"\"'',()()  0123456789"
)
# What a programming language puts around a tree. It is blanked out.
_WRAPPER = re.compile(
    r"(?ms)^[ ]*+(?:\((?:define|defvar|defparameter|setq|setf|def)\s++\S++(?=.*\))|digraph\b[^{\n]*+\{)"
)
_DECLARATION = re.compile(
    r"""(?mx) ^[ \t]*+(?:[A-Za-z_][\w.:]*+(?:<[^=\n]{0,80}>|\[\])*+[ \t*&]++){1,4}
        (?=[^\W\d]\w*+[\[\]\d]*+[ ]*+=)
      | (?<=\w)(?:(?:\[\d*+\])++ | :[ ]*+(?:[A-Za-z][\w.]*+\[[\w\[\], |]*+|list|dict|tuple))(?=[ ]*+=)
      | \bnew[ ]++(?:\w++(?:\[\])++|(?=\w++\()) | (?<!\S)'(?=\([^'\n]*+$)"""
)
_LISP = re.compile(r"(?:\s++|```.*+)*+(?:;|'?\()")
_LISP_COMMENT = re.compile(r";(?:;|(?![ \t]*+[-+\d(\[{])).*+")
_CLOSING_COMMENT = re.compile(r"(?m)(?<=[\])])[ ]*+;[ ]*+[^\W\d][^\n=:>\[\](){}]*+$")
_INFINITY = re.compile(r"([-+]?)(?:float\(['\"]([-+]?))?(?:\w+\.|[.\\])?(?:inf(?:inity|ty)?|∞)(?:['\"]\))?")
_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,30}\.?[0-9]{0,30}|\.[0-9]{1,30})(?:e[-+]?[0-9]{1,3})?")
_REMARK = re.compile(r"(?m)^[ \t]*+(?:#|//|```).*+")
_YAML = re.compile(
    r"\s*+(?:(?:\w[\w ]*+:[ ]*+\S.*+\n)*+\w[\w ]*+:[ ]*+\n(?:\s*+-\s|[ \t]++\w[\w ]*+:)|-\s++-\s)"
)
_DECIMAL_COMMAS = re.compile(r"(?s)(?=.*;)(?=.*,)(?:\s*+[-+]?\d++(?:,\d++)?(?:;|[ ]*+(?:\n|$)))++\s*+")
_OUTLINE_LINE = re.compile(r"(?P<indent>(?:[\s│├└─┣┗━┃|`]|[-+*•]++(?=\s)|(?<=[|`+])-++)*+)(?P<text>.*+)")
_OUTLINE_NODE = re.compile(
    r"(?i)(?P<name>.*?) ?(?:[(\[](?P<level>max|min|chance)[)\]])?"
    r"(?: ?[:=] ?(?P<given>.*)| ?[(\[](?P<bracketed>[^()]*)[)\]]| (?P<last>\S+))?"
)


@dataclass(slots=True)
class Term:
    kind: str  # WORD, BAR, one of BRACKETS, or the sign of a pair
    text: str  # the word, a pair's key, or the name that is joined to a bracket
    place: "Field | Token"
    items: "Sequence[Term]" = ()  # what the brackets hold, or a pair's one value
    height: int = 0
    number: float | None = None

    def __post_init__(self) -> None:
        self.number = read_number(self.text) if self.kind == WORD else None
        if self.number is not None and self.text.endswith(".0"):  # an export's 2.0 may be the node 2
            self.text = self.text[:-2] or "0"

    @property
    def is_name(self) -> bool:
        return self.kind == WORD and bool(self.text) and self.number is None

    @property
    def line(self) -> int:
        return self.place.line or 0

    def error(self, message: str) -> InputError:
        return _error(self.place, message)


def read_number(text: str) -> float | None:
    """A decimal, a fraction, a percentage or any spelling of infinity; None for anything else."""
    if _NUMBER.fullmatch(text):
        return float(text)
    word = re.sub(r"^([-+]) ", r"\1", text.translate(PLAIN).strip().lower())
    if _NUMBER.fullmatch(word):
        return float(word)
    if infinite := _INFINITY.fullmatch(word):
        return -inf if (infinite[1] == "-") != (infinite[2] == "-") else inf
    above, _bar, below = re.sub(r" ?%$", "/100", word).partition("/")
    if _NUMBER.fullmatch(above) and _NUMBER.fullmatch(below) and float(below):
        return float(above) / float(below)
    return None


def parse_terms(text: str) -> Sequence[Term]:
    """The terms that no bracket holds."""
    check_size(len(text))
    text = text.translate(PLAIN)
    if re.fullmatch(r"\s*+\[[-\d\[\],.\s]*+", text):
        with suppress(InputError):  # the commonest kind, read twice as fast; the grammar words any refusal
            return [term_of(parse_json(text))]
    if _DECIMAL_COMMAS.fullmatch(text):
        raise InputError(_("These may be decimal commas. Write 2.5 with a point, or put groups in brackets."))
    if _YAML.match(_REMARK.sub("", text)):
        return data_terms(parse_document(text))
    return _outline(text) if is_outline(text) else _parse(_without_code(text))


def data_terms(field: Field) -> Sequence[Term]:
    """YAML cuts [(1, 2, 3)] into '(1', '2' and '3)', and leaves [3 12 8] whole. Such data is parsed anew."""
    return _parse(_as_text(field)) if _holds_unparsed_text(field) else [term_of(field)]


def term_of(field: Field, keys: dict[str, Field] | None = None) -> Term:
    """Under a key, several numbers or several of the other `keys` are a list, as in 'A: B C'."""
    if isinstance(field.value, dict):
        pairs = [Term(":", key, item, [term_of(item, field.value)]) for key, item in field.value.items()]
        return Term("{", "", field, pairs)
    if isinstance(field.value, list):
        return Term("[", "", field, [term_of(item) for item in field.value])
    words = re.split(r",? +", field.value or "") if keys else []
    if keys and len(words) > 1 and all(word in keys or read_number(word) is not None for word in words):
        return Term("[", "", field, [Term(WORD, word, field) for word in words])
    return Term(WORD, field.value or "", field)


def is_outline(text: str) -> bool:
    """Whether it begins with a line that holds one node, and a line that is indented below it."""
    lines = [line for line in _REMARK.sub("", text[:5000]).split("\n") if line.strip()][:2]
    if len(lines) < 2:
        return False
    (indent, first), (deeper, second) = map(_split_indent, lines)
    is_code = re.search(r"[\[({]|->|→|=$", re.sub(r"(?i)[(\[](max|min|chance)[)\]]", "", first))
    is_row = not first.isdecimal() and read_number(re.split(r"[\s,;|]", first)[0]) is not None
    return len(deeper) > len(indent) and not (is_code or is_row or second.startswith("("))


# Brackets


def _without_code(text: str) -> str:
    def blank(match: re.Match[str]) -> str:
        return re.sub(r".", " ", match[0])

    text = _CLOSING_COMMENT.sub("", text)
    if _LISP.match(text):
        text = _LISP_COMMENT.sub("", text)
        if "," not in text:  # the B of (B(3 12)) is an item, and no function
            text = re.sub(r"(?<=\w)(?<!float)\(", " (", text)
    if wrapper := _WRAPPER.search(text):
        start, _closing, rest = text.rpartition(")" if "(" in wrapper[0] else "}")
        text = _WRAPPER.sub(blank, f"{start} {rest}", 1)
    return _DECLARATION.sub(blank, text)


def _parse(text: str) -> Sequence[Term]:
    from lark import UnexpectedCharacters, UnexpectedToken

    if sum(1 for _value in re.finditer(r'"[^"\n]*+"|[\[({;|]|[^\s\[\](){},:;|"]++', text)) > limits.VALUES:
        raise InputError(too_many_values())
    stray = _("{text} does not belong here. Put the children of each node in brackets.")
    try:
        whole: Any = _parser().parse(text)
    except UnexpectedCharacters as error:
        raise _error(error, stray.format(text=quoted(error.char))) from None
    except UnexpectedToken as error:
        token, read = error.token, error.state.value_stack
        opened = [one for one in read if isinstance(one, str) and one in BRACKETS]
        if read and getattr(read[-1], "type", "") == "SIGN":
            raise _error(read[-1], _("A value is missing after this.")) from None
        if token.type == "$END":
            raise _error([token, *opened][-1], _("This bracket is never closed.")) from None
        if token in ("]", ")", "}"):
            raise _error(token, _("This bracket closes nothing. Remove it, or open one.")) from None
        message = _("A value is missing before this comma.") if token == "," else stray
        raise _error(token, message.format(text=quoted(token))) from None
    return list(whole)


@cache
def _parser() -> "Lark":
    from lark import Lark  # not before a tree is read from text

    return Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=_Terms())


class _Terms:
    """Makes a term of each rule of the grammar, as it is parsed."""

    def whole(self, parts: list[Any]) -> list[Term]:
        _check_commas(parts)
        return [one if isinstance(one, Term) else Term(BAR, str(one), one) for one in parts if one != ","]

    def word(self, parts: list[Any]) -> Term:
        [token] = parts
        if token.type == "WORD":
            return Term(WORD, "" if token in ("None", "null", "nil", "~") else str(token), token)
        try:
            return Term(WORD, json.loads(token) if token[0] == '"' else token[1:-1], token)
        except ValueError:
            raise _error(token, _("This name holds a stray backslash or tab. Remove it.")) from None

    def group(self, parts: list[Any]) -> Term:
        opening, *inside, _closing = parts
        _check_commas(inside)
        for one, after in pairwise(inside):
            if isinstance(one, Term) and one.kind in SIGNS and isinstance(after, Term) and after.kind == WORD:
                raise after.error(_("Put the children of {name} in brackets.").format(name=quoted(one.text)))
        return _holding(str(opening), "", opening, [one for one in inside if isinstance(one, Term)])

    def call(self, parts: list[Any]) -> Term:
        name, group = parts
        return Term(group.kind, str(name), name, group.items, group.height)

    def pair(self, parts: list[Any]) -> Term:
        key, sign, value = parts
        kind = {":": ":", "=>": ":", "=": "="}.get(sign, ARROW)
        return _holding(kind, key.text, key.place, [value])


def _holding(kind: str, text: str, place: "Field | Token", items: Sequence[Term]) -> Term:
    """A pair adds no level of nesting, unless it holds another."""
    below = max((item.height for item in items), default=0)
    height = below + (kind in BRACKETS or items[0].kind in SIGNS)
    if height > limits.NESTING:
        raise InputError(too_deep())
    return Term(kind, text, place, items, height)


def _check_commas(parts: list[Any]) -> None:
    """Commas between some numbers and spaces between others may be decimal commas, or a lost one."""
    gaps: set[bool] = set()
    before, after_comma = None, False
    for part in parts:
        if not isinstance(part, Term):
            before, after_comma = before if part == "," else None, True
            continue
        word, gaps = (part.items[0], set()) if part.kind in SIGNS else (part, gaps)
        if before and part.kind == WORD and before.line == part.line and part.text[:1] in "-+0123456789":
            gaps.add(after_comma)
            if len(gaps) > 1 or (after_comma and re.fullmatch(r"0\d\d", part.text)):
                raise part.error(
                    _("Commas part some numbers here and not others. Write 1000 or 2.5 with no comma.")
                )
        before, after_comma = word if word.kind == WORD and word.text[-1:].isdigit() else None, False


def _error(place: Any, message: str) -> InputError:
    if not isinstance(place, Field):
        place = Field(None, _("column {number}").format(number=place.column), place.line)
    error: InputError = place.error(message)
    return error


def _holds_unparsed_text(field: Field) -> bool:
    if isinstance(field.value, dict):
        return any(map(_holds_unparsed_text, field.value.values()))
    if isinstance(field.value, list):
        return any(_is_row(item) or _holds_unparsed_text(item) for item in field.value)
    text = field.value or ""
    return text.startswith(("(", "[")) or text.count("(") != text.count(")")


def _is_row(field: Field) -> bool:
    words = field.value.split() if isinstance(field.value, str) else []
    return len(words) > 1 and all(read_number(word) is not None for word in words)


def _as_text(field: Field) -> str:
    if isinstance(field.value, dict):
        pairs = (f"{json.dumps(key)}: {_as_text(item)}" for key, item in field.value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(field.value, list):
        return "[" + ", ".join(map(_as_text, field.value)) + "]"
    return field.value or "~"


# Outlines


def _outline(text: str) -> Sequence[Term]:
    """A line is the child of the last one that is indented less."""
    lines = [(Field(None, line=n), *_split_indent(line)) for n, line in enumerate(text.split("\n"), 1)]
    lines = [line for line in lines if line[2] and not _REMARK.match(line[2])]
    if len(lines) > limits.VALUES:
        raise InputError(too_many_values())
    if len({indent[0] for _place, indent, _text in lines if indent[:1] in (" ", "\t")}) > 1:
        raise InputError(_("Tabs and spaces both indent here. Use one or the other."))
    lines.reverse()

    def block(depth: int) -> list[Term]:
        width, terms = len(lines[-1][1]), []
        while lines and len(lines[-1][1]) == width:
            place, _indent, words = lines.pop()
            if depth > limits.NESTING:
                raise place.error(too_deep())
            has_children = lines and len(lines[-1][1]) > width
            terms.append(_outline_node(words, place, block(depth + 1) if has_children else []))
        if lines and (len(lines[-1][1]) > width or not depth):
            raise lines[-1][0].error(
                _("This line is indented like none above it. Line it up with its siblings.")
            )
        rows = [term for term in terms if term.kind == "("]
        if rows and len(terms) > 1:
            raise rows[0].error(_("Give each leaf a line of its own, or put this row in square brackets."))
        return list(terms[0].items) if len(terms) == 1 and terms[0].kind in ("(", "[") else terms

    roots = block(0)
    return roots if len(roots) == 1 else [Term("[", "", roots[0].place, roots)]


def _split_indent(line: str) -> tuple[str, str]:
    parts = _OUTLINE_LINE.match(line)
    assert parts
    return parts["indent"], " ".join(parts["text"].split())


def _outline_node(text: str, place: Field, children: list[Term]) -> Term:
    """As an object, or for a row of leaves as brackets: round ones if it had none."""

    def leaves(row: str) -> list[Term]:
        return [Term(WORD, word, place) for word in re.split(r",? ", row.strip("[] "))]

    if not children and (text[0] == "[" or all(leaf.number is not None for leaf in leaves(text))):
        row = leaves(text.replace(",", ", ").replace("  ", " ") if text[0] == "[" else text)
        return Term("[" if text[0] == "[" else "(", "", place, row) if row[1:] or text[0] == "[" else row[0]
    node = _OUTLINE_NODE.fullmatch(text) if len(text) <= limits.COMMAND_LENGTH else None
    if not node:
        raise place.error(_("Keep this to {limit} characters.").format(limit=limits.COMMAND_LENGTH))
    name, values = node["name"], leaves(node["given"] or node["bracketed"] or node["last"] or "")
    if node["last"] and (children or values[0].number is None):
        name, values = text, leaves("")
    elif node["last"] and (" " in name or name.lower() == "node"):  # the number may be part of the name
        raise place.error(_("Put a colon between the name and the value, as in 'Node 4: 12'."))
    if values[1:] and children:
        raise place.error(_("This node has children both on its line and below. Keep one."))
    fields = {
        "name": Term(WORD, name, place),
        "type": Term(WORD, node["level"] or "", place),
        "value": Term(WORD, "", place) if values[1:] else values[0],
        "children": Term("[", "", place, values if values[1:] else children),
    }
    return Term("{", "", place, [Term(":", key, place, [value]) for key, value in fields.items()])
