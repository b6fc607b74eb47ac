"""A value read from a file or a request, which knows its place and converts itself on demand.

Scalars stay text until a schema asks for something else, so YAML's guesses (`No` as false,
`4:2:4:5` as a number) never touch them.
"""

import re
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from model import limits
from model.errors import InputError, check_version, quoted, suggestion, too_deep
from model.language import _

T = TypeVar("T")

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_WHOLE = re.compile(r"[+-]?[0-9]{1,30}(?=(\.0*)?$)")
_DECIMAL = re.compile(r"[+-]?([0-9]{1,30}(\.[0-9]{0,30})?|\.[0-9]{1,30})([eE][+-]?[0-9]{1,3})?")


def fold(word: str) -> str:
    """The form in which words are compared: `Same Wall`, `same_wall` and `same-wall` are one."""
    return re.sub(r"[\s_\-‐-―]+", "", unicodedata.normalize("NFKC", word)).casefold()


class PlacedError(InputError):
    """An InputError whose message already says where the fault is."""


@dataclass(slots=True)
class Field:
    """Text, a list, a mapping or nothing. An absent or empty value is false."""

    value: "str | list[Field] | dict[str, Field] | None"
    path: str = ""
    line: int = 0  # from 1; 0 when the input has no lines

    @staticmethod
    def of(data: object, path: str = "", _depth: int = 0) -> "Field":
        """Wrap plain Python data, such as a position that a game has written."""
        if _depth > limits.NESTING:
            raise InputError(too_deep())
        if isinstance(data, dict):
            pairs = ((str(key), item) for key, item in data.items())
            return Field({k: Field.of(v, child_path(path, k), _depth + 1) for k, v in pairs}, path)
        if isinstance(data, list | tuple):
            return Field([Field.of(v, child_path(path, i), _depth + 1) for i, v in enumerate(data)], path)
        return Field(None if data is None else str(data), path)

    def plain(self) -> Any:
        """Back to plain data, with every scalar as text."""
        if isinstance(self.value, dict):
            return {key: item.plain() for key, item in self.value.items()}
        return [item.plain() for item in self.value] if isinstance(self.value, list) else self.value

    def __bool__(self) -> bool:
        return self.value is not None and self.value != ""

    @property
    def is_list(self) -> bool:
        return isinstance(self.value, list)

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.value, dict)

    def error(self, message: str) -> InputError:
        """An error to raise, with this field's place in front."""
        line = _("line {number}").format(number=self.line) if self.line else ""
        place = ", ".join(part for part in (line, self.path) if part)
        return PlacedError(f"{place}: {message}" if place else message)

    def text(self, longest: int = 1000) -> str:
        if not self:
            raise self.error(_("A value is missing here."))
        if not isinstance(self.value, str):
            raise self.error(_("Give a single value here, not a list or a mapping."))
        if len(self.value) > longest:
            raise self.error(_("Keep this to {limit} characters.").format(limit=longest))
        return self.value

    def parse(self, parser: Callable[[str], T]) -> T:
        """Run `parser` on the text, and add this field's place to any InputError that it raises."""
        text = self.text()
        try:
            return parser(text)
        except PlacedError:
            raise
        except InputError as error:
            raise self.error(str(error)) from None

    def word(self, choices: Collection[str]) -> str:
        """One of `choices`, however it was capitalised or hyphenated."""
        text = self.text()
        folded = fold(text)
        for choice in choices:
            if fold(choice) == folded:
                return choice
        raise self.error(
            _("{word} is not known here. {hint}").format(word=quoted(text), hint=suggestion(text, choices))
        )

    def flag(self) -> bool:
        return _FLAGS[self.word(_FLAGS)]

    def integer(self, least: int, most: int) -> int:
        whole = _WHOLE.match(self.text().strip())
        if not whole or not least <= int(whole[0]) <= most:
            message = _("Give a whole number from {least} to {most}, not {text}.")
            raise self.error(message.format(least=least, most=most, text=quoted(self.text())))
        return int(whole[0])

    def number(self, least: float, most: float) -> float:
        text = self.text().strip()
        if not _DECIMAL.fullmatch(text) or not least <= float(text) <= most:
            message = _("Give a number from {least:g} to {most:g}, not {text}.")
            raise self.error(message.format(least=least, most=most, text=quoted(text)))
        return float(text)

    def items(self) -> "list[Field]":
        """The items of a list. Nothing is an empty list, and a lone value is a list of one."""
        if isinstance(self.value, dict):
            raise self.error(_("Give a list here, such as [first, second]."))
        return self.value if isinstance(self.value, list) else [self] if self else []

    def entries(self) -> "list[tuple[Field, Field]]":
        """The keys and values of a mapping whose keys are free. Nothing is an empty mapping."""
        if not self:
            return []
        if not isinstance(self.value, dict):
            raise self.error(_("Give lines of the form 'key: value' here."))
        return [(Field(key, self.path, item.line), item) for key, item in self.value.items()]

    def chosen(self, keys: Collection[str]) -> "dict[str, Field]":
        """The entries present in a mapping, by their proper spelling. Any other key is refused."""
        found: dict[str, Field] = {}
        for key, item in self.entries():
            word = key.word(keys)
            if word in found:
                raise key.error(given_twice(word))
            found[word] = item
        return found

    def mapping(self, keys: Collection[str]) -> "dict[str, Field]":
        """Like `chosen`, with an empty field for each key that is absent."""
        return {key: self._absent(key) for key in keys} | self.chosen(keys)

    def peek(self, key: str) -> "Field":
        """One entry of a mapping, without judging the others."""
        matches = (item for name, item in self.entries() if fold(str(name.value)) == fold(key))
        return next(matches, self._absent(key))

    def check_version(self, newest: int) -> None:
        """Refuse a document from a later release, before any of it is read."""
        if version := self.peek("version"):
            check_version(version.integer(1, 10**9), newest)

    def _absent(self, key: str) -> "Field":
        return replace(self, value=None, path=child_path(self.path, key))


def given_twice(key: str) -> str:
    return _("{key} is given twice. Keep one.").format(key=quoted(key))


def child_path(path: str, step: str | int) -> str:
    """The place of a key or, counted from 1 as people do, of a list item."""
    if isinstance(step, int):
        return f"{path}[{step + 1}]"
    name = step if len(step) <= limits.NAME_LENGTH and step.isprintable() else quoted(step)
    return f"{path}.{name}" if path else name
