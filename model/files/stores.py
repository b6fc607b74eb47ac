"""The files that Plyground keeps for itself. A damaged one is set aside, and a later release's left alone."""

import os
import re
import shutil
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from model.errors import FileAccessError, InputError, LaterVersionError
from model.files.text import naming
from model.files.writing import write_document
from model.language import _

T = TypeVar("T")

_VERSION_FIRST = re.compile(rb'\{?"?version"?: ?(\d+)')  # as every release writes it


def recall(path: Path, load: Callable[[Path], T]) -> tuple[T | None, str]:
    """What `load` reads, or None; and a sentence for the user, if a file was there that could not be used."""
    try:
        return load(path) if os.path.lexists(path) else None, ""
    except (LaterVersionError, FileAccessError) as error:
        return None, str(error)
    except InputError as error:
        return None, keep_damaged(path, error)


def store(path: Path, data: dict[str, Any], newest: int) -> None:
    """Write a document, in a folder closed to other users, unless the one there is later than `newest`."""
    with naming(path):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        if path.exists():
            with path.open("rb") as file:
                if (found := _VERSION_FIRST.match(file.read(32))) and int(found[1]) > newest:
                    return  # `recall` has said so
    write_document(path, data)


def keep_damaged(path: Path, cause: object, *, copy: bool = False) -> str:
    """Move a damaged file, or copy it, to where nothing overwrites it. Returns a sentence that says so."""
    aside = path.with_name(f"{path.name}.damaged-{uuid.uuid4().hex[:6]}")
    try:
        (shutil.copy if copy else os.rename)(path, aside)
    except OSError:
        return str(cause)
    return _("What could not be read is kept as {name}. {cause}").format(name=aside.name, cause=cause)


if TYPE_CHECKING:
    from filelock import BaseFileLock


def try_lock(path: Path, seconds: float = 0) -> "BaseFileLock | None":
    """The lock, for any thread to `release`; or None if another still holds it after so many seconds."""
    import filelock  # slow to import, and the first window does without it

    lock = filelock.FileLock(path, seconds, thread_local=False)
    with naming(path):
        try:
            lock.acquire(poll_interval=0.005)
        except filelock.Timeout:
            return None
    return lock
