"""Starting processes, and ending them with their descendants, on every system and in a bundle."""

import os
import subprocess
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import psutil

IN_BUNDLE: bool = getattr(sys, "frozen", False)
_MOST_SWEEPS = 10  # against a process that starts others as fast as they are ended


def python_command(code: str, *arguments: str) -> list[str]:
    """The command that runs `code` in Plyground's own Python. A bundle's executable takes the same options.

    -P keeps the current folder off the path, where a stranger's `model` or `ai` might lie.
    """
    return [sys.executable, "-P", "-c", code, *arguments]


def detached() -> dict[str, Any]:
    """Popen's options for a process that Ctrl-C must not reach. On Windows it also opens no console."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
    return {"start_new_session": True}


def outside_environment() -> dict[str, str]:
    """The environment for another program, which must not load a bundle's libraries in place of its own."""
    environment = dict(os.environ)
    if IN_BUNDLE:
        for name in ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
            environment.pop(name, None)
    return environment


class Guard:
    """Ends detached processes with their descendants. It lives in a child, to outlive a killed parent."""

    def __init__(self, _control: object) -> None:
        self._trees: dict[int, set[psutil.Process]] = {}  # by the root's pid

    def watch(self, root: int, _control: object = None) -> None:
        """Note the tree as it stands, so that a descendant is still known once its parent has gone."""
        import psutil

        if (tree := self._trees.get(root)) is None:  # later, its pid may be another's
            tree = self._trees[root] = set()
            with suppress(psutil.Error):
                tree.add(psutil.Process(root))
        for member in list(tree):
            with suppress(psutil.Error):
                tree.update(member.children(recursive=True))

    def end(self, root: int, _control: object = None) -> None:
        import psutil

        ended: set[psutil.Process] = set()
        for _sweep in range(_MOST_SWEEPS):
            self.watch(root)
            self._trees[root].update(_left_behind(root, self._trees[root]))
            if not (living := self._trees[root] - ended):
                break
            for process in living:
                with suppress(psutil.Error):
                    process.kill()
            ended |= living
        del self._trees[root]

    def close(self) -> None:
        for root in list(self._trees):
            self.end(root)


def _left_behind(root: int, tree: "set[psutil.Process]") -> "list[psutil.Process]":
    """Orphans. Windows still names their parent; elsewhere they stay in its session."""
    import psutil

    found = []
    for pid in psutil.pids() if tree else ():
        with suppress(psutil.Error, OSError):
            if sys.platform == "win32":
                process = psutil.Process(pid)
                # Pids are reused, so its parent must be older than it, and gone.
                elders = {one.pid for one in tree if one.create_time() <= process.create_time()}
                if elders and process.ppid() in elders and not process.parent():
                    found.append(process)
            elif os.getsid(pid) == root:
                found.append(psutil.Process(pid))
    return found
