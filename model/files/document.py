"""From YAML or JSON text to fields, within the limits and without YAML's guesses."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import yaml

from model import limits
from model.errors import InputError, quoted, too_deep, too_many_values
from model.files.field import Field, child_path, given_twice
from model.files.text import check_size, naming, read_text
from model.language import _

T = TypeVar("T")

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NOTHING = ("", "~", "null", "Null", "NULL")
_ODD_SPACES = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None})
_FENCE = re.compile(r"(?m)^```\w*+ *+$")
_TAB_INDENT, _SPACE_INDENT = re.compile(r"(?m)^ *+\t[ \t]*+[^\n#]"), re.compile(r"(?m)^\t*+ [ \t]*+[^\n#]")
_INDENT_OR_TAB = re.compile(r"(?m)(^[ \t]++(?=[^\n#]))|\t")
# Straight-quoted text and comments are matched only so that they are left as they are.
_QUOTES = re.compile(
    r"""(?:^|(?<=[\s\[{,:]))
        (?: "(?:[^"\\\n]|\\.){0,2000}+" | '[^'\n]{0,2000}+' | \#.*
          | [“„”«](?P<double>[^“„”«»"\n]{0,200}+)[”“»"] | [‘‚](?P<single>[^‘’\n]{0,200}+)[’‘] )""",
    re.VERBOSE | re.MULTILINE,
)


def load_document(path: Path, read: Callable[[Field], T]) -> T:
    """Parse a file and hand it to `read`. Every error names the file."""
    with naming(path):
        return read(parse_document(read_text(path)))


def parse_document(text: str) -> Field:
    _check_text(text)
    text = _tidy(text)
    try:
        return _Builder(yaml.parse(text, _LOADER)).document()
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        message = _("This is not valid YAML ({problem}). Check the quotes, brackets and indentation.")
        if mark and _TAB_INDENT.match(text, mark.index - mark.column):
            message = _("Tabs and spaces both indent this file. Use one or the other.")
        raise Field(None, line=mark.line + 1 if mark else 0).error(
            message.format(problem=error.problem)
        ) from None
    except InputError:
        raise
    except (yaml.YAMLError, ValueError):
        raise InputError(_("This holds a control character, or is not text. Remove it.")) from None


def check_readable(data: object, text: str) -> None:
    """Refuse plain data, written as `text`, if it would pass one of the reader's limits."""
    _check_text(text)
    level, values = [data], 0
    for _depth in range(limits.NESTING + 1):
        values += len(level)
        level = [
            member
            for each in level
            if isinstance(each, dict | list | tuple)
            for member in ((*each, *each.values()) if isinstance(each, dict) else each)
        ]
    if level or values > limits.VALUES:
        raise InputError(too_deep() if level else too_many_values())


def _check_text(text: str) -> None:
    check_size(len(text))
    if text.count(",") > limits.VALUES:  # far sooner than the parser would find out
        raise InputError(too_many_values())


def parse_json(text: str) -> Field:
    """Strict JSON, as the engine protocol carries it."""
    check_size(len(text))
    if text.count(",") + text.count("[") + text.count("{") > limits.VALUES:
        raise InputError(too_many_values())
    try:
        return Field.of(json.loads(text, object_pairs_hook=_without_repeats, parse_int=str, parse_float=str))
    except json.JSONDecodeError as error:
        message = _("This is not valid JSON ({problem}, at character {place}).")
        raise InputError(message.format(problem=error.msg, place=error.pos + 1)) from None
    except RecursionError:
        raise InputError(too_deep()) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise InputError(given_twice(key))
        found[key] = value
    return found


def _tidy(text: str) -> str:
    """Undo what word processors and chat windows do to YAML: odd spaces, curly quotes, fences and tabs."""

    def straighten(match: re.Match[str]) -> str:
        inner = match["double"] if match["double"] is not None else match["single"]
        return match[0] if inner is None else json.dumps(inner, ensure_ascii=False)

    text = _join_surrogates(_FENCE.sub("", text))
    text = text if text.isascii() else _QUOTES.sub(straighten, text.translate(_ODD_SPACES))
    if "\t" in text and _SPACE_INDENT.search(text):  # a tab's width would be a guess, and YAML refuses it
        return _INDENT_OR_TAB.sub(lambda found: found[1] or " ", text)
    return re.sub(r"(?m)^\t+", lambda indent: "  " * len(indent[0]), text).replace("\t", " ")


def _join_surrogates(text: str) -> str:
    """JSON writes an emoji as two escapes, which YAML refuses; YAML's own form is one long escape."""

    def join(match: re.Match[str]) -> str:
        return match[0] if match[1] is None else "\\U{:08x}".format(ord(json.loads(f'"{match[1]}"')))

    return re.sub(r"\\\\|(\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2})", join, text)


class _Builder:
    """Builds fields from the parser's events, so that a limit is met before the rest is read."""

    def __init__(self, events: Iterator[Any]) -> None:
        self._events = events
        self._anchors: dict[str, tuple[Field, int, int]] = {}  # the field, its size and its height
        self._values = 0
        self._aliases = 0
        self._deepest = 0

    def document(self) -> Field:
        found = Field(None)
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                field = self._node(event, "", 0)
                if found and field:
                    raise field.error(_("A second document begins here. Keep one to a file."))
                found = field or found
        if not found:
            raise InputError(_("This is empty."))
        return found

    def _node(self, event: Any, path: str, depth: int) -> Field:
        field = Field(None, path, event.start_mark.line + 1)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, field, depth)
        values_before, deepest_before, self._deepest = self._values, self._deepest, 0
        self._count(field, 1, depth)
        if event.tag not in (None, "!", "tag:yaml.org,2002:str"):
            raise field.error(_("YAML tags are not read. Remove it, or put the text in quotes."))
        field.value = self._content(event, path, depth)
        if event.anchor:
            self._anchors[event.anchor] = (field, self._values - values_before, self._deepest - depth)
        self._deepest = max(self._deepest, deepest_before)
        return field

    def _content(self, event: Any, path: str, depth: int) -> str | list[Field] | dict[str, Field] | None:
        if isinstance(event, yaml.ScalarEvent):
            return None if not event.style and event.value in _NOTHING else str(event.value)
        if isinstance(event, yaml.SequenceStartEvent):
            return [
                self._node(item, child_path(path, i), depth + 1) for i, item in enumerate(self._members())
            ]
        entries: dict[str, Field] = {}
        for key_event in self._members():
            key = self._node(key_event, path, depth + 1)
            if not isinstance(key.value, str):
                raise key.error(_("A key is missing here. If '?' or a bracket is meant, put it in quotes."))
            if key.value in entries:
                raise key.error(given_twice(key.value))
            entries[key.value] = self._node(next(self._events), child_path(path, key.value), depth + 1)
            entries[key.value].line = key.line
        return entries

    def _members(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _alias(self, event: Any, here: Field, depth: int) -> Field:
        self._aliases += 1
        if self._aliases > limits.ALIASES:
            raise here.error(_("There are more than {limit} aliases.").format(limit=limits.ALIASES))
        if event.anchor not in self._anchors:
            raise here.error(_("The alias {name} refers to nothing above.").format(name=quoted(event.anchor)))
        field, size, height = self._anchors[event.anchor]
        self._count(here, size, depth + height)
        return replace(here, value=field.value)

    def _count(self, here: Field, values: int, depth: int) -> None:
        self._values += values
        self._deepest = max(self._deepest, depth)
        if self._values > limits.VALUES:
            raise replace(here, path="").error(too_many_values())
        if depth > limits.NESTING:
            raise replace(here, path="").error(too_deep())
