"""The options that name the user's own Python. The window takes them too, so this imports little."""

import argparse

from model.language import _


def add_plugins(parser: argparse.ArgumentParser, *, evaluations: bool = True) -> None:
    plugin = _("a file that defines a game; those in the window's settings are known too")
    parser.add_argument("--plugin", metavar="FILE.py", action="append", default=[], help=plugin)
    if evaluations:
        evaluation = _(
            "the file whose evaluate(position, seat) serves a player such as alphabeta:evaluation=NAME"
        )
        parser.add_argument(
            "--evaluation", metavar="NAME=FILE.py", action="append", default=[], help=evaluation
        )
