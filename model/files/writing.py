"""Writing files that can be read back, so that a crash or a full disk leaves the old one whole."""

import csv
import io
import json
import os
import re
import shutil
import sys
import time
import uuid
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from model.errors import InputError
from model.files.document import check_readable
from model.files.text import check_size, naming
from model.language import _

_BARE = re.compile(r"[A-Za-z][A-Za-z0-9 _-]*")
# The reader mends odd spaces and curly quotes, and YAML folds or refuses the others, unless they are escaped.
_ESCAPED = re.compile("[\u00a0\u202f\u200b\ufeff“„”«‘‚\x7f-\x9f\u2028\u2029\ufffe\uffff]")
_WINDOWS_RETRIES = 20


class _Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):  # type: ignore[misc]
    def ignore_aliases(self, data: object) -> bool:
        return True


def _represent_text(dumper: yaml.SafeDumper, text: str) -> yaml.Node:
    """Quote all but plain words, so that no reader takes a card for a number or mends a curly quote."""
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, None if _BARE.fullmatch(text) else '"')


_Dumper.add_representer(str, _represent_text)


def format_document(data: dict[str, Any]) -> str:
    """YAML that the reader accepts, packed as JSON if only that fits its limits; or else InputError."""
    try:
        with suppress(InputError):
            return _readable(data, _as_yaml(data))
        return _readable(data, json.dumps(data, ensure_ascii=False, separators=(",", ":")) + "\n")
    except UnicodeError:
        raise InputError(_("A name here holds a broken character, so it is not saved. Retype it.")) from None
    except InputError as error:
        message = _("This is not saved, as it could not be opened again. {cause}")
        raise InputError(message.format(cause=error)) from None


def write_document(path: Path, data: dict[str, Any]) -> None:
    with naming(path):
        text = format_document(data)
    write_file(path, text)


def _readable(data: object, text: str) -> str:
    text = _ESCAPED.sub(lambda odd: f"\\u{ord(odd[0]):04x}", text)
    check_size(len(text.encode()))
    check_readable(data, text)
    return text


def _as_yaml(data: dict[str, Any]) -> str:
    options: dict[str, Any] = {"Dumper": _Dumper, "sort_keys": False, "allow_unicode": True}
    # One key a line at the top, and short lists inline below it.
    return "".join(
        yaml.dump(
            {key: value}, default_flow_style=None if isinstance(value, dict | list) else False, **options
        )
        for key, value in data.items()
    )


def write_file(path: Path, content: str | bytes | Iterable[bytes]) -> None:
    """Replace `path` in one step, or raise InputError and leave it as it was."""
    with naming(path):
        target = path.resolve()  # write through a link, not over it
        draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
        try:
            with draft.open("xb") as file:
                content = content.encode() if isinstance(content, str) else content
                file.writelines([content] if isinstance(content, bytes) else content)
                file.flush()
                sync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            _replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    with suppress(OSError):  # Windows opens no folder, and some network drives sync none
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            sync(folder)  # or a power cut could undo the renaming
        finally:
            os.close(folder)


def sync(descriptor: int) -> None:
    """Make what was written outlive a power cut."""
    if sys.platform == "darwin":  # where fsync leaves it in the drive's own cache
        import fcntl

        with suppress(OSError):  # not every file system offers it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def check_outputs(
    named: Iterable[Path], *, inputs: Iterable[Path] = (), unnamed: Iterable[Path] = ()
) -> None:
    """Before any work: a command overwrites neither its input, nor a file that the user did not name."""
    read = list(filter(os.path.exists, inputs))
    for path in named:
        with naming(path):
            if path.exists() and any(map(path.samefile, read)):
                raise InputError(_("This is the input, which would be lost. Give the output another name."))
    for path in filter(os.path.lexists, unnamed):
        message = _("{path}: This is here already, and would be lost. Move it, or write somewhere else.")
        raise InputError(message.format(path=path))


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while anything has the target open, as a virus scanner briefly does."""
    for _attempt in range(_WINDOWS_RETRIES if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(0.05)
    draft.replace(target)


Cell = str | int | float | None

_FORMULA_STARTS = ("=", "+", "-", "@")


def write_csv(path: Path, rows: Iterable[Sequence[Cell]]) -> None:
    """Give numbers as numbers: text that begins with a sign is guarded by an apostrophe."""
    csv.writer(sheet := io.StringIO()).writerows(map(_guarded, row) for row in rows)
    text = sheet.getvalue()
    # Without the mark, spreadsheets read accents wrongly; plain scripts are happier without it.
    write_file(path, text.encode("ascii" if text.isascii() else "utf-8-sig", errors="replace"))


def _guarded(cell: Cell) -> Cell:
    risky = isinstance(cell, str) and (cell.lstrip().startswith(_FORMULA_STARTS) or cell[:1] in ("\t", "\r"))
    return f"'{cell}" if risky else cell
