"""A file of JSON lines that only grows. A crash can tear its last line, and no other."""

import json
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from model import limits
from model.errors import InputError
from model.files.document import parse_json
from model.files.field import Field
from model.files.text import naming
from model.files.writing import sync
from model.language import _

T = TypeVar("T")


def journal_line(data: dict[str, Any]) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode() + b"\n"


def journal_lines(path: Path) -> Iterator[bytes]:
    """Each whole line in turn, in constant memory. A missing file has none."""
    if path.exists():
        with path.open("rb") as file:
            lines = iter(lambda: file.readline(limits.FILE_BYTES + 1), b"")
            yield from (line for line in lines if not _is_torn(line))


def read_journal(path: Path, read: Callable[[Field], T], holding: bytes = b"") -> Iterator[T]:
    """Each entry in turn; or, sooner, only those whose lines match the pattern `holding`."""
    wanted = re.compile(holding)
    with naming(path):
        for number, line in enumerate(journal_lines(path), 1):
            if line.isspace() or not wanted.search(line):
                continue
            try:
                entry = read_line(line, read)
            except InputError as error:
                message = _("{problem} Mend or delete this line.").format(problem=error)
                raise Field(None, line=number).error(message) from None
            yield entry


def read_line(line: bytes, read: Callable[[Field], T]) -> T:
    return read(parse_json(line.decode("utf-8-sig", errors="replace")))


def _is_torn(line: bytes) -> bool:
    """Whether a crash cut it short. An editor may only have dropped the newline, or changed its kind."""
    if line.endswith(b"\n") or b"\r" in line or len(line) > limits.FILE_BYTES:
        return False
    try:
        read_line(line, bool)
    except InputError:
        return True
    return False


class JournalWriter:
    """Appends without a buffer, so that a line outlives the process as soon as it is written."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with naming(path):
            self._file = path.open("a+b", buffering=0)
            size = self._file.seek(0, os.SEEK_END)
            self._file.seek(max(0, size - limits.FILE_BYTES - 1))  # a line past the limit is never torn
            if _is_torn(last := self._file.readall().rpartition(b"\n")[2]):
                self._file.truncate(size - len(last))
            else:
                self._file.write(b"\n")

    def append(self, line: bytes) -> int:
        """Add a line, and return where it begins. One that could not be read back is refused."""
        with naming(self._path):
            read_line(line, bool)
            offset = self._file.seek(0, os.SEEK_END)
            try:
                while line:
                    line = line[self._file.write(line) :]
            except OSError:
                self._file.truncate(offset)
                raise
        return offset

    def sync(self) -> None:
        """Make what was written outlive a power cut too."""
        with naming(self._path):
            sync(self._file.fileno())

    def close(self) -> None:
        self._file.close()
