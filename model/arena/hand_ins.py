"""A class's hand-ins, as Canvas or Moodle exports them or as a teacher gathers them: one for each student."""

import codecs
import hashlib
import os
import re
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from model.arena.archives import MOST_BYTES, File, too_large
from model.arena.tournament import Student
from model.errors import InputError
from model.files.text import decode
from model.language import _
from model.limits import FILE_BYTES, NAME_LENGTH

_EXPORTED = (
    re.compile(
        r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext|comments)_?(?P<file>.*)"
    ),  # Moodle
    re.compile(  # Canvas
        r"(?P<name>.+?)_(?P<late>late_)?(?P<id>\d{3,})_(?:(?P<upload>\d{3,})_|(?=(?:text|link)\.html))(?P<file>.+)",
        re.IGNORECASE,
    ),
)
_PROGRAM = re.compile(r"\.(py|py\.txt|zip|ya?ml)$|_assignsubmission_", re.IGNORECASE)
_LATE = re.compile(r"_LATE(_$|(?=_|$))|_late$")
_COPY = re.compile(r" ?\((\d{1,3})\)$")
_CANVAS_COPY = re.compile(r"(?: ?\(|-)(\d{1,3})\)?$")
_MAIN_FILES = ("main.py", "bot.py")  # the later is preferred
_IMPORT = re.compile(r"^\s*(?:from|import)\s+(\w+)", re.MULTILINE)
_SAME_TIME = 60  # seconds; files that are exported or unpacked together differ by less
_MOST_FILES = 2000
_LONGEST_NAME = 200


class LeftOut(NamedTuple):
    file: str  # within the folder or the zip
    line: int | None
    cause: str
    name: str = ""  # the student's
    id: str = ""

    def __str__(self) -> str:
        place = _("{file}, line {line}").format(file=self.file, line=self.line) if self.line else self.file
        return f"{place}: {self.cause}"


@dataclass
class _Sent:
    """One file of a student's, with what its name tells."""

    file: File
    parts: tuple[str, ...]  # as the student named them
    late: bool
    upload: int  # Canvas numbers them as they come
    copy: int  # the 1 in "bot (1).py"

    def __str__(self) -> str:
        return "/".join(self.file.parts)

    @property
    def name(self) -> str:
        return self.parts[-1].lower()

    @property
    def lateness(self) -> tuple[bool, int, int]:
        return self.late, self.upload, self.copy

    @cached_property
    def text(self) -> str:
        with suppress(InputError):
            if self.name.endswith((".py", ".yaml", ".yml")) and self.file.size <= FILE_BYTES:
                return decode(self.file.read())
        return ""

    @property
    def is_bot(self) -> bool:
        return (
            self.name.endswith(".py")
            and bool(re.search(r"\bstdin\b|\binput\(", self.text))
            and "move" in self.text
        )

    @property
    def is_score(self) -> bool:
        pattern = r"^(def evaluate\(|evaluate\s*=)" if self.name.endswith(".py") else r"^(score|terms)\s*:"
        return not self.is_bot and bool(re.search(pattern, self.text, re.MULTILINE))

    def content(self) -> bytes:
        """Python cannot run the UTF-16 that Notepad and PowerShell may save."""
        data = self.file.read()
        is_wide = self.name.endswith(".py") and data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return self.text.encode() if is_wide and self.text else data


class HandIn:
    """The program that plays for a student, or InputError if there is none."""

    def __init__(self, name: str, student_id: str, sent: list[_Sent]) -> None:
        self._entry, others = _latest_program(sent)
        self.student = Student(name, student_id, str(self._entry), self._entry.late)
        self.passed_over = list(map(str, others))
        self.is_score = self._entry.is_score  # an evaluation or a score file, which needs a search to play it
        folder, self._layout = self._entry.parts[:-1], {}
        for one in sorted(sent, key=lambda one: (one is self._entry, one.lateness, one.file.time)):
            if one.parts[: len(folder)] == folder and not one.file.problem:
                self._layout[one.parts[len(folder) :]] = one

    def unpack(self, under: Path) -> Path:
        """The program's file. Unless it can run as it lies, it is copied with those beside it."""
        if (path := self._entry.file.path) and self._runs_in_place(path):
            return path
        if len(self._layout) > _MOST_FILES:
            raise InputError(_("This holds more than {limit:,} files.").format(limit=_MOST_FILES))
        if sum(one.file.size for one in self._layout.values()) > MOST_BYTES:
            raise too_large()
        files = {_portable(parts): one.content() for parts, one in sorted(self._layout.items())}
        digest = hashlib.blake2b(digest_size=4)
        for name, content in files.items():
            digest.update(b"%s %d %s" % (name.encode(), len(content), content))
        folder = under / f"{bot_name_for(self.student)}-{digest.hexdigest()}"  # so never one that is playing
        if not folder.exists():
            _write_folder(folder, files)
        return folder.absolute() / _portable(self._entry.parts[-1:])

    def left_out(self, cause: str, file: str = "", line: int | None = None) -> LeftOut:
        """`file` is the name of the one at fault, among those that were unpacked."""
        known = (one for one in self._layout.values() if _portable(one.parts[-1:]) == file)
        return LeftOut(str(next(known, self._entry)), line, cause, self.student.name, self.student.id)

    def _runs_in_place(self, path: Path) -> bool:
        return all(
            one.file.path
            and (
                one.file.path == path.parent.joinpath(*parts) or (one is self._entry and path.suffix == ".py")
            )
            and not (one.name.endswith(".py") and one.content() != one.file.read())
            for parts, one in self._layout.items()
        )


def read_hand_ins(files: Sequence[File]) -> tuple[dict[str, HandIn], list[LeftOut]]:
    """By the name of each student's bot; and the students who have nothing that could play."""
    students: dict[tuple[str, str], list[_Sent]] = defaultdict(list)
    names: dict[tuple[str, str], str] = {}
    wrapping, exports = _wrapping(files), _exports(files)
    for file in files:
        name, student_id, sent = _sender_of(file, wrapping, exports)
        students[key := (name.casefold(), student_id)].append(sent)
        names.setdefault(key, name[:_LONGEST_NAME])
    found: dict[str, HandIn] = {}
    left_out = []
    for key, sent_by in students.items():
        try:
            hand_in = HandIn(names[key], key[1], sent_by)
        except InputError as error:
            at_fault = next((one for one in sent_by if one.file.problem), sent_by[0])
            left_out.append(LeftOut(str(at_fault), None, str(error), names[key], key[1]))
        else:
            name = bot_name_for(hand_in.student)
            found[
                next(one for one in chain([name], (f"{name}-{n}" for n in count(2))) if one not in found)
            ] = hand_in
    return found, left_out


def bot_name_for(student: Student) -> str:
    ending = f"-{student.id[-12:]}" if student.id else ""
    return (
        re.sub(r"\W+", "-", student.name.lower()).strip("-")[: NAME_LENGTH - 4 - len(ending)] or "bot"
    ) + ending


def _wrapping(files: Sequence[File]) -> int:
    """How many folders or zips lie round the whole class, unless they hold just one student's bot."""
    shared = len(os.path.commonprefix([file.parts[:-1] for file in files]))  # noqa: RUF071 - these are tuples
    inside = {file.parts[shared].lower() for file in files}
    return shared if len(inside) > 1 and inside.isdisjoint(_MAIN_FILES) else 0


def _exported(name: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(name) for pattern in _EXPORTED)), None)


def _exports(files: Sequence[File]) -> set[tuple[str, ...]]:
    """The folders that a school's system filled. In a student's own, net_100_200_best.npy is nobody."""
    names = {(file.parts[:place], part) for file in files for place, part in enumerate(file.parts)}
    programs = {(folder, name) for folder, name in names if _PROGRAM.search(name)}
    own = {folder for folder, name in programs if name.lower() in _MAIN_FILES}
    return {folder for folder, name in programs if _exported(name)} - own


def _sender_of(file: File, wrapping: int, exports: set[tuple[str, ...]]) -> tuple[str, str, _Sent]:
    for place, part in enumerate(file.parts):
        if (place <= wrapping or file.parts[:place] in exports) and (match := _exported(part)):
            told = match.groupdict()
            own = [told["file"]] if told["file"] else []
            restored = [_restored(one, _CANVAS_COPY if "upload" in told else _COPY) for one in own]
            sent = _sent(file, [*restored, *map(_restored, file.parts[place + 1 :])] or [(part, 0)])
            sent.late, sent.upload = bool(told.get("late")), int(told.get("upload") or 0)
            return told["name"], told["id"], sent
    first, copy = _restored(file.parts[wrapping])
    is_folder = len(file.parts) > wrapping + 1 and not first.lower().endswith(".zip")
    stem, ending = (first, "") if is_folder else os.path.splitext(first)  # noqa: PTH122
    name = _LATE.sub("", stem) or stem
    sent = _sent(file, [(name + ending, copy), *map(_restored, file.parts[wrapping + 1 :])])
    sent.late = name != stem
    return name, "", sent


def _restored(name: str, copy_mark: re.Pattern[str] = _COPY) -> tuple[str, int]:
    """A name without what a browser, Canvas or Notepad added to it, and which copy it is."""
    stem, ending = os.path.splitext(re.sub(r"(?i)(?<=\.py)\.txt$", "", name))  # noqa: PTH122
    if _COPY.search(ending):  # a folder with a dot in its name
        stem, ending = stem + ending, ""
    copy = 0
    while (mark := copy_mark.search(stem)) and mark.start():
        stem, copy = stem[: mark.start()], copy + int(mark[1])
    return stem + ending, copy


def _sent(file: File, restored: Sequence[tuple[str, int]]) -> _Sent:
    *folders, name = (name for name, _copy in restored)
    parts = (*(folder for folder in folders if not folder.lower().endswith(".zip")), name)
    return _Sent(file, parts, False, 0, sum(copy for _name, copy in restored))


def _latest_program(sent: Sequence[_Sent]) -> tuple[_Sent, list[_Sent]]:
    """And the others that could have played."""
    python = [one for one in sent if one.name.endswith(".py") and one.name != "__init__.py"]
    imported = {
        f"{name}.py" for one in python for name in _IMPORT.findall(one.text) if f"{name}.py" != one.name
    }
    unimported = [one for one in sent if one.parts[-1] not in imported]
    programs = [one for one in unimported if one.name in _MAIN_FILES or one.is_bot or one.is_score]
    programs = programs or [one for one in python if one in unimported] or python
    if not programs:
        problems: Iterator[str] = (one.file.problem for one in sent if one.file.problem)
        raise InputError(next(problems, _("This is not a Python file, a score file, or a zip of one.")))

    def rank(one: _Sent) -> tuple[int, ...]:
        named = _MAIN_FILES.index(one.name) if one.name in _MAIN_FILES else -1
        return one.late, named, one.is_bot, one.upload, one.copy, -len(one.parts)

    latest, *others = sorted(programs, key=lambda one: (rank(one), one.file.time), reverse=True)
    for rival in others:
        if (
            rank(rival) == rank(latest)
            and latest.file.time - rival.file.time < _SAME_TIME
            and rival.text != latest.text
        ):
            message = _(
                "Nothing tells whether {one} or {other} is to play. Name it bot.py, or remove the other."
            )
            raise InputError(message.format(one=latest, other=rival))
    if not latest.file.size:
        raise InputError(_("The Python file is empty."))
    return latest, others


def _portable(parts: Sequence[str]) -> str:
    return "/".join(re.sub(r'[<>:"|?*\\]', "_", part).rstrip(". ") or "_" for part in parts)


def _write_folder(folder: Path, files: dict[str, bytes]) -> None:
    """Whole, or not at all."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(prefix=".", dir=folder.parent))
    try:
        for name, content in files.items():
            (draft / "whole" / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / "whole" / name).write_bytes(content)
        (draft / "whole").rename(folder)
    except OSError as error:
        raise InputError(_("It could not be unpacked: {why}.").format(why=error.strerror)) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
