"""A lock between processes, which the system lifts when its holder dies."""

from pathlib import Path
from typing import TYPE_CHECKING

from model.files.text import naming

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
