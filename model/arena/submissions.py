"""A folder of students' bots: who handed in what, and why one is left out."""

import codecs
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from model.errors import InputError
from model.files.text import naming
from model.language import _
from model.limits import NAME_LENGTH

RIGHTS_NOTE = _(
    "Bots run with your rights: they can read, change and send whatever you can. "
    "Read them first, or use an account or a computer that holds nothing else."
)
_MAIN_FILES = ("bot.py", "main.py")
_NOT_HANDED_IN = re.compile(r"\.|__(pycache__|macosx|init__)|~\$|thumbs\.db$|desktop\.ini$", re.IGNORECASE)
_FRAME = re.compile(r'\s*File "(.*)", line (\d+)')


class Submission(NamedTuple):
    title: str  # as the student named it
    script: Path
    place: Path  # the file or folder that was handed in


class LeftOut(NamedTuple):
    file: str  # within the folder of submissions
    line: int | None
    cause: str

    def __str__(self) -> str:
        where = (
            self.file
            if self.line is None
            else _("{file}, line {line}").format(file=self.file, line=self.line)
        )
        return f"{where}: {self.cause}"


def read_submissions(folder: Path, skip: Path) -> tuple[dict[str, Submission], list[LeftOut]]:
    """Each Python file or folder, by the name of its bot; and what is neither."""
    found: dict[str, Submission] = {}
    left_out = []
    with naming(folder):
        if not folder.is_dir():
            raise InputError(_("There is no such folder. Give the one that holds the bots."))
        for place in sorted(folder.resolve().iterdir(), key=lambda path: path.name):
            if _NOT_HANDED_IN.match(place.name) or place.resolve() == skip.resolve():
                continue
            try:
                _check_text(script := _script_in(place))
            except (InputError, OSError) as error:
                left_out.append(
                    LeftOut(_shown(place.name), None, getattr(error, "strerror", None) or str(error))
                )
                continue
            title = _shown(place.stem if script == place else place.name)
            name = next(name for name in _names_for(title) if name not in found)
            found[name] = Submission(title, script, place)
    return found, left_out


def failure_of(submission: Submission, reason: str, error_lines: Sequence[str]) -> LeftOut:
    """If Python left a traceback, its innermost line in the student's own files, and the error."""
    frames = [(Path(frame[1]), int(frame[2])) for line in error_lines if (frame := _FRAME.match(line))]
    own = [(file, line) for file, line in frames if file.is_relative_to(submission.place)]
    file, line = own[-1] if own else (submission.script, None)
    cause = error_lines[-1].strip()[:200] if own and error_lines[-1].strip()[:200] in reason else reason
    return LeftOut(_shown(file.relative_to(submission.place.parent).as_posix()), line, cause)


def _script_in(place: Path) -> Path:
    if not place.is_dir():
        if place.suffix.lower() != ".py" or not place.is_file():
            raise InputError(_("This is not a Python file or a folder. If it is an archive, unpack it."))
        return place
    contents = [file for file in place.iterdir() if not _NOT_HANDED_IN.match(file.name)]
    if len(contents) == 1 and contents[0].is_dir() and not contents[0].is_symlink():  # an unpacked archive
        return _script_in(contents[0])
    scripts = [file for file in contents if file.suffix.lower() == ".py" and file.is_file()]
    mains = [file for name in _MAIN_FILES for file in scripts if file.name.lower() == name]
    if not mains and len(scripts) != 1:
        raise InputError(_("This folder has no bot.py or main.py, and not just one other Python file."))
    return (mains or scripts)[0]


def _check_text(script: Path) -> None:
    """Python's own words for these two name no cause."""
    with script.open("rb") as file:
        start = file.read(2)
    if not start:
        raise InputError(_("The Python file is empty."))
    if start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        raise InputError(_("It is saved as UTF-16, which Python cannot run. Save it as UTF-8."))


def _shown(name: str) -> str:
    return "".join(char if char.isprintable() else "?" for char in unicodedata.normalize("NFC", name))


def _names_for(title: str) -> Iterator[str]:
    name = re.sub(r"\W+", "-", title.lower()).strip("-")[: NAME_LENGTH - 4] or "bot"
    return chain([name], (f"{name}-{number}" for number in count(2)))
