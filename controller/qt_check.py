"""Finds out beforehand whether Qt can start, because Qt itself would abort and blame the wrong library."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from model.errors import InputError
from model.language import _

# By package manager: the command that installs all that Qt needs.
INSTALL_LINES = {
    "apt-get": "apt-get install -y libglib2.0-0 libegl1 libgl1 libfontconfig1 libxkbcommon0 libdbus-1-3 "
    "libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0",
    "dnf": "dnf install -y glib2 mesa-libEGL mesa-libGL fontconfig libxkbcommon-x11 dbus-libs "
    "xcb-util-cursor xcb-util-wm xcb-util-keysyms",
    "pacman": "pacman -S --needed glib2 libglvnd fontconfig libxkbcommon-x11 dbus xcb-util-cursor "
    "xcb-util-wm xcb-util-keysyms",
}


def require_qt(needs_display: bool) -> None:
    """Raise InputError with the cure if Linux lacks a display or one of Qt's system libraries."""
    if not sys.platform.startswith("linux"):
        return
    platform = os.environ.get("QT_QPA_PLATFORM", "") if needs_display else "offscreen"
    on_wayland = platform.startswith("wayland") or (not platform and "WAYLAND_DISPLAY" in os.environ)
    on_x11 = platform.startswith("xcb") or not (platform or on_wayland)
    if missing := missing_libraries("xcb" if on_x11 else "offscreen"):
        message = _("Qt needs system libraries that are missing: {names}. Install them with:\n  sudo {line}")
        raise InputError(message.format(names=", ".join(missing), line=install_line()))
    if on_x11 and not _x_server_answers():
        raise InputError(
            _("There is no display to open the window on. Set DISPLAY, or try 'plyground play checkers'.")
        )


def install_line() -> str:
    return next(
        (line for manager, line in INSTALL_LINES.items() if shutil.which(manager)), INSTALL_LINES["apt-get"]
    )


def missing_libraries(platform: str) -> list[str]:
    spec = find_spec("PySide6")
    if not (spec and spec.origin and shutil.which("ldd")):
        return []
    plugin = Path(spec.origin).parent / "Qt" / "plugins" / "platforms" / f"libq{platform}.so"
    environment = {**os.environ, "LC_ALL": "C"}
    if bundle := getattr(sys, "_MEIPASS", ""):  # it brings libraries, and keeps them from other programs
        environment["LD_LIBRARY_PATH"] = f"{bundle}:{os.environ.get('LD_LIBRARY_PATH', bundle)}"
    listing = subprocess.run(["ldd", plugin], capture_output=True, text=True, env=environment)
    return sorted({line.split()[0] for line in listing.stdout.splitlines() if "=> not found" in line})


def _x_server_answers() -> bool:
    import ctypes

    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: an X server with no other client would reset, and refuse Qt a moment later.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))
