"""`plyground desktop`: an entry in the applications menu."""

import argparse
import re
import sys
from importlib.resources import files
from string import Template

import platformdirs

from ai.runtime.processes import IN_BUNDLE
from model.errors import InputError
from model.files.text import naming
from model.files.writing import write_file
from model.language import _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--remove", action="store_true", help=_("take the entry out again"))


def run(options: argparse.Namespace) -> int:
    if not sys.platform.startswith("linux"):
        raise InputError(_("Desktop entries are for Linux. Here, make a shortcut to the plyground command."))
    entry = platformdirs.user_data_path() / "applications" / "plyground.desktop"
    with naming(entry):
        if options.remove:
            entry.unlink(missing_ok=True)
            return 0
        entry.parent.mkdir(parents=True, exist_ok=True)
    assets = files("view") / "assets"
    template = Template((assets / "plyground.desktop").read_text(encoding="utf-8"))
    command = _argument(sys.executable) + ("" if IN_BUNDLE else " -P -m controller.main")
    write_file(entry, template.substitute(command=command, icon=assets / "plyground.svg"))
    print(_("Saved {path}").format(path=entry))
    return 0


def _argument(text: str) -> str:
    """Quoted as the specification asks: once for the command line, and its backslashes again for the file."""
    return '"' + re.sub(r'(["`$\\])', r"\\\1", text).replace("\\", "\\\\").replace("%", "%%") + '"'
