"""Every file in a folder or a zip, with the zips inside it opened. Nothing is written."""

import io
import os
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from model.errors import InputError
from model.language import _

MOST_BYTES = 50_000_000  # of a zip inside another, and of one student's files, unpacked
_MOST_BYTES_OF_INNER_ZIPS = 1_000_000_000
_MOST_FILES = 100_000
_DEEPEST_ZIP = 4  # the outermost counted
_CLUTTER = re.compile(
    r"\..*|__(pycache__|macosx)|~\$.*|thumbs\.db|desktop\.ini|venv|site-packages|node_modules", re.IGNORECASE
)
_WORTH_UNPACKING = (".py", ".py.txt", ".yaml", ".yml", ".zip")
_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OSError)
_UTF8_NAMES = 0x800


class File(NamedTuple):
    parts: tuple[str, ...]  # its path, in which a zip is a folder
    size: int
    time: float
    read: Callable[[], bytes]  # raises InputError
    path: Path | None = None  # unless it is in a zip
    problem: str = ""  # of a zip that cannot be opened


class Archive(ExitStack):
    """Its files can be read until it is closed."""

    def __init__(self) -> None:
        super().__init__()
        self._bytes = self._count = 0

    def files(self, source: Path, skip: Path) -> list[File]:
        if source.is_dir():
            return list(self._in_folder(source.resolve(), (), skip.resolve()))
        if not source.exists():
            raise InputError(_("There is no such folder or zip. Give the one that holds the hand-ins."))
        return list(self._in_zip(_on_disk(source, ()), 1))

    def _in_folder(self, folder: Path, parts: tuple[str, ...], skip: Path) -> Iterator[File]:
        for path in sorted(folder.iterdir()):
            inner = (*parts, _safe(path.name))
            if _CLUTTER.fullmatch(path.name) or path == skip or os.path.exists(path / "tournament.yaml"):  # noqa: PTH110
                continue
            if path.is_dir() and not (parts and path.is_symlink()) and os.access(path, os.R_OK):
                yield from list(self._in_folder(path, inner, skip)) or [_empty_folder(inner)]
            elif path.is_file():
                yield from self._opened(_on_disk(path, inner), 1)

    def _opened(self, file: File, depth: int) -> list[File]:
        """A zip that holds only data stays as it is, for its bot to read."""
        self._count += 1
        if self._count > _MOST_FILES:
            raise _TooManyError(_("This holds more than {limit:,} files.").format(limit=_MOST_FILES))
        if not file.parts[-1].lower().endswith(".zip"):
            return [file]
        try:
            inside = list(self._in_zip(file, depth))
        except _TooManyError:
            raise
        except InputError as error:
            return [file._replace(problem=str(error))]
        return inside if any(one.parts[-1].lower().endswith(_WORTH_UNPACKING) for one in inside) else [file]

    def _in_zip(self, file: File, depth: int) -> Iterator[File]:
        if depth > _DEEPEST_ZIP:
            raise InputError(_("Zips are nested more than {limit} deep here.").format(limit=_DEEPEST_ZIP))
        if not file.path and file.size <= MOST_BYTES:
            self._bytes += file.size
        if self._bytes > _MOST_BYTES_OF_INNER_ZIPS:
            raise _TooManyError(
                _("The zips in this one hold more than 1 GB. Unpack it, and give the folder.")
            )
        source = file.path or io.BytesIO(file.read())
        try:
            archive = self.enter_context(ZipFile(source))
        except _ZIP_ERRORS:
            raise InputError(_("This is not a zip, or it is damaged.")) from None
        for entry in archive.infolist():
            parts = [part for part in re.split(r"[/\\]", _name_of(entry)) if part not in ("", ".")]
            if (
                parts and not entry.is_dir() and not any(map(_CLUTTER.fullmatch, parts))
            ):  # ".." is clutter too
                inner, read = (*file.parts, *map(_safe, parts)), partial(_unpacked, archive, entry)
                yield from self._opened(File(inner, entry.file_size, _time_of(entry), read), depth + 1)


class _TooManyError(InputError):
    """It refuses the whole, and not one student's part."""


def too_large() -> InputError:
    return InputError(_("This is larger than the limit of {limit} MB.").format(limit=MOST_BYTES // 10**6))


def _on_disk(path: Path, parts: tuple[str, ...]) -> File:
    def read() -> bytes:
        try:
            return path.read_bytes()
        except OSError as error:
            raise InputError(f"{error.strerror}.") from None

    return File(parts, path.stat().st_size, path.stat().st_mtime, read, path)


def _empty_folder(parts: tuple[str, ...]) -> File:
    return File(parts, 0, 0, bytes, problem=_("This folder is empty."))


def _unpacked(archive: ZipFile, entry: ZipInfo) -> bytes:
    if entry.file_size > MOST_BYTES:
        raise too_large()
    with suppress(*_ZIP_ERRORS):
        if entry.compress_type in (ZIP_STORED, ZIP_DEFLATED):  # the others unpack without a bound
            with archive.open(entry) as stream:
                return stream.read(entry.file_size + 1)
    raise InputError(_("The zip is damaged, has a password, or is packed in an unusual way."))


def _name_of(entry: ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so."""
    with suppress(UnicodeError):
        if not entry.flag_bits & _UTF8_NAMES:
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _time_of(entry: ZipInfo) -> float:
    try:
        return datetime(*entry.date_time).timestamp()
    except (ValueError, OverflowError, OSError):
        return 0


def _safe(name: str) -> str:
    return "".join(char if char.isprintable() else "?" for char in unicodedata.normalize("NFC", name))
