"""Translation, from the catalogues in model/locale.

The program speaks English until the window names another language, so commands and scripts never change.
A sentence that is made at import stays in the program's language; `retold` gives it in a phone's.
"""

import gettext
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

ENGLISH = "en"
LANGUAGES = {
    ENGLISH: "English",
    "de": "Deutsch",
    "zh-Hans": "简体中文",
}  # by BCP 47 tag, each in its own words
CATALOGUES = Path(__file__).parent / "locale"
DOMAIN = "plyground"

_AFTER_CONTEXT = "\x04"
_program = ENGLISH
_listener: ContextVar[str | None] = ContextVar("language", default=None)


def _(sentence: str) -> str:
    return _catalogue(spoken()).gettext(sentence)


def ngettext(one: str, several: str, count: int) -> str:
    return _catalogue(spoken()).ngettext(one, several, count)


def pgettext(context: str, word: str) -> str:
    """For an English word that has another meaning elsewhere in the program."""
    return _catalogue(spoken()).pgettext(context, word)


def retold(sentence: str) -> str:
    """A whole sentence that `_` gave in the program's language, in the one that is spoken now."""
    if not sentence or spoken() == _program:  # gettext keeps its header under the empty sentence
        return sentence
    originals = _originals(_program)
    return _(originals.get(id(sentence)) or originals.get(sentence, sentence))


def mid_sentence(title: str) -> str:
    """German nouns keep their capitals."""
    return title if spoken() == "de" else title.lower()


def capitalised(words: str) -> str:
    """For the start of a sentence. `str.capitalize` would take the capitals off German nouns."""
    return words[:1].upper() + words[1:]


def spoken() -> str:
    return _listener.get() or _program


def speak(language: str) -> None:
    """Set the program's language. Do so before importing the modules that make sentences."""
    global _program
    _program = language


@contextmanager
def speaking(language: str | None) -> Iterator[None]:
    """For this thread or task alone. None is the program's language."""
    before = _listener.set(language)
    try:
        yield
    finally:
        _listener.reset(before)


def in_every_language(words: Callable[[], T]) -> dict[str, T]:
    """The program's comes first, so that a module which `words` loads makes its sentences in that."""
    told = {}
    for language in dict.fromkeys((_program, *LANGUAGES)):
        with speaking(language):
            told[language] = words()
    return told


def best_language(wanted: Iterable[str]) -> str:
    """The first that we have, of tags such as de-AT and zh_TW, or else English."""
    ours = {tag.partition("-")[0]: tag for tag in LANGUAGES}
    stems = (tag.strip().lower().replace("_", "-").partition("-")[0] for tag in wanted)
    return next((ours[stem] for stem in stems if stem in ours), ENGLISH)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == ENGLISH:
        return gettext.NullTranslations()
    with (CATALOGUES / language.replace("-", "_") / "LC_MESSAGES" / f"{DOMAIN}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


@cache
def _originals(language: str) -> dict[int | str, str]:
    """By a translation's identity, since two sentences may be translated alike, and by its text."""
    entries = getattr(_catalogue(language), "_catalog", {})  # gettext has no public way to list them
    return {
        known_by: key.rpartition(_AFTER_CONTEXT)[2]
        for key, words in entries.items()
        if isinstance(key, str)
        for known_by in (id(words), words)
    }
