#!/usr/bin/env python3
"""Set Plyground up in .venv beside this file if need be, then run it.

python3 run.py [ARGUMENTS]          the app, or one of its commands
python3 run.py --test [ARGUMENTS]   the tests; the arguments go to pytest
python3 run.py --bundle             a double-click app for this system, in dist/
python3 run.py --install [EXTRAS]   the set-up alone, with extras such as test,lint
"""

from __future__ import annotations

import hashlib
import os
import platform
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
NEWEST_PYTHON, NEWEST_ON_INTEL_MACS = (3, 15), (3, 13)  # that Numba is built for


def main(arguments: list[str]) -> int:
    if problem := unfit_python(sys.version_info[:2], sys.platform, platform.machine(), sys.maxsize > 2**32):
        sys.exit(problem)
    if arguments[:1] == ["--install"]:
        install({extra for word in arguments[1:] for extra in word.split(",")})
        return 0
    if arguments[:1] == ["--test"]:
        install({"test"})
        os.chdir(ROOT)
        if os.name == "nt":  # there Qt's offscreen platform finds no fonts by itself
            os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
        return hand_over("pytest", *(arguments[1:] or ["-n", "auto", "--maxprocesses", "4", "-q"]))
    if arguments[:1] == ["--bundle"]:
        install({"bundle"})
        os.chdir(ROOT)
        return hand_over("PyInstaller", "--noconfirm", "--log-level", "ERROR", "bundle/plyground.spec")
    install(set())
    return hand_over("controller.main", *arguments)


def unfit_python(version: tuple[int, int], system: str, machine: str, is_64_bit: bool) -> str:
    """Why the packages cannot be had for this Python, and what to do; empty if they can."""
    intel_mac = (system, machine) == ("darwin", "x86_64")
    newest = NEWEST_ON_INTEL_MACS if intel_mac else NEWEST_PYTHON
    if OLDEST_PYTHON <= version <= newest and is_64_bit:
        return ""
    oldest, latest, found = ("{}.{}".format(*each) for each in (OLDEST_PYTHON, newest, version))
    return (
        f"Plyground needs a 64-bit Python from {oldest} to {latest}{' on an Intel Mac' * intel_mac}, "
        f"and this is {'' if is_64_bit else '32-bit '}{found}. "
        f"Install Python {latest} from python.org, and run this with it."
    )


def install(extras: set[str]) -> None:
    stamp = VENV / "installed"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    present = set(stamp.read_text().split()) if stamp.exists() and PYTHON.exists() else set()
    if extras | {wanted} <= present:
        return
    print("Setting Plyground up in .venv. This happens once, and takes a minute or two.", file=sys.stderr)
    if not present:
        create_environment()
    target = f"{ROOT}[{','.join(sorted(extras))}]" if extras else str(ROOT)
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if not succeeds(*pip, "--only-binary", "numba,llvmlite,numpy", "-e", target):
        sys.exit(
            "The packages could not be installed; pip says why above. If it could not connect, check the "
            "network. If it found no matching distribution, that package is not built for Python "
            f"{platform.python_version()} on {platform.platform()}: delete .venv and try another Python."
        )
    install_system_libraries()
    stamp.write_text(" ".join(extras | {wanted} | (present if wanted in present else set())))


def create_environment() -> None:
    create = (sys.executable, "-m", "venv", "--clear", VENV)
    package = f"python3.{sys.version_info.minor}-venv"  # Debian and Ubuntu ship this part of Python apart
    if not (succeeds(*create) or (apt(f"apt-get install -y {package}") and succeeds(*create))):
        sys.exit(f"Python could not make an environment. On Debian or Ubuntu: sudo apt-get install {package}")


def install_system_libraries() -> None:
    """Only where that needs no password. Otherwise the app and the tests print the line to run."""
    if sys.platform.startswith("linux"):
        ask = "from controller.qt_check import *; print(install_line() if missing_libraries('xcb') else '')"
        line = subprocess.run([PYTHON, "-P", "-c", ask], stdout=subprocess.PIPE, text=True).stdout.strip()
        if line.startswith("apt-get"):
            apt(line)


def apt(line: str) -> bool:
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    os.environ["DEBIAN_FRONTEND"] = "noninteractive"
    succeeds("apt-get", "update", "-qq")
    return succeeds(*line.split())


def succeeds(*command: str | Path) -> bool:
    """Output goes to standard error, so that `run.py engine` prints nothing but its replies."""
    return subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode == 0


def hand_over(module: str, *arguments: str) -> int:
    command = [str(PYTHON), "-P", "-m", module, *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that signals reach the program itself
    signal.signal(signal.SIGINT, lambda *_arguments: None)  # the program gets Ctrl-C too
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
