"""The errors that bad input raises, and the phrases they share."""

import difflib
from collections.abc import Collection

from model import limits
from model.language import _

_LONGEST_ECHO = 40
_MOST_CHOICES_LISTED = 16


class InputError(ValueError):
    """Something the user gave cannot be used. The message names the cause and is fit to show."""


class IllegalMoveError(InputError):
    """A move is malformed, or the rules forbid it."""


class FileAccessError(InputError):
    """The system would not read or write a file, which says nothing of what it holds."""


class LaterVersionError(InputError):
    """A file comes from a later release. It is not damaged, so leave it where it is."""


def check_version(found: int, newest: int) -> None:
    if found > newest:
        message = _("This is format {found}, from a later Plyground; this one reads up to {newest}. Upgrade.")
        raise LaterVersionError(message.format(found=found, newest=newest))


def too_deep() -> str:
    return _("The data is nested more than {limit} deep.").format(limit=limits.NESTING)


def too_many_values() -> str:
    return _("This holds more than the limit of {limit:,} values.").format(limit=limits.VALUES)


def quoted(text: str) -> str:
    """Echo the user's text in a message: short, on one line, and free of control characters."""
    short = text if len(text) <= _LONGEST_ECHO else text[:_LONGEST_ECHO] + "…"
    return "'" + "".join(char if char.isprintable() else "?" for char in short) + "'"


def suggestion(text: str, choices: Collection[str]) -> str:
    """A sentence that offers the nearest of `choices`, or all of them if they are few and none is near."""
    by_folded = {choice.casefold(): choice for choice in choices}
    few = len(choices) <= _MOST_CHOICES_LISTED
    near = difflib.get_close_matches(text[:_LONGEST_ECHO].casefold(), by_folded, 1, 0.6 if few else 0.0)
    if near:
        return _("Did you mean {choice}?").format(choice=quoted(by_folded[near[0]]))
    return _("Choose from: {choices}.").format(choices=", ".join(choices)) if choices else ""
