"""From a tree in brackets, as a book or any programming language prints it, to the fields of a document."""

import json
import re
from dataclasses import dataclass
from dataclasses import field as default
from itertools import islice
from math import inf

from model import limits
from model.errors import InputError, quoted
from model.files.field import Field, child_path, given_twice
from model.files.text import check_size
from model.language import _
from model.tree.state import MOST_PLAYERS

_CLOSING = {"[": "]", "(": ")", "{": "}"}
# One character for another, so that columns stay where they were.
_PLAIN = str.maketrans("−–—‐‑‒－“”‘’，（）⟨⟩\u200b\ufeff", "-------\"\"'',()()  ")
# Spaces, comments, and what a page or a prompt puts around code.
_IGNORED = r"\s++|(?:\#|//|;(?![ \t]*+[-+\d(\[{])|```)[^\n]*+|[`$]|>>>|\.(?=\s*+\Z)"
_PREAMBLE = re.compile(
    rf"""(?:{_IGNORED})*+
        (?: (?P<assigned>[^\W\d][\w \t:<>\[\],.*]{{0,80}}+=\s*+)
          | (?P<defined>\((?:define|defvar|defparameter|setq|setf|def)\s++\S++\s++) )?
        (?:'(?=\())?""",
    re.VERBOSE,
)
_TOKEN = re.compile(
    rf"""(?:{_IGNORED})*+
        (?: (?P<open>[\[({{]) | (?P<close>[\])}}]) | (?P<comma>,) | (?P<colon>:)
          | (?P<quoted>"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')
          | (?P<word>(?:[-+][ ]?)?(?:float\(['"][-+\w]++['"]\)|[^\s\[\](){{}},:;\#"]++))
          | (?P<stray>.) | \Z )""",
    re.VERBOSE,
)
_INFINITY = re.compile(r"([-+]?)(?:float\(['\"]([-+]?))?(?:\w+\.|[.\\])?(?:inf(?:inity|ty)?|∞)(?:['\"]\))?")
_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,30}\.?[0-9]{0,30}|\.[0-9]{1,30})(?:e[-+]?[0-9]{1,3})?")
_OPENING = re.compile(r"[\[(]|\{\s*+[-+{\d]|[^\W\d][\w.]*+[\[(]")
_ARRAY = re.compile(r"(?:\w++\.)?(?:array|tensor)")


def read_number(text: str) -> float | None:
    """A decimal, a fraction, a percentage or any spelling of infinity; None for anything else."""
    word = re.sub(r"^([-+]) ", r"\1", text.translate(_PLAIN).strip().lower())
    if _NUMBER.fullmatch(word):
        return float(word)
    if infinite := _INFINITY.fullmatch(word):
        return -inf if (infinite[1] == "-") != (infinite[2] == "-") else inf
    above, _bar, below = re.sub(r" ?%$", "/100", word).partition("/")
    if _NUMBER.fullmatch(above) and _NUMBER.fullmatch(below) and float(below):
        return float(above) / float(below)
    return None


def is_in_brackets(text: str) -> bool:
    """Whether a file or a paste is a tree's text alone, as against a document with keys."""
    if re.search(r"(?im)^game[ ]*+:", text):
        return False
    start = _PREAMBLE.match(text := text.translate(_PLAIN))
    assert start
    if start["assigned"] or _OPENING.match(text, start.end()):
        return bool(re.search(r"[\[({]", text) and re.search(r"(?i)\d|∞|inf", text))
    tokens = islice(_TOKEN.finditer(text, start.end()), 8)
    words = [token["word"] or "" for token in tokens if token.lastgroup not in (None, "comma")]
    numbers = [word for word in words if read_number(word) is not None]
    # A row with strange signs between its numbers is no document either, and is better refused as a tree.
    return len(numbers) > 1 and (numbers == words or (numbers[0] == words[0] and ":" not in text))


def parse_brackets(text: str) -> tuple[Field, int]:
    """The tree as fields, and its number of players: round brackets in square ones hold a value for each."""
    check_size(len(text))
    parser = _Parser(text.translate(_PLAIN))
    return parser.parse(), parser.players or 2


@dataclass
class _Group:
    """A bracket that is still open."""

    bracket: str
    start: int
    field: Field
    is_call: bool = False  # a name stands right before it
    items: list[Field] = default(default_factory=list)
    last_closed: str = ""  # the bracket of the last group in it
    name: str | None = None  # given to the next item
    after_comma: bool = False
    gaps: set[bool] = default(default_factory=set)  # whether a comma stood between two numbers of a line


class _Parser:
    def __init__(self, text: str) -> None:
        self.players = 0
        self._text, self._line = text, 1
        self._open = [_Group("", 0, Field(None, line=1))]
        self._has_commas = "," in text

    def parse(self) -> Field:
        start = _PREAMBLE.match(self._text)
        assert start
        end = max(self._text.rfind(")"), start.end()) if start["defined"] else len(self._text)
        counted = values = 0
        for token in _TOKEN.finditer(self._text, start.end(), end):
            if kind := token.lastgroup:
                self._line += self._text.count("\n", counted, token.start(kind))
                counted = token.start(kind)
                values += kind in ("open", "word", "quoted")
                if values > limits.VALUES:
                    message = _("This holds more than the limit of {limit:,} values.")
                    raise InputError(message.format(limit=limits.VALUES))
                self._take(kind, token[kind], counted)
        if len(self._open) > 1:
            raise self._error(self._open[-1].start, _("This bracket is never closed."))
        return self._whole(self._open[0], end)

    def _take(self, kind: str, text: str, at: int) -> None:
        group = self._open[-1]
        if kind == "open":
            self._begin(text, at)
        elif kind == "close":
            self._end(text, at)
        elif kind == "comma":
            if group.after_comma or group.name is not None or not group.items:
                raise self._error(at, _("A value is missing before this comma."))
            group.after_comma = True
        elif kind == "colon" and self._ends_in_word(group):
            group.name = str(group.items.pop().value)
        elif kind in ("word", "quoted"):
            self._word(self._unquoted(text, at) if kind == "quoted" else text, at)
        else:
            message = _("{text} does not belong here. Put the children of each node in brackets.")
            raise self._error(at, message.format(text=quoted(text)))

    def _word(self, text: str, at: int) -> None:
        """Commas between some numbers and spaces between others may be decimal commas, or a lost one."""
        group = self._open[-1]
        before = group.items[-1] if group.items and group.name is None else None
        if (
            before
            and before.line == self._line
            and str(before.value)[-1].isdigit()
            and text[:1] in "-+0123456789"
        ):
            group.gaps.add(group.after_comma)
        if len(group.gaps) > 1 or re.fullmatch(r"0\d\d", text):
            message = _("Commas part some numbers here and not others. Write 1000 or 2.5 with no comma.")
            raise self._error(at, message)
        self._add(self._next_field(text))

    def _begin(self, bracket: str, at: int) -> None:
        group = self._open[-1]
        if len(self._open) > limits.NESTING:
            raise InputError(_("The data is nested more than {limit} deep.").format(limit=limits.NESTING))
        # B(3, 12) names the bracket. In Lisp, which has no commas, the B of (B(3 12)) is an item.
        is_call = self._has_commas or len(self._open) == 1 or self._open[0].name is not None
        is_joined = self._ends_in_word(group) and not self._text[at - 1].isspace()
        if is_call := is_call and is_joined and read_number(str(group.items[-1].value)) is None:
            name = str(group.items.pop().value)
            group.name = None if _ARRAY.fullmatch(name) else name
        self._open.append(_Group(bracket, at, self._next_field(None), is_call))

    def _end(self, bracket: str, at: int) -> None:
        group = self._open.pop()
        if _CLOSING.get(group.bracket) != bracket:
            raise self._error(at, _("This bracket closes nothing. Remove it, or open one."))
        if group.name is not None:
            raise self._error(at, _("A value is missing before this bracket."))
        is_tuple = group.bracket == "(" and not group.is_call
        if is_tuple and not self.players and any(above.bracket == "[" for above in self._open):
            self._count_players(group)
        # max([3, 12]) and array([3, 12]) are one node, not a node above a node.
        if group.is_call and (group.bracket, group.last_closed, len(group.items)) == ("(", "[", 1):
            group.items = group.items[0].items() if group.items[0].is_list else group.items
        self._open[-1].last_closed = group.bracket
        is_named = group.bracket == "{" and group.items and all(item.is_mapping for item in group.items)
        group.field.value = _merged(group.items) if is_named else group.items
        self._add(group.field)

    def _count_players(self, group: _Group) -> None:
        if all(isinstance(item.value, str) and read_number(item.value) is not None for item in group.items):
            self.players = len(group.items)
            if not 3 <= self.players <= MOST_PLAYERS:
                message = _(
                    "Round brackets inside square ones hold a value for each of 3 to {most} players. "
                    "For Max and Min, use brackets of one kind."
                )
                raise self._error(group.start, message.format(most=MOST_PLAYERS))

    def _whole(self, top: _Group, end: int) -> Field:
        if top.name is not None:
            raise self._error(end, _("A value is missing here."))
        if not top.items:
            raise InputError(_("This is empty."))
        if len(top.items) == 1:
            return top.items[0]
        if all(item.is_mapping for item in top.items):
            return Field(_merged(top.items), line=1)
        if not all(isinstance(item.value, str) for item in top.items):
            raise top.items[1].error(_("There is more than one tree here. Put one bracket around them all."))
        return Field(top.items, line=1)

    def _next_field(self, value: str | None) -> Field:
        group = self._open[-1]
        if group.name is not None:
            return Field(value, child_path(group.field.path, group.name), self._line)
        return Field(
            value, child_path(group.field.path, len(group.items)) if group.bracket else "", self._line
        )

    def _add(self, item: Field) -> None:
        group = self._open[-1]
        group.items.append(item if group.name is None else Field({group.name: item}, item.path, item.line))
        group.name, group.after_comma = None, False

    @staticmethod
    def _ends_in_word(group: _Group) -> bool:
        is_last = bool(group.items) and group.name is None and not group.after_comma
        return is_last and isinstance(group.items[-1].value, str)

    def _unquoted(self, text: str, at: int) -> str:
        try:
            return str(json.loads(text)) if text[0] == '"' else text[1:-1]
        except ValueError:
            raise self._error(at, _("This name holds a stray backslash or tab. Remove it.")) from None

    def _error(self, index: int, message: str) -> InputError:
        line, column = self._text.count("\n", 0, index) + 1, index - self._text.rfind("\n", 0, index)
        words = _("line {line}, column {column}: {message}")
        return InputError(words.format(line=line, column=column, message=message))


def _merged(mappings: list[Field]) -> dict[str, Field]:
    entries: dict[str, Field] = {}
    for key, item in (entry for mapping in mappings for entry in mapping.entries()):
        if entries.setdefault(str(key.value), item) is not item:
            raise key.error(given_twice(str(key.value)))
    return entries
